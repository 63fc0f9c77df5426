"""Writing xlsx workbooks."""

import datetime
import io
import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

import openpyxl
from lxml import etree
from openpyxl.cell import WriteOnlyCell

from romansh_id.errors import InputError
from romansh_id.formats.cells import as_string
from romansh_id.formats.several import Several
from romansh_id.formats.table import Column, Rows, TableWriter
from romansh_id.formats.workbook import Sheet
from romansh_id.formats.workbook_copy import WorkbookCopy

_MOST_ROWS, _LONGEST_CELL, _MOST_DIGITS = 1_048_576, 32_767, 15  # Excel's own limits
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel reads _x0020_ as a space


class ExcelWriter(TableWriter):
    """A whole xlsx sheet gets its columns in a copy of its workbook. Other rows go to a new one."""

    def __enter__(self) -> Self:
        table, self._copy, self._row_count = self.table, None, len(self.top_rows())
        if self.whole and isinstance(table, Sheet) and table.file.suffix == ".xlsx" and table.parts:
            text_column = table.left + table.text_column + 1
            self._copy = WorkbookCopy(table.parts, table.header_row, text_column, list(self.added))
            return self
        self._book = openpyxl.Workbook(write_only=True)
        self._sheet = self._book.create_sheet(table.sheet or "texts")
        for row in self.top_rows():
            _append(self._sheet, row, table.name, table.header_row)
        return self

    def write(self, rows: Rows, added: Sequence[Column]) -> None:
        self._row_count += len(rows.lines)
        if self._row_count > _MOST_ROWS:
            raise InputError(f"a sheet holds {_MOST_ROWS:,} rows at most: write CSV or Parquet")
        own = [] if self._copy else rows.columns()
        for line, *row in zip(rows.lines, *own, *added, strict=True):
            if self._copy:
                self._copy.add(line, [_storable(value, rows.file, line) for value in row])
            else:
                _append(self._sheet, row, rows.file, line)

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if not failure:
                if self.whole and not self._copy:
                    self._add_other_sheets()
                packed = io.BytesIO()  # so that a full disk leaves no half-closed zip behind
                (self._copy or self._book).save(packed)
                self.stream.write(packed.getbuffer())
        finally:
            for sheet in [] if self._copy else self._book:
                with suppress(Exception):  # the fault that ended the run is the one to report
                    sheet.close()

    def _add_other_sheets(self) -> None:
        for table in self.table.tables if isinstance(self.table, Several) else [self.table]:
            for title, is_visible, rows in table.other_sheets() if isinstance(table, Sheet) else []:
                sheet = self._book.create_sheet(title)
                sheet.sheet_state = "visible" if is_visible else "hidden"
                for line, row in enumerate(rows, 1):
                    _append(sheet, row, table.name, line)


def _append(sheet: Any, row: Sequence[Any], file: str, line: int) -> None:
    values = [_storable(value, file, line) for value in row]
    for place, value in enumerate(values):
        if isinstance(value, str) and value.startswith(("=", "#")):
            values[place] = WriteOnlyCell(sheet, value)
            values[place].data_type = "s"  # text, and no formula or error code
    try:
        sheet.append(values)
    except etree.SerialisationError as error:  # openpyxl keeps the rows in a temporary file
        folder = tempfile.gettempdir()
        raise OSError(f"cannot write to {folder}: no space left on the disk? ({error})") from error


def _storable(value: Any, file: str, line: int) -> Any:
    """As it is if Excel holds it exactly, and else as text."""
    if isinstance(value, int) and abs(value) < 10**_MOST_DIGITS:
        return value
    if isinstance(value, float | datetime.date | datetime.time | datetime.timedelta | None):
        return str(value) if getattr(value, "tzinfo", None) else value
    text = as_string(value)
    if len(text) > _LONGEST_CELL or _NOT_XML.search(text):
        raise InputError(
            f"{file}, line {line}: Excel holds no control characters and at most "
            f"{_LONGEST_CELL:,} characters in a cell: write CSV, JSONL or Parquet"
        )
    return _LIKE_AN_ESCAPE.sub("_x005F_", text) if "_x" in text else text
