"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

from romansh_id.engine.inputs import BATCH_CHARACTERS, LONGEST_TEXT
from romansh_id.errors import InputError
from romansh_id.files.base import (
    HEADER_WITHIN,
    Added,
    BaseWriter,
    Batch,
    Table,
    as_string,
    header_row,
    suffix_of,
)
from romansh_id.files.decoding import TextFile

_USUAL = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
_NO_DELIMITER = "\x1f"  # for a file of one column, whose commas belong to the text
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?[\d.,]+")
csv.field_size_limit(LONGEST_TEXT)


class Delimited(Table):
    def __init__(self, path: Path, wanted: Sequence[str]) -> None:
        self.file = TextFile(path)
        self.name, self.suffix = str(path), suffix_of(path)
        head = [line + "\n" for line in islice(chain.from_iterable(self.file.blocks()), 1000)]
        self.delimiter, self.title_rows = _layout(head, wanted, _USUAL[self.suffix])
        self.line_end = "\r\n" if head and head[0].endswith("\r\n") else "\n"
        self.quoted = True
        if self.delimiter in "\t" + _NO_DELIMITER and self._has_leading_quotes():
            self.quoted = self._reads_as_quoted()
        header = next(islice(self._records(), self.title_rows, None), None)
        self.columns = header[0] if header else []

    def batches(self) -> Iterator[Batch]:
        width = len(self.columns)
        cells, numbers, raws, size = [], [], [], 0
        for row, number, raw in islice(self._records(), self.title_rows + 1, None):
            if len(row) != width:
                if len(row) <= 1 < width and not raw.strip():
                    continue
                if any(row[width:]):
                    raise InputError(
                        f"{self.name}, line {number} has {len(row)} cells and the header has "
                        f"{width}: put a cell that holds {self.delimiter!r} in double quotes"
                    )
                row = (row + [""] * width)[:width]
                raw = self.joined(row)
            cells.append(row)
            numbers.append(number)
            raws.append(raw)
            if (size := size + len(raw) + 1) >= BATCH_CHARACTERS:
                self.progress = self.file.progress
                yield Batch(cells, numbers, raws)
                cells, numbers, raws, size = [], [], [], 0
        if cells:
            yield Batch(cells, numbers, raws)

    def joined(self, row: Iterable[str]) -> str:
        return _joined(row, self.delimiter) if self.quoted else self.delimiter.join(row)

    def _has_leading_quotes(self) -> bool:
        lines = chain.from_iterable(self.file.blocks())
        return any(line[:1] == '"' or '\t"' in line for line in lines if '"' in line)

    def _reads_as_quoted(self) -> bool:
        """Spreadsheets quote tab-separated files, and most programs do not: a quote is then text.

        That shows as a broken record, or as one whose lines are each a whole row.
        """
        try:
            return not any(
                len(row) > 1 and {line.count("\t") for line in raw.split("\n")} == {len(row) - 1}
                for row, _, raw in self._records()
                if "\n" in raw
            )
        except InputError:
            return False

    def _records(self) -> Iterator[tuple[list[str], int, str]]:
        """Each record's cells, first line and text."""
        taken: list[str] = []

        def lines() -> Iterator[str]:
            for line in chain.from_iterable(self.file.blocks()):
                taken.append(line)
                yield line + "\n"

        quoting: Any = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        number = 1
        try:
            for row in csv.reader(lines(), delimiter=self.delimiter, quoting=quoting, strict=True):
                yield row, number, "\n".join(taken).removesuffix("\r")
                number += len(taken)
                taken.clear()
        except csv.Error as error:
            raise InputError(
                f"{self.name}, line {number} is broken ({error}): check its quotes"
            ) from error


def _layout(head: list[str], wanted: Sequence[str], usual: str) -> tuple[str, int]:
    """The delimiter that gives the best header, and the number of rows above that."""
    found: dict[tuple[int, ...], tuple[str, int]] = {}
    for delimiter in dict.fromkeys([usual, ",", ";", "\t", "|"]):
        rows: list[list[str]] = []
        with suppress(csv.Error):  # reading reports it, with its line
            rows.extend(islice(csv.reader(head, delimiter=delimiter), HEADER_WITHIN))
        named, filled, index = header_row(rows, wanted)
        splits = bool(rows) and len(rows[index]) > 1
        merit = (named, splits, -index * named, filled)
        found[merit] = found.get(merit) or (delimiter if splits else _NO_DELIMITER, index)
    return found[max(found)]


def _joined(row: Iterable[str], delimiter: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(row)
    return line.getvalue().removesuffix("\r\n")


def _inert(cell: object) -> str:
    """An apostrophe before text that a spreadsheet program would run as a formula."""
    text = as_string(cell)
    risky = isinstance(cell, str) and _FORMULA.match(text) and not _NUMBER.fullmatch(text)
    return "'" + text if risky else text


def read(path: Path, wanted: Sequence[str], sheet: str | None) -> Table:
    return Delimited(path, wanted)


class Writer(BaseWriter):
    """Rows that were delimited text already keep their cells, and if possible their bytes."""

    def __enter__(self) -> Self:
        self._delimiter, self._line_end, self._copying = _USUAL[self.suffix], "\r\n", None
        self._cell = _inert
        mark = ""
        if isinstance(table := self.table, Delimited):
            self._cell = as_string
            mark = "\ufeff" * table.file.for_excel
            if table.suffix == self.suffix and table.delimiter != _NO_DELIMITER:
                self._delimiter, self._line_end = table.delimiter, table.line_end
                self._copying = table
        header = [*map(self._cell, table.columns), *self.added]
        line = self._copying.joined(header) if self._copying else _joined(header, self._delimiter)
        self.stream.write((mark + line + self._line_end).encode())
        return self

    def write(self, batch: Batch, added: Added) -> None:
        fields = self.as_fields(added)
        if self._copying and batch.raw is not None:
            for place, kind in enumerate(self.added.values()):
                if kind is list:  # the only added text that can hold a delimiter
                    fields[place] = [self._copying.joined([field]) for field in fields[place]]
            lines = map(self._delimiter.join, zip(batch.raw, *fields, strict=True))
            text = self._line_end.join([*lines, ""])
        else:
            buffer = io.StringIO()
            csv.writer(buffer, delimiter=self._delimiter).writerows(
                [*map(self._cell, row), *more]
                for row, *more in zip(batch.rows(), *fields, strict=True)
            )
            text = buffer.getvalue()
        self.stream.write(text.encode(errors="backslashreplace"))
