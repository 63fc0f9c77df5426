"""What accuracy does not show: calibration, missing accents, gibberish and mixed texts."""

import random
from collections.abc import Iterator

import numpy as np
import pandas as pd

from romansh_id.errors import InputError
from romansh_id.identifier import Identifier
from romansh_id.labels import NEIGHBOURS

_BINS = 10
_PARAGRAPH_WORDS = 25


def calibration_error(model: Identifier, rows: pd.DataFrame) -> float:
    """Expected calibration error over ten bins of equal width."""
    predictions = model.identify_many(rows.text)
    confidence = predictions.confidences
    right = (rows.label == predictions.labels).to_numpy()
    bins = np.minimum(confidence * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(rows))


def accuracy(model: Identifier, rows: pd.DataFrame) -> float:
    return float((rows.label == model.identify_many(rows.text).labels).mean())


def mixed_accuracy(
    model: Identifier, romansh: pd.DataFrame, foreign: pd.DataFrame, joiner: str
) -> float:
    """The share of characters labelled right in documents of two to five random paragraphs."""
    rng = random.Random(0)
    own, quoted = (
        list(_paragraphs(romansh)),
        list(_paragraphs(foreign[foreign.label.isin(NEIGHBOURS)].assign(document=""))),
    )
    if not (own and quoted):
        raise InputError("this benchmark has no documents long enough to make paragraphs of")
    right = total = 0
    for _ in range(500):
        chosen = [
            rng.choice(quoted if rng.random() < 0.2 else own) for _ in range(rng.randint(2, 5))
        ]
        truth = [label for text, label in chosen for _ in text + joiner]
        for span in model.segment("".join(text + joiner for text, _ in chosen)):
            right += truth[span.start : span.end].count(span.label)
        total += len(truth)
    return right / total


def left_whole(model: Identifier, rows: pd.DataFrame) -> float:
    """The share of documents in one variety that come back as one span."""
    documents = rows.groupby(["document", "label"]).text.agg(" ".join)
    return float(np.mean([len(model.segment(text)) == 1 for text in documents]))


def _paragraphs(rows: pd.DataFrame) -> Iterator[tuple[str, str]]:
    for (_, label), group in rows.groupby(["document", "label"]):
        paragraph: list[str] = []
        for text in group.text:
            paragraph += text.split()
            if len(paragraph) >= _PARAGRAPH_WORDS:
                yield " ".join(paragraph), label
                paragraph = []
