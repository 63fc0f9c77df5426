"""Adding columns to a copy of a workbook.

Only one sheet's XML changes. Saving through openpyxl would lose charts and formulas' values.
"""

from collections.abc import Sequence
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from openpyxl.utils.cell import absolute_coordinate, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from romansh_id.errors import InputError
from romansh_id.formats.workbook import Sheet
from romansh_id.formats.xlsx_parts import SheetParts, cells, cells_of, rows

_MOST_COLUMNS = 16_384

NewCells = dict[int, Sequence[str | float | bool | None]]  # by the number of their row


def save_copy(sheet: Sheet, names: list[str], added: NewCells, stream: IO[bytes]) -> None:
    """Sorting moves only the columns inside a filter or an Excel table, so the new ones join it."""
    parts = SheetParts(sheet.file.on_disk(), sheet.sheet)
    xml = parts.xml(parts.sheet_name)
    changed = {parts.sheet_name: xml}
    old_last = _last_column(xml, sheet.header_row)
    new_last = old_last + len(names)
    if new_last > _MOST_COLUMNS:
        raise InputError("the sheet has no room for more columns: write CSV or Parquet")
    if sheet.header_row:
        added[sheet.header_row] = names

    has_tables = xml.find("{*}tableParts/{*}tablePart") is not None
    table_names = parts.related(parts.sheet_name, "table").values() if has_tables else []
    tables = {name: parts.xml(name) for name in table_names}
    for name, table in tables.items():
        area, text_column = _area(table), sheet.left + sheet.text_column + 1
        if area.min_row == sheet.header_row and area.min_col <= text_column <= area.max_col:
            if table.get("totalsRowCount") == "1":
                added.pop(area.max_row, None)
            is_filled_by_query = table.get("tableType", "worksheet") != "worksheet"
            if area.max_col == old_last and not is_filled_by_query:
                _widen_table(table, names, new_last)
                changed[name] = table
    for auto_filter in xml.iterfind("{*}autoFilter"):  # it may not reach over a table
        if all(_area(table).max_col <= _area(auto_filter).max_col for table in tables.values()):
            _widen_filter(auto_filter, parts, new_last)
            changed[parts.book_name] = parts.book
    for size in xml.iterfind("{*}dimension"):
        _widen(size, new_last)
    _show_columns(xml, old_last, new_last)
    _add_cells(xml, added, old_last)

    with ZipFile(parts.path) as book, ZipFile(stream, "w", ZIP_DEFLATED) as new:
        for name in book.namelist():
            if name in changed:
                new.writestr(name, etree.tostring(changed[name], encoding="UTF-8", standalone=True))
            else:
                new.writestr(name, book.read(name))


def _last_column(xml: Any, header_row: int) -> int:
    """The last filled or merged one from the header down, but for a merge from end to end."""
    filled = [column for row, column, cell in cells(xml) if row >= header_row and len(cell)]
    merges = map(_area, xml.iterfind("{*}mergeCells/{*}mergeCell"))
    merged = [m.max_col for m in merges if m.max_row >= header_row and m.max_col < _MOST_COLUMNS]
    return max(filled + merged, default=0)


def _add_cells(xml: Any, added: NewCells, old_last: int) -> None:
    """A string is always text. An empty row may be missing, so all are put in order again."""
    data, found = xml.find("{*}sheetData"), dict(rows(xml))
    for number in sorted({*found, *added}):
        row = found[number] if number in found else _child(data, "row")
        row.set("r", str(number))
        data.append(row)
        if number not in added:
            continue
        row.attrib.pop("spans", None)
        for column, cell in list(cells_of(row)):
            if column > old_last:  # empty, but for a format
                row.remove(cell)
        for column, value in enumerate(added[number], old_last + 1):
            cell = _child(row, "c", r=f"{get_column_letter(column)}{number}")
            if isinstance(value, str):
                cell.set("t", "inlineStr")
                _child(_child(cell, "is"), "t").text = value
            elif isinstance(value, bool):
                cell.set("t", "b")
                _child(cell, "v").text = str(int(value))
            elif value is not None:
                _child(cell, "v").text = str(value)


def _show_columns(xml: Any, old_last: int, new_last: int) -> None:
    """People hide the empty columns to the right of a table, which is where the new ones go."""
    for run in xml.xpath("*[local-name() = 'cols']/*[@hidden = 1 or @hidden = 'true']"):
        if int(run.get("min")) <= old_last < int(run.get("max")):
            run.set("max", str(old_last))
        elif old_last < int(run.get("min")) <= new_last:
            run.attrib.update({"hidden": "0", "width": "12"})


def _widen_filter(auto_filter: Any, parts: SheetParts, new_last: int) -> None:
    _widen(auto_filter, new_last)
    own = f"[@name='_xlnm._FilterDatabase'][@localSheetId='{parts.sheet_index}']"
    for name in parts.book.iterfind(".//{*}definedName" + own):
        name.text = f"{name.text.rpartition('!')[0]}!{absolute_coordinate(auto_filter.get('ref'))}"


def _widen_table(table: Any, names: list[str], new_last: int) -> None:
    for element in [table, *table.iter("{*}autoFilter", "{*}sortState")]:
        _widen(element, new_last)
    columns = table.find("{*}tableColumns")
    last_id = max(int(column.get("id")) for column in columns)
    for column_id, name in enumerate(names, last_id + 1):
        _child(columns, "tableColumn", id=str(column_id), name=name)
    columns.set("count", str(len(columns)))


def _area(element: Any) -> CellRange:
    return CellRange(element.get("ref"))


def _widen(element: Any, new_last: int) -> None:
    area = _area(element)
    area.max_col = max(area.max_col, new_last)
    element.set("ref", area.coord)


def _child(parent: Any, tag: str, **attributes: str) -> Any:
    """A last child in its parent's namespace, which differs in Strict Open XML."""
    namespace = parent.tag[: parent.tag.find("}") + 1]
    return etree.SubElement(parent, namespace + tag, attributes)
