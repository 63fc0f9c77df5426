"""What is asked about each text, and the columns that answer it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np

from romansh_id.formats.cells import DECIMALS
from romansh_id.identifier import Identifier
from romansh_id.labels import UNDETERMINED, choices
from romansh_id.pipeline import Columns
from romansh_id.pipeline.keep import Keep
from romansh_id.prediction import Predictions
from romansh_id.report import IN_VARIETY, judged
from romansh_id.segmentation import Span

_COMPILE_FROM = 10_000  # characters: fewer are done before the compiler has loaded
_OPTIONAL = ("romansh_probability", "shares", "candidates", "evidence", "spans")


@dataclass(frozen=True)
class Options:
    load: Callable[..., Identifier] = Identifier.from_pretrained  # it is told whether to compile
    labels: Collection[str] | None = None
    context: bool | str = False  # or the column that says which rows belong together
    keep: Keep = Keep()  # noqa: RUF009 (it is frozen)
    bare: bool = False  # no column is added
    top: int = 1
    more: Collection[str] = ()  # of the optional columns
    expect: str | None = None  # the variety to check each text against
    expect_column: str | None = None  # or the column that names it

    @property
    def checks(self) -> bool:
        return bool(self.expect or self.expect_column)

    def model(self, size: float) -> Identifier:
        return self.load(compiled=size >= _COMPILE_FROM)

    def columns(self) -> dict[str, type]:
        found: dict[str, type] = {"label": str, "confidence": float}
        for rank in range(2, min(self.top, len(choices(self.labels))) + 1):
            found |= {f"label_{rank}": str, f"confidence_{rank}": float}
        for name in filter(self.more.__contains__, _OPTIONAL):
            found[name] = float if name == "romansh_probability" else list
        if self.checks:
            found |= {"fits": bool, "strays": list, "verdict": str}
        return {} if self.bare else found


def score(
    model: Identifier, options: Options, texts: Sequence[str], varieties: Iterable[str] = ()
) -> tuple[Predictions, Columns]:
    """All that needs the model, and no other row. `varieties` are those of `expect_column`."""
    columns: Columns = {}
    if "evidence" in options.more:
        columns["evidence"] = [_evidence(model, text, options) for text in texts]
    if "spans" in options.more:
        columns["spans"] = list(
            map(_spans, texts, model.segment_many(texts, options.labels), strict=True)
        )
    if options.checks:
        varieties = repeat(options.expect) if options.expect else varieties
        among_all, columns["checked"] = model.examine(texts, varieties)
        if not options.labels:
            return among_all, columns
    return model.identify_many(texts, options.labels), columns


def answer_columns(predictions: Predictions, columns: Columns, options: Options) -> Columns:
    """`columns`, with those added that follow from the predictions."""
    columns["label"] = options.keep.decided(predictions)
    columns["kept"] = options.keep.wants(columns["label"])
    columns["confidence"] = predictions.confidences.round(DECIMALS).tolist()
    if options.top > 1:
        columns |= _runners_up(predictions, options.top)
    if "romansh_probability" in options.more:
        columns["romansh_probability"] = predictions.romansh_probabilities.round(DECIMALS).tolist()
    if "shares" in options.more:
        columns["shares"] = list(map(_rounded, predictions.shares))
    if "candidates" in options.more:
        columns["candidates"] = predictions.candidates
    if options.checks:
        columns["judged"] = list(judged(predictions, columns["checked"]))
        columns["verdict"] = [row.verdict for row in columns["judged"]]
        columns["fits"] = [
            None if v == UNDETERMINED else v == IN_VARIETY for v in columns["verdict"]
        ]
        columns["strays"] = [[s._asdict() for s in one.strays] for one in columns["checked"]]
    return columns


def _rounded(shares: dict[str, float]) -> dict[str, float]:
    is_whole = len(shares) < 2  # as most are, with nothing to round
    return shares if is_whole else {label: round(p, DECIMALS) for label, p in shares.items()}


def _evidence(model: Identifier, text: str, options: Options) -> list[dict[str, Any]]:
    return [
        {"word": w.word, "start": w.start, "end": w.end, "weight": round(w.weight, DECIMALS)}
        for w in model.explain(text, options.labels).decisive()
    ]


def _spans(text: str, spans: list[Span]) -> list[dict[str, Any]]:
    return [
        {"start": a, "end": b, "label": label, "confidence": round(p, DECIMALS), "text": text[a:b]}
        for a, b, label, p in spans
    ]


def _runners_up(predictions: Predictions, top: int) -> Columns:
    labels = np.array(predictions.choices, object)
    probabilities = np.column_stack([predictions.probability_of(label) for label in labels])
    order = np.argsort(-probabilities, axis=1, kind="stable")
    ranked = np.take_along_axis(probabilities, order, axis=1).round(DECIMALS)
    ranked_labels = np.where(predictions.confidences[:, None], labels[order], UNDETERMINED)
    columns: Columns = {}
    for rank in range(2, min(top, len(labels)) + 1):
        columns[f"label_{rank}"] = ranked_labels[:, rank - 1].tolist()
        columns[f"confidence_{rank}"] = ranked[:, rank - 1].tolist()
    return columns
