"""The open edition, built from a mirror. Skipped unless ROMANSH_ID_MIRROR is set."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from helpers import PROJECT, offline, run_python_blocks, script

from romansh_id import Identifier
from romansh_id.engine.weights import read_config
from romansh_id.history import LEARNED
from romansh_id.kit.benchmark.sources import sample
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation import results
from romansh_id.labels import VARIETIES
from romansh_id.tokens import words


@pytest.fixture(scope="module")
def real(real_project):
    return Benchmark(real_project / "dataset")


def test_the_build_reproduces_the_committed_card(real):
    for name in ("README.md", "build.json"):
        assert (real.folder / name).read_bytes() == (PROJECT / "dataset" / name).read_bytes()


def test_the_cards_snippet(real_project):
    assert "rm-" in run_python_blocks(real_project / "dataset" / "README.md", real_project)


def test_the_splits_are_as_designed(real):
    counts = real.info["counts"]
    assert (
        len(set(counts["test-b/test"].values()))
        == len(set(counts["train/validation"].values()))
        == 1
    )
    assert set(counts["test-c/test"]) == set(VARIETIES[:5])
    assert counts["test-d/test"]["rm-sutsilv"] > 450  # the finished translation, not the draft
    assert {"pms", "da"} <= counts["other/test"].keys() - counts["other/train"].keys()
    trained = {*real.table("train", "train").document, *real.table("other", "train").document}
    for config in real.tests:
        assert trained.isdisjoint(real.table(config, "test").document)


def test_the_committed_model_scores_what_its_card_says(real_project):
    scores = json.loads(script(real_project, "evaluate_model.py", "--json").stdout)
    stored = results.load(PROJECT / "model" / "evaluation.json")["scores"]
    assert {k: v["accuracy"] for k, v in scores.items()} == {
        k: v["accuracy"] for k, v in stored.items()
    }


def test_the_release_may_be_published(real_project, tmp_path):
    dry_run = ["release.py", "publish", "me", "--dry-run"]
    assert "model.skops" in script(real_project, *dry_run, env=offline(tmp_path)).stdout


def test_the_licence_file_has_every_notice_that_must_go_with_a_copy(real):
    text = (real.folder / "LICENSE").read_text("utf-8")
    for source in real.info["sources"]:
        assert f"{source['name']}: {source['license']}" in text
    for name in ("romansh_mt_eval", "spellcheckers-rumantschs", "unilex", "sphinx", "faker"):
        assert re.search(f"/{name}/.*LICENSE.*\n=+\n", text)


@pytest.mark.parametrize(
    ("name", "page"), [("masker", "benchmark"), ("robustness", "model"), ("thresholds", "model")]
)
def test_an_experiment_gives_the_manuals_figures(real_project, mirror, name, page):
    done = script(real_project, "release.py", "experiment", name, env={"ROMANSH_ID_MIRROR": mirror})
    for table in done.stdout.strip().split("\n\n"):
        assert table in (PROJECT / "docs" / f"{page}.md").read_text("utf-8")


def test_training_again_gives_the_committed_model(real_project, real, tmp_path):
    """Another processor's last digits grow while the network is fitted, so a few answers differ."""
    script(real_project, "train.py", "--output", tmp_path)
    again, committed = (Identifier.from_pretrained(f) for f in (tmp_path, PROJECT / "model"))
    texts = pd.concat(real.table(c, "validation").text for c in ("train", "other", "wild"))
    new, old = again.identify_many(texts), committed.identify_many(texts)
    assert np.mean(np.array(new.labels) == old.labels) > 0.97
    assert np.abs(new.answers - old.answers).mean() < 5e-3
    assert np.array_equal(np.load(tmp_path / LEARNED), np.load(PROJECT / "model" / LEARNED))
    refitted = read_config(tmp_path)["channel_weights"]
    assert refitted == pytest.approx(read_config(PROJECT / "model")["channel_weights"], abs=0.002)


def test_every_romansh_word_of_the_sample_is_in_its_dictionary(real):
    entries = real.table("lexicon", "train").query("in_dictionary")
    known = set(zip(entries.word.str.lower().tolist(), entries.language.tolist(), strict=True))
    known |= {(part, language) for word, language in known if "'" in word for part in words(word)}
    used = {
        (word, r.language)
        for r in sample.read()
        if r.language in VARIETIES
        for word in words(r.text)
    }
    assert {(w, v) for w, v in used - known if (w.rstrip("'"), v) not in known} == set()
