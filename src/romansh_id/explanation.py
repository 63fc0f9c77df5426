"""Each word's share in a prediction."""

from collections.abc import Sequence
from typing import NamedTuple, overload

import numpy as np

from romansh_id.engine.scoring import Words
from romansh_id.prediction import Choices, Prediction


class Evidence(NamedTuple):
    """`weight` is what the word adds to the log-odds of the predicted label over the runner-up.

    `label` is the word's own favourite, and `scores` its log-odds for each label against that.
    """

    word: str
    start: int
    end: int
    weight: float
    label: str
    scores: dict[str, float]


class Explanation(Sequence[Evidence]):
    """The words of a text in order. Each is made when asked for, so long texts stay cheap."""

    def __init__(
        self, text: str, words: Words, scale: float, choices: Choices, prediction: Prediction
    ) -> None:
        self.prediction = prediction
        self._text, self._offsets, self._scale = text, words.offsets, scale
        self._labels, self._scores = choices.labels, words.scores[:, choices.columns]
        leaders = [self._labels.index(label) for label in prediction.probabilities][:2] or [0]
        self._weights = (self._scores[:, leaders[0]] - self._scores[:, leaders[-1]]) * scale

    def __len__(self) -> int:
        return len(self._offsets)

    @overload
    def __getitem__(self, index: int) -> Evidence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Evidence]: ...
    def __getitem__(self, index: int | slice) -> Evidence | list[Evidence]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        start, end = self._offsets[index].tolist()
        row = self._scores[index].tolist()
        best = max(row)
        scores = {k: (v - best) * self._scale for k, v in zip(self._labels, row, strict=True)}
        weight, label = float(self._weights[index]), self._labels[row.index(best)]
        return Evidence(self._text[start:end], start, end, weight, label, scores)

    def __repr__(self) -> str:
        return f"<Explanation of {self.prediction.label} in {len(self)} words>"

    def decisive(self, count: int = 5) -> list[Evidence]:
        """The different words that speak most for the predicted label, strongest first."""
        found: dict[str, Evidence] = {}
        for index in np.argsort(-self._weights, kind="stable"):
            if len(found) >= count or self._weights[index] <= 0:
                break
            start, end = self._offsets[index]
            if (word := self._text[start:end].casefold()) not in found:
                found[word] = self[index]
        return list(found.values())
