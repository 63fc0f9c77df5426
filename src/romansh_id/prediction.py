"""From scores to answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple, overload

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.errors import InputError
from romansh_id.labels import CLASSES, UNDETERMINED, VARIETIES, parse_labels


@dataclass(slots=True)
class Prediction:
    """`confidence` is the probability of `label`; it is 0 for `und`."""

    label: str
    confidence: float
    _choices: tuple[str, ...] = field(repr=False)
    _values: bytes = field(repr=False)  # doubles: far cheaper to make than a dict, or a view

    @property
    def probabilities(self) -> dict[str, float]:
        """Every label that could be chosen, most probable first. Empty for `und`."""
        if self.label == UNDETERMINED:
            return {}
        pairs = zip(self._choices, memoryview(self._values).cast("d"), strict=True)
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


class Predictions(Sequence[Prediction]):
    """Predictions in order, held as columns. `labels` and `confidences` are the quickest way in."""

    def __init__(self, choices: tuple[str, ...], values: Array) -> None:
        """`values` has a row of probabilities per text, all zero for a text without words."""
        self._choices, self._values = choices, values
        best = values.argmax(axis=1)
        self.confidences: Array = values[np.arange(len(values)), best]
        names = np.array([*choices, UNDETERMINED], object)
        self.labels: list[str] = names[np.where(self.confidences, best, -1)].tolist()

    def __len__(self) -> int:
        return len(self.labels)

    @overload
    def __getitem__(self, index: int) -> Prediction: ...
    @overload
    def __getitem__(self, index: slice) -> "Predictions": ...
    def __getitem__(self, index: int | slice) -> "Prediction | Predictions":
        if isinstance(index, slice):
            return Predictions(self._choices, self._values[index].copy())
        confidence = float(self.confidences[index])
        return Prediction(
            self.labels[index], confidence, self._choices, self._values[index].tobytes()
        )

    def __iter__(self) -> Iterator[Prediction]:
        rows = self._values.view(f"V{self._values.itemsize * len(self._choices)}").ravel().tolist()
        return map(Prediction, self.labels, self.confidences.tolist(), repeat(self._choices), rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"[{', '.join(map(repr, self[:10]))}{', ...' * (len(self) > 10)}]"


def softmax(logits: Array) -> Array:
    logits = np.ascontiguousarray(logits)
    values = np.exp(logits - logits[np.arange(len(logits)), logits.argmax(axis=1)][:, None])
    return values / values.sum(axis=1, keepdims=True)
