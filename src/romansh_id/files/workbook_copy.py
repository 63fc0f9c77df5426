"""Adding columns to a copy of a workbook.

Only one sheet's XML changes. Saving through openpyxl would lose charts and formulas' values.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, range_boundaries


class WorkbookCopy:
    def __init__(self, path: Path, member: str) -> None:
        self._path, self._member = path, member
        with ZipFile(path) as book:
            parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
            self._sheet = etree.fromstring(book.read(member), parser)
        self._data = self._sheet.find("{*}sheetData")
        self._prefix = self._data.tag.removesuffix("sheetData")
        self._rows: dict[int, Any] = {}
        merged = (range_boundaries(m.get("ref"))[2] for m in self._sheet.iter("{*}mergeCell"))
        self._width = max(merged, default=0)
        number = 0
        for row in self._data:
            number, column = int(row.get("r", number + 1)), 0
            self._rows[number] = row
            for cell in row.iterfind("{*}c"):  # a position may be left implied
                column = _column(cell) if cell.get("r") else column + 1
                cell.set("r", f"{get_column_letter(column)}{number}")
                self._width = max(self._width, column * bool(len(cell)))
        self._last = self._width

    def add(self, number: int, values: Sequence[str | float]) -> None:
        """Put values to the right of everything else in a row. A string is always text."""
        if number not in self._rows:
            self._rows[number] = self._child(self._data, "row")
        row = self._rows[number]
        row.attrib.pop("spans", None)
        self._last = self._width + len(values)
        for cell in row.findall("{*}c"):
            if _column(cell) > self._width:  # empty, but for a format
                row.remove(cell)
        for column, value in enumerate(values, self._width + 1):
            cell = self._child(row, "c", r=f"{get_column_letter(column)}{number}")
            if isinstance(value, str):
                cell.set("t", "inlineStr")
                self._child(self._child(cell, "is"), "t").text = value
            else:
                self._child(cell, "v").text = str(value)

    def save(self, stream: IO[bytes]) -> None:
        for number in sorted(self._rows):
            self._rows[number].set("r", str(number))
            self._data.append(self._rows[number])
        for size in self._sheet.iterfind("{*}dimension"):
            size.set("ref", f"A1:{get_column_letter(self._last)}{max(self._rows)}")
        xml = etree.tostring(self._sheet, xml_declaration=True, encoding="UTF-8", standalone=True)
        with ZipFile(self._path) as book, ZipFile(stream, "w", ZIP_DEFLATED) as copy:
            for name in book.namelist():
                copy.writestr(name, xml if name == self._member else book.read(name))

    def _child(self, parent: Any, name: str, **attributes: str) -> Any:
        return etree.SubElement(parent, self._prefix + name, attributes)


def _column(cell: Any) -> int:
    return coordinate_to_tuple(cell.get("r"))[1]
