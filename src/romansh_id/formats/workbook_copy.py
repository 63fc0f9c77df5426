"""Adding columns to a copy of a workbook.

Only one sheet's XML changes. Saving through openpyxl would lose charts and formulas' values.
"""

from collections.abc import Iterator, Sequence
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from openpyxl.utils.cell import absolute_coordinate, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from romansh_id.errors import InputError
from romansh_id.formats.xlsx_parts import SheetParts, cells, cells_of, rows

_MOST_COLUMNS = 16_384


class WorkbookCopy:
    """The new columns stand to the right of every filled or merged cell from the header down."""

    def __init__(
        self, parts: SheetParts, header_row: int, text_column: int, names: Sequence[str]
    ) -> None:
        self._parts, self._header_row, self._names = parts, header_row, names
        self._sheet = parts.xml(parts.sheet_name)
        self._changed = {parts.sheet_name: self._sheet}
        self._data = self._sheet.find("{*}sheetData")
        self._rows = dict(rows(self._sheet))
        filled = (c for r, c, cell in cells(self._sheet) if r >= header_row and len(cell))
        self._old_last = max([*filled, *self._right_edges_of_merges()], default=0)
        self._new_last = self._old_last + len(names)
        if self._new_last > _MOST_COLUMNS:
            raise InputError("the sheet has no room for more columns: write CSV or Parquet")
        self._table: Any = None  # the Excel table that holds the texts
        self._table_areas, self._totals_row = [], None
        has_tables = self._sheet.find("{*}tableParts/{*}tablePart") is not None
        for name in parts.related(parts.sheet_name, "table").values() if has_tables else []:
            table = parts.xml(name)
            area = CellRange(table.get("ref"))
            self._table_areas.append(area)
            if area.min_row == header_row and area.min_col <= text_column <= area.max_col:
                self._table = self._changed[name] = table
                self._totals_row = area.max_row if table.get("totalsRowCount") == "1" else None
        if header_row:
            self.add(header_row, names)

    def add(self, number: int, values: Sequence[str | float | bool | None]) -> None:
        """Fill the new columns in one row. A string is always text."""
        if number == self._totals_row:
            return
        if number not in self._rows:
            self._rows[number] = _child(self._data, "row")
        row = self._rows[number]
        row.attrib.pop("spans", None)
        for column, cell in list(cells_of(row)):
            if column > self._old_last:  # empty, but for a format
                row.remove(cell)
        for column, value in enumerate(values, self._old_last + 1):
            cell = _child(row, "c", r=f"{get_column_letter(column)}{number}")
            if isinstance(value, str):
                cell.set("t", "inlineStr")
                _child(_child(cell, "is"), "t").text = value
            elif isinstance(value, bool):
                cell.set("t", "b")
                _child(cell, "v").text = str(int(value))
            elif value is not None:
                _child(cell, "v").text = str(value)

    def save(self, stream: IO[bytes]) -> None:
        for number in sorted(self._rows):
            self._rows[number].set("r", str(number))
            self._data.append(self._rows[number])
        for size in self._sheet.iterfind("{*}dimension"):
            self._widen(size)
        self._show_new_columns()
        self._widen_filter()
        self._widen_table()
        with ZipFile(self._parts.path) as book, ZipFile(stream, "w", ZIP_DEFLATED) as new:
            for name in book.namelist():
                if name in self._changed:
                    xml = etree.tostring(self._changed[name], encoding="UTF-8", standalone=True)
                    new.writestr(name, xml)
                else:
                    new.writestr(name, book.read(name))

    def _right_edges_of_merges(self) -> Iterator[int]:
        """A row that is merged from end to end leaves no room, and is passed over."""
        for merge in self._sheet.iterfind("{*}mergeCells/{*}mergeCell"):
            area = CellRange(merge.get("ref"))
            if area.max_row >= self._header_row and area.max_col < _MOST_COLUMNS:
                yield area.max_col

    def _show_new_columns(self) -> None:
        """Cut the new columns out of any run of columns that is hidden or sized together."""
        for run in self._sheet.findall("{*}cols/{*}col"):
            first, last = int(run.get("min")), int(run.get("max"))
            if last <= self._old_last or first > self._new_last:
                continue
            if first <= self._old_last:
                run.addprevious(_changed_copy(run, max=self._old_last))
            if last > self._new_last:
                run.addnext(_changed_copy(run, min=self._new_last + 1))
            run.attrib.clear()
            run.set("min", str(max(first, self._old_last + 1)))
            run.set("max", str(min(last, self._new_last)))
            run.attrib.update({"width": "12", "customWidth": "1"})

    def _widen_filter(self) -> None:
        """Sorting moves only the columns inside the filter. It may not reach over a table."""
        for auto_filter in self._sheet.iterfind("{*}autoFilter"):
            last = CellRange(auto_filter.get("ref")).max_col
            if any(area.max_col > last for area in self._table_areas):
                continue
            self._widen(auto_filter)
            own = f"[@name='_xlnm._FilterDatabase'][@localSheetId='{self._parts.sheet_index}']"
            for name in self._parts.book.iterfind(".//{*}definedName" + own):
                title = name.text.rpartition("!")[0]
                name.text = f"{title}!{absolute_coordinate(auto_filter.get('ref'))}"
                self._changed[self._parts.book_name] = self._parts.book

    def _widen_table(self) -> None:
        """Take the new columns into the table, if it is next to them and no query fills it."""
        table = self._table
        if table is None or table.get("tableType", "worksheet") != "worksheet":
            return
        if CellRange(table.get("ref")).max_col != self._old_last:
            return
        for element in [table, *table.iter("{*}autoFilter", "{*}sortState")]:
            self._widen(element)
        columns = table.find("{*}tableColumns")
        last_id = max(int(column.get("id")) for column in columns)
        for column_id, column_name in enumerate(self._names, last_id + 1):
            _child(columns, "tableColumn", id=str(column_id), name=column_name)
        columns.set("count", str(len(columns)))

    def _widen(self, element: Any) -> None:
        area = CellRange(element.get("ref"))
        area.max_col = max(area.max_col, self._new_last)
        element.set("ref", area.coord)


def _child(parent: Any, tag: str, **attributes: str) -> Any:
    """A last child in its parent's namespace, which differs in Strict Open XML."""
    namespace = parent.tag[: parent.tag.find("}") + 1]
    return etree.SubElement(parent, namespace + tag, attributes)


def _changed_copy(element: Any, **numbers: int) -> Any:
    changed = {name: str(number) for name, number in numbers.items()}
    return element.makeelement(element.tag, {**element.attrib, **changed})
