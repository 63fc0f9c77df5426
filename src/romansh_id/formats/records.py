"""Named columns of a table, row by row, for files whose every row must be understood."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from romansh_id.formats import open_table
from romansh_id.formats.cells import as_string
from romansh_id.formats.input_file import InputFile, Reading
from romansh_id.formats.table import Table


def records(
    path: Path, *required: Sequence[str], optional: Sequence[str] = (), encoding: str | None = None
) -> Iterator[tuple[str, list[str]]]:
    """Where each filled row is, and its cells. A required column may go by several names."""
    table = open_table(InputFile(path, Reading(required[0], encoding=encoding)))
    return records_of(table, required, optional)


def records_of(
    table: Table, required: Sequence[Sequence[str]], optional: Sequence[str]
) -> Iterator[tuple[str, list[str]]]:
    places: list[int | None] = [table.find(*names) for names in required]
    places += [table.find(name) if table.has(name) else None for name in optional]
    for rows in table.batches():
        absent = [None] * len(rows.lines)
        columns = [absent if place is None else rows.column(place) for place in places]
        for line, *row in zip(rows.lines, *columns, strict=True):
            cells = [as_string(cell).strip() for cell in row]
            if any(cells):
                yield f"{Path(table.name).name}, line {line}", cells
    for remark in table.file.remarks.about_encodings():
        print(remark, file=sys.stderr)
