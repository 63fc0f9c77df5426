"""Writing xlsx workbooks."""

import datetime
import io
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any, Self

import openpyxl
from lxml import etree
from openpyxl.cell import WriteOnlyCell

from romansh_id.errors import InputError
from romansh_id.files.base import BaseWriter, Batch, Column
from romansh_id.files.cells import as_string
from romansh_id.files.workbook import Sheet
from romansh_id.files.workbook_copy import WorkbookCopy

_MOST_ROWS, _LONGEST_CELL, _MOST_DIGITS = 1_048_576, 32_767, 15  # Excel's own limits
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _NewWorkbook:
    def __init__(self) -> None:
        self._book = openpyxl.Workbook(write_only=True)
        self._sheet = self._book.create_sheet("texts")
        self._row_count = 0

    def add(self, line: int, values: list[Any]) -> None:
        self._row_count += 1
        if self._row_count > _MOST_ROWS:
            raise InputError(f"a sheet holds {_MOST_ROWS:,} rows at most: write CSV or Parquet")
        for place, value in enumerate(values):
            if isinstance(value, str) and value.startswith(("=", "#")):
                values[place] = WriteOnlyCell(self._sheet, value)
                values[place].data_type = "s"  # text, and no formula or error code
        with _disk_faults():
            self._sheet.append(values)

    def save(self, stream: IO[bytes]) -> None:
        with _disk_faults():
            self._book.save(stream)

    def abandon(self) -> None:
        with suppress(Exception):  # the fault that ended the run is the one to report
            self._sheet.close()


@contextmanager
def _disk_faults() -> Iterator[None]:
    """openpyxl keeps the rows in a temporary file, and lxml reports a full disk in its own way."""
    try:
        yield
    except etree.SerialisationError as error:
        folder = tempfile.gettempdir()
        raise OSError(f"cannot write to {folder}: no space left on the disk? ({error})") from error


class Writer(BaseWriter):
    """A whole xlsx sheet gets its columns in a copy of its workbook. Other rows go to a new one."""

    def __enter__(self) -> Self:
        table, names, line = self.table, list(self.added), self.table.title_rows + 1
        self._book: WorkbookCopy | _NewWorkbook
        if (
            self.whole
            and isinstance(table, Sheet)
            and table.parts
            and table.source.suffix == ".xlsx"
        ):
            self._book = WorkbookCopy(table.parts, line, names)
        else:
            self._book, names = _NewWorkbook(), table.columns + names
        self._book.add(line, [self._storable(name, table.name, line) for name in names])
        return self

    def write(self, batch: Batch, added: Sequence[Column]) -> None:
        own = [] if isinstance(self._book, WorkbookCopy) else batch.columns()
        for line, *row in zip(batch.lines, *own, *added, strict=True):
            self._book.add(line, [self._storable(value, batch.file, line) for value in row])

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if not failure:
                packed = io.BytesIO()  # so that a full disk leaves no half-closed zip behind
                self._book.save(packed)
                self.stream.write(packed.getbuffer())
        finally:
            if isinstance(self._book, _NewWorkbook):
                self._book.abandon()

    def _storable(self, value: Any, file: str, line: int) -> Any:
        if _is_native(value):
            return value
        text = as_string(value)
        if len(text) > _LONGEST_CELL or _NOT_XML.search(text):
            raise InputError(
                f"{file}, line {line}: Excel holds no control characters and at most "
                f"{_LONGEST_CELL:,} characters in a cell: write CSV, JSONL or Parquet"
            )
        return text


def _is_native(value: Any) -> bool:
    """Whether Excel holds this value exactly as something other than text."""
    if isinstance(value, int):
        return abs(value) < 10**_MOST_DIGITS
    if isinstance(value, datetime.date | datetime.time):
        return getattr(value, "tzinfo", None) is None
    return isinstance(value, float | datetime.timedelta | None)
