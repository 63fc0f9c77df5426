"""An answer for each line, each row of a table, or each paragraph of a document."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

from romansh_id.context import in_context
from romansh_id.formats.cells import as_string, as_texts
from romansh_id.formats.table import Rows, Table
from romansh_id.labels import VARIETIES
from romansh_id.pipeline import Answered, Units, workers
from romansh_id.pipeline.answers import Options, answer_columns, score
from romansh_id.report import parse_expected

PARALLEL_FROM = 16_000_000  # characters: below this, workers cost more than they save
_SLOW_ANSWERS = 8  # how much sooner they pay for words, spans and strays


def each_row(table: Table, options: Options, may_use_workers: bool = True) -> Units:
    """Only the texts travel to the workers, so that a row can be copied as it came."""
    texts_of = ((rows, as_texts(rows.column(table.text_column))) for rows in table.batches())
    first = list(islice(texts_of, 1))
    seen = sum(len(text) + 1 for _, texts in first for text in texts)
    file = table.file
    size = seen / file.progress if file.progress else math.inf  # a pipe is answered as it arrives
    effort = _SLOW_ANSWERS if options.checks or {"evidence", "spans"} & {*options.more} else 1
    parallel = may_use_workers and PARALLEL_FROM <= size * effort < math.inf
    work = partial(score, options.model(size), options)
    if parallel:
        work(["Allegra"], VARIETIES)  # the workers then inherit the compiled code
    jobs = (
        ((rows, texts), (texts, _expected(table, rows, texts, options.expect_column)))
        for rows, texts in chain(first, texts_of)
    )
    with workers.results(work, jobs, parallel) as results:
        weighed = _in_context(results, table, options.context) if options.context else results
        for (rows, texts), (predictions, columns) in weighed:
            yield Answered(
                rows, texts, answer_columns(predictions, columns, options), file.progress
            )


def _expected(table: Table, rows: Rows, texts: Sequence[str], column: str | None) -> list[str]:
    if not column:
        return []
    names = rows.column(table.find(column))
    return list(parse_expected(texts, names, f"{rows.file}, line", rows.lines))


def documents_of(table: Table, rows: Rows, context: bool | str) -> list[str]:
    """Rows of one document inform each other. None spans two files, and a row without id is one."""
    if not isinstance(context, str):
        return [rows.file] * len(rows.lines)
    ids = zip(map(as_string, rows.column(table.find(context))), rows.lines, strict=True)
    return [f"{rows.file}#{id}" if id else f"{rows.file}:{line}" for id, line in ids]


def _in_context(results: workers.Jobs, table: Table, context: bool | str) -> workers.Jobs:
    waiting: deque[Any] = deque()  # for the rows that follow them

    def scored_alone() -> Iterator[Any]:
        for (rows, texts), (predictions, columns) in results:
            waiting.append((rows, texts, columns))
            yield predictions, documents_of(table, rows, context)

    for predictions in in_context(scored_alone()):
        rows, texts, columns = waiting.popleft()
        yield (rows, texts), (predictions, columns)
