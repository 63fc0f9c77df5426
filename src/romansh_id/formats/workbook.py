"""Reading the sheets of an Excel or OpenDocument workbook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Any

import python_calamine as calamine

from romansh_id.errors import InputError
from romansh_id.formats.cells import same_name
from romansh_id.formats.header import SAMPLE_ROWS, header_row
from romansh_id.formats.input_file import InputFile, Reading
from romansh_id.formats.limits import refuse_large, size_within_zip
from romansh_id.formats.table import Rows, Table
from romansh_id.formats.xlsx_parts import SheetParts

_MOST_UNPACKED = 1_000_000_000  # bytes
_BATCH_ROWS = 2000


class Sheet(Table):
    typed = True

    def __init__(self, file: InputFile, cells: calamine.CalamineSheet) -> None:
        super().__init__(file, ".xlsx")
        self._cells, self.hint = cells, f" on the sheet {cells.name!r}"
        self._top, self.left = cells.start or (0, 0)
        sample = cells.to_python(nrows=SAMPLE_ROWS + (file.reading.header_row or 0))
        rows = [list(map(_shown, row)) for row in sample]
        number = header_row(rows, file.reading)
        if file.reading.header_row is None:
            number += self._top
        self._above = max(number - self._top, 0)  # how many of `rows` are no data
        at = self._above - 1 if number else 0  # the header's place, or the first row's
        self.titles = rows[: max(at, 0)]
        self.name_columns(rows[at] if 0 <= at < len(rows) else [], number)
        self.has_rows = cells.height > self._above

    @cached_property
    def parts(self) -> SheetParts | None:
        """An xlsx sheet's XML, for what the fast reader does not tell."""
        return SheetParts.of(self.file, self.sheet)

    def find(self, *names: str) -> int:
        index = super().find(*names)
        for row, column in self.parts.formulas_without_value() if self.parts else []:
            if column == self.left + index + 1 and row > self.header_row:
                raise InputError(
                    f"{self.name}, row {row} has a formula with no saved value in the column "
                    f"{self.columns[index]!r}: open the file in a spreadsheet program, and save it"
                )
        return index

    def batches(self) -> Iterator[Rows]:
        rows: list[list[Any]] = self._cells.to_python(preserve_errors=True, empty_as_none=True)
        for row, column, digits in self.parts.zero_padded_numbers() if self.parts else []:
            rows[row - self._top - 1][column - self.left - 1] = digits
        for start in range(self._above, len(rows), _BATCH_ROWS):
            end = min(start + _BATCH_ROWS, len(rows))
            cells = [list(map(_shown, column)) for column in zip(*rows[start:end], strict=True)]
            self.file.progress = end / len(rows)
            yield Rows(self.name, range(self._top + start + 1, self._top + end + 1), cells)

    def other_sheets(self) -> Iterator[tuple[Table, list[Sequence[Any]]]]:
        file = copy(self.file)
        file.reading = Reading(header_row=0)
        for sheet in _sheets(file, lambda title, _: title != self.sheet):
            with file.excused():
                yield (
                    sheet,
                    [row for rows in sheet.batches() for row in zip(*rows.cells, strict=True)],
                )


def _shown(cell: Any) -> Any:
    """A sheet stores 7 as 7.0, and #N/A as no text."""
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)
    return cell.value if type(cell) is calamine.CellError else cell


def read_sheets(file: InputFile) -> list[Table]:
    """The one that is named, or else those that are visible and hold something."""
    refuse_large(file.name, size_within_zip(file.on_disk()), _MOST_UNPACKED)
    named = file.reading.sheet
    sheets = list(_sheets(file, lambda title, shown: same_name(title, named) if named else shown))
    if not sheets:
        raise _ask_for_one(file, _sheets(file, lambda *_: True))
    unread = [sheet for sheet in sheets if not isinstance(sheet, Sheet)]
    return [sheet for sheet in sheets if sheet.columns] + unread or sheets[:1]


def choose_sheet(sheets: Sequence[Table]) -> Table:
    """The one with the column of texts, and with rows if several have that column."""
    file = sheets[0].file
    having = [sheet for sheet in sheets if sheet.has(*file.reading.text_names)]
    if not having:
        found = ". ".join(sheet.describe_columns() for sheet in sheets[:5])
        raise InputError(f"{file.name} has no column {file.reading.text_names[0]!r}. {found}")
    choices = [sheet for sheet in having if sheet.has_rows] or having[:1]
    if len(choices) > 1:
        raise _ask_for_one(file, choices)
    return choices[0]


def _sheets(file: InputFile, is_wanted: Callable[[str, bool], bool]) -> Iterator[Table]:
    """`is_wanted` is told each one's title, and whether it is visible."""
    try:
        with file.on_disk().open("rb") as stream, calamine.load_workbook(stream) as book:
            for listed in book.sheets_metadata:
                title, is_visible = listed.name, listed.visible == calamine.SheetVisibleEnum.Visible
                if listed.typ == calamine.SheetTypeEnum.WorkSheet and is_wanted(title, is_visible):
                    try:
                        cells = book.get_sheet_by_name(title, load_merged_cells=False)
                        sheet: Table = Sheet(file, cells)
                    except calamine.CalamineError as error:
                        sheet = Table(file, ".xlsx")  # it stands in the way of no other sheet
                        sheet.hint = f" on the sheet {title!r}, which cannot be read ({error})"
                    sheet.sheet, sheet.is_visible = title, is_visible
                    yield sheet
    except calamine.CalamineError as error:
        advice = ": save it with no password" if isinstance(error, calamine.PasswordError) else ""
        raise InputError(f"{file.name} cannot be read as a workbook ({error}){advice}") from error


def _ask_for_one(file: InputFile, sheets: Iterable[Table]) -> InputError:
    listed = ", ".join(repr(sheet.sheet) for sheet in sheets)
    return InputError(f"{file.name}: choose a sheet with --sheet, one of {listed}")
