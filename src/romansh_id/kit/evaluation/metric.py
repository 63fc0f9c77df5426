"""The benchmark's metric and the variety report, as `evaluate` modules that need no network."""

from typing import Any

import datasets
import evaluate
import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.identifier import Identifier
from romansh_id.labels import NAMES, VARIETIES
from romansh_id.report import variety_report

LABELS = list(NAMES)
AVERAGING = "Macro-F1 averages over the labels that the set contains."
_STRINGS = datasets.Features(dict.fromkeys(["predictions", "references"], datasets.Value("string")))


def f1_scores(right: Array, true: Array, answered: Array) -> Array:
    """F1 per label from three counts, or from many resamples of them."""
    return 2 * right / np.maximum(true + answered, 1)


class VarietyMetric(evaluate.Metric):
    """`VarietyMetric().compute(predictions=..., references=...)`, both lists of labels."""

    def __init__(self) -> None:
        super().__init__(keep_in_memory=True)

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description=f"Accuracy, precision, recall and F1 for Romansh varieties. {AVERAGING}",
            citation="",
            features=_STRINGS,
        )

    def _compute(self, predictions: list[str], references: list[str]) -> dict[str, Any]:
        from sklearn.metrics import confusion_matrix  # which the variety report does without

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


class VarietyReportMetric(evaluate.Metric):
    """`predictions` are texts, and `references` the varieties that they should be in."""

    def _info(self) -> evaluate.MetricInfo:
        description = "The share of texts that are in the expected variety of Romansh."
        inputs = "predictions: the texts. references: for each, the variety that it should be in."
        return evaluate.MetricInfo(
            description=description, citation="", features=_STRINGS, inputs_description=inputs
        )

    def _compute(
        self, predictions: list[str], references: list[str], model: Identifier | None = None
    ) -> dict[str, Any]:
        return variety_report(predictions, references, model).as_dict()
