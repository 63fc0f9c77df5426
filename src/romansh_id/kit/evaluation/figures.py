"""Scores as the cells of a table."""

import numpy as np
import pandas as pd
from scipy import stats

from romansh_id.engine.arrays import Array
from romansh_id.kit.evaluation.results import Call, Scores
from romansh_id.kit.evaluation.significance import paired_p_value, ratio_interval

ABSENT = "–"


def percent(value: float | None, digits: int = 1) -> str:
    return ABSENT if value is None or pd.isna(value) else f"{100 * value:.{digits}f}"


def with_interval(scores: Scores | None, metric: str) -> str:
    if scores is None:
        return ABSENT
    low, high = scores["intervals"][metric]
    return f"{percent(scores[metric])} ({percent(low)}–{percent(high)})"


def errors_with_interval(scores: Scores) -> str:
    low, high = scores["intervals"]["accuracy"]
    return f"{percent(1 - scores['accuracy'], 2)} ({percent(1 - high)}–{percent(1 - low)})"


def share_with_interval(counts: list[int] | None, out_of: int = 100) -> str:
    """So many hits among so many rows. The interval is exact, and so holds near zero."""
    if counts is None or not counts[1]:
        return ABSENT
    hits, rows = counts
    low, high = stats.binomtest(hits, rows).proportion_ci()
    value = out_of * hits / rows
    digits = 1 if out_of == 100 or value < 10 else 0
    return f"{value:,.{digits}f} ({out_of * low:,.{digits}f}–{out_of * high:,.{digits}f})"


def p_value(ours: Call, theirs: Call, configs: list[str]) -> str:
    """Of the gap between two systems' mean accuracies on these test sets."""
    gaps = []
    for config in configs:
        one, other = ours["scores"][config], theirs["scores"][config]
        gaps.append(np.subtract(one["right_by_document"], other["right_by_document"]) / one["rows"])
    value = paired_p_value(np.concatenate(gaps))
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def errors_by_document(scores: Scores) -> Array:
    return np.subtract(scores["rows_by_document"], scores["right_by_document"])


def error_ratio(ours: Scores, theirs: Scores) -> str:
    """Our errors over theirs: under 1, we make fewer."""
    our_errors, their_errors = errors_by_document(ours), errors_by_document(theirs)
    if not their_errors.any():
        return ABSENT
    low, high = ratio_interval(our_errors, their_errors)
    return f"{our_errors.sum() / their_errors.sum():.2f} ({low:.2f}–{high:.2f})"
