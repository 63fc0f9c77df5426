"""Writing xlsx workbooks."""

import datetime
import io
import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.cell import WriteOnlyCell

from romansh_id.errors import InputError
from romansh_id.formats.cells import as_string
from romansh_id.formats.table import Batches, Output
from romansh_id.formats.workbook import Sheet
from romansh_id.formats.workbook_copy import NewCells, save_copy

_MOST_ROWS, _LONGEST_CELL, _MOST_DIGITS = 1_048_576, 32_767, 15  # Excel's own limits
_NATIVE = float | datetime.date | datetime.time | datetime.timedelta | None
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel reads _x0020_ as a space


def write(output: Output, batches: Batches) -> None:
    """A whole xlsx sheet gets its columns in a copy of its workbook. Other rows go to a new one."""
    table, packed = output.table, io.BytesIO()  # so that a full disk leaves no half-closed zip
    may_copy = output.is_whole and table.file.suffix == ".xlsx"
    if may_copy and isinstance(table, Sheet) and table.parts:
        new_cells: NewCells = {}
        for rows, added in batches:
            for line, *row in zip(rows.lines, *added, strict=True):
                new_cells[line] = [_storable(value, rows.file, line) for value in row]
        save_copy(table, list(output.added), new_cells, packed)
    else:
        _write_new(output, batches, packed)
    output.stream.write(packed.getbuffer())


def _write_new(output: Output, batches: Batches, packed: io.BytesIO) -> None:
    book, table, count = openpyxl.Workbook(write_only=True), output.table, len(output.top_rows())
    sheet = book.create_sheet(table.sheet or "texts")
    try:
        for row in output.top_rows():
            _append(sheet, row, table.name, table.header_row)
        for rows, added in batches:
            if (count := count + len(rows.lines)) > _MOST_ROWS:
                raise InputError(f"a sheet holds {_MOST_ROWS:,} rows at most: write CSV or Parquet")
            for line, *row in zip(rows.lines, *rows.columns(), *added, strict=True):
                _append(sheet, row, rows.file, line)
        for other, cells in table.other_sheets() if output.is_whole else []:
            sheet = book.create_sheet(other.sheet)
            sheet.sheet_state = "visible" if other.is_visible else "hidden"
            for line, row in enumerate(cells, 1):
                _append(sheet, row, other.name, line)
        book.save(packed)
    except etree.SerialisationError as error:  # openpyxl keeps the rows in a temporary file
        folder = tempfile.gettempdir()
        raise OSError(f"cannot write to {folder}: no space left on the disk? ({error})") from error
    finally:
        for sheet in book:
            with suppress(Exception):  # the fault that ended the run is the one to report
                sheet.close()


def _append(sheet: Any, row: Sequence[Any], file: str, line: int) -> None:
    values = [_storable(value, file, line) for value in row]
    for place, value in enumerate(values):
        if isinstance(value, str) and value.startswith(("=", "#")):
            values[place] = WriteOnlyCell(sheet, value)
            values[place].data_type = "s"  # text, and no formula or error code
    sheet.append(values)


def _storable(value: Any, file: str, line: int) -> Any:
    """As it is if Excel holds it exactly, and else as text."""
    if isinstance(value, int) and abs(value) < 10**_MOST_DIGITS:
        return value
    if isinstance(value, _NATIVE):
        return str(value) if getattr(value, "tzinfo", None) else value
    text = as_string(value)
    if len(text) > _LONGEST_CELL or _NOT_XML.search(text):
        raise InputError(
            f"{file}, line {line}: Excel holds no control characters and at most "
            f"{_LONGEST_CELL:,} characters in a cell: write CSV, JSONL or Parquet"
        )
    return _LIKE_AN_ESCAPE.sub("_x005F_", text) if "_x" in text else text
