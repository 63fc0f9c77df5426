"""Every mode takes every format and folders, and keeps by one rule."""

import os
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from helpers import COMMAND, GERMAN, PUTER, SURSILVAN, objects, run, script
from saving import SAVERS, save

from romansh_id.errors import reported


def corpus():
    paths = Path("corpus").glob("*.jsonl")
    return {path.stem: [row["text"] for row in objects(path.read_bytes())] for path in paths}


@pytest.mark.parametrize("suffix", SAVERS)
def test_every_mode_takes_every_format_alone_and_in_a_folder(command, suffix):
    path = save(Path(f"in/a{suffix}"), [PUTER])
    for given in (path, "in"):
        kept = objects(command("-i", given, "--keep", "romansh", "--strict", "--json"))
        assert [(row["text"], row["label"]) for row in kept] == [(PUTER, "rm-puter")]
        judged = objects(command("-i", given, "--expect", "puter", "--json"))
        assert [row["fits"] for row in judged if row["text"] == PUTER] == [True]
        [whole] = objects(command("-i", given, "--document", "--labels", "romansh", "--json"))
        assert (whole["file"], whole["label"]) == (str(path), "rm-puter")


def test_a_whole_file_is_checked_against_a_variety(command):
    save(Path("in/a.docx"), [PUTER])
    save(Path("in/b.docx"), [SURSILVAN])
    rows = objects(command("-i", "in", "--document", "--expect", "puter", "--json"))
    assert [row["fits"] for row in rows] == [True, False]


@pytest.mark.parametrize("more", [[], ["--expect", "puter"]], ids=str)
def test_no_header_is_printed_when_no_document_could_be_read(command, capsys, more):
    Path("a.pdf").write_bytes(b"%PDF-")
    with pytest.raises(SystemExit, match="nothing could be read"):
        command("-i", "a.pdf", "--document", *more)
    assert capsys.readouterr().out == ""


def test_a_pages_script_is_no_row(command):
    Path("a.html").write_text(f"<script>\nvar el = 1; // la pagina\n</script>\n<p>{PUTER}", "utf-8")
    assert command("-i", "a.html", "--keep", "romansh", "--bare") == f"{PUTER}\n"


@pytest.mark.parametrize("mode", [[], ["--document"], ["--sort-into", "corpus"]], ids=str)
def test_an_unknown_extension_is_text_if_the_file_itself_is_named(command, capsys, mode):
    save(Path("in/a.txt"), [SURSILVAN])
    Path("in/b.out").write_text(PUTER, "utf-8")
    with pytest.raises(SystemExit, match=r"^3$"):
        command("-i", "in", *mode)
    assert "in/b.out is unsupported" in capsys.readouterr().err
    assert "rm-puter" in command("-i", "in/b.out", *mode) + " ".join(corpus())


def test_a_column_is_named_for_the_tables_in_a_folder_and_not_for_its_texts(command):
    save(Path("in/a.docx"), [PUTER])
    save(Path("in/b.txt"), [SURSILVAN])
    Path("in/c.csv").write_text(f"nr;Frasa\n1;{GERMAN}\n", "utf-8")
    rows = objects(command("-i", "in", "-c", "frasa", "--json"))
    assert [row["frasa"] for row in rows] == [PUTER, SURSILVAN, GERMAN]


def test_a_table_in_a_folder_is_not_overwritten_with_the_folders_rows(command):
    before = save(Path("in/a.xlsx"), [PUTER]).read_bytes()
    with pytest.raises(SystemExit, match="is the input"):
        command("-i", "in", "-o", "in/a.xlsx")
    assert Path("in/a.xlsx").read_bytes() == before


def test_strict_keeps_what_the_library_is_sure_of(command, model):
    texts = [PUTER, GERMAN, "la casa", "la via", "in di", "da la", "a casa", "il tren", "la sera"]
    Path("in.txt").write_text("\n".join(texts), "utf-8")
    sure = [text for text in texts if model.identify(text).is_surely_romansh]
    assert command("-i", "in.txt", "--keep", "romansh", "--strict", "--bare").splitlines() == sure
    assert len(command("-i", "in.txt", "--keep", "romansh").splitlines()) > len(sure)


def test_sorting_takes_labels_keep_and_a_threshold(command, model):
    either = "üna bella baselgia ed üna scoula"  # Puter or Vallader
    for number, text in enumerate([PUTER, SURSILVAN, GERMAN, either]):
        save(Path(f"in/{number}.txt"), [text])

    def sorted_with(*options):
        command("-i", "in", "--sort-into", "corpus", *options)
        return corpus()

    assert sorted_with("--keep", "puter,de") == {"rm-puter": [PUTER], "de": [GERMAN]}
    assert sorted_with("--keep", "puter,vallader") == {"rm-puter": [PUTER], "rm": [either]}
    assert list(sorted_with("--labels", "puter,de")) == ["rm-puter"]
    threshold = model.identify(either).confidence + 0.01
    assert sorted_with("--min-confidence", threshold).keys() == {"rm-puter", "rm-sursilv"}


@pytest.mark.parametrize("mode", [[], ["--document"]], ids=str)
def test_a_file_name_that_is_no_utf8_goes_into_parquet(command, mode):
    paths = [save(Path(os.fsdecode(name)), [PUTER]) for name in (b"Must\xe9r.txt", b"b.txt")]
    command("-i", *paths, "-o", "out.parquet", *mode)
    assert [name[:4] for name in pq.read_table("out.parquet")["file"].to_pylist()] == [
        "Must",
        "b.tx",
    ]


def test_a_loop_of_links_as_the_output_is_named(command):
    Path("a.csv").symlink_to("b.csv")
    Path("b.csv").symlink_to("a.csv")
    with pytest.raises(SystemExit, match="loop of links"):
        command(PUTER, "-o", "a.csv")


@pytest.mark.parametrize("mode", [[], ["--document"]], ids=str)
def test_a_folder_that_cannot_be_entered_costs_no_other(command, capsys, monkeypatch, mode):
    save(Path("in/open/a.txt"), [PUTER])
    save(Path("in/shut/b.txt"), [GERMAN])

    def denying(function):  # in place of a mode, which would not stop an administrator
        def call(path, *arguments, **options):
            if "shut/" in str(path):
                raise PermissionError(13, "Permission denied", str(path))
            return function(path, *arguments, **options)

        return call

    monkeypatch.setattr(os, "stat", denying(os.stat))
    monkeypatch.setattr(Path, "open", denying(Path.open))
    with pytest.raises(SystemExit, match=r"^3$"):
        command("-i", "in", *mode)
    printed = capsys.readouterr()
    assert "rm-puter" in printed.out
    assert "in/shut/b.txt cannot be read: Permission denied" in printed.err


def test_workers_end_quietly(tmp_path):
    assert run(COMMAND, "--sort-into", tmp_path / "corpus", "--quiet", input=PUTER).stderr == ""


def test_workers_that_are_spawned_as_on_macos_and_windows(tmp_path):
    program = (
        "from romansh_id.cli import main; from romansh_id.pipeline import files, rows, workers;"
        "workers._START_METHOD = 'spawn'; files.PARALLEL_FROM = rows.PARALLEL_FROM = 0; main()"
    )
    (tmp_path / "a.txt").write_text(PUTER, "utf-8")
    command = "-c", program, "-i", "a.txt"
    assert "\tin_variety\t" in script(tmp_path, *command, "--expect", "puter").stdout
    script(tmp_path, *command, "--sort-into", "corpus")
    assert PUTER in (tmp_path / "corpus" / "rm-puter.jsonl").read_text("utf-8")


def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "dup2", lambda *_: None)
    with pytest.raises(SystemExit, match=r"^141$"), reported():
        raise OSError(22, "Invalid argument")
    with pytest.raises(SystemExit, match="Invalid argument"), reported():
        raise OSError(22, "Invalid argument", "a?.csv")
