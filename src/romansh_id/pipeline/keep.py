"""The one rule for which answers are sure enough, and which are kept."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.labels import UNDETERMINED, VARIETIES
from romansh_id.prediction import Predictions


@dataclass(frozen=True)
class Keep:
    labels: Collection[str] | None = None  # None keeps all
    min_confidence: float = 0.0  # of the kept labels together, so a doubt among them drops nothing
    strict: bool = False  # Romansh must be surely Romansh

    def is_sure(self, predictions: Predictions) -> Array:
        confidences = predictions.confidences
        if self.labels and self.min_confidence:
            together = predictions.probability_of(self.labels)
            confidences = np.where(self.wants(predictions.labels), together, confidences)
        is_sure = confidences >= self.min_confidence
        if self.strict:
            is_sure &= predictions.surely_romansh | ~np.isin(predictions.labels, VARIETIES)
        return is_sure

    def decided(self, predictions: Predictions) -> list[str]:
        """The labels, with `und` for those that are not sure enough."""
        if not self.min_confidence and not self.strict:
            return predictions.labels
        return np.where(self.is_sure(predictions), predictions.labels, UNDETERMINED).tolist()

    def wants(self, labels: Collection[str]) -> list[bool]:
        if self.labels is None:
            return [True] * len(labels)
        return [label in self.labels for label in labels]
