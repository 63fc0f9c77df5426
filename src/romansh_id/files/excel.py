"""Excel workbooks."""

import datetime
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile, ZipFile

import openpyxl
from openpyxl.cell import WriteOnlyCell

from romansh_id.errors import InputError
from romansh_id.files.base import (
    HEADER_WITHIN,
    Added,
    BaseWriter,
    Batch,
    Table,
    as_string,
    header_row,
    same_name,
)
from romansh_id.files.workbook_copy import WorkbookCopy

_MOST_UNPACKED = 1_000_000_000  # bytes
_MOST_ROWS, _LONGEST_CELL, _MOST_DIGITS = 1_048_576, 32_767, 15  # Excel's own limits
_MOST_CELLS = 50_000_000
_BATCH_ROWS = 2000
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ZERO_PADDED = re.compile("00+")


def unpacked_size(path: Path) -> int:
    try:
        with ZipFile(path) as archive:
            return sum(member.file_size for member in archive.infolist())
    except BadZipFile as error:
        raise InputError(f"{path.name} is not an xlsx workbook, or has a password") from error


class Sheet(Table):
    typed = True

    def __init__(self, path: Path, wanted: Sequence[str], title: str | None) -> None:
        self.path, self.name = path, str(path)
        if unpacked_size(path) > _MOST_UNPACKED:
            raise InputError(f"{path} unpacks to more than 1 GB: save it as CSV")
        try:
            sheets = openpyxl.load_workbook(path, read_only=True, data_only=True).worksheets
        except (KeyError, ValueError, SyntaxError, BadZipFile) as error:
            raise InputError(f"{path} is not a readable workbook: {error}") from error
        named = [sheet for sheet in sheets if title is None or same_name(sheet.title, title)]
        heads = {sheet: list(islice(_rows(sheet), HEADER_WITHIN)) for sheet in named}
        matching = [sheet for sheet in named if header_row(heads[sheet], wanted)[0]]
        if len(matching) > 1 or not named:
            titles = ", ".join(repr(sheet.title) for sheet in matching or sheets)
            raise InputError(f"{path}: choose a sheet with --sheet, one of {titles}")
        self._sheet = (matching or [sheet for sheet in named if heads[sheet]] or named)[0]
        self.member: str = self._sheet._worksheet_path
        head = heads[self._sheet]
        self.title_rows = header_row(head, wanted)[2]
        # A sheet's stated size can be wrong, and cells can stand to the right of the header.
        self._cells = list(islice(_rows(self._sheet), self.title_rows, None))
        while self._cells and not self._cells[-1]:
            self._cells.pop()
        width = max(map(len, self._cells), default=0)
        for row in self._cells:
            row += [None] * (width - len(row))
        self.columns = list(map(as_string, self._cells.pop(0))) if self._cells else []

    def batches(self) -> Iterator[Batch]:
        for start in range(0, len(self._cells), _BATCH_ROWS):
            rows = self._cells[start : start + _BATCH_ROWS]
            first = self.title_rows + 2 + start
            self.progress = (start + len(rows)) / len(self._cells)
            yield Batch(rows, range(first, first + len(rows)))


def _rows(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()
    widest = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        widest = max(widest, len(cells))
        if number * widest > _MOST_CELLS:
            raise InputError(f"the sheet spans more than {_MOST_CELLS:,} cells: save it as CSV")
        row = list(map(_shown, cells))
        while row and row[-1] is None:
            row.pop()
        yield row


def _shown(cell: Any) -> Any:
    """A 7 that the sheet shows as 007 is 007."""
    if type(cell.value) is int and _ZERO_PADDED.fullmatch(cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


def read(path: Path, wanted: Sequence[str], sheet: str | None) -> Table:
    return Sheet(path, wanted, sheet)


class Writer(BaseWriter):
    """A whole sheet gets its columns in a copy of its workbook. Other rows go to a new one."""

    def __enter__(self) -> Self:
        table, self._copy = self.table, None
        if self.whole and isinstance(table, Sheet):
            self._copy = WorkbookCopy(table.path, table.member)
        else:
            self._book = openpyxl.Workbook(write_only=True)
            self._sheet = self._book.create_sheet("texts")
        self._written = 0
        self._row(table.title_rows + 1, table.columns, list(self.added))
        return self

    def write(self, batch: Batch, added: Added) -> None:
        for line, row, *more in zip(batch.lines, batch.rows(), *added.values(), strict=True):
            self._row(line, row, more)

    def __exit__(self, failure: object, *_: object) -> None:
        if not failure:
            (self._copy or self._book).save(self.stream)
        elif not self._copy:
            self._sheet.close()

    def _row(self, line: int, own: list[Any], added: list[Any]) -> None:
        if self._copy:
            self._copy.add(line, [self._storable(value, line) for value in added])
            return
        self._written += 1
        if self._written > _MOST_ROWS:
            raise InputError(f"a sheet holds {_MOST_ROWS:,} rows at most: write CSV or Parquet")
        cells = [WriteOnlyCell(self._sheet, self._storable(value, line)) for value in own + added]
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # never a formula or an error code, whatever it starts with
        self._sheet.append(cells)

    def _storable(self, value: Any, line: int) -> Any:
        if _is_native(value):
            return value
        text = as_string(value)
        if len(text) > _LONGEST_CELL or _NOT_XML.search(text):
            raise InputError(
                f"{self.table.name}, line {line}: Excel holds no control characters and at most "
                f"{_LONGEST_CELL:,} characters in a cell: write CSV, JSONL or Parquet"
            )
        return text


def _is_native(value: Any) -> bool:
    """Whether Excel holds this value exactly as something other than text."""
    if isinstance(value, int):
        return abs(value) < 10**_MOST_DIGITS
    dated = isinstance(value, datetime.date | datetime.time) and not getattr(value, "tzinfo", None)
    return dated or isinstance(value, float | datetime.timedelta | None)
