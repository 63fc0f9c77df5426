"""Whether a model's labels, confidences and candidates hold on rows, each taken alone."""

import numpy as np
import pandas as pd

from romansh_id.engine.arrays import Array
from romansh_id.identifier import Identifier, Labels
from romansh_id.labels import VARIETIES

_BINS = 10

Figures = dict[str, float]  # in percent, unless the name says otherwise


def accuracy(model: Identifier, rows: pd.DataFrame, labels: Labels = None) -> float:
    return float((rows.label == model.identify_many(rows.text, labels).labels).mean())


def called_romansh(model: Identifier, rows: pd.DataFrame) -> float:
    """The share of rows that the default call gives a variety."""
    return float(np.isin(model.identify_many(rows.text).labels, VARIETIES).mean())


def errors(model: Identifier, romansh: pd.DataFrame) -> Figures:
    return {
        "Errors": 100 * (1 - accuracy(model, romansh)),
        "Errors among the six": 100 * (1 - accuracy(model, romansh, VARIETIES)),
        "Not called Romansh": 100 * (1 - called_romansh(model, romansh)),
        "Not surely Romansh": 100 * (1 - model.identify_many(romansh.text).surely_romansh.mean()),
    }


def false_hits(model: Identifier, foreign: pd.DataFrame) -> Figures:
    is_sure = model.identify_many(foreign.text).surely_romansh
    return {
        "Called Romansh": 100 * called_romansh(model, foreign),
        "Surely Romansh, in 10,000": 10_000 * is_sure.mean(),
    }


def confidence(model: Identifier, rows: pd.DataFrame) -> Figures:
    given = model.identify_many(rows.text)
    is_right = (rows.label == given.labels).to_numpy()
    covered = [label in listed for label, listed in zip(rows.label, given.candidates, strict=True)]
    return {
        "Calibration error": 100 * calibration_error(given.confidences, is_right),
        "True label a candidate": 100 * sum(covered) / len(rows),
        "Number of candidates": sum(map(len, given.candidates)) / len(rows),
    }


def calibration_error(confidences: Array, is_right: Array) -> float:
    """The expected one, over ten bins of equal width."""
    bins = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidences - is_right)).sum() / len(is_right))
