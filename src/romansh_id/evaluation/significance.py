"""Intervals and tests that take documents as the unit: the rows of one are not independent."""

import numpy as np
import pandas as pd

from romansh_id.engine.arrays import Array
from romansh_id.evaluation.metric import LABELS, f1_scores

_RESAMPLES = 1000
_SWAPS = 10_000


def intervals(documents: pd.Series, truth: pd.Series, answers: pd.Series) -> dict[str, list[float]]:
    """95% bootstrap intervals of accuracy and macro-F1."""
    document, names = pd.factorize(documents, sort=True)
    true, answered = (pd.Index(LABELS).get_indexer(labels) for labels in (truth, answers))
    counts = np.zeros((len(names), 3, len(LABELS)))
    np.add.at(counts, (document, 0, true), true == answered)
    np.add.at(counts, (document, 1, true), 1)
    np.add.at(counts, (document, 2, answered), 1)

    rng = np.random.default_rng(0)
    draws = (rng.integers(len(names), size=len(names)) for _ in range(_RESAMPLES))
    flat = counts.reshape(len(names), -1)
    sums = np.array([np.bincount(draw, minlength=len(names)) @ flat for draw in draws])
    right, wanted, given = sums.reshape(_RESAMPLES, 3, -1).swapaxes(0, 1)
    samples = {
        "accuracy": right.sum(axis=1) / wanted.sum(axis=1),
        "macro_f1": f1_scores(right, wanted, given).mean(axis=1, where=wanted > 0),
    }
    return {k: np.quantile(v, [0.025, 0.975]).round(5).tolist() for k, v in samples.items()}


def paired_p_value(differences: Array) -> float:
    """Two-sided randomisation test: how often swapping whole documents gives so large a gap."""
    rng = np.random.default_rng(0)
    gaps = np.array([rng.choice([-1, 1], len(differences)) @ differences for _ in range(_SWAPS)])
    return float((1 + np.sum(np.abs(gaps) >= abs(differences.sum()) - 1e-12)) / (1 + _SWAPS))
