"""Workbooks are read as people see them, and get their new columns where people expect them."""

import codecs
import io
import os
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
import xlwt
from helpers import GERMAN, PUTER, objects, open_file
from openpyxl.worksheet.table import Table

ROWS = [["id", "text"], [1, PUTER], [2, GERMAN]]
IN = Path("in.xlsx")


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def replace_inside(path, *pairs):
    with ZipFile(path) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, text in members.items():
            for old, new in pairs:
                text = text.replace(old, new)
            archive.writestr(name, text)


@pytest.fixture
def labels(command):
    return lambda *more: [row["label"] for row in objects(command("-i", IN, "--json", *more))]


@pytest.fixture
def labelled_copy(command):
    def label(book):
        book.save(IN)
        command("-i", IN, "-o", "out.xlsx")
        return openpyxl.load_workbook("out.xlsx").active

    return label


def test_a_cell_that_reads_text_is_no_header(labels):
    workbook(a=[["Nr", "Art", "Inhalt"], [1, "Bild", PUTER], [2, "Text", GERMAN]]).save(IN)
    with pytest.raises(SystemExit, match="Columns found: 'Nr', 'Art', 'Inhalt'"):
        labels()
    assert labels("-c", "inhalt") == ["rm-puter", "de"]


def test_the_table_is_found_behind_a_cover_and_below_a_dated_title(command):
    data = [["Brevs", "1.3.2026"], [], ["Nr", "Brev"], *ROWS[1:]]
    workbook(cover=[["Archiv da vischnanca"]], data=data).save(IN)
    table = open_file(IN, "brev")
    assert (table.sheet, table.columns) == ("data", ["Nr", "Brev"])


def test_two_sheets_are_offered(labels):
    workbook(first=ROWS, second=ROWS[:2]).save(IN)
    with pytest.raises(SystemExit, match="--sheet, one of 'first', 'second'"):
        labels()
    assert labels("--sheet", "SECOND") == ["rm-puter"]


def test_a_hidden_sheet_is_read_only_by_name(labels):
    book = workbook(shown=[["id", "Frasa"], [1, PUTER]], old=ROWS)
    book["old"].sheet_state = "hidden"
    book.save(IN)
    with pytest.raises(SystemExit, match="Columns found: 'id', 'Frasa'"):
        labels()
    assert labels("--sheet", "old") == ["rm-puter", "de"]


def test_new_columns_are_visible_and_inside_the_filter(labelled_copy):
    book = workbook(a=ROWS)
    book.active.auto_filter.ref = "A1:B3"
    book.active.column_dimensions.group("C", "Z", hidden=True)
    sheet = labelled_copy(book)
    assert (sheet.auto_filter.ref, sheet["C2"].value) == ("A1:D3", "rm-puter")
    runs = [(run.min, run.max, run.hidden) for run in sheet.column_dimensions.values()]
    assert runs == [(3, 26, False)]


def test_a_hidden_column_with_data_stays_hidden(labelled_copy):
    book = workbook(a=[[*row, "private"] for row in ROWS])
    book.active.column_dimensions.group("C", "Z", hidden=True)
    runs = labelled_copy(book).column_dimensions.values()
    assert [(run.min, run.max, run.hidden) for run in runs] == [(3, 3, True)]


def test_new_columns_join_an_excel_table(labelled_copy):
    book = workbook(a=ROWS)
    book.active.add_table(Table(displayName="texts", ref="A1:B3"))
    table = labelled_copy(book).tables["texts"]
    assert (table.ref, table.autoFilter.ref) == ("A1:D3", "A1:D3")
    assert table.column_names == ["id", "text", "label", "confidence"]


def test_merged_rows_and_far_formats_do_not_move_the_new_columns(labelled_copy):
    book = workbook(a=[["Title"], *ROWS])
    book.active.merge_cells("A1:XFD1")
    for far in ("XFD3", "A1048576"):
        book.active[far].number_format = "0.0"
    assert labelled_copy(book)["C3"].value == "rm-puter"


def test_a_value_in_the_far_corner_is_refused(labels):
    book = workbook(a=ROWS)
    book.active["Z9"] = 1
    book.save(IN)
    replace_inside(IN, ("Z9", "XFD1048576"), ('r="9"', 'r="1048576"'))
    with pytest.raises(SystemExit, match="Cell limit exceeded"):
        labels()


def test_a_formula_without_a_saved_value_is_named(labels):
    workbook(a=[["a", "text"], [PUTER, "=A2"]]).save(IN)
    with pytest.raises(SystemExit, match="row 2 has a formula with no saved value"):
        labels()
    assert labels("-c", "a") == ["rm-puter"]


def test_an_escaped_line_break_is_a_line_break_and_csv_gets_excels_mark(command):
    workbook(a=[["text"], ["Bun di,BREAK\nGion"]]).save(IN)
    replace_inside(IN, ("BREAK", "_x000D_"))
    command("-i", IN, "-o", "out.csv")
    assert (
        Path("out.csv")
        .read_bytes()
        .startswith(codecs.BOM_UTF8 + b'text,label,confidence\r\n"Bun di,\r\nGion",')
    )


def test_strict_open_xml(command, labels):
    workbook(a=ROWS).save(IN)
    replace_inside(
        IN,
        ("schemas.openxmlformats.org/spreadsheetml/2006/", "purl.oclc.org/ooxml/spreadsheetml/"),
        ("schemas.openxmlformats.org/officeDocument/2006/", "purl.oclc.org/ooxml/officeDocument/"),
    )
    command("-i", IN, "-o", "out.xlsx")
    Path("out.xlsx").replace(IN)
    assert labels() == ["rm-puter", "de"]
    assert open_file(IN).columns == ["id", "text", "label", "confidence"]


def save_xls(path, **sheets):
    book = xlwt.Workbook()
    for title, rows in (sheets or {"a": ROWS}).items():
        sheet = book.add_sheet(title)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                sheet.write(row, column, cell)
    book.save(path)


def save_ods(path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = (f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in ROWS)
    table = f'<table:table table:name="a">{"".join(rows)}</table:table>'
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{table}</office:spreadsheet>")


@pytest.mark.parametrize(("name", "save"), [("in.xls", save_xls), ("in.ods", save_ods)])
def test_older_and_open_workbooks(command, name, save):
    save(name)
    command("-i", name, "-o", "out.xlsx")
    rows = openpyxl.load_workbook("out.xlsx").active.values
    assert [row[1:3] for row in rows] == [("text", "label"), (PUTER, "rm-puter"), (GERMAN, "de")]


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="needs Linux")
def test_the_workbook_is_not_left_open(command):
    workbook(a=ROWS).save(IN)
    table = open_file(IN)
    assert len(next(table.batches()).lines) == 2
    assert str(IN.resolve()) not in map(os.path.realpath, Path("/proc/self/fd").iterdir())


@pytest.mark.parametrize("name", ["in.xls", "in.xlsm"])
def test_the_title_and_every_other_sheet_come_out(command, name):
    sheets = {"brevs": [["Inventar"], *ROWS], "notizias": [["a", "b"], [None, 2.5]]}
    if name == "in.xls":
        save_xls(name, **sheets)
    else:
        workbook(**sheets).save(name)
    command("-i", name, "-o", "out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    assert {sheet.title: [list(row[:2]) for row in sheet.values] for sheet in book} == sheets | {
        "brevs": [["Inventar", None], *ROWS]
    }
    assert command("-i", name).splitlines()[0] == "\ufeffInventar,"
    command("-i", name, "-o", "out.xlsx", "--keep", "romansh")
    assert [sheet.max_row for sheet in openpyxl.load_workbook("out.xlsx")] == [2]


def test_a_hidden_sheet_stays_hidden(command):
    book = workbook(shown=ROWS, private=[["a"]])
    book["private"].sheet_state = "hidden"
    book.save("in.xlsm")
    command("-i", "in.xlsm", "-o", "out.xlsx")
    assert openpyxl.load_workbook("out.xlsx")["private"].sheet_state == "hidden"


def test_a_lone_far_cell_on_another_sheet_comes_out(command):
    book = workbook(texts=ROWS, notes=[], empty=[])
    book["notes"]["XFD1048576"] = "a"
    book.save("in.xlsm")
    command("-i", "in.xlsm", "-o", "out.xlsx")
    _, notes, empty = openpyxl.load_workbook("out.xlsx")
    assert (list(notes.values), list(empty.values)) == ([("a",)], [])


def test_the_theme_within_an_xls_does_not_make_it_an_xlsx(command):
    save_xls("in.xls")
    with ZipFile(theme := io.BytesIO(), "w") as archive:
        archive.writestr("_rels/.rels", "<Relationships/>")
    Path("in.xls").write_bytes(Path("in.xls").read_bytes() + theme.getvalue().ljust(512, b"\0"))
    assert [row["label"] for row in objects(command("-i", "in.xls", "--json"))] == [
        "rm-puter",
        "de",
    ]


def test_a_far_cell_costs_only_its_own_sheet(command, labels, capsys):
    book = workbook(notes=[["a"]], texts=ROWS)
    book["notes"]["Z9"] = 1
    book.save(IN)
    replace_inside(IN, ("Z9", "XFD1048576"), ('r="9"', 'r="1048576"'))
    assert labels() == ["rm-puter", "de"]
    with pytest.raises(SystemExit, match=r"^3$"):
        command("-i", IN, "--sort-into", "corpus")
    assert "the sheet 'notes'" in capsys.readouterr().err
    assert PUTER in Path("corpus/rm-puter.jsonl").read_text("utf-8")


def test_the_header_row_is_counted_as_the_sheet_counts(command):
    workbook(a=[[], ["Brevs", "Archiv"], *ROWS]).save(IN)
    command("-i", IN, "--header-row", 3, "-o", "out.xlsx")
    column = [cell.value for cell in openpyxl.load_workbook("out.xlsx").active["C"]]
    assert column == [None, None, "label", "rm-puter", "de"]
    workbook(a=ROWS[1:]).save(IN)
    command("-i", IN, "--header-row", 0, "-c", 2, "-o", "out.xlsx")
    column = [cell.value for cell in openpyxl.load_workbook("out.xlsx").active["C"]]
    assert column == ["rm-puter", "de"]


def test_a_table_that_a_query_fills_is_not_widened(labelled_copy):
    book = workbook(a=ROWS)
    book.active.add_table(Table(displayName="texts", ref="A1:B3", tableType="queryTable"))
    sheet = labelled_copy(book)
    assert (sheet.tables["texts"].ref, sheet["C2"].value) == ("A1:B3", "rm-puter")


def test_a_filter_reaches_over_no_table_and_that_table_gets_no_labels(labelled_copy):
    book = workbook(a=[[*ROWS[0], None, "x", "y"], [*ROWS[1], None, 1, 2], ROWS[2]])
    book.active.auto_filter.ref = "A1:B3"
    book.active.add_table(Table(displayName="other", ref="D1:E2"))
    sheet = labelled_copy(book)
    assert (sheet.auto_filter.ref, sheet.tables["other"].ref) == ("A1:B3", "D1:E2")
    assert sheet["F2"].value == "rm-puter"


def test_a_totals_row_gets_no_label(labelled_copy):
    book = workbook(a=[*ROWS, ["Total", 2]])
    book.active.add_table(Table(displayName="texts", ref="A1:B4", totalsRowCount=1))
    assert [cell.value for cell in labelled_copy(book)["C"]] == ["label", "rm-puter", "de", None]


def test_text_that_looks_like_an_escape_stays_as_it_is(command):
    Path("in.txt").write_text("Datei_x0020_Name")
    command("-i", "in.txt", "-o", IN)
    assert objects(command("-i", IN, "--json"))[0]["text"] == "Datei_x0020_Name"


def test_merged_cells_stay_merged_and_hide_no_label(labelled_copy):
    book = workbook(a=[*ROWS, ["Fin"]])
    areas = {"B1:C1", "B2:C2", "B3:C3", "A4:XFD4"}
    for area in areas:
        book.active.merge_cells(area)
    sheet = labelled_copy(book)
    assert set(map(str, sheet.merged_cells.ranges)) == areas
    assert [cell.value for cell in sheet["D"][:3]] == ["label", "rm-puter", "de"]


def test_a_header_row_below_the_sheets_end_has_no_columns(labels):
    workbook(a=[["id", "Frasa"], [1, "text"]]).save(IN)
    with pytest.raises(SystemExit, match="Columns found: none"):
        labels("--header-row", 9)


def test_a_sheet_that_cannot_be_copied_is_named_and_costs_no_other(command, capsys):
    book = workbook(texts=ROWS, notes=[["a"]], last=[["b"]])
    book["notes"]["Z9"] = 1
    book.save(IN)
    replace_inside(IN, ("Z9", "XFD1048576"), ('r="9"', 'r="1048576"'))
    save_xls("more.xls")
    with pytest.raises(SystemExit, match=r"^3$"):
        command("-i", IN, "more.xls", "-o", "out.xlsx")
    assert "the sheet 'notes', which cannot be read" in capsys.readouterr().err
    assert [sheet.max_row for sheet in openpyxl.load_workbook("out.xlsx")] == [5, 1]
