"""Named columns of a table, row by row, for files whose every row must be understood."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from romansh_id.files import read_table
from romansh_id.files.base import as_string, same_name


def records(
    path: Path, *required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[str, list[str]]]:
    """Where each filled row is, and its cells. A required column may go by several names."""
    table = read_table(path, required[0])
    columns: list[int | None] = [table.find(*names) for names in required]
    for name in optional:
        present = any(same_name(column, name) for column in table.columns)
        columns.append(table.find(name) if present else None)
    for batch in table.batches():
        for line, row in zip(batch.lines, batch.rows(), strict=True):
            cells = ["" if at is None else as_string(row[at]).strip() for at in columns]
            if any(cells):
                yield f"{path.name}, line {line}", cells
