"""Whether a model's labels, confidences and candidates hold on rows as they are."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from romansh_id.identifier import Identifier, Labels
from romansh_id.labels import VARIETIES
from romansh_id.prediction import Predictions

_BINS = 10


class Coverage(NamedTuple):
    share: float  # the share of rows whose label is a candidate
    size: float  # candidates per row


def accuracy(model: Identifier, rows: pd.DataFrame, labels: Labels = None) -> float:
    return float((rows.label == model.identify_many(rows.text, labels).labels).mean())


def called_romansh(model: Identifier, rows: pd.DataFrame) -> float:
    """The share of rows that the default call gives a variety."""
    return float(np.isin(model.identify_many(rows.text).labels, VARIETIES).mean())


def surely_romansh(model: Identifier, rows: pd.DataFrame) -> float:
    """The share of rows that the strict decision keeps."""
    return float(model.identify_many(rows.text).surely_romansh.mean())


def calibration_error(model: Identifier, rows: pd.DataFrame) -> float:
    return calibration_error_of(model.identify_many(rows.text), rows)


def calibration_error_of(predictions: Predictions, rows: pd.DataFrame) -> float:
    """Expected calibration error over ten bins of equal width."""
    confidence = predictions.confidences
    right = (rows.label == predictions.labels).to_numpy()
    bins = np.minimum(confidence * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(rows))


def candidates(model: Identifier, rows: pd.DataFrame, labels: Labels = None) -> Coverage:
    found = model.identify_many(rows.text, labels).candidates
    covered = [label in listed for label, listed in zip(rows.label, found, strict=True)]
    return Coverage(float(np.mean(covered)), float(np.mean([len(listed) for listed in found])))
