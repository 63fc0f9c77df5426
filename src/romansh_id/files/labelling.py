"""Adding the identifier's answers to a table, from file to file."""

import gzip
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import compress
from pathlib import Path
from typing import IO, Any

from romansh_id.context import in_context
from romansh_id.files import workers, writer_for
from romansh_id.files.answers import Columns, Options, Scored, answer_columns, score
from romansh_id.files.base import Batch, Table
from romansh_id.files.cells import as_string
from romansh_id.files.source import compression_of, zstd
from romansh_id.identifier import Identifier
from romansh_id.prediction import Predictions
from romansh_id.storage.atomic import replacing

Answered = Iterator[tuple[Batch, Columns]]


def label_table(
    model: Identifier,
    table: Table,
    column: int,
    output: Path | None,
    suffix: str,
    options: Options,
    *,
    on_batch: Callable[[Counter[str]], object] | None = None,
) -> Counter[str]:
    """Write `table` with answers, as `suffix`, to `output` or standard output. Count the labels."""
    counts: Counter[str] = Counter()
    with (
        answering(model, table, column, options) as answered,
        writing(table, output, suffix, options) as write,
    ):
        for batch, answers in answered:
            counts.update(answers["label"])
            write(batch, answers)
            if on_batch:
                on_batch(counts)
    return counts


@contextmanager
def answering(
    model: Identifier, table: Table, column: int, options: Options, parallel: bool = False
) -> Iterator[Answered]:
    """Each batch of the table with its answers."""
    id_column = table.find(options.context) if isinstance(options.context, str) else None
    if parallel:
        score(model, options, ["Allegra"])  # workers then inherit the compiled code
    jobs = ((batch, batch.column(column)) for batch in table.batches())
    with workers.results(partial(score, model, options), jobs, parallel) as results:
        weighed = _with_context(results, id_column) if options.context else results
        yield ((batch, answer_columns(scored, options)) for batch, scored in weighed)


def _with_context(
    results: Iterable[tuple[Batch, Scored]], id_column: int | None
) -> Iterator[tuple[Batch, Scored]]:
    waiting: deque[tuple[Batch, Scored]] = deque()  # for the rows that follow them

    def scored_alone() -> Iterator[tuple[Predictions, list[Any]]]:
        for batch, scored in results:
            waiting.append((batch, scored))
            yield scored.predictions, _ids(batch, id_column)

    for predictions in in_context(scored_alone()):
        batch, scored = waiting.popleft()
        yield batch, Scored(predictions, scored.columns)


def _ids(batch: Batch, id_column: int | None) -> list[Any]:
    """Context never reaches from one file into the next. A row with an empty id stands alone."""
    if id_column is None:
        return [batch.file] * len(batch.lines)
    ids = map(as_string, batch.column(id_column))
    return [(batch.file, id) if id else None for id in ids]


@contextmanager
def writing(
    table: Table, output: Path | None, suffix: str, options: Options
) -> Iterator[Callable[[Batch, Columns], None]]:
    """A function that writes the kept rows of a batch. `output` appears when the block ends."""
    names = options.columns()
    added = {table.unused(name, "predicted_"): kind for name, kind in names.items()}
    writer_type = writer_for(suffix)

    def write(batch: Batch, answers: Columns) -> None:
        columns = [answers[name] for name in names]
        if options.keep:
            keep = [label in options.keep for label in answers["label"]]
            batch, columns = batch.only(keep), [list(compress(c, keep)) for c in columns]
        if batch.lines:
            writer.write(batch, columns)
        if not output:
            stream.flush()

    with (
        _opened(output) as stream,
        writer_type(stream, suffix, table, added, whole=not options.keep) as writer,
    ):
        yield write


@contextmanager
def _opened(output: Path | None) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        stream: Any = sys.stdout.buffer
        if output:
            draft = stack.enter_context(replacing(output))
            stream = stack.enter_context(draft.open("wb"))
            if compression_of(output) == ".gz":
                stream = stack.enter_context(gzip.GzipFile("", "wb", 1, stream, mtime=0))
            elif compression_of(output) == ".zst":
                stream = stack.enter_context(zstd().open(stream, "wb"))
        yield stream
        stream.flush()
