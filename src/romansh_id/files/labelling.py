"""Adding the identifier's answers to a table, from file to file."""

import gzip
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import compress
from pathlib import Path
from typing import IO, Any

from romansh_id.errors import InputError
from romansh_id.files import format_of
from romansh_id.files.base import DECIMALS, Added, Table, is_gzip, same_name
from romansh_id.files.workers import in_parallel
from romansh_id.identifier import Identifier
from romansh_id.labels import UNDETERMINED
from romansh_id.prediction import Choices
from romansh_id.storage.atomic import replacing


@dataclass(frozen=True)
class Options:
    labels: Collection[str] | None = None
    top: int = 1
    min_confidence: float = 0.0
    keep: Collection[str] | None = None
    explain: bool = False
    segment: bool = False

    @property
    def ranks(self) -> int:
        return min(self.top, len(Choices.of(self.labels).labels))

    def columns(self) -> dict[str, type]:
        found: dict[str, type] = {"label": str, "confidence": float}
        for rank in range(2, self.ranks + 1):
            found |= {f"label_{rank}": str, f"confidence_{rank}": float}
        lists = {"evidence": self.explain, "spans": self.segment}
        return found | {name: list for name, wanted in lists.items() if wanted}


class _Listing(list[dict[str, Any]]):
    """Records in JSON, and a readable line in the other formats."""

    def __init__(self, pattern: str, records: Iterator[dict[str, Any]]) -> None:
        super().__init__(
            {k: round(v, DECIMALS) if isinstance(v, float) else v for k, v in record.items()}
            for record in records
        )
        self._pattern = pattern

    def __str__(self) -> str:
        return "; ".join(map(self._pattern.format_map, self))


def _answer(model: Identifier, options: Options, cells: list[Any]) -> list[list[Any]]:
    """The values of `options.columns()` for these cells. Only strings are text."""
    texts = [cell if isinstance(cell, str) else _no_text(cell) for cell in cells]
    answers = model.identify_many(texts, options.labels)
    labels = answers.labels
    if options.min_confidence:
        sure = (answers.confidences >= options.min_confidence).tolist()
        labels = [label if ok else UNDETERMINED for label, ok in zip(labels, sure, strict=True)]
    columns = [labels, answers.confidences.round(DECIMALS).tolist()]
    if options.top > 1:
        ranked = [list(prediction.probabilities.items()) for prediction in answers]
        for rank in range(1, options.ranks):
            pairs = [pairs[rank] if pairs else (UNDETERMINED, 0.0) for pairs in ranked]
            columns += [[k for k, _ in pairs], [round(v, DECIMALS) for _, v in pairs]]
    if options.explain:
        words = (model.explain(text, options.labels).decisive() for text in texts)
        fields = ("word", "start", "end", "weight")
        records = (({k: getattr(word, k) for k in fields} for word in found) for found in words)
        columns.append([_Listing("{word} {weight:+.1f}", found) for found in records])
    if options.segment:
        spans = ((s._asdict() for s in model.segment(text, options.labels)) for text in texts)
        columns.append([_Listing("{start}-{end} {label} {confidence:.2f}", s) for s in spans])
    return columns


def _no_text(cell: Any) -> str:
    if isinstance(cell, list | dict | bytes):
        raise InputError(f"the chosen column holds a {type(cell).__name__} where text should be")
    return ""


def _unused(name: str, table: Table) -> str:
    while any(same_name(column, name) for column in table.columns):
        name = f"predicted_{name}"
    return name


@contextmanager
def _opened(output: Path | None) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        stream: Any = sys.stdout.buffer
        if output:
            stream = stack.enter_context(stack.enter_context(replacing(output)).open("wb"))
            if is_gzip(output):
                stream = stack.enter_context(gzip.GzipFile("", "wb", 1, stream, mtime=0))
        yield stream


def label_table(
    model: Identifier,
    table: Table,
    column: int,
    output: Path | None,
    suffix: str,
    options: Options,
    *,
    parallel: bool = False,
    on_batch: Callable[[Counter[str]], object] = id,
) -> Counter[str]:
    """Write `table` with answers, as `suffix`, to `output` or standard output. Count the labels."""
    added = {_unused(name, table): kind for name, kind in options.columns().items()}
    counts: Counter[str] = Counter()
    work = partial(_answer, model, options)
    jobs = ((batch, batch.column(column)) for batch in table.batches())
    answered = in_parallel(work, jobs) if parallel else ((b, work(cells)) for b, cells in jobs)
    writer_type = format_of(suffix).Writer
    with (
        _opened(output) as stream,
        writer_type(stream, suffix, table, added, not options.keep) as writer,
    ):
        for batch, columns in answered:
            counts.update(columns[0])
            if options.keep:
                keep = [label in options.keep for label in columns[0]]
                batch, columns = batch.only(keep), [list(compress(c, keep)) for c in columns]
            if columns[0]:
                values: Added = dict(zip(added, columns, strict=True))
                writer.write(batch, values)
            if output is None:
                stream.flush()
            on_batch(counts)
    return counts
