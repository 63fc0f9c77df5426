"""Each word's share in a prediction."""

from collections.abc import Sequence
from typing import NamedTuple, overload

import numpy as np

from romansh_id.engine.features import MARKS, UNIT, dictionaries_in
from romansh_id.engine.probabilities import temperature_at
from romansh_id.engine.scoring import Scored
from romansh_id.engine.splitting import SILENT
from romansh_id.engine.weights import Weights
from romansh_id.labels import CLASSES, VARIETIES
from romansh_id.prediction import Prediction


class Evidence(NamedTuple):
    """`weight` is what the word adds to the log-odds of the predicted label over the runner-up.

    `label` is the word's own favourite, and `scores` its log-odds for each label against that.
    `dictionaries` are the varieties whose dictionary has the word.
    """

    word: str
    start: int
    end: int
    weight: float
    label: str
    scores: dict[str, float]
    dictionaries: tuple[str, ...]


class Explanation(Sequence[Evidence]):
    """The words of a text in order. Each is made when asked for, so long texts stay cheap."""

    def __init__(
        self,
        text: str,
        scored: Scored,
        weights: Weights,
        labels: tuple[str, ...],
        prediction: Prediction,
    ) -> None:
        self.prediction = prediction
        self._text, self._labels, self._rows = text, labels, scored.rows
        self._starts, self._ends = scored.words.starts, scored.words.ends

        ranking = list(prediction.probabilities) or [labels[0]]
        winner, runner_up = ranking[0], ranking[:2][-1]
        between_varieties = winner in VARIETIES and runner_up in VARIETIES
        temperature = (
            weights.variety_temperature if between_varieties else weights.language_temperature
        )
        evidence = max(1, int(np.count_nonzero(scored.words.roles & SILENT == 0)))
        self._scale = UNIT / temperature_at(evidence, np.array(temperature))
        lead = scored.rows[:, CLASSES.index(winner)] - scored.rows[:, CLASSES.index(runner_up)]
        self._weights = lead * self._scale

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Evidence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Evidence]: ...
    def __getitem__(self, index: int | slice) -> Evidence | list[Evidence]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        start, end = int(self._starts[index]), int(self._ends[index])
        row = self._rows[index].tolist()
        raw = {label: row[CLASSES.index(label)] for label in self._labels}
        favourite = max(raw, key=raw.__getitem__)
        return Evidence(
            word=self._text[start:end],
            start=start,
            end=end,
            weight=float(self._weights[index]),
            label=favourite,
            scores={label: (score - raw[favourite]) * self._scale for label, score in raw.items()},
            dictionaries=dictionaries_in(row[MARKS]),
        )

    def __repr__(self) -> str:
        return f"<Explanation of {self.prediction.label} in {len(self)} words>"

    def decisive(self, count: int = 5) -> list[Evidence]:
        """The different words that speak most for the predicted label, strongest first."""
        found: dict[str, Evidence] = {}
        for index in np.argsort(-self._weights, kind="stable"):
            if len(found) >= count or self._weights[index] <= 0:
                break
            word = self._text[self._starts[index] : self._ends[index]].casefold()
            if word not in found:
                found[word] = self[index]
        return list(found.values())
