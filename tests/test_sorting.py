"""`--sort-into`, from a folder of documents to the corpus."""

import gzip
import json
import os
import pty
import signal
import subprocess
import termios
from pathlib import Path

import pandas as pd
import pytest
from helpers import COMMAND, GERMAN, SURSILVAN, objects, run, write_jsonl
from hypothesis import given
from hypothesis import strategies as st
from saving import SAVERS, save

from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.corpus import Corpus
from romansh_id.pipeline.excerpts import Excerpt
from romansh_id.pipeline.keep import Keep
from romansh_id.pipeline.passages import Passage, passages_of
from romansh_id.storage.owned import RECORD

# Model-written, as all Romansh here is.
NOTICE = "Ils affons van mintga di cul bus a scola e tuornan pér la sera a casa."
LETTER = "Eau d'he hoz üngün temp, ma damaun vegn eau gugent tar vus a tschaina."
ITALIAN = "Il consiglio comunale ha deciso ieri sera di costruire una nuova scuola."
EITHER = "üna bella baselgia ed üna scoula"  # Puter or Vallader


def read(folder):
    return {path.stem: objects(path.read_text("utf-8")) for path in Path(folder).glob("*.jsonl")}


def texts(folder="corpus"):
    return {label: [row["text"] for row in rows] for label, rows in read(folder).items()}


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def sort(command):
    return lambda *more: command("-i", "in", "--sort-into", "corpus", *more)


@pytest.mark.parametrize("suffix", SAVERS)
def test_each_format_is_sorted_and_its_foreign_text_cut_out(sort, suffix):
    path = save(Path(f"in/deep/er/a{suffix}"), [f"{GERMAN} {NOTICE}", ITALIAN, "x = f(3);", LETTER])
    before = contents("in")
    sort()
    assert texts() == {"rm-sursilv": [NOTICE], "rm-puter": [LETTER]}
    (row,) = read("corpus")["rm-puter"]
    assert list(row) == ["text", "source", "confidence", "variety", "page", "paragraph", "url"]
    assert row["source"].partition(":")[0] == str(path)
    assert 0.9 < row["confidence"] <= 1
    assert contents("in") == before


def test_a_short_passage_takes_its_own_document_s_variety_or_stays_open(sort):
    around = [LETTER, GERMAN, "Eau sun cuntaint cha tü est cò.", "Nus essans hoz a chesa."]
    save(Path("in/a.txt"), around)
    save(Path("in/b.txt"), [EITHER])
    sort()
    assert texts()["rm"] == [EITHER]
    save(Path("in/c.txt"), [*around, EITHER, *around])
    sort()
    assert list(read("corpus")) == ["rm-puter"]
    assert [row["source"] for row in read("corpus")["rm-puter"] if row["text"] == EITHER] == [
        "in/c.txt"
    ]


def test_context_settles_short_romansh_and_takes_in_no_foreign_words(sort):
    menu = ["Impressum", "Download", "Kontakt", "Login"]
    page = [text for word in [*menu, "Bun di"] for text in (NOTICE, SURSILVAN, word)]
    save(Path("in/a.txt"), [*page, NOTICE])
    save(Path("in/b.txt"), ["Tier 1", "Tier 2"] * 20)
    sort()
    assert {text for found in texts().values() for text in found} == {NOTICE, SURSILVAN, "Bun di"}


def test_the_last_paragraph_of_a_text_that_is_read_in_pieces_has_its_context(sort):
    Path("in").mkdir()
    Path("in/a.txt.gz").write_bytes(gzip.compress((f"{LETTER}\n\n" * 9 + EITHER).encode()))
    sort()
    assert texts() == {"rm-puter": [LETTER, EITHER]}


def test_a_crawl_s_rows_are_documents_unless_context_groups_them(sort):
    Path("in").mkdir()
    around = [{"text": LETTER, "page": 1, "site": 1}] * 5
    write_jsonl(Path("in/a.jsonl"), [*around, {"text": EITHER, "page": 2, "site": 1}, *around])
    for options in ([], ["--context", "page"]):
        sort(*options)
        assert texts() == {"rm-puter": [LETTER], "rm": [EITHER]}
    for options in (["--context"], ["--context", "site"]):
        sort(*options)
        assert texts() == {"rm-puter": [LETTER, EITHER]}


def test_repeats_are_written_once_and_words_are_reported(tmp_path):
    save(tmp_path / "in/a.txt", [NOTICE, SURSILVAN])
    save(tmp_path / "in/b.md", [GERMAN, NOTICE])
    report = run(COMMAND, "-i", "in", "--sort-into", "corpus", cwd=tmp_path).stderr
    assert texts(tmp_path / "corpus") == {"rm-sursilv": [NOTICE, SURSILVAN]}
    assert [line.split() for line in report.splitlines()] == [
        ["rm-sursilv.jsonl", "23", "words"],
        ["repeats", "16", "words"],
        ["not", "Romansh", "8", "words"],
    ]


def test_bad_files_are_named_and_the_run_goes_on(sort, capsys):
    save(Path("in/z.odt"), [NOTICE])
    bad = {"a.pdf": b"%PDF-", "b.doc": b"x", "c.jsonl": b"{", "d.csv.gz": b"x", "e.xlsx": b"PK"}
    for name, content in {**bad, "empty.txt": b"", "empty.html": b""}.items():
        Path("in", name).write_bytes(content)
    Path("in/link.txt").symlink_to("nowhere")
    with pytest.raises(SystemExit) as ending:
        sort("--quiet")
    *named, count = capsys.readouterr().err.splitlines()
    assert ending.value.code == 3
    assert all(sum(f"in/{name}" in line for line in named) == 1 for name in [*bad, "link.txt"])
    assert count.endswith(": 6")
    assert texts() == {"rm-sursilv": [NOTICE]}


def test_tables_by_their_text_column_or_else_by_all(sort, command):
    Path("in").mkdir()
    write_jsonl(Path("in/a.jsonl"), [{"text": None}, {"Text": f"<p>{NOTICE}</p>", "by": LETTER}])
    with pd.ExcelWriter("in/b.xlsx") as book:
        pd.DataFrame({"de": [GERMAN], "rm": [SURSILVAN]}).to_excel(book, sheet_name="One")
        pd.DataFrame({"text": [LETTER]}).to_excel(book, sheet_name="Two")
    sort()
    assert {row["source"]: row["text"] for rows in read("corpus").values() for row in rows} == {
        "in/a.jsonl:2": NOTICE,
        "in/b.xlsx:One:2": SURSILVAN,
        "in/b.xlsx:Two:2": LETTER,
    }
    command("-i", "in/a.jsonl", "--column", "by", "--sort-into", "corpus")
    assert texts() == {"rm-puter": [LETTER]}


@pytest.mark.parametrize("suffix", [".jsonl", ".parquet"])
@pytest.mark.parametrize(
    "row", [{"text": [GERMAN, NOTICE]}, {"id": 1, "translation": {"de": GERMAN, "rm": NOTICE}}]
)
def test_texts_nested_in_a_cell_are_read(sort, suffix, row):
    Path("in").mkdir()
    if suffix == ".jsonl":
        write_jsonl(Path("in/a.jsonl"), [row])
    else:
        pd.DataFrame([row]).to_parquet("in/a.parquet")
    sort()
    assert texts() == {"rm-sursilv": [NOTICE]}


def test_a_cell_s_tags_are_no_text(sort):
    Path("in").mkdir()
    marked = NOTICE.replace(" bus ", "&nbsp;<b>bus</b> ")
    Path("in/a.csv").write_text(f'id;text\n1;"{marked}<br>{LETTER}"\n', "utf-8")
    sort()
    assert texts() == {"rm-sursilv": [NOTICE], "rm-puter": [LETTER]}


def test_a_title_above_a_table_is_sorted_too(sort):
    Path("in").mkdir()
    Path("in/a.csv").write_text(f"{NOTICE}\n\nid;rm\n1;{GERMAN}\n2;{GERMAN}\n", "utf-8")
    sort()
    assert texts() == {"rm-sursilv": [NOTICE]}


def test_a_named_column_makes_standard_input_a_table(tmp_path):
    piped = f'id,rm,by\n1,"{LETTER}",{NOTICE}\n'
    run(COMMAND, "--column", "rm", "--sort-into", tmp_path, input=piped)
    assert texts(tmp_path) == {"rm-puter": [LETTER]}


@pytest.mark.parametrize("piped", [json.dumps({"text": f"{GERMAN}\n{NOTICE}"}), NOTICE])
def test_standard_input(tmp_path, piped):
    run(COMMAND, "--sort-into", tmp_path, input=piped)
    assert texts(tmp_path) == {"rm-sursilv": [NOTICE]}


def test_a_file_name_that_is_no_utf8_gives_valid_json(sort):
    save(Path(os.fsdecode(b"in/Must\xe9r.txt")), [NOTICE])
    sort()
    assert read("corpus")["rm-sursilv"][0]["source"].encode().startswith(b"in/Must")


def test_a_second_run_replaces_the_corpus_and_never_reads_it(command):
    save(Path("in/a.txt"), [NOTICE, LETTER])
    command("-i", "in", "--sort-into", "in/corpus")
    Path("in/corpus/notes.txt").write_text(GERMAN)
    save(Path("in/a.txt"), [NOTICE])
    command("-i", "in", "--sort-into", "in/corpus")
    assert texts("in/corpus") == {"rm-sursilv": [NOTICE]}
    assert sorted(os.listdir("in/corpus")) == [RECORD, "README.md", "notes.txt", "rm-sursilv.jsonl"]  # noqa: PTH208
    with pytest.raises(SystemExit, match="is an input"):
        command("-i", "in/corpus/rm-sursilv.jsonl", "--sort-into", "in/corpus")


@pytest.mark.parametrize("name", ["rm-sursilv.jsonl", "rm-puter.jsonl"])
def test_a_file_that_the_user_wrote_or_changed_is_kept(sort, name):
    save(Path("in/a.txt"), [NOTICE])
    sort()
    with Path("corpus", name).open("a") as file:
        file.write('{"text": "mine"}\n')
    before = contents("corpus")
    with pytest.raises(SystemExit, match=f"{name} was not written by romansh-id"):
        sort()
    assert contents("corpus") == before


def test_a_run_with_nothing_to_read_keeps_the_corpus(sort, command):
    save(Path("in/a.txt"), [NOTICE])
    sort()
    Path("in/a.txt").unlink()
    with pytest.raises(SystemExit, match="no text was read"):
        sort()
    with pytest.raises(SystemExit, match="no file or folder typo"):
        command("-i", "in", "typo", "--sort-into", "corpus")
    assert texts() == {"rm-sursilv": [NOTICE]}


def test_options_that_would_do_nothing_are_refused(sort, capsys):
    with pytest.raises(SystemExit):
        sort("--top", "2", "-o", "a.csv")
    assert "does not go with --top, --output" in capsys.readouterr().err


def large_input(folder, count):
    """A shard and a wrapped text that are each read in several pieces, and some small files."""
    folder.mkdir()
    rows = (json.dumps({"text": f"{n} {NOTICE}\n{GERMAN}"}) for n in range(count))
    (folder / "a.jsonl.gz").write_bytes(gzip.compress("\n".join(rows).encode(), 0))
    save(folder / "b.txt", [f"{n}, {n}: {LETTER}" for n in range(count)])
    for number in range(3):
        save(folder / f"c{number}.pdf", [f"{number} {SURSILVAN}"])


def test_workers_keep_every_passage_in_order(tmp_path):
    large_input(tmp_path / "in", 6000)
    run(COMMAND, "-i", "in", "--sort-into", "corpus", cwd=tmp_path)
    assert texts(tmp_path / "corpus") == {
        "rm-sursilv": [f"{n} {NOTICE}" for n in range(6000)]
        + [f"{n} {SURSILVAN}" for n in range(3)],
        "rm-puter": [f"{n}, {n}: {LETTER}" for n in range(6000)],
    }


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_bar_shows_and_an_interrupted_run_leaves_the_earlier_corpus(tmp_path, ending):
    with Corpus(tmp_path) as corpus:
        corpus.add(Passage(LETTER, "a.txt", 1.0, "rm-puter"))
        corpus.save()
    before = contents(tmp_path)
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    os.set_blocking(screen, False)
    arguments = [COMMAND, "--sort-into", tmp_path]
    with (
        os.fdopen(screen, "rb") as shown,
        subprocess.Popen(arguments, stdin=subprocess.PIPE, stderr=terminal, bufsize=0) as process,
    ):
        while b"passages" not in (shown.read() or b""):
            process.stdin.write(f"{NOTICE}\n".encode() * 1000)
        process.send_signal(ending)
        process.wait()
    os.close(terminal)
    assert process.returncode in (130, -signal.SIGKILL)
    assert contents(tmp_path) == before


def test_an_interruption_among_the_last_moves_completes_them(tmp_path, monkeypatch):
    replace, interruptions = Path.replace, [KeyboardInterrupt]

    def interrupted(draft, target):
        if target.name == "rm-puter.jsonl" and interruptions:
            raise interruptions.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with Corpus(tmp_path) as corpus, pytest.raises(KeyboardInterrupt):
        corpus.add(Passage(NOTICE, "a", 1.0, "rm-sursilv"))
        corpus.add(Passage(LETTER, "a", 1.0, "rm-puter"))
        corpus.save()
    assert texts(tmp_path) == {"rm-sursilv": [NOTICE], "rm-puter": [LETTER]}
    with Corpus(tmp_path) as corpus:  # and it knows them as its own
        corpus.add(Passage(LETTER, "a", 1.0, "rm-vallader"))
        corpus.save()
    assert texts(tmp_path) == {"rm-vallader": [LETTER]}


PIECES = st.sampled_from([NOTICE, LETTER, GERMAN, EITHER, " ", "\n", "\n\n"]) | st.text(max_size=5)


@given(st.lists(st.lists(PIECES).map(" ".join), max_size=3))
def test_passages_cover_their_excerpts_exactly(model, documents):
    excerpts = [Excerpt("a", str(number), text) for number, text in enumerate(documents)]
    passages = list(passages_of(excerpts, model, Options(keep=Keep(strict=True))))
    for excerpt in excerpts:
        own = "".join(passage.text for of, passage in passages if of is excerpt)
        assert own.replace(" ", "") == "".join(excerpt.cut(excerpt.content)).replace(" ", "")
    assert all(passage.text and 0 <= passage.confidence <= 1 for _, passage in passages)


@pytest.mark.parametrize("name", ["a.docx", "a.jsonl.zst", "a.parquet", "a.txt"])
def test_a_source_that_can_no_longer_be_read_keeps_the_corpus(sort, command, name):
    source = save(Path("in", name), [NOTICE])
    save(Path("in/b.txt"), [LETTER])
    sort()
    before = contents("corpus")
    source.write_bytes(b"" if name == "a.txt" else source.read_bytes()[:40])
    for spelling in ("in", Path("in").resolve()):
        with pytest.raises(SystemExit, match=f"{name}.* gave it passages and cannot be read now"):
            command("-i", spelling, "--sort-into", "corpus")
        assert contents("corpus") == before
    source.unlink()
    sort()
    assert texts() == {"rm-puter": [LETTER]}


def test_a_file_that_was_cut_short_keeps_the_corpus_and_one_that_was_always_broken_does_not(sort):
    Path("in").mkdir()
    Path("in/photo.jpg").touch()
    lines = [json.dumps({"text": text}) for text in (NOTICE, GERMAN, LETTER)]
    for more in ([], [json.dumps({"text": SURSILVAN})]):
        Path("in/a.jsonl").write_text("\n".join([*lines, '{"te', *more]))
        with pytest.raises(SystemExit, match=r"^3$"):
            sort()
    assert texts() == {"rm-sursilv": [NOTICE, SURSILVAN], "rm-puter": [LETTER]}
    Path("in/a.jsonl").write_text(f"{lines[0]}\n{lines[1][:20]}")
    with pytest.raises(SystemExit, match=r"a\.jsonl:3 gave it passages"):
        sort()


def test_a_text_file_with_a_newly_damaged_line_keeps_the_corpus(sort):
    path = save(Path("in/a.txt"), [NOTICE, LETTER])
    sort()
    before = contents("corpus")
    path.write_bytes(f"{NOTICE}\n\n".encode() + LETTER.encode("cp1252"))
    with pytest.raises(SystemExit, match=r"a\.txt gave it passages"):
        sort()
    assert contents("corpus") == before


def test_a_run_that_keeps_nothing_empties_no_corpus(sort):
    save(Path("in/a.txt"), [NOTICE])
    sort()
    save(Path("in/a.txt"), [GERMAN])
    with pytest.raises(SystemExit, match="no passage was kept"):
        sort()
    assert texts() == {"rm-sursilv": [NOTICE]}


def test_a_second_run_keeps_a_files_mode(sort):
    save(Path("in/a.txt"), [NOTICE])
    sort()
    Path("corpus/rm-sursilv.jsonl").chmod(0o600)
    sort()
    assert Path("corpus/rm-sursilv.jsonl").stat().st_mode & 0o777 == 0o600


def test_sentences_without_a_header_are_not_cut_at_their_commas(sort):
    sentences = [NOTICE.replace(" e ", ", e "), SURSILVAN.replace(" che", ", che"), LETTER]
    Path("in").mkdir()
    Path("in/a.csv").write_text("\n".join(sentences), "utf-8")
    sort()
    assert texts() == {"rm-sursilv": sentences[:2], "rm-puter": [LETTER]}
