"""Reading a sheet of an Excel or OpenDocument workbook."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import python_calamine as calamine

from romansh_id.errors import InputError
from romansh_id.files.archives import refuse_large_zip
from romansh_id.files.base import Batch, Table
from romansh_id.files.cells import as_string, same_name
from romansh_id.files.header import SAMPLE_ROWS, header_hint, header_index
from romansh_id.files.source import Source
from romansh_id.files.xlsx_parts import Parts

_MOST_UNPACKED = 1_000_000_000  # bytes
_BATCH_ROWS = 2000


class Sheet(Table):
    typed = True

    def __init__(self, source: Source, cells: calamine.CalamineSheet) -> None:
        self.source, self.name, self.title, self.suffix = source, source.name, cells.name, ".xlsx"
        self._cells = cells
        self._top, self._left = cells.start or (0, 0)
        sample = [list(map(_shown, row)) for row in cells.to_python(nrows=SAMPLE_ROWS)]
        header = header_index(sample)
        self.title_rows = self._top + header
        self.titles = [" ".join(map(as_string, row)) for row in sample[:header]]
        self.hint = f" on the sheet {self.title!r}{header_hint(self.title_rows)}"
        self.columns = list(map(as_string, sample[header])) if sample else []
        self.has_rows = cells.height > header + 1

    @cached_property
    def parts(self) -> Parts | None:
        """The sheet's XML, for what the fast reader does not tell."""
        return Parts.of(self.source.as_file(), self.title)

    def is_for_excel(self) -> bool:
        return True

    def find(self, *names: str) -> int:
        index = super().find(*names)
        for row, column in self.parts.formulas_without_value() if self.parts else []:
            if column == self._left + index + 1 and row > self.title_rows + 1:
                raise InputError(
                    f"{self.name}, row {row} has a formula with no saved value in the column "
                    f"{self.columns[index]!r}: open the file in a spreadsheet program, and save it"
                )
        return index

    def batches(self) -> Iterator[Batch]:
        rows: list[list[Any]] = self._cells.to_python(preserve_errors=True, empty_as_none=True)
        for row, column, digits in self.parts.zero_padded_numbers() if self.parts else []:
            rows[row - self._top - 1][column - self._left - 1] = digits
        for start in range(self.title_rows - self._top + 1, len(rows), _BATCH_ROWS):
            end = min(start + _BATCH_ROWS, len(rows))
            cells = [list(map(_shown, column)) for column in zip(*rows[start:end], strict=True)]
            self.progress = end / len(rows)
            yield Batch(self.name, range(self._top + start + 1, self._top + end + 1), cells)


def _shown(cell: Any) -> Any:
    """A sheet stores 7 as 7.0, and #N/A as no text."""
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)
    return cell.value if type(cell) is calamine.CellError else cell


def read_sheet(source: Source, wanted: Sequence[str], title: str | None) -> Sheet:
    """The sheet with this title; or else the visible one that has a wanted column, or a table."""
    sheets = _sheets(source, title)
    having = [sheet for sheet in sheets if any(map(sheet.has, wanted or ["text"]))]
    likely = having or sheets
    choices = [sheet for sheet in likely if sheet.has_rows] or likely[:1]
    if len(choices) == 1:
        return choices[0]
    if not having and wanted:
        found = ". ".join(sheet.describe_columns() for sheet in choices[:5])
        raise InputError(f"{source.name} has no column {wanted[0]!r}. {found}")
    raise _choose(source, [sheet.title for sheet in choices])


def sheet_names(source: Source) -> list[str]:
    sheets = [sheet for sheet in _sheets(source, None) if sheet.has_rows]
    sheets.sort(key=lambda sheet: (not sheet.has("text"), len(sheet.columns) == 1))
    return [sheet.title for sheet in sheets]


def _sheets(source: Source, title: str | None) -> list[Sheet]:
    """A hidden sheet is read only if it is named."""
    refuse_large_zip(source.as_file(), source.name, _MOST_UNPACKED)
    try:
        with source.as_file().open("rb") as file, calamine.load_workbook(file) as book:
            listed = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
            visible = [s.name for s in listed if s.visible == calamine.SheetVisibleEnum.Visible]
            chosen = [s.name for s in listed if same_name(s.name, title)] if title else visible
            found = [book.get_sheet_by_name(name, load_merged_cells=False) for name in chosen]
    except calamine.CalamineError as error:
        problem = f"cannot be read as a workbook ({error}): save it anew, with no password"
        raise InputError(f"{source.name} {problem}") from error
    if not found:
        raise _choose(source, visible or [sheet.name for sheet in listed])
    return [Sheet(source, cells) for cells in found]


def _choose(source: Source, titles: list[str]) -> InputError:
    listed = ", ".join(map(repr, titles))
    return InputError(f"{source.name}: choose a sheet with --sheet, one of {listed}")
