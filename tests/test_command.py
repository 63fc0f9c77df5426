import csv
import datetime
import gzip
import subprocess
from zipfile import ZipFile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import COMMAND, GERMAN, PROJECT, PUTER, SURMIRAN, SURSILVAN, objects, run

from romansh_id import __version__

ROWS = [
    ["007", PUTER],
    ["008", ""],
    ["009", f"{SURMIRAN}\n«Ia sung cò», ò el detg."],
    ["010", GERMAN],
]
LABELS = ["rm-puter", "und", "rm-surmiran", "de"]


def save(path, rows=ROWS, header=(["id", "text"],), encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **{"lineterminator": "\n"} | dialect).writerows([*header, *rows])
    return path


def test_a_text():
    label, confidence = run(COMMAND, PUTER).stdout.split("\t")
    assert label == "rm-puter"
    assert 0.9 < float(confidence) <= 1
    assert run(COMMAND, "--model", PROJECT / "model", *PUTER.split()).stdout.startswith("rm-puter")
    assert __version__ in run(COMMAND, "--version").stdout


def test_standard_input_gives_a_line_per_line_and_counts():
    done = run(COMMAND, input=f"{PUTER}\r\n\n{GERMAN}\u2028so\x0cist es")
    assert [line.split("\t")[0] for line in done.stdout.split("\n")] == [
        "rm-puter",
        "und",
        "de",
        "",
    ]
    assert done.stderr.split()[-2:] == ["total", "3"]


def test_lines_are_answered_as_they_come_and_a_closed_pipe_is_quiet():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND], **pipes, bufsize=0) as process:
        process.stdin.write(f"{PUTER}\n".encode())
        assert process.stdout.readline().startswith(b"rm-puter")
        process.stdout.close()
        assert process.communicate(f"{GERMAN}\n".encode())[1] == b""
    assert process.returncode == 141


@pytest.mark.parametrize(
    "how",
    [
        {"encoding": "utf-8-sig"},
        {"encoding": "utf-16", "delimiter": "\t"},
        {"encoding": "cp1252", "delimiter": ";", "lineterminator": "\r\n"},
        {"quoting": csv.QUOTE_ALL},
        {"header": [["Texts, January"], [], ["id", "text"], []]},
        {"header": [["Text", ""], ["", ""], ["id", "text"]], "delimiter": ";"},
        {"header": [["id", " TEXT "]]},
    ],
    ids=str,
)
def test_a_file_as_people_save_it_gives_the_clean_result(command, tmp_path, how):
    def result(path):
        printed = command("-i", path, "--column", "text", "--json")
        return [list(row.values()) for row in objects(printed)]

    clean = result(save(tmp_path / "clean.csv"))
    assert [row[:3] for row in clean] == [
        [*row, label] for row, label in zip(ROWS, LABELS, strict=True)
    ]
    assert result(save(tmp_path / "saved.csv", **how)) == clean


def test_windows_text_after_much_ascii(command, tmp_path):
    (tmp_path / "in.txt").write_bytes(("abc\n" * 200_000 + PUTER).encode("cp1252"))
    assert command("-i", "in.txt").endswith(f"\t{PUTER}\n")


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("in.csv", ",type,text\n0,image,a\n1,text,b\n2,text,c\n", ["a", "b", "c"]),
        ("in.csv", "id;text\n1;a\n   \n2;b, text, c, d\n", ["a", "b, text, c, d"]),
        ("in.csv", "```csv\ntext,id\na,1\nb,2\n```\n", ["a", "b"]),
        ("in.tsv", 'id\ttext\n1\t"a\n2\tb\n3\tc"\n', ['"a', "b", 'c"']),
    ],
)
def test_rows_that_look_like_structure_stay_rows(command, tmp_path, name, content, texts):
    (tmp_path / name).write_text(content)
    assert [row["text"] for row in objects(command("-i", name, "--json"))] == texts


def test_values_that_the_output_format_lacks(command, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "a", "meta": {}}')
    command("-i", "in.jsonl", "-o", "out.parquet")
    assert pq.read_table("out.parquet")["meta"].to_pylist() == ["{}"]
    pq.write_table(pa.table({"text": ["a"], "x": [[float("nan")]], "y": [b"\xff"]}), "in.parquet")
    assert '"x": [null], "y": "/w=="' in command("-i", "in.parquet")
    command("-i", "in.parquet", "-o", "out.csv")
    assert ",/w==," in (tmp_path / "out.csv").read_text()
    (tmp_path / "in.jsonl").write_text(r'{"text": "half an emoji: \ud83d"}')
    with pytest.raises(SystemExit, match="Parquet cannot hold a value"):
        command("-i", "in.jsonl", "-o", "out.parquet")


def test_delimited_rows_keep_their_bytes(command, tmp_path):
    (tmp_path / "in.csv").write_bytes(
        f'n;label;text\r\n"007";=1+1;{PUTER}\r\n1,50;x\r\n'.encode("cp1252")
    )
    command("-i", "in.csv", "-o", "out.csv")
    header, first, second, _ = (tmp_path / "out.csv").read_bytes().decode().split("\r\n")
    assert header == "\ufeffn;label;text;predicted_label;confidence"
    assert first.startswith(f'"007";=1+1;{PUTER};rm-puter;')
    assert second == "1,50;x;;und;0.0000"


def test_one_column_with_commas_and_a_tsv_with_bare_quotes(command, tmp_path):
    (tmp_path / "one.csv").write_text(f"text\n{GERMAN}\n\n{PUTER}\n", "utf-8")
    assert [row["text"] for row in objects(command("-i", "one.csv", "--json"))] == [
        GERMAN,
        "",
        PUTER,
    ]
    (tmp_path / "raw.tsv").write_text(f'id\ttext\n1\t"Hoi" {PUTER}\n2\t"{GERMAN}\n', "utf-8")
    texts = [row["text"] for row in objects(command("-i", "raw.tsv", "--json"))]
    assert texts == [f'"Hoi" {PUTER}', f'"{GERMAN}']


@pytest.mark.parametrize(
    "name", ["a.csv.gz", "a.tsv", "a.tsv.zst", "a.jsonl", "a.jsonl.zst", "a.parquet", "a.XLSX"]
)
def test_every_format_carries_every_cell(command, tmp_path, name):
    command("-i", save(tmp_path / "in.csv"), "-o", name)
    rows = objects(command("-i", name, "--json"))
    assert [[row["id"], row["text"] or ""] for row in rows] == ROWS
    assert [row["label"] for row in rows] == [row["predicted_label"] for row in rows] == LABELS


def test_json_keeps_its_numbers_and_late_keys(command, tmp_path):
    lines = [f'{{"text": "{PUTER}", "n": 1.10}}', "{}", '{"text": 5, "label": "mine", "n": "x"}']
    (tmp_path / "in.jsonl").write_text("\n\n".join(lines), "utf-8")
    printed = command("-i", "in.jsonl")
    assert printed.startswith(lines[0][:-1])
    assert [row["predicted_label"] for row in objects(printed)] == ["rm-puter", "und", "und"]
    command("-i", "in.jsonl", "-o", "out.parquet")
    assert pq.read_table("out.parquet")["label"].to_pylist() == [None, None, "mine"]


def test_parquet_keeps_its_types(command):
    table = pa.table(
        {"text": [PUTER, None], "n": pa.array([1, None], pa.int8()), "tags": [["a"], []]}
    )
    pq.write_table(table, "in.parquet")
    command("-i", "in.parquet", "-o", "out.parquet")
    assert (
        pq.read_table("out.parquet").select(table.column_names).equals(pq.read_table("in.parquet"))
    )


def test_a_workbook_keeps_its_other_sheets_formats_and_formulas(command):
    book = openpyxl.Workbook()
    book.active.append(["notes"])
    sheet = book.create_sheet("texts")
    for row in (
        ["Title"],
        ["id", "Text", "day"],
        [7, PUTER, datetime.datetime(2027, 1, 2), "=1+1"],
    ):
        sheet.append(row)
    sheet["A3"].number_format = "000"
    sheet["A5"] = "Footer"
    sheet.merge_cells("A5:D5")
    book.save("in.xlsx")
    command("-i", "in.xlsx", "-o", "out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    assert book.sheetnames == ["Sheet", "texts"]
    assert [cell.value for cell in book["texts"][3]][:5] == [
        7,
        PUTER,
        datetime.datetime(2027, 1, 2),
        "=1+1",
        "rm-puter",
    ]
    assert (book["texts"]["E2"].value, book["texts"]["A3"].number_format) == ("label", "000")
    assert [cell.value for cell in book["texts"]["E"]][3:] == ["und", "und"]
    with ZipFile("in.xlsx") as before, ZipFile("out.xlsx") as after:
        changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed == ["xl/worksheets/sheet2.xml"]
    assert command("-i", "in.xlsx").splitlines()[2].startswith("007,")


def test_text_put_into_a_spreadsheet_is_no_formula(command, tmp_path):
    (tmp_path / "in.txt").write_text('=HYPERLINK("x")\n-5\n')
    command("-i", "in.txt", "-o", "out.xlsx")
    cell = openpyxl.load_workbook("out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ('=HYPERLINK("x")', "s")
    command("-i", "in.txt", "-o", "out.csv")
    rows = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    assert [row[0] for row in rows] == ["text", '\'=HYPERLINK("x")', "-5"]


def test_options_for_the_answer(command, tmp_path):
    [row] = objects(
        command(f"{SURSILVAN}\n{GERMAN}", "--json", "--top", 2, "--explain", "--segment")
    )
    assert row["confidence"] >= row["confidence_2"]
    assert row["evidence"][0]["word"] in row["text"]
    assert [span["label"] for span in row["spans"]] == ["rm-sursilv", "de"]
    assert [span["text"] for span in row["spans"]] == [f"{SURSILVAN}\n", GERMAN]
    assert command(PUTER, "--labels", "vallader,de").startswith("rm-vallader")
    assert command("la chasa", "--min-confidence", 0.95).startswith("und")
    kept = objects(command("-i", save(tmp_path / "in.csv"), "--keep", "romansh", "--json"))
    assert [row["id"] for row in kept] == ["007", "009"]


def test_documents(command, tmp_path):
    (tmp_path / "a.txt").write_text(f"{PUTER}\n{PUTER}", "utf-16")
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress(GERMAN.encode()))
    rows = objects(command("--document", "--json", "-i", "a.txt", "b.txt.gz"))
    assert [(row["file"], row["label"]) for row in rows] == [
        ("a.txt", "rm-puter"),
        ("b.txt.gz", "de"),
    ]


def test_documents_are_printed_as_lines_that_a_shell_can_cut(command, tmp_path):
    for name in ("a.txt", "b\r.txt", "c\n.txt"):
        (tmp_path / name).write_text(PUTER, "utf-8")
    header, row, rest = command("--document", "-i", ".").split("\n", 2)
    assert header == "file\tlabel\tconfidence"
    assert row.startswith("a.txt\trm-puter\t") and row[-1].isdigit()
    assert rest.startswith('"b\r.txt"\t') and '\n"c\n.txt"\t' in rest


def test_documents_in_a_folder_and_one_bad_file(tmp_path):
    (tmp_path / "web").mkdir()
    (tmp_path / "web" / "a.pdf").write_bytes(b"%PDF-1.7 broken")
    page = f"<html><script>// {GERMAN} {GERMAN}</script><p>{PUTER}</p></html>"
    (tmp_path / "web" / "b.html").write_text(page, "utf-8")
    done = run(COMMAND, "--document", "--json", "-i", "web", cwd=tmp_path, code=3)
    assert [(r["file"], r["label"]) for r in objects(done.stdout)] == [("web/b.html", "rm-puter")]
    assert "error: web/a.pdf" in done.stderr
    alone = run(COMMAND, "--document", "-i", "web/a.pdf", "-o", "out.csv", cwd=tmp_path, code=1)
    assert "UTF-8" not in alone.stderr
    assert not (tmp_path / "out.csv").exists()
    (tmp_path / "web" / "a.pdf").unlink()
    run("sh", "-c", f"{COMMAND} --document -i web > web/labels.tsv", cwd=tmp_path)
    refused = run(COMMAND, "--document", "-i", "web", "-o", "web/b.html", cwd=tmp_path, code=1)
    assert "is the input" in refused.stderr


def test_a_big_file_comes_out_in_order(command, tmp_path, monkeypatch):
    monkeypatch.setattr("romansh_id.pipeline.rows.PARALLEL_FROM", 0)
    rows = [[str(number), (PUTER, GERMAN, SURMIRAN)[number % 3]] for number in range(90_000)]
    command("-i", save(tmp_path / "in.csv", rows), "-o", "out.csv")
    _, *out = csv.reader((tmp_path / "out.csv").read_text("utf-8").splitlines())
    assert [row[:2] for row in out] == rows
    assert [row[2] for row in out] == ["rm-puter", "de", "rm-surmiran"] * 30_000


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.csv", b"id;body\n1;a\n", "Columns found: 'id', 'body'"),
        ("in.csv", b"", "Columns found: none"),
        ("in.csv", b"text,text\na,b\n", "2 columns named"),
        ("in.csv", b"id,text\n" + b'1,a\nb","c\n' * 200, "open quotes in too many lines"),
        ("in.csv", b"id,text\n2,a,b\n", "line 2 has 3 cells"),
        ("in.txt", "text".encode("utf-16-le"), "utf-16-le"),
        ("in.jsonl", b'{"text": "a"}\n' + b"a\n" * 500, "100 broken lines in a row"),
        ("in.jsonl", b"1\n", "line 1 is not a JSON object"),
        ("in.jsonl", gzip.compress(b"{}", mtime=0), "is compressed"),
        (
            "in.txt.gz",
            gzip.compress(b"abc\n" * 99)[:-9],
            "in.txt.gz cannot be read: Compressed file ended",
        ),
        ("in.txt", b"a\nb\x01\n", "line 2: Excel holds no control"),
        ("in.jsonl", rb'{"text": "\ud83d"}', "line 1: Excel holds no control"),
        ("in.txt.zst", b"abc", "in.txt.zst cannot be read"),
        ("in.bin", bytes(range(256)), "no text file|--encoding"),
        ("in.csv", b"a;text,text\n1;2,3\n", "both when split at ',' and at ';'"),
        ("in.json", b'[\n{"text": "a"}\n]', "line 1 opens a JSON array"),
        ("in.jsonl", b'{"text": "a"}, {"text": "b"}', "line 1 is not valid JSON"),
        ("in.xlsx", b"abc", "cannot be read as a workbook"),
        ("in.parquet", b"abc", "in.parquet cannot be read"),
        ("in.pdf", b"abc", "in.pdf cannot be read"),
        ("in.rtf", b"{\\rtf1 abc}", "save it as .docx"),
    ],
)
def test_bad_input_is_named_and_loses_nothing(command, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "out.xlsx").write_text("earlier")
    with pytest.raises(SystemExit, match=message):
        command("-i", name, "-o", "out.xlsx")
    assert (tmp_path / "out.xlsx").read_text() == "earlier"
    assert {path.name for path in tmp_path.iterdir()} == {name, "out.xlsx"}


def test_the_input_is_never_the_output(command, tmp_path):
    (tmp_path / "link.csv").symlink_to(save(tmp_path / "in.csv"))
    with pytest.raises(SystemExit, match="is the input"):
        command("-i", "in.csv", "-o", "link.csv")
    with (tmp_path / "in.csv").open() as redirected:
        assert "is the input" in run(COMMAND, "-o", "in.csv", stdin=redirected, code=1).stderr
    before = (tmp_path / "in.csv").read_bytes()
    for line in ("-i in.csv >> in.csv", "< in.csv >> link.csv"):
        assert "is the input" in run("sh", "-c", f"{COMMAND} {line}", code=1, timeout=60).stderr
    assert (tmp_path / "in.csv").read_bytes() == before


@pytest.mark.parametrize("names", [["in.csv"], ["missing.csv"], ["letters"], ["a.pdf", "b.pdf"]])
def test_a_file_name_is_not_taken_for_a_text(command, tmp_path, capsys, names):
    save(tmp_path / "in.csv")
    (tmp_path / "letters").mkdir()
    with pytest.raises(SystemExit, match=r"^2$"):
        command(*names)
    assert "read it with --input" in capsys.readouterr().err
    assert command("Jeu hai buca legiu il rapport.pdf").startswith("rm-sursilv")


def test_a_column_is_read_from_a_pipe_and_from_a_file_without_extension(command, tmp_path):
    expected = objects(command("-i", save(tmp_path / "in.csv"), "--json"))
    assert objects(command("-i", save(tmp_path / "export"), "-c", "text", "--json")) == expected
    for line in (
        f"cat in.csv | {COMMAND} -c text --json",
        f"mkfifo pipe.csv; cat in.csv > pipe.csv & {COMMAND} -i pipe.csv --json",
    ):
        assert objects(run("sh", "-c", line, timeout=60).stdout) == expected


def test_json_lines_on_standard_input(tmp_path):
    many = f'{{"text": "{PUTER}"}}\n' * 9000
    assert {row["label"] for row in objects(run(COMMAND, input=many).stdout)} == {"rm-puter"}
    late = many + '{"text": "", "label": "mine"}\n'
    assert "'label' of its own" in run(COMMAND, input=late, code=1).stderr
    run(COMMAND, "-o", tmp_path / "out.csv", input=late)
    assert (tmp_path / "out.csv").read_text("utf-8").endswith("\n,mine,und,0.0000\n")


def test_text_with_any_extension_is_lines_and_kept_lines_can_stand_alone(command, tmp_path):
    (tmp_path / "in.de").write_text(f"{GERMAN}\n{PUTER}\t1,2\n", "utf-8")
    assert [line.split("\t")[0] for line in command("-i", "in.de").splitlines()] == [
        "de",
        "rm-puter",
    ]
    command("-i", "in.de", "--keep", "romansh", "--bare", "-o", "out.de")
    assert (tmp_path / "out.de").read_text("utf-8") == f"{PUTER}\t1,2\n"
    save(tmp_path / "in.csv")
    assert command("-i", "in.csv", "--keep", "puter", "--bare") == f"id,text\n007,{PUTER}\n"


def test_with_several_inputs_each_answer_names_its_file_and_line(command, tmp_path):
    (tmp_path / "a.txt").write_text(f"\n{PUTER}", "utf-8")
    (tmp_path / "b.txt").write_text(GERMAN, "utf-8")
    printed = [line.split("\t") for line in command("-i", "a.txt", "b.txt").splitlines()]
    assert [(label, *rest) for label, _, *rest in printed] == [
        ("und", "a.txt", "1", ""),
        ("rm-puter", "a.txt", "2", PUTER),
        ("de", "b.txt", "1", GERMAN),
    ]
    save(tmp_path / "c.csv", [[SURMIRAN, "x"]], [["Text", "file"]], delimiter=";")
    command("-i", "c.csv", "b.txt", "-o", "out.parquet")
    assert pq.read_table("out.parquet").drop_columns("confidence").to_pydict() == {
        "input_file": ["c.csv", "b.txt"],
        "line": [2, 1],
        "Text": [SURMIRAN, GERMAN],
        "file": ["x", None],
        "label": ["rm-surmiran", "de"],
    }


@pytest.mark.parametrize(
    "arguments",
    [["a", "--encoding", "x"], ["a", "--top", "0"], ["a", "--labels", "xx"], ["a", "-i", "in.csv"]],
)
def test_wrong_options_exit_with_2(command, tmp_path, arguments):
    save(tmp_path / "in.csv")
    with pytest.raises(SystemExit, match=r"^2$"):
        command(*arguments)
