"""Intervals and tests. They take documents as the unit: the rows of one are not independent."""

import numpy as np
import pandas as pd

from romansh_id.engine.arrays import Array
from romansh_id.kit.evaluation.metric import LABELS, f1_scores

_RESAMPLES = 1000
_SWAPS = 10_000
_BOUNDS = [0.025, 0.975]


def intervals(documents: pd.Series, truth: pd.Series, answers: pd.Series) -> dict[str, list[float]]:
    """95% bootstrap intervals of accuracy and macro-F1."""
    true, answered = (pd.get_dummies(pd.Categorical(side, LABELS)) for side in (truth, answers))
    counts = (
        pd.concat([true & answered, true, answered], axis=1).groupby(documents.to_numpy()).sum()
    )
    right, wanted, given = np.hsplit(_resampled_sums(counts.to_numpy()), 3)
    accuracy = right.sum(axis=1) / wanted.sum(axis=1)
    macro_f1 = f1_scores(right, wanted, given).mean(axis=1, where=wanted > 0)
    return {
        "accuracy": np.quantile(accuracy, _BOUNDS).round(5).tolist(),
        "macro_f1": np.quantile(macro_f1, _BOUNDS).round(5).tolist(),
    }


def ratio_interval(ours: Array, theirs: Array) -> list[float]:
    """95% bootstrap interval of our errors over theirs, from both systems' errors by document."""
    our_sums, their_sums = _resampled_sums(np.column_stack([ours, theirs])).T
    return np.quantile(our_sums / np.maximum(their_sums, 1), _BOUNDS).tolist()


def _resampled_sums(counts: Array) -> Array:
    """`counts` has a row per document. The result has their sum for each resample of them."""
    rng = np.random.default_rng(0)
    sums = []
    for _ in range(_RESAMPLES):
        drawn = rng.integers(len(counts), size=len(counts))
        sums.append(np.bincount(drawn, minlength=len(counts)) @ counts)
    return np.array(sums)


def paired_p_value(differences: Array) -> float:
    """Two-sided randomisation test: how often swapping whole documents gives so large a gap."""
    rng = np.random.default_rng(0)
    differences = differences[differences != 0]
    as_large = 0
    for _ in range(_SWAPS // 100):
        gaps = rng.choice([-1, 1], (100, len(differences))) @ differences
        as_large += np.sum(np.abs(gaps) >= abs(differences.sum()) - 1e-12)
    return float((1 + as_large) / (1 + _SWAPS))
