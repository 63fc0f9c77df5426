"""What every format's reader and writer have in common."""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from pathlib import Path
from typing import IO, Any, Self

from romansh_id.errors import InputError

HEADER_WITHIN = 50  # rows
DECIMALS = 4
Added = dict[str, list[Any]]


@dataclass
class Batch:
    """`lines` are the rows' numbers in the file. `raw` is each row as the file has it."""

    cells: list[list[Any]]
    lines: Sequence[int]
    raw: list[str] | None = None

    def rows(self) -> list[list[Any]]:
        return self.cells

    def column(self, index: int) -> list[Any]:
        return [row[index] for row in self.cells]

    def only(self, keep: list[bool]) -> "Batch":
        raw = None if self.raw is None else list(compress(self.raw, keep))
        return Batch(list(compress(self.cells, keep)), list(compress(self.lines, keep)), raw)


class Table(ABC):
    name: str
    columns: list[str]
    title_rows = 0  # above the header, and no part of the table
    typed = False  # cells may be other things than strings
    progress = 0.0  # the share of the file that `batches` has read

    @abstractmethod
    def batches(self) -> Iterator[Batch]:
        """The rows from the top, each as wide as `columns`."""

    def find(self, *names: str) -> int:
        """The column with the first of these names that there is, in any letter case."""
        for name in names:
            found = [i for i, column in enumerate(self.columns) if column == name] or [
                i for i, column in enumerate(self.columns) if same_name(column, name)
            ]
            if len(found) > 1:
                raise InputError(f"{self.name} has {len(found)} columns named {name!r}: rename one")
            if found:
                return found[0]
        listed = ", ".join(repr(column[:40]) for column in self.columns[:50]) or "none"
        raise InputError(f"{self.name} has no column {names[0]!r}. Columns found: {listed}")


class BaseWriter(ABC):
    """Writes a table's rows with columns added. `whole` says that no row will be left out."""

    def __init__(
        self, stream: IO[bytes], suffix: str, table: Table, added: dict[str, type], whole: bool
    ) -> None:
        self.stream, self.suffix, self.table = stream, suffix, table
        self.added, self.whole = added, whole

    def __enter__(self) -> Self:
        return self

    @abstractmethod
    def write(self, batch: Batch, added: Added) -> None: ...

    def as_fields(self, added: Added) -> list[Iterable[str]]:
        """The added columns as text, for the formats that hold nothing else."""
        return [
            map(_decimal if self.added[name] is float else str, values)
            for name, values in added.items()
        ]

    def __exit__(self, failure: object, *_: object) -> None:  # noqa: B027
        """Finish the file."""


@lru_cache(maxsize=1 << 14)
def _decimal(value: float) -> str:
    return f"{value:.{DECIMALS}f}"


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def same_name(cell: object, name: str) -> bool:
    return as_string(cell).strip().casefold() == name.strip().casefold()


def as_string(cell: object) -> str:
    if type(cell) in (dict, list):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return "" if cell is None else str(cell)


def header_row(rows: Sequence[Sequence[Any]], wanted: Sequence[str]) -> tuple[bool, int, int]:
    """Whether a row has a wanted name; then the header's filled cells and its index.

    The header is the first such row, unless that is a one-word title above a table. With no name
    to go by, it is the first row that is about as full as most rows: titles are narrower.
    """
    widths = [sum(bool(as_string(cell).strip()) for cell in row) for row in rows]
    usual = max(Counter(filter(None, widths)).items(), key=lambda w: w[::-1], default=(0, 0))[0]
    named = [i for i, row in enumerate(rows) if any(same_name(c, n) for c in row for n in wanted)]
    if named:
        is_title = widths[named[0]] == 1 < usual and as_string(rows[named[0]][0]).strip()
        index = named[1] if is_title and named[1:] and widths[named[1]] >= usual else named[0]
    else:
        # A table saved with its index has no name for that first column.
        unnamed = [len(row) > 1 and not as_string(row[0]) for row in rows]
        index = next((i for i, n in enumerate(widths) if n and n + unnamed[i] >= usual), 0)
    return bool(named), widths[index] if rows else 0, index


def distinct(names: Sequence[str]) -> list[str]:
    """Names for formats that cannot hold two columns of one name: `note`, `note_2`."""
    found: list[str] = []
    for name in names:
        fresh, number = name, 1
        while fresh in found or (number > 1 and fresh in names):
            number += 1
            fresh = f"{name}_{number}"
        found.append(fresh)
    return found
