"""Only what we wrote is replaced or removed, and what earlier releases wrote is known as ours."""

import hashlib
import json
import shutil

import pytest
from helpers import PROJECT, VALLADER, contents, objects

from romansh_id.errors import InputError
from romansh_id.kit.release import repository
from romansh_id.storage.owned import RECORD, OwnedFolder

STORED = PROJECT / "tests" / "stored"


def names(folder):
    return {path.name for path in folder.iterdir()}


def test_a_corpus_of_0_2_0_opens_and_is_replaced(command, tmp_path):
    corpus = shutil.copytree(STORED / "format-2" / "corpus", tmp_path / "corpus")
    assert OwnedFolder.recorded(corpus, "corpus").files == {"rm-puter.jsonl", "rm-sursilv.jsonl"}
    shutil.copy(corpus / "rm-puter.jsonl", corpus / "my-copy.jsonl")
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.txt").write_text(VALLADER, "utf-8")
    (tmp_path / "in" / "notes.txt").write_bytes(bytes(20))  # which gave the stored passages
    with pytest.raises(SystemExit, match=r"notes\.txt gave it passages"):
        command("-i", "in", "--sort-into", "corpus")
    command("-i", "in/a.txt", "--sort-into", "corpus")
    assert names(corpus) == {RECORD, "README.md", "my-copy.jsonl", "rm-vallader.jsonl"}
    assert objects((corpus / "rm-vallader.jsonl").read_bytes())[0]["text"] == VALLADER


def test_a_page_of_0_2_0_is_replaced(tmp_path):
    for name in ("index.html", "old.js"):
        (tmp_path / name).write_bytes(b"old")
    checksums = dict.fromkeys(["index.html", "old.js"], hashlib.sha256(b"old").hexdigest())
    (tmp_path / "written.json").write_text(json.dumps({"romansh-id": checksums}))
    OwnedFolder.recorded(tmp_path, "page").replace({"index.html": [b"new"]})
    assert names(tmp_path) == {RECORD, "index.html"}


@pytest.mark.parametrize("stored", ["format-1", "format-2"])
def test_a_model_of_an_earlier_release_is_ours_and_a_note_beside_it_is_not(stored, tmp_path):
    model = shutil.copytree(STORED / stored / "model", tmp_path / "model")
    written = names(model)
    (model / "notes.txt").write_text("mine")
    folder = OwnedFolder.of_model(model)
    assert folder.files == written
    folder.replace({"config.json": [b"{", b"}"]})
    assert names(model) == {"config.json", "notes.txt"}


def test_another_programs_model_is_not_ours(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(InputError, match=r"config\.json was not written by romansh-id"):
        OwnedFolder.of_model(tmp_path).replace({"weights.npz": [], "config.json": [b"{}"]})
    assert names(tmp_path) == {"config.json"}


def test_a_release_record_of_0_2_0_names_our_files(monkeypatch):
    record = STORED / "format-2" / repository.RECORD
    ours = {record.name, *json.loads(record.read_bytes())["files"]}
    monkeypatch.setattr(repository.HfApi, "list_repo_files", lambda *_, **__: [*ours, "mine.txt"])
    monkeypatch.setattr(repository.HfApi, "hf_hub_download", lambda *_, **__: record)
    assert repository.Repository("me/model", "model").remote() == (ours, {"mine.txt"})


def test_one_kind_of_content_never_removes_another(tmp_path):
    OwnedFolder.recorded(tmp_path, "corpus").replace({"rm.jsonl": [b"a"]})
    OwnedFolder.recorded(tmp_path, "page").replace({"index.html": [b"b"]})
    assert OwnedFolder.recorded(tmp_path, "corpus").files == {"rm.jsonl"}


def test_a_record_leads_to_no_file_outside_its_folder(tmp_path):
    (tmp_path / "mine.txt").write_bytes(b"mine")
    (folder := tmp_path / "page").mkdir()
    written = {"page": {"../mine.txt": [hashlib.sha256(b"mine").hexdigest()]}}
    (folder / RECORD).write_text(json.dumps({"format": 2, "written": written}))
    OwnedFolder.recorded(folder, "page").replace({"index.html": [b"a"]})
    assert (tmp_path / "mine.txt").exists()


def test_a_failure_while_writing_changes_nothing(tmp_path):
    def failing():
        yield b"half"
        raise OSError("No space left")

    OwnedFolder.recorded(tmp_path, "page").replace({"a": [b"1"], "b": [b"1"]})
    before = contents(tmp_path)
    with pytest.raises(OSError, match="No space"):
        OwnedFolder.recorded(tmp_path, "page").replace({"a": [b"2"], "c": failing()})
    assert contents(tmp_path) == before
