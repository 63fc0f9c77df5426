"""The readers of the paper's sources, on invented files in their shape."""

import json
from zipfile import ZipFile

import pandas as pd
import pytest
import yaml

from romansh_id import InputError
from romansh_id.kit.benchmark import editions
from romansh_id.kit.benchmark.assembly import assemble
from romansh_id.kit.benchmark.cleaning import clean
from romansh_id.kit.benchmark.editions import Request
from romansh_id.kit.benchmark.sources import pledari_grond, rtr, telesguard
from romansh_id.labels import VARIETIES

EXPORTS = ["sursilvan", "sutsilvan", "surmiran", "puter", "vallader", "rumantschgrischun"]
FOLDERS = ["rmsursilv", "rmsutsilv", "rmsursiv", "rmputer", "rmvallader", "rm"]
NEW_ENTRIES = [
    {
        "rmStichwort": "saltar",
        "deStichwort": "tanzen",
        "inflection": {
            "inflectionType": "VERB",
            "reviewLater": False,
            "verb": {
                "inflectionSubtype": "eins",
                "composedWith": "haver",
                "preschent": {"sing3": "el/ella sault\nsaulta"},
            },
        },
        "examples": [{"rm": "saltar bugen", "de": "gern tanzen"}],
    },
    {"rmStichwort": "cf. hüpfen"},
]
OLD_ENTRIES = [
    {
        "RStichwort": "sutẹr (cun qchn)",
        "DStichwort": "tanzen",
        "RGenus": "",
        "cundizionalsing1": "eau sutess",
    },
    {"RStichwort": "cuntaint, -a (+ da)"},
]


def invented(*numbers):
    """A text that no other numbers give."""
    return " ".join("".join(chr(97 + int(digit)) for digit in str(n)) + "un" for n in numbers)


def hub_folder(folder, configs):
    listed = []
    for config, splits in configs.items():
        (folder / config).mkdir(parents=True)
        for split, columns in splits.items():
            pd.DataFrame(columns).to_parquet(folder / config / f"{split}.parquet")
        files = [{"split": split, "path": f"{config}/{split}.parquet"} for split in splits]
        listed.append({"config_name": config, "data_files": files})
    (folder / "README.md").write_text(f"---\n{yaml.safe_dump({'configs': listed})}---\n")
    return str(folder)


@pytest.fixture
def sources(tmp_path, monkeypatch):
    monkeypatch.setattr(editions, "_open", editions.EDITIONS["sample"])  # the foreign text, offline
    for name in ("pledari", "rtr", "notes"):
        (tmp_path / name).mkdir()
    for v, (export, prefix) in enumerate(zip(EXPORTS, FOLDERS, strict=True)):
        stem = f"pledarigrond_export_json_{export}"
        entries = {0: NEW_ENTRIES, 3: OLD_ENTRIES}.get(v, [{"rmStichwort": invented(1, v)}])
        if v % 2:
            (tmp_path / "pledari" / f"{stem}.json").write_text(json.dumps(entries))
        else:
            with ZipFile(tmp_path / "pledari" / f"{stem}.zip", "w") as archive:
                archive.writestr(f"{stem}.json", json.dumps(entries))
        (clips := tmp_path / "rtr" / f"{prefix}-cc-2021-05-28").mkdir()
        lines = [f"{n}.wav\t<p>{invented(2, v)}<br>{invented(n)}</p>" for n in range(10 + v)]
        for name, part in {"train": lines[2:], "test": lines[:2], "validated": lines}.items():
            if (v, name) != (0, "validated"):
                (clips / f"{name}.tsv").write_text("\n".join(["path\tsentence", *part]))
    (tmp_path / "notes" / "a.tsv").write_text(
        f"rm-puter\t{invented(3)}\n\nVallader\t{invented(4)}\n"
    )
    articles = [
        (f"■ (rtr) {invented(5, v, n)} (p. 7) (abc/fmr)", variety)
        for v, variety in enumerate(VARIETIES)
        for n in range(9)
    ]
    years = ["train", "validation", "test", "no_surmiran"]
    books = {
        variety: {
            split: {"text": [f"2a) <strong>{invented(6, v, y)}</strong> ____", None]}
            for y, split in enumerate(years[: 3 if variety == "rm-surmiran" else 4])
        }
        for v, variety in enumerate(VARIETIES[:-1])
    }
    news = {"2021_2025": {"train": pd.DataFrame(articles, columns=["text", "variety"])}}
    return {
        "quotidiana": hub_folder(tmp_path / "quotidiana", news),
        "mediomatix": hub_folder(tmp_path / "mediomatix", books),
        "pledari_grond": tmp_path / "pledari",
        "rtr": tmp_path / "rtr",
        "telesguard": tmp_path / "notes",
    }


def test_all_five_sources_land_in_the_papers_splits(sources):
    tables, _, facts, _ = assemble(Request("paper", **sources))
    found = {part: set(table.source) for part, table in tables.items() if part[0] != "lexicon"}
    assert found["train", "train"] == {"pledari-grond", "quotidiana", "rtr", "mediomatix"}
    assert [found[f"test-{letter}", "test"] for letter in "abcd"] == [
        {"quotidiana"},
        {"rtr"},
        {"mediomatix"},
        {"telesguard"},
    ]
    assert (
        facts["counts"]["test-b/test"]
        == facts["counts"]["train/validation"]
        == dict.fromkeys(VARIETIES, 2)
    )
    assert set(tables["test-c", "test"].text) == {invented(6, v, 2) for v in range(5)}
    for part in (("train", "train"), ("test-a", "test"), ("test-b", "test")):
        assert all(text.replace(" ", "").isalpha() for text in tables[part].text)
        assert not tables[part].text.str.contains("rtr|abc|fmr").any()
    restricted = {s["name"] for s in facts["sources"] if s["license"] == "restricted"}
    assert restricted == {"pledari-grond", "rtr", "telesguard"}


def test_a_missing_restricted_source_leaves_out_its_configs(sources):
    tables, _, facts, _ = assemble(Request("paper", **sources | {"rtr": None, "telesguard": None}))
    assert {config for config, _ in tables if config.startswith("test")} == {
        "test-a",
        "test-c",
        "test-a-masked",
        "test-c-masked",
    }
    assert "test-b" in facts["notes"][0]
    assert "--telesguard" in facts["notes"][1]


def test_both_dictionary_schemas(sources):
    rows = list(pledari_grond.read(sources["pledari_grond"]))
    texts = {v: [clean(row.text) for row in rows if row.language == v] for v in VARIETIES}
    assert texts["rm-sursilv"] == ["saltar", "el ella sault saulta", "saltar bugen"]
    assert texts["rm-puter"] == ["suter cun", "eau sutess", "cuntaint"]


def test_rmsursiv_is_surmiran_and_no_clip_is_read_twice(sources):
    languages = [row.language for row in rtr.read(sources["rtr"])]
    assert [languages.count(variety) for variety in VARIETIES] == list(range(10, 16))


def test_faults_in_the_sources_are_named(sources, tmp_path):
    (sources["pledari_grond"] / "pledarigrond_export_json_puter.json").unlink()
    with pytest.raises(InputError, match="puter"):
        list(pledari_grond.read(sources["pledari_grond"]))
    (sources["telesguard"] / "b.tsv").write_text("rm-puter\ta\nno label here\n")
    with pytest.raises(InputError, match=r"b\.tsv, line 2"):
        list(telesguard.read(sources["telesguard"]))
    other = hub_folder(tmp_path / "other", {"2021_2025": {"train": {"body": ["a"]}}})
    with pytest.raises(InputError, match="Columns found: body"):
        assemble(Request("paper", quotidiana=other))
