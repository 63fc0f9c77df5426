"""The benchmark's metric, as an `evaluate` module that needs no network."""

from typing import Any

import datasets
import evaluate
import numpy as np
from sklearn.metrics import confusion_matrix

from romansh_id.engine.arrays import Array
from romansh_id.labels import NAMES, VARIETIES

LABELS = list(NAMES)
AVERAGING = "Macro-F1 averages over the labels that the set contains."


def f1_scores(right: Array, true: Array, answered: Array) -> Array:
    """F1 per label from three counts, or from many resamples of them."""
    return 2 * right / np.maximum(true + answered, 1)


class VarietyMetric(evaluate.Metric):
    """`VarietyMetric().compute(predictions=..., references=...)`, both lists of labels."""

    def __init__(self) -> None:
        super().__init__(keep_in_memory=True)

    def _info(self) -> evaluate.MetricInfo:
        label = datasets.Value("string")
        return evaluate.MetricInfo(
            description=f"Accuracy, precision, recall and F1 for Romansh varieties. {AVERAGING}",
            citation="",
            features=datasets.Features({"predictions": label, "references": label}),
        )

    def _compute(self, predictions: list[str], references: list[str]) -> dict[str, Any]:
        confusion = confusion_matrix(list(references), list(predictions), labels=LABELS)
        right, true, answered = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
        f1, present = f1_scores(right, true, answered), np.flatnonzero(true)
        return {
            "rows": int(true.sum()),
            "accuracy": float(right.sum() / true.sum()),
            "macro_f1": float(f1[present].mean()),
            # The paper's 69.1 seems to count a variety without examples as zero, as this does.
            "macro_f1_six": float(f1[: len(VARIETIES)].mean()),
            "weighted_f1": float(np.average(f1, weights=true)),
            "per_label": {
                LABELS[i]: {
                    "precision": float(right[i] / max(answered[i], 1)),
                    "recall": float(right[i] / true[i]),
                    "f1": float(f1[i]),
                    "answers": {LABELS[j]: int(n) for j, n in enumerate(confusion[i]) if n},
                }
                for i in present
            },
        }
