"""The columns that we add to a table."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from romansh_id.files.cells import DECIMALS, as_texts
from romansh_id.identifier import Identifier
from romansh_id.labels import UNDETERMINED, choices
from romansh_id.prediction import Predictions

Columns = dict[str, list[Any]]


@dataclass(frozen=True)
class Options:
    """Each is the command's option of that name."""

    labels: Collection[str] | None = None
    top: int = 1
    min_confidence: float = 0.0
    keep: Collection[str] | None = None
    bare: bool = False
    explain: bool = False
    segment: bool = False

    @property
    def ranks(self) -> int:
        return min(self.top, len(choices(self.labels)))

    def columns(self) -> dict[str, type]:
        """The names and types of the columns to write."""
        found: dict[str, type] = {"label": str, "confidence": float}
        for rank in range(2, self.ranks + 1):
            found |= {f"label_{rank}": str, f"confidence_{rank}": float}
        if self.explain:
            found["evidence"] = list
        if self.segment:
            found["spans"] = list
        return {} if self.bare else found


class Scored(NamedTuple):
    """What a worker finds in a batch: all that needs the model."""

    predictions: Predictions
    columns: Columns


def score(model: Identifier, options: Options, cells: Sequence[Any]) -> Scored:
    texts = as_texts(cells)
    columns: Columns = {}
    if options.explain:
        columns["evidence"] = [_evidence(model, options, text) for text in texts]
    if options.segment:
        columns["spans"] = [_spans(text, model.segment(text, options.labels)) for text in texts]
    return Scored(model.identify_many(texts, options.labels), columns)


def answer_columns(scored: Scored, options: Options) -> Columns:
    predictions, columns = scored.predictions, dict(scored.columns)
    columns["label"] = _labels(predictions, options)
    columns["confidence"] = predictions.confidences.round(DECIMALS).tolist()
    if options.ranks > 1:
        rankings = [list(prediction.probabilities.items()) for prediction in predictions]
        for rank in range(2, options.ranks + 1):
            pairs = [ranking[rank - 1] if ranking else (UNDETERMINED, 0.0) for ranking in rankings]
            columns[f"label_{rank}"] = [label for label, _ in pairs]
            columns[f"confidence_{rank}"] = [round(value, DECIMALS) for _, value in pairs]
    return columns


def _labels(predictions: Predictions, options: Options) -> list[str]:
    if not options.min_confidence:
        return predictions.labels
    sure = (predictions.confidences >= options.min_confidence).tolist()
    return [
        label if ok else UNDETERMINED for label, ok in zip(predictions.labels, sure, strict=True)
    ]


class _Evidence(list[dict[str, Any]]):
    """Records in JSON, and a readable line in the other formats."""

    def __str__(self) -> str:
        return "; ".join(f"{word['word']} {word['weight']:+.1f}" for word in self)


class _Spans(list[dict[str, Any]]):
    def __str__(self) -> str:
        return "; ".join(
            f"{span['start']}-{span['end']} {span['label']} {span['confidence']:.2f} "
            + json.dumps(span["text"], ensure_ascii=False)
            for span in self
        )


def _evidence(model: Identifier, options: Options, text: str) -> _Evidence:
    return _Evidence(
        {"word": w.word, "start": w.start, "end": w.end, "weight": round(w.weight, DECIMALS)}
        for w in model.explain(text, options.labels).decisive()
    )


def _spans(text: str, spans: Iterable[Any]) -> _Spans:
    return _Spans(
        span._asdict()
        | {"confidence": round(span.confidence, DECIMALS), "text": text[span.start : span.end]}
        for span in spans
    )
