"""The variety report, for `evaluate.load`. It needs the `romansh-id` package."""

from romansh_id.kit.evaluation.metric import VarietyReportMetric

__all__ = ["VarietyReportMetric"]
