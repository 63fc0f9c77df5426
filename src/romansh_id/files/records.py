"""Named columns of a table, row by row, for files whose every row must be understood."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from romansh_id.files import read_table
from romansh_id.files.cells import as_string
from romansh_id.files.source import Source


def records(
    path: Path, *required: Sequence[str], optional: Sequence[str] = (), encoding: str | None = None
) -> Iterator[tuple[str, list[str]]]:
    """Where each filled row is, and its cells. A required column may go by several names."""
    table = read_table(Source(path, encoding), required[0])
    places: list[int | None] = [table.find(*names) for names in required]
    places += [table.find(name) if table.has(name) else None for name in optional]
    for batch in table.batches():
        absent = [None] * len(batch.lines)
        columns = [absent if place is None else batch.column(place) for place in places]
        for line, *row in zip(batch.lines, *columns, strict=True):
            cells = [as_string(cell).strip() for cell in row]
            if any(cells):
                yield f"{path.name}, line {line}", cells
