"""The columns that we add to a table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from romansh_id.files.cells import DECIMALS, as_texts
from romansh_id.files.listings import Candidates, Evidence, Shares, Spans, Strays
from romansh_id.identifier import Identifier
from romansh_id.labels import UNDETERMINED, choices
from romansh_id.prediction import Predictions

Columns = dict[str, list[Any]]


@dataclass(frozen=True)
class Options:
    """Each is the command's option of that name."""

    labels: Collection[str] | None = None
    context: bool | str = False
    min_confidence: float = 0.0
    keep: Collection[str] | None = None
    bare: bool = False
    top: int = 1
    romansh_probability: bool = False
    shares: bool = False
    candidates: bool = False
    explain: bool = False
    segment: bool = False
    expect: str | None = None

    @property
    def ranks(self) -> int:
        return min(self.top, len(choices(self.labels)))

    def columns(self) -> dict[str, type]:
        """The names and types of the columns to write. `list` stands for any listing."""
        found: dict[str, type] = {"label": str, "confidence": float}
        for rank in range(2, self.ranks + 1):
            found |= {f"label_{rank}": str, f"confidence_{rank}": float}
        optional = [
            (self.romansh_probability, "romansh_probability", float),
            (self.shares, "shares", list),
            (self.candidates, "candidates", list),
            (self.explain, "evidence", list),
            (self.segment, "spans", list),
            (self.expect, "fits", bool),
            (self.expect, "strays", list),
        ]
        found |= {name: kind for wanted, name, kind in optional if wanted}
        return {} if self.bare else found


class Scored(NamedTuple):
    """What a worker finds in a batch: all that needs the model, and no other row."""

    predictions: Predictions
    columns: Columns


def score(model: Identifier, options: Options, cells: Sequence[Any]) -> Scored:
    texts = as_texts(cells)
    columns: Columns = {}
    if options.explain:
        columns["evidence"] = [Evidence.of(model.explain(text, options.labels)) for text in texts]
    if options.segment:
        columns["spans"] = list(map(Spans.of, texts, model.segment_many(texts, options.labels)))
    if options.expect:
        columns["strays"] = list(map(Strays.of, model.check_many(texts, options.expect)))
    return Scored(model.identify_many(texts, options.labels), columns)


def answer_columns(scored: Scored, options: Options) -> Columns:
    predictions, columns = scored.predictions, dict(scored.columns)
    columns["label"] = _labels(predictions, options)
    columns["confidence"] = predictions.confidences.round(DECIMALS).tolist()
    if options.ranks > 1:
        columns |= _runners_up(predictions, options.ranks)
    if options.romansh_probability:
        columns["romansh_probability"] = predictions.romansh_probabilities.round(DECIMALS).tolist()
    if options.shares:
        columns["shares"] = list(map(Shares.of, predictions.shares))
    if options.candidates or options.expect:
        columns["candidates"] = list(map(Candidates, predictions.candidates))
    if options.expect:
        candidates = columns["candidates"]
        columns["fits"] = [options.expect in found if found else None for found in candidates]
    return columns


def _labels(predictions: Predictions, options: Options) -> list[str]:
    """The threshold applies to the kept labels together, so a doubt among them drops no row."""
    if not options.min_confidence:
        return predictions.labels
    labels, confidences = np.array(predictions.labels, object), predictions.confidences
    if options.keep:
        is_kept = [label in options.keep for label in predictions.labels]
        confidences = np.where(is_kept, predictions.probability_of(options.keep), confidences)
    labels[confidences < options.min_confidence] = UNDETERMINED
    return labels.tolist()


def _runners_up(predictions: Predictions, ranks: int) -> Columns:
    labels = np.array(predictions.choices, object)
    probabilities = np.column_stack([predictions.probability_of(label) for label in labels])
    order = np.argsort(-probabilities, axis=1, kind="stable")
    ranked = np.take_along_axis(probabilities, order, axis=1).round(DECIMALS)
    ranked_labels = np.where(predictions.confidences[:, None], labels[order], UNDETERMINED)
    columns: Columns = {}
    for rank in range(2, ranks + 1):
        columns[f"label_{rank}"] = ranked_labels[:, rank - 1].tolist()
        columns[f"confidence_{rank}"] = ranked[:, rank - 1].tolist()
    return columns
