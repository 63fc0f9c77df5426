import shutil

import datasets
import pandas as pd
import pytest
from helpers import GERMAN, PROJECT, PUTER, contents, script
from huggingface_hub import DatasetCard
from pyarrow import parquet

from romansh_id import InputError
from romansh_id.kit.benchmark.editions import Request
from romansh_id.kit.benchmark.rows import OWN, TEST_A, TEST_B, TRAIN, WILD, Part, Row, Source
from romansh_id.kit.benchmark.selection import select
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.workflows import building
from romansh_id.labels import VARIETIES

SOURCE = Source("test", "CC0-1.0", "")
LONG = "Il bap ho vis ün utschè sül tet da la chesa."


def row(part, text, language="rm-puter", document=None):
    return Row(part, text, language, SOURCE, "test", document or text)


def build(folder, **options):
    return building.build_dataset(
        Workspace(folder, folder / "dataset"), Request("sample", **options)
    )


def test_selection_drops_duplicates_conflicts_and_quotations():
    rows = [
        row(TRAIN, "Bun di!"),
        row(TEST_A, "BUN  DI"),
        row(TRAIN, "la chasa"),
        row(TEST_A, "La chasa.", "rm-vallader"),
        row(TEST_A, LONG),
        row(TRAIN, f"{PUTER} {LONG}"),
        row(TRAIN, "@user 12"),
    ]
    kept, dropped = select(rows, {})
    assert set(kept.config) == {"test-a"}
    assert set(kept.text) == {"BUN DI", LONG}
    assert dropped == {
        "no words": 1,
        "same text under two labels": 2,
        "duplicate": 1,
        "shares a sentence with a held-out text": 1,
    }


def test_a_users_row_cannot_remove_a_test_row():
    rows = [row(TEST_A, PUTER), Row(TRAIN, PUTER, "rm-vallader", SOURCE, OWN, "mine")]
    assert select(rows, {})[0].config.tolist() == ["test-a"]


def test_speech_is_balanced():
    rows = [row(TEST_B, "a"), row(TEST_B, "b"), row(TEST_B, "c", "rm-rumgr")]
    assert sorted(select(rows, {})[0].language) == ["rm-puter", "rm-rumgr"]


def test_a_leak_stops_the_build():
    with pytest.raises(InputError, match=r"in train/train has the same document as .* test-a/test"):
        select([row(TEST_A, "a", document="x"), row(TRAIN, "b", "rm-rumgr", "x")], {})


def test_a_language_that_is_held_out_moves_unless_it_has_translations():
    training = Part("other", "train")
    rows = [row(training, "God dag", "da"), row(training, "Tak", "da", "Danke")]
    kept, dropped = select([*rows, row(training, "Danke", "de")], {})
    assert dict(zip(kept.text, kept.split, strict=True)) == {"God dag": "test", "Danke": "train"}
    assert dropped == {"language is held out of training": 1}


def test_every_config_loads_and_twins_have_the_same_ids(sample):
    loaded = {config: datasets.load_dataset(str(sample.folder), config) for config in sample.files}
    for config in ("train", "test-a", "test-b", "test-c", "test-d"):
        for split, rows in loaded[config].items():
            assert rows.column_names == [
                "id",
                "text",
                "label",
                "source",
                "domain",
                "document",
                "license",
            ]
            assert rows.features["label"].names == list(VARIETIES)
            assert list(loaded[f"{config}-masked"][split]["id"]) == list(rows["id"])
    assert any("$NE$" in text for text in loaded["test-a-masked"]["test"]["text"])
    assert set(loaded["other"]) == {"train", "validation", "test"}
    assert "model-written" in (sample.folder / "README.md").read_text("utf-8")


def test_a_build_is_deterministic(sample, tmp_path):
    assert contents(build(tmp_path).folder / "data") == contents(sample.folder / "data")


def test_a_rebuild_gives_fresh_rows_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    def labels():
        rows = datasets.load_dataset(str(tmp_path / "dataset"), "test-a", split="test")
        return dict(zip(rows["id"], rows["label"], strict=True))

    build(tmp_path)
    before = labels()
    chosen = next(id for id, label in before.items() if label != 3)
    (corrections := tmp_path / "fix.csv").write_text(f"id;label\n{chosen};Puter\n")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(building, "dataset_card", lambda *_: 1 / 0)
        build(tmp_path, corrections=corrections)
    assert labels() == before
    benchmark = build(tmp_path, corrections=corrections)
    assert labels() == before | {chosen: 3}
    assert len(list(benchmark.folder.rglob("*.parquet"))) == len(benchmark.paths)


def test_own_files_are_cleaned_and_kept_apart(tmp_path):
    rows = f"<b>Grazcha fich</b>;PUTÈR\n{LONG};puter\n;\nGuten Morgen;German\n"
    (train := tmp_path / "mine.csv").write_text(f"My texts\nTEXT;Label\n{rows}", "cp1252")
    test = datasets.Dataset.from_dict({"text": [LONG, GERMAN], "label": ["RM-PUTER", "de"]})
    test.class_encode_column("label").to_parquet(tmp_path / "Letters.parquet")
    benchmark = build(tmp_path, add_train=[train], add_test=[tmp_path / "Letters.parquet"])
    own = benchmark.table("train", "train").query("source == 'own-mine'")
    assert own[["text", "label", "license"]].to_numpy().tolist() == [
        ["Grazcha fich", "rm-puter", "restricted"]
    ]
    assert "Guten Morgen" in set(benchmark.table("other", "train").text)
    loaded = datasets.load_dataset(str(benchmark.folder), "test-own-letters-masked", split="test")
    assert {loaded.features["label"].int2str(label) for label in loaded["label"]} == {
        "rm-puter",
        "de",
    }


def test_each_test_file_is_a_test_set_of_its_own(tmp_path):
    files = {"letters.2023.csv": LONG, "letters.2024.csv": "Grazcha fich", "Letters 2024.tsv": "Cò"}
    for name, text in files.items():
        (tmp_path / name).write_text(f"text\tlabel\n{text}\tputer\n", "utf-8")
    first, second, alike = (tmp_path / name for name in files)
    benchmark = build(tmp_path, add_test=[first, second])
    assert benchmark.table("test-own-letters-2023", "test").text.tolist() == [LONG]
    assert benchmark.table("test-own-letters-2024", "test").text.tolist() == ["Grazcha fich"]
    with pytest.raises(InputError, match=r"2024\.csv and .*2024\.tsv would both be"):
        build(tmp_path, add_test=[second, alike])


def test_a_licence_file_that_no_build_wrote_is_not_replaced(tmp_path):
    shutil.copytree(PROJECT / "tests" / "stored" / "format-1" / "dataset", tmp_path / "dataset")
    (mine := tmp_path / "dataset" / "LICENSE").write_text("mine")
    with pytest.raises(InputError, match="LICENSE"):
        build(tmp_path)
    assert mine.read_text() == "mine"


def test_the_encoding_of_own_files_can_be_named(tmp_path):
    (path := tmp_path / "old.csv").write_text(f"text,label\n{LONG},Putèr\n", "mac-roman")
    benchmark = build(tmp_path, add_test=[path], encoding="mac-roman")
    assert benchmark.table("test-own-old", "test").text.tolist() == [LONG]


def test_a_wrong_label_in_an_own_file_names_its_line(tmp_path):
    (path := tmp_path / "mine.tsv").write_text("text\tlabel\na\tputer\nb\tladin\n")
    with pytest.raises(InputError, match="line 3: unknown label 'ladin'"):
        build(tmp_path, add_train=[path])


def test_the_sample_leaves_the_release_alone(sample_project):
    assert "sample edition" in script(sample_project, "evaluate_model.py").stdout
    into_dataset = ["build_dataset.py", "--edition", "sample", "--output", "dataset"]
    assert "never replaces" in script(sample_project, *into_dataset, code=1).stderr
    assert "--output" in script(sample_project, "train.py", "--output", "model", code=1).stderr
    for name in ("model", "results", "docs"):
        assert contents(sample_project / name) == contents(PROJECT / name)
    for name in ("README.md", "dataset/README.md"):
        assert (sample_project / name).read_bytes() == (PROJECT / name).read_bytes()
    assert not (sample_project / "src").exists()


def test_a_folder_of_other_files_is_not_built_over(tmp_path):
    (tmp_path / "dataset").mkdir()
    (tmp_path / "dataset" / "README.md").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        build(tmp_path)


def test_a_rebuild_removes_only_what_an_earlier_build_wrote(tmp_path):
    mine = tmp_path / "dataset" / "data" / "raw" / "mine.parquet"
    mine.parent.mkdir(parents=True)
    pd.DataFrame({"text": [LONG], "label": ["puter"]}).to_parquet(mine)
    first = build(tmp_path, add_test=[mine])
    (beside := first.folder / "data" / "train" / "notes.parquet").write_text("mine")
    second = build(tmp_path, add_train=[mine])
    written = {second.folder / path for path in second.paths}
    assert set(second.folder.rglob("*.parquet")) == written | {mine, beside}
    assert not (second.folder / "data" / "test-own-mine").exists()


def test_the_files_hold_the_types_that_the_card_declares(sample):
    declared = DatasetCard.load(sample.folder / "README.md").data.dataset_info
    for config in [entry["config_name"] for entry in declared]:
        features = datasets.load_dataset_builder(str(sample.folder), config).info.features
        for split, path in sample.files[config].items():
            stored = parquet.read_table(sample.folder / path, schema=features.arrow_schema)
            labels = features["label"].int2str(stored["label"].to_pylist())
            assert labels == sample.table(config, split).label.tolist()


def test_the_rows_of_the_first_release_are_unchanged(sample):
    first = Benchmark(PROJECT / "tests" / "stored" / "format-1" / "dataset")
    assert first.files.items() < sample.files.items()
    for config in first.tests:
        pd.testing.assert_frame_equal(sample.table(config, "test"), first.table(config, "test"))


def test_rows_can_be_put_back_in_the_order_of_their_source(tmp_path):
    texts = [f"{word} es cò" for word in ("Ün", "Duos", "Trais", "Quatter", "Tschinch", "Ses")]
    (path := tmp_path / "story.csv").write_text(
        "text,label\n" + "".join(f"{text},puter\n" for text in texts), "utf-8"
    )
    benchmark = build(tmp_path, add_test=[path])
    rows = benchmark.table("test-own-story", "test")
    assert rows.text.tolist() != texts
    assert benchmark.in_reading_order(rows).text.tolist() == texts


def test_wild_rows_stay_as_they_come_and_give_way_to_all_others():
    def wild(split, text, language="zxx"):
        return Row(Part(WILD, split), text, language, SOURCE, "test", text, kind="code")

    rows = [
        wild("train", "  <b>x</b> = %s&nbsp;"),
        wild("train", "https://example.org"),
        wild("train", "}); // 12"),
        wild("train", "Filen findes ikke", "da"),
        wild("test", "Filen blev gemt", "da"),
        wild("train", "print(total)"),
        wild("test", "print total"),
        wild("train", "la_chasa()"),
    ]
    kept, dropped = select([*rows, row(TEST_A, "La chasa.")], {})
    assert set(zip(kept.split, kept.text, strict=True)) == {
        ("test", "La chasa."),
        ("train", "  <b>x</b> = %s&nbsp;"),
        ("train", "https://example.org"),
        ("test", "Filen blev gemt"),
        ("test", "print total"),
    }
    assert dropped == {
        "wild: no letters": 1,
        "wild: language is held out of training": 1,
        "wild: duplicate": 2,
    }
