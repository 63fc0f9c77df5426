"""From scores to answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

import numpy as np

from romansh_id.errors import InputError
from romansh_id.kernel import Array
from romansh_id.labels import CLASSES, UNDETERMINED, VARIETIES, parse_labels


@dataclass(slots=True)
class Prediction:
    """`confidence` is the probability of `label`; it is 0 for `und`."""

    label: str
    confidence: float
    _choices: tuple[str, ...] = field(repr=False)
    _values: Array = field(repr=False, compare=False)

    @property
    def probabilities(self) -> dict[str, float]:
        """Every label that could be chosen, most probable first. Empty for `und`."""
        if self.label == UNDETERMINED:
            return {}
        pairs = zip(self._choices, self._values.tolist(), strict=True)
        return dict(sorted(pairs, key=lambda pair: -pair[1]))

    @property
    def is_romansh(self) -> bool:
        return self.label in VARIETIES


class Choices(NamedTuple):
    """The labels to choose among, and their columns in a table of scores."""

    labels: tuple[str, ...]
    columns: list[int] | slice

    @classmethod
    def of(cls, labels: Iterable[str] | None) -> "Choices":
        if labels is None:
            return cls(CLASSES, slice(None))
        wanted = parse_labels(labels)
        if not (chosen := tuple(label for label in CLASSES if label in wanted)):
            raise InputError(f"labels must name at least one of {', '.join(CLASSES)}")
        return cls(chosen, [CLASSES.index(label) for label in chosen])


class Answers:
    """The predictions for a batch as columns, which is all that a table needs."""

    def __init__(self, logits: Array, words: Array, choices: Choices) -> None:
        logits = np.ascontiguousarray(logits[:, choices.columns])
        values = np.exp(logits - logits.max(axis=1, keepdims=True))
        totals = values.sum(axis=1)
        names = np.array([*choices.labels, UNDETERMINED], object)
        self.labels: list[str] = names[np.where(words, logits.argmax(axis=1), -1)].tolist()
        self.confidences: Array = (words > 0) / totals
        self._choices, self._values = choices.labels, values / totals[:, None]

    def predictions(self) -> list[Prediction]:
        confidences = self.confidences.tolist()
        return list(map(Prediction, self.labels, confidences, repeat(self._choices), self._values))
