"""Scores as the cells of a table."""

from typing import Any

import numpy as np
import pandas as pd

from romansh_id.engine.arrays import Array
from romansh_id.kit.evaluation.significance import count_interval, paired_p_value, ratio_interval

ABSENT = "–"

Scores = dict[str, Any]  # of one system on one config


def percent(value: float | None, digits: int = 1) -> str:
    return ABSENT if value is None else f"{100 * value:.{digits}f}"


def two_decimals(value: float) -> str:
    return ABSENT if pd.isna(value) else f"{value:,.2f}"


def with_interval(scores: Scores | None, metric: str) -> str:
    if scores is None:
        return ABSENT
    low, high = scores["intervals"][metric]
    return f"{percent(scores[metric])} ({percent(low)}–{percent(high)})"


def errors_with_interval(scores: Scores) -> str:
    low, high = scores["intervals"]["accuracy"]
    return f"{percent(1 - scores['accuracy'], 2)} ({percent(1 - high)}–{percent(1 - low)})"


def share_with_interval(counts: list[int] | None, out_of: int) -> str:
    """So many hits among so many rows, as a number in 100 or in 10,000."""
    if counts is None or not counts[1]:
        return ABSENT
    hits, rows = counts
    low, high = count_interval(hits, rows)
    value = out_of * hits / rows
    digits = 1 if out_of == 100 or value < 10 else 0
    return f"{value:,.{digits}f} ({out_of * low:,.{digits}f}–{out_of * high:,.{digits}f})"


def more_right(ours: Scores, theirs: Scores) -> Array:
    """In each document, how many more rows we have right."""
    return np.subtract(ours["right_by_document"], theirs["right_by_document"])


def p_value(gaps_by_document: Array) -> str:
    value = paired_p_value(gaps_by_document)
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def errors_by_document(scores: Scores) -> Array:
    return np.subtract(scores["rows_by_document"], scores["right_by_document"])


def error_ratio(ours: Scores | None, theirs: Scores | None) -> str:
    """Our errors over theirs: under 1, we make fewer."""
    if not (ours and theirs and "rows_by_document" in ours.keys() & theirs.keys()):
        return ABSENT
    our_errors, their_errors = errors_by_document(ours), errors_by_document(theirs)
    if not their_errors.any():
        return ABSENT
    low, high = ratio_interval(our_errors, their_errors)
    return f"{our_errors.sum() / their_errors.sum():.2f} ({low:.2f}–{high:.2f})"
