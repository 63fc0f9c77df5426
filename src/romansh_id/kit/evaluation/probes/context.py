"""What `context=True` gains where rows agree, and what it costs where they do not."""

import random
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from romansh_id.identifier import Identifier, Labels
from romansh_id.kit.evaluation.held_out import cut
from romansh_id.kit.evaluation.probes.answers import calibration_error_of
from romansh_id.kit.evaluation.probes.passages import Passages
from romansh_id.labels import NEIGHBOURS, VARIETIES

_PARAGRAPH_WORDS = 16
_AROUND = 10  # rows on each side of a lone paragraph
_LONE_PARAGRAPHS = 500


class InContext(NamedTuple):
    errors_alone: float
    errors: float
    calibration_error: float


def in_runs(rows: pd.DataFrame, length: int) -> pd.DataFrame:
    """The rows at random, in runs of one label. With a length of 1 they are simply shuffled."""
    shuffled = rows.sample(frac=1, random_state=0, ignore_index=True)
    place_in_label = shuffled.groupby("label").cumcount()
    runs = shuffled.groupby(["label", place_in_label // length]).ngroup().to_numpy()
    places = np.random.default_rng(0).permutation(runs.max() + 1)
    return shuffled.iloc[places[runs].argsort(kind="stable")]


def runs(model: Identifier, rows: pd.DataFrame, length: int, labels: Labels = None) -> InContext:
    rows = in_runs(rows, length)
    alone = model.identify_many(rows.text, labels)
    together = model.identify_many(rows.text, labels, context=True)
    return InContext(
        errors_alone=float((rows.label != alone.labels).mean()),
        errors=float((rows.label != together.labels).mean()),
        calibration_error=calibration_error_of(together, rows),
    )


def headings_called_romansh(model: Identifier, rows: pd.DataFrame) -> float:
    """Two German, French, Italian or English words, after every twenty rows of a variety."""
    texts = rows[rows.label.isin(VARIETIES)].sort_values("label", kind="stable").text.tolist()
    places = slice(2 * _AROUND, None, 2 * _AROUND + 1)
    headings = cut(rows[rows.label.isin(NEIGHBOURS)], 2).text
    texts[places] = headings.sample(len(texts[places]), replace=True, random_state=0).tolist()
    return float(np.isin(model.identify_many(texts, context=True)[places].labels, VARIETIES).mean())


def lone_paragraphs(
    model: Identifier, rows: pd.DataFrame, lone: Collection[str], amid: Collection[str]
) -> float:
    """How often a paragraph of over 15 words gets its own label amid twenty rows of another."""
    rng = random.Random("lone paragraphs")
    passages = Passages(rows, rng)
    pairs = [(label, host) for label in lone for host in amid if label != host]
    kept = 0
    for label, host in rng.choices(pairs, k=_LONE_PARAGRAPHS):
        document = [passages.draw(host) for _ in range(2 * _AROUND)]
        document.insert(_AROUND, passages.draw(label, words=_PARAGRAPH_WORDS))
        kept += model.identify_many(document, context=True).labels[_AROUND] == label
    return kept / _LONE_PARAGRAPHS
