"""The answer for one text, and for many."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from operator import itemgetter
from typing import Any, overload

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import (
    ANSWER,
    HAS_WORDS,
    OTHER_COLUMN,
    PROBABILITIES,
    SHARES,
    VARIETY_COUNT,
)
from romansh_id.labels import CLASSES, UNDETERMINED, VARIETIES, parse_labels
from romansh_id.thresholds import Thresholds

# Of the Romansh share. A related language can look like Romansh and `other` by turns.
_MOST_OTHER = 0.25
_LEAST_ROMANSH = 2 / 3  # a long name can be the greater part of a short foreign sentence
_LABELS = np.array([*CLASSES, UNDETERMINED], object)


@dataclass(slots=True)
class Prediction:
    """`confidence` is the probability of `label`; it is 0 for `und`."""

    label: str
    confidence: float
    _choices: tuple[str, ...] = field(repr=False)
    _thresholds: Thresholds = field(repr=False)
    _answer: bytes = field(repr=False)  # its row of `Predictions.answers`: far cheaper than dicts

    @classmethod
    def of(cls, choices: tuple[str, ...], thresholds: Thresholds, answers: Array) -> Prediction:
        """From `answers` with one row."""
        best = answers[0, PROBABILITIES].argmax()
        confidence = answers.item(best)
        label = CLASSES[best] if confidence else UNDETERMINED
        return cls(label, confidence, choices, thresholds, answers.tobytes())

    @property
    def probabilities(self) -> dict[str, float]:
        """Every label that could be chosen, most probable first. Empty for `und`."""
        if self.label == UNDETERMINED:
            return {}
        values = dict(zip(CLASSES, memoryview(self._answer).cast("d"), strict=False))
        return _largest_first({label: values[label] for label in self._choices})

    @property
    def romansh_probability(self) -> float:
        """That the text is Romansh, in whichever variety."""
        return float(self._as_many().romansh_probabilities[0])

    @property
    def shares(self) -> dict[str, float]:
        """How much of the text is in each label, largest first. Empty for `und`."""
        return self._as_many().shares[0]

    @property
    def candidates(self) -> list[str]:
        """The labels that cannot be ruled out, most probable first."""
        return self._as_many().candidates[0]

    @property
    def is_romansh(self) -> bool:
        return self.label in VARIETIES

    @property
    def is_surely_romansh(self) -> bool:
        """Most of the text is Romansh, beyond doubt: the strict decision, for a corpus."""
        return bool(self._as_many().surely_romansh[0])

    def _as_many(self) -> Predictions:
        return Predictions(self._choices, self._thresholds, np.frombuffer(self._answer)[None])


class Predictions(Sequence[Prediction]):
    """Predictions in order, held as columns. `labels` and `confidences` are the quickest way in."""

    def __init__(self, choices: tuple[str, ...], thresholds: Thresholds, answers: Array) -> None:
        """`engine/features.py` describes the columns of `answers`."""
        self.choices, self.thresholds, self.answers = choices, thresholds, answers
        probabilities = answers[:, PROBABILITIES]
        best = probabilities.argmax(axis=1)
        self.confidences: Array = probabilities[np.arange(len(answers)), best]
        self.labels: list[str] = _LABELS[np.where(self.confidences, best, -1)].tolist()

    @classmethod
    def joined(cls, pieces: Sequence[Predictions]) -> Predictions:
        """One or more pieces, one after another."""
        if len(pieces) == 1:
            return pieces[0]
        answers = np.concatenate([piece.answers for piece in pieces])
        return cls(pieces[0].choices, pieces[0].thresholds, answers)

    @property
    def has_words(self) -> Array:
        return self.answers[:, HAS_WORDS] > 0

    def probability_of(self, labels: str | Iterable[str]) -> Array:
        """The probability of these labels together, for each text."""
        wanted = parse_labels(labels)
        columns = [column for column, label in enumerate(CLASSES) if label in wanted]
        return np.minimum(self.answers[:, columns].sum(axis=1), 1.0)

    @property
    def romansh_probabilities(self) -> Array:
        return np.minimum(self.answers[:, :VARIETY_COUNT].sum(axis=1), 1.0)

    @property
    def romansh_certainties(self) -> Array:
        """The probability that the Romansh of a text is Romansh; 0 unless that is most of it."""
        shares = self.answers[:, SHARES]
        share = np.where(shares.any(axis=1), shares[:, :VARIETY_COUNT].sum(axis=1), 1.0)
        has_little_other = shares[:, OTHER_COLUMN] < _MOST_OTHER * share
        is_most = (share >= _LEAST_ROMANSH) & has_little_other
        certainties = np.minimum(self.romansh_probabilities / np.maximum(share, 0.5), 1.0)
        return np.where(is_most, certainties, 0.0)

    @property
    def surely_romansh(self) -> Array:
        called_romansh = self.answers[:, PROBABILITIES].argmax(axis=1) < VARIETY_COUNT
        return called_romansh & (self.romansh_certainties >= self.thresholds.sure)

    @property
    def shares(self) -> list[dict[str, float]]:
        found = [{} if label == UNDETERMINED else {label: 1.0} for label in self.labels]
        for index in np.flatnonzero(self.answers[:, SHARES].any(axis=1)).tolist():
            shares = zip(CLASSES, self.answers[index, SHARES].tolist(), strict=True)
            found[index] = _largest_first({label: share for label, share in shares if share})
        return found

    @property
    def candidates(self) -> list[list[str]]:
        probabilities = self.answers[:, PROBABILITIES]
        varieties = probabilities[:, :VARIETY_COUNT]
        romansh = varieties.sum(axis=1, keepdims=True)
        least = self.thresholds.language_odds * np.maximum(romansh, self.confidences[:, None])
        is_candidate = probabilities >= least
        near_the_best = varieties >= self.thresholds.variety_odds * varieties.max(
            axis=1, keepdims=True
        )
        is_candidate[:, :VARIETY_COUNT] = near_the_best & (romansh >= least)
        # Without evidence nothing is ruled out, unless there is no word at all.
        is_candidate &= [label in self.choices for label in CLASSES] & self.has_words[:, None]

        found = [[label] for label in self.labels]
        counts = is_candidate.sum(axis=1)
        unclear = np.flatnonzero((counts != 1) | (self.confidences == 0))
        ranks = np.where(is_candidate[unclear], -probabilities[unclear], 1)
        in_order = _LABELS[ranks.argsort(axis=1, kind="stable")].tolist()
        for index, labels in zip(unclear.tolist(), in_order, strict=True):
            found[index] = labels[: counts[index]]
        return found

    def __len__(self) -> int:
        return len(self.labels)

    @overload
    def __getitem__(self, index: int) -> Prediction: ...
    @overload
    def __getitem__(self, index: slice) -> Predictions: ...
    def __getitem__(self, index: int | slice) -> Prediction | Predictions:
        if isinstance(index, slice):
            return Predictions(self.choices, self.thresholds, self.answers[index].copy())
        return Prediction.of(self.choices, self.thresholds, self.answers[index][None])

    def __iter__(self) -> Iterator[Prediction]:
        one_answer = np.dtype((np.void, ANSWER * self.answers.itemsize))
        answers: list[Any] = self.answers.reshape(-1).view(one_answer).tolist()
        choices, thresholds = repeat(self.choices, len(self)), repeat(self.thresholds, len(self))
        confidences = self.confidences.tolist()
        return map(Prediction, self.labels, confidences, choices, thresholds, answers, strict=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        shown = [repr(prediction) for prediction in self[:10]]
        if len(self) > 10:
            shown.append("...")
        return f"[{', '.join(shown)}]"


def _largest_first(values: dict[str, float]) -> dict[str, float]:
    return dict(sorted(values.items(), key=itemgetter(1), reverse=True))
