"""The XML files inside an xlsx workbook that belong to one sheet."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from lxml import etree

from romansh_id.formats.input_file import InputFile

_ZERO_PADDING = re.compile("00+")
# A quick look, which spares most sheets the parsing: a formula followed by no value, or by 0.
_MAYBE_WITHOUT_VALUE = re.compile(rb"(f>|<f [^>]*/>)\s*(<v ?/>|<v>0?</v>)?\s*</(\w+:)?c>")


class SheetParts:
    def __init__(self, path: Path, title: str) -> None:
        self.path = path
        [self.book_name] = self.related("", "officeDocument").values()
        self.book = self.xml(self.book_name)
        sheets = self.book.findall("{*}sheets/{*}sheet")
        self.sheet_index = [sheet.get("name") for sheet in sheets].index(title)
        [link] = sheets[self.sheet_index].xpath("@*[local-name() = 'id']")
        self.sheet_name = self.related(self.book_name, "worksheet")[link]

    @classmethod
    def of(cls, file: InputFile, title: str) -> SheetParts | None:
        """None for a workbook of another format, though an xls may hold a zip with its theme."""
        if not file.start.startswith(b"PK"):
            return None
        with ZipFile(file.on_disk()) as archive:
            return cls(file.on_disk(), title) if "_rels/.rels" in archive.namelist() else None

    def read(self, name: str) -> bytes:
        with ZipFile(self.path) as archive:
            return archive.read(name)

    def xml(self, name: str) -> Any:
        parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
        return etree.fromstring(self.read(name), parser)

    def related(self, name: str, kind: str) -> dict[str, str]:
        """The files of one kind that a file links to, by the links' ids."""
        folder, file = posixpath.split(name)
        found = {}
        for link in self.xml(posixpath.join(folder, "_rels", f"{file}.rels")):
            if link.get("Type", "").endswith(f"/{kind}"):
                target = posixpath.normpath(posixpath.join(folder, link.get("Target")))
                found[link.get("Id")] = target.removeprefix("/")
        return found

    def formulas_without_value(self) -> Iterator[tuple[int, int]]:
        """Programs that cannot calculate save no value, or a 0 and a request to recalculate."""
        xml = self.read(self.sheet_name)
        if b"f>" not in xml or not _MAYBE_WITHOUT_VALUE.search(xml):
            return
        recalculates = self.book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
        for row, column, cell in cells(self.xml(self.sheet_name)):
            value = cell.findtext("{*}v")
            if cell.find("{*}f") is None or cell.get("t") in ("str", "inlineStr"):
                continue
            if not value or (value == "0" and recalculates):
                yield row, column

    def zero_padded_numbers(self) -> Iterator[tuple[int, int, str]]:
        """Where the sheet shows a 7 as 007, and what it shows."""
        digits_by_style = self._digits_by_style()
        if not digits_by_style:
            return
        for row, column, cell in cells(self.xml(self.sheet_name)):
            digits, value = digits_by_style.get(cell.get("s")), cell.findtext("{*}v", "")
            if digits and value.isdecimal() and cell.get("t", "n") == "n":
                yield row, column, value.zfill(digits)

    def _digits_by_style(self) -> dict[str, int]:
        found = {}
        for name in self.related(self.book_name, "styles").values():
            styles = self.xml(name)
            codes = {f.get("numFmtId"): f.get("formatCode") for f in styles.iter("{*}numFmt")}
            for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                code = codes.get(style.get("numFmtId")) or ""
                if _ZERO_PADDING.fullmatch(code):
                    found[str(number)] = len(code)
        return found


def rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    """Each row with its number, counted from 1. A file may leave positions implied."""
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 1))
        yield number, row


def cells_of(row: Any) -> Iterator[tuple[int, Any]]:
    from openpyxl.utils import column_index_from_string  # slow to import, and seldom needed

    column = 0
    for cell in row.iterfind("{*}c"):
        letters = cell.get("r", "").rstrip("0123456789")
        column = column_index_from_string(letters) if letters else column + 1
        yield column, cell


def cells(sheet: Any) -> Iterator[tuple[int, int, Any]]:
    for number, row in rows(sheet):
        for column, cell in cells_of(row):
            yield number, column, cell
