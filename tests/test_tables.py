"""Delimited files and their kin are read as people see them."""

import csv
import io
import subprocess
import sys

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import COMMAND, GERMAN, PUTER, SURMIRAN, SURSILVAN, VALLADER, objects, run
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from romansh_id.errors import InputError
from romansh_id.formats import open_tables
from romansh_id.formats.cells import as_string, distinct
from romansh_id.formats.input_file import InputFile, Reading
from romansh_id.formats.records import records


def read(path, wanted=(), encoding=None):
    [table] = open_tables(InputFile(path, Reading(wanted, encoding=encoding)))
    rows = [row for batch in table.batches() for row in zip(*batch.columns(), strict=True)]
    return table.columns, [list(map(as_string, row)) for row in rows]


NAMES = st.sampled_from(["text", "Frasa", "Cuntegn", "source", "Autur", "Lieu e data", "Typ"])
CELLS = st.sampled_from(
    [
        *(PUTER, GERMAN, SURMIRAN, "text", "Text", "Foto", "", "1,50", "a|b"),
        "Gea, gea, gea, jeu vegnel; ti era?",
        'El ha detg: "Na, buca oz."',
        "Bun di, cara,\nco vai, oz?\n\nSalids, Gion",
        "«L’aua» – è fraida.",
    ]
)
TITLES = st.sampled_from(
    [
        [],
        [[]],
        [["Inventar"]],
        [["export"]],
        [["Texts"], []],
        [["Brevs, cartas e notizias"], ["Stan: 2026"], []],
        [["Inventar", "2026-03-01"], []],
    ]
)


@st.composite
def tables(draw):
    names = draw(st.lists(NAMES, min_size=1, max_size=4, unique=True))
    row = st.lists(CELLS, min_size=len(names), max_size=len(names)).filter(all)
    rows = draw(st.lists(row, min_size=2, max_size=8))
    if len(names) == 1 or draw(st.booleans()):
        return ["Nr", *names], [[str(number), *row] for number, row in enumerate(rows, 1)]
    return names, [[SURSILVAN, *row[1:]] for row in rows]


@given(
    table=tables(),
    title=TITLES,
    padded=st.booleans(),
    separator=st.sampled_from(",;\t|"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
@settings(max_examples=400)
def test_a_table_in_any_layout_reads_back(
    tmp_path_factory, table, title, padded, separator, line_end, quoting, encoding
):
    header, rows = table
    if padded:  # as a spreadsheet program saves a title
        title = [row + [""] * (len(header) - len(row)) for row in title]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([*title, header, *rows])
    path = tmp_path_factory.getbasetemp() / "layout.csv"
    path.write_bytes(text.getvalue().encode(encoding))
    assert read(path) == read(path, ["text"]) == (header, rows)


@given(table=tables(), title=TITLES, left=st.integers(0, 2))
@settings(max_examples=40)
def test_a_sheet_in_any_layout_reads_back(tmp_path_factory, table, title, left):
    header, rows = table
    book = openpyxl.Workbook()
    for row in [*title, header, *rows]:
        book.active.append([None] * left + row)
    book.save(path := tmp_path_factory.getbasetemp() / "layout.xlsx")
    assert read(path) == read(path, ["text"]) == (header, rows)


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("text\nNa, buca oz.\nGea, damaun.\nBun di, Gion", ["text"]),
        ("Frasa\nBun di; Gion\nGea; na", ["Frasa"]),
        ("Brevs, cartas, notizias\n\ntext\nBun di.\nBuna sera.", ["text"]),
        ("Text\n\nAllegra\nBun di.\nBuna sera.", ["Text"]),
        ("Text,Funtauna\n\nAllegra,web\nBun di.,radio", ["Text", "Funtauna"]),
        ("Pled,Tip\nchasa,text\nmaisa,text", ["Pled", "Tip"]),
        ("text,,\nBun di,a,b\nAllegra,c,d\nBuna sera.,e,f", ["text", "", ""]),
        ("Num;Q1: text\nGion;Bun di\nMaria;Allegra", ["Num", "Q1: text"]),
        ("Inventar;Archiv\n\nNr;Text\n1;Bun di\n2;Allegra", ["Nr", "Text"]),
        ("Enquista\nNr;Scriva ina frasa.\n1;Bun di\n2;Allegra", ["Nr", "Scriva ina frasa."]),
        ("Nr;Frasa\nn/a;Allegra\n2;Bun di\n3;Adia", ["Nr", "Frasa"]),
        ("Nr;Frasa\n;Allegra\n2;Bun di\n3;Adia", ["Nr", "Frasa"]),
        ("Nr;Frasa\nvar 1;Co vai?\n2;Bun di\n3;Adia", ["Nr", "Frasa"]),
        ("# Export\n# dals 3 da mars\nFrasa\nAllegra\nBun di", ["Frasa"]),
        ("Numer;Titel;\nB-1;Canzuns veglias;Vrin\nB-2;Praulas;Vrin", ["Numer", "Titel", ""]),
        ("Clav,Frasa\nnum_app,Allegra\n401,Scumandau\n402,Errur\n403,Na", ["Clav", "Frasa"]),
        (
            "Inventar;;\nNumer;Sign. veglia;Frasa\nB-1;v 7;Bun di.",
            ["Numer", "Sign. veglia", "Frasa"],
        ),
        ("Inventar\nid, text\n1, Bun di\n2, Allegra", ["id", "text"]),
        ("Nr;Num, prenum;Text\n1;Pult, Anna;Na, buca oz.", ["Nr", "Num, prenum", "Text"]),
    ],
)
def test_the_header_is_the_row_that_people_take_for_it(tmp_path, content, columns):
    (tmp_path / "in.csv").write_text(content)
    assert read(tmp_path / "in.csv")[0] == columns


def test_a_cell_that_reads_text_is_no_header(command, tmp_path):
    (tmp_path / "in.csv").write_text(f"id,kind,body\n1,image,{PUTER}\n2,text,{VALLADER}\n", "utf-8")
    with pytest.raises(SystemExit, match="Columns found: 'id', 'kind', 'body'"):
        command("-i", "in.csv")


def test_semicolons_among_many_commas(tmp_path):
    rows = [["1", "Na, na, na, buca oz."], ["2", "Gea, gea, gea, damaun."]]
    (tmp_path / "in.csv").write_text("Nr;Frasa\n" + "\n".join(map(";".join, rows)))
    assert read(tmp_path / "in.csv") == (["Nr", "Frasa"], rows)


def test_excels_first_line_settles_the_separator(tmp_path):
    (tmp_path / "in.csv").write_text("sep=;\na;b,c\n1;2,3\n")
    assert read(tmp_path / "in.csv") == (["a", "b,c"], [["1", "2,3"]])


def test_an_opening_quotation_mark_joins_no_rows(tmp_path):
    (tmp_path / "in.tsv").write_text('id\ttext\n1\t"Na.\n2\tGea.\n\n3\tForsa."\n4\tOz.\n')
    assert [text for _, text in read(tmp_path / "in.tsv")[1]] == ['"Na.', "Gea.", 'Forsa."', "Oz."]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850", "utf-16-le"])
def test_another_encoding_is_pointed_out_and_can_be_named(command, tmp_path, encoding):
    (tmp_path / "in.csv").write_bytes(f"id;text\r1;{PUTER}\r2;Bun di\r".encode(encoding))
    unnamed = subprocess.run([COMMAND, "-i", "in.csv"], capture_output=True, text=True)
    assert "--encoding" in unnamed.stderr
    rows = objects(command("-i", "in.csv", "--encoding", encoding, "--json"))
    assert [row["text"] for row in rows] == [PUTER, "Bun di"]


@pytest.mark.parametrize("text", ["Miloš es cò.", "„Eau sun cò,\ne tü“, ho’l dit.", "Žan • 5 ‰"])
def test_any_windows_text_is_read_and_its_encoding_named(tmp_path, text):
    (tmp_path / "in.txt").write_bytes(text.encode("cp1252"))
    done = run(COMMAND, "-i", "in.txt", "--json", cwd=tmp_path)
    assert [row["text"] for row in objects(done.stdout)] == text.split("\n")
    assert "Read as Windows-1252: in.txt" in done.stderr
    (tmp_path / "in.txt").write_bytes(text.encode("utf-8-sig"))
    assert "Read as" not in run(COMMAND, "-i", "in.txt", cwd=tmp_path).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_at_the_end_of_a_block(tmp_path, encoding):
    line = "a" * (2**18 - 1) + "è bun"
    (tmp_path / "in.txt").write_bytes(line.encode(encoding))
    assert read(tmp_path / "in.txt")[1] == [[line]]


def test_a_line_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("romansh_id.formats.decoding.LONGEST_TEXT", 100)
    (tmp_path / "in.txt").write_text("a" * 101)
    with pytest.raises(InputError, match="over 100 characters"):
        read(tmp_path / "in.txt")


def test_two_spellings_of_a_key_are_told_apart_by_the_exact_one(command, tmp_path):
    (tmp_path / "in.jsonl").write_text(f'{{"Text": "{PUTER}", "TEXT": "{GERMAN}"}}', "utf-8")
    with pytest.raises(SystemExit, match="2 columns named 'text'"):
        command("-i", "in.jsonl")
    assert objects(command("-i", "in.jsonl", "-c", "TEXT"))[0]["label"] == "de"


def test_json_keys_in_another_letter_case(command, tmp_path):
    (tmp_path / "in.jsonl").write_text(f'{{"text": "{PUTER}"}}\n{{"TEXT": "{GERMAN}"}}', "utf-8")
    assert [row["label"] for row in objects(command("-i", "in.jsonl"))] == ["rm-puter", "de"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("content", ['[\n{"text": "a"}\n]', '[{"text": "a"}]', '{\n"text": "a"\n}'])
def test_json_that_is_not_lines_is_named_after_blank_lines(command, tmp_path, content, encoding):
    (tmp_path / "in.json").write_text("\n \n" + content, encoding)
    with pytest.raises(SystemExit, match="line 3 opens a JSON array or a long object"):
        command("-i", "in.json")


def test_very_many_unnamed_columns(command, tmp_path):
    commas = "," * 30_000  # hours, if the work grew faster than the columns
    (tmp_path / "in.csv").write_text(f"id,text{commas}\n1,{PUTER}{commas}\n", "utf-8")
    [row] = objects(command("-i", "in.csv", "--json"))
    assert (len(row), row["label"]) == (30_004, "rm-puter")
    assert distinct(["a", "a", "a_2", "a"]) == ["a", "a_3", "a_2", "a_4"]


def test_rows_are_kept_from_a_string_view_column(command):
    pq.write_table(pa.table({"text": pa.array([GERMAN, PUTER], pa.string_view())}), "in.parquet")
    command("-i", "in.parquet", "--keep", "romansh", "-o", "out.parquet")
    assert pq.read_table("out.parquet")["text"].to_pylist() == [PUTER]


def test_importing_leaves_the_csv_module_alone():
    code = "import csv, romansh_id.cli; assert csv.field_size_limit() == 2**17"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "content",
    ["Rumantsch;Frasa\n\nclav;Schlüssel\nporta;Tür\n", "frasa;;\nclav;Schlüssel;f\nporta;Tür;f\n"],
)
def test_the_named_column_pulls_the_header_up(tmp_path, content):
    (tmp_path / "in.csv").write_text(content, "utf-8")
    assert [row[0] for row in read(tmp_path / "in.csv", ["Frasa"])[1]] == ["clav", "porta"]


def test_the_named_column_never_pulls_the_header_down(command, tmp_path):
    (tmp_path / "in.csv").write_text(f"Inventar;Archiv\nNr;Text\n1;{PUTER}\n", "utf-8")
    with pytest.raises(SystemExit, match=r"'Inventar', 'Archiv'.*--header-row"):
        command("-i", "in.csv")
    title, header, row = command("-i", "in.csv", "--header-row", 2).splitlines()
    assert (title, header) == ("Inventar;Archiv", "Nr;Text;label;confidence")
    assert row.startswith(f"1;{PUTER};rm-puter;")


def test_a_table_without_a_header_goes_by_numbers_and_gets_none(command, tmp_path):
    (tmp_path / "in.csv").write_text(f"1;{PUTER}\n2;{GERMAN}\n", "utf-8")
    printed = command("-i", "in.csv", "--header-row", 0, "-c", 2).splitlines()
    assert [line.split(";")[::2] for line in printed] == [["1", "rm-puter"], ["2", "de"]]
    sentences = ["Gea, jeu vegnel damaun.", "Na, jeu hai buca temps.", GERMAN]
    (tmp_path / "in.csv").write_text("\n".join(sentences), "utf-8")
    rows = objects(command("-i", "in.csv", "--header-row", 0, "--json"))
    assert [row["text"] for row in rows] == sentences


@given(table=tables(), title=TITLES, suffix=st.sampled_from([".csv", ".tsv", ".xlsx"]))
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_every_row_that_comes_in_goes_out(command, tmp_path, table, title, suffix):
    header, rows = table
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([*title, header, *rows])
    command("-i", "in.csv", "-c", header[-1], "-o", f"out{suffix}")
    if suffix == ".xlsx":
        written = openpyxl.load_workbook("out.xlsx").active.values
    else:
        text = (tmp_path / f"out{suffix}").read_bytes().decode()
        written = csv.reader(io.StringIO(text, ""), delimiter={".csv": ",", ".tsv": "\t"}[suffix])
    for given_row, row in zip([*title, header, *rows], written, strict=True):
        assert list(row[: len(given_row)]) == given_row


def test_a_title_is_filtered_with_the_rows_that_are_not_kept(command, tmp_path):
    (tmp_path / "in.csv").write_text(f"Briefe;\nid;text\n1;{PUTER}\n2;{GERMAN}\n", "utf-8")
    assert command("-i", "in.csv", "--keep", "romansh", "--bare") == f"id;text\n1;{PUTER}\n"


@pytest.mark.parametrize(
    ("name", "header", "pattern", "broken"),
    [
        ("in.jsonl", "\n", '{{"text": "{}"}}', b'{"text": "Eau su'),
        ("in.jsonl", "\n", '{{"text": "{}"}}', b'["a"]'),
        ("in.jsonl", "\n", '{{"text": "{}"}}', b'{"text": "t\xc3'),
        ("in.csv", "id;text\n", "1;{}", b"2;a;b"),
        ("in.csv", "id;text\n", "1;{}", b'2;"open'),
        ("in.csv", "id;text\n", '1;"{}"', b'2;"open'),
        ("in.csv", "id;text\n", "1;{}", b"2;caf\xe9"),
    ],
)
def test_a_broken_line_costs_that_line(command, capsys, tmp_path, name, header, pattern, broken):
    before, after = (f"{pattern.format(text)}\n".encode() for text in (PUTER, SURSILVAN))
    (tmp_path / name).write_bytes(header.encode() + before + broken + b"\n" + after)
    for destination in (["-o", "out.jsonl"], ["--sort-into", "corpus"]):
        with pytest.raises(SystemExit, match=r"^3$"):
            command("-i", name, *destination, "--quiet")
        problem, count = capsys.readouterr().err.splitlines()
        assert f"{name}, line 3 " in problem
        assert count.endswith(": 1")
    for paths in ([tmp_path / "out.jsonl"], sorted(tmp_path.glob("corpus/*.jsonl"))):
        texts = [row["text"] for path in paths for row in objects(path.read_bytes())]
        assert texts == [PUTER, SURSILVAN]


def test_labelled_data_may_have_no_broken_line(tmp_path):
    (tmp_path / "in.csv").write_text("text,label\na,de\nb,c,de\nd,de\n")
    with pytest.raises(InputError, match="line 3 has 3 cells"):
        list(records(tmp_path / "in.csv", ["text"], ["label"]))


def test_utf8_in_any_spelling_gets_no_byte_order_mark(command, tmp_path):
    (tmp_path / "in.csv").write_text(f"id;text\n1;{PUTER}\n", "utf-8")
    assert command("-i", "in.csv", "--encoding", "UTF-8") == command("-i", "in.csv")
