import json
import shutil

import datasets
import numpy as np
import pandas as pd
import pytest
from helpers import write_jsonl
from scipy import stats
from sklearn import metrics

from romansh_id import InputError
from romansh_id.kit.benchmark.editions import Request
from romansh_id.kit.evaluation import results
from romansh_id.kit.evaluation.metric import LABELS, VarietyMetric
from romansh_id.kit.evaluation.significance import intervals, paired_p_value
from romansh_id.kit.evaluation.systems import SYSTEMS
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.workflows.building import build_dataset
from romansh_id.kit.workflows.evaluating import built_in, evaluate
from romansh_id.labels import VARIETIES


@pytest.fixture
def workspace(sample, tmp_path):
    return Workspace(tmp_path, shutil.copytree(sample.folder.parent, tmp_path / "run") / "dataset")


def gold(benchmark, *configs):
    rows = pd.concat(benchmark.table(config, "test") for config in configs)
    return rows[["id", "label"]].to_dict("records")


@pytest.mark.parametrize("seed", range(3))
def test_the_metric_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    present = VARIETIES[:5]
    truth = rng.choice(present, 300).tolist()
    answers = np.where(rng.random(300) < 0.6, truth, rng.choice(LABELS, 300)).tolist()
    scores = VarietyMetric().compute(predictions=answers, references=truth)

    def f1(labels, average):
        return pytest.approx(metrics.f1_score(truth, answers, labels=labels, average=average))

    assert scores["accuracy"] == pytest.approx(metrics.accuracy_score(truth, answers))
    assert scores["macro_f1"] == f1(present, "macro")
    assert scores["macro_f1_six"] == f1(VARIETIES, "macro")
    assert scores["weighted_f1"] == f1(present, "weighted")
    expected = metrics.precision_recall_fscore_support(
        truth, answers, labels=present, average=None
    )[:3]
    found = [
        [scores["per_label"][v][key] for v in present] for key in ("precision", "recall", "f1")
    ]
    np.testing.assert_allclose(found, expected)


def test_intervals_resample_documents_and_not_rows():
    truth, answers = pd.Series(["de"] * 400), pd.Series(["de"] * 200 + ["fr"] * 200)
    by_row = intervals(pd.Series(range(400)), truth, answers)["accuracy"]
    assert by_row == pytest.approx(np.array(stats.binom.interval(0.95, 400, 0.5)) / 400, abs=0.01)
    assert intervals(pd.Series(range(400)) // 100, truth, answers)["accuracy"] == [0, 1]


def test_the_paired_test_matches_scipys_exact_one():
    gaps = np.array([3, 1, -1, 2, 0, 4, -2, 1, 2, 1])
    exact = stats.permutation_test([gaps], np.sum, permutation_type="samples").pvalue
    assert paired_p_value(gaps) == pytest.approx(exact, abs=0.01)
    assert paired_p_value(np.zeros(5)) == 1


def test_a_predictions_file_is_scored_per_config(workspace, sample, tmp_path, capsys):
    records = gold(sample, "test-a", "other")
    records[0]["label"] = "UND"
    records += [record | {"config": "test-a-masked"} for record in gold(sample, "test-a")]
    evaluate(workspace, predictions=write_jsonl(tmp_path / "p.jsonl", records[::-1]), as_json=True)
    scores = json.loads(capsys.readouterr().out)
    assert {k: v["accuracy"] for k, v in scores.items()} == {
        "test-a": 17 / 18,
        "test-a-masked": 1,
        "other": 1,
    }
    assert scores["other"]["called_romansh"]["all"] == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows[1:], "missing 1 of the ids of test-a, first sample-"),
        (lambda rows: [rows[0], *rows], "line 2: duplicate id sample-"),
        (lambda rows: [{"id": "x", "label": "de"}], "line 1: unknown id 'x'"),
        (lambda rows: [rows[0] | {"label": "ladin"}], "line 1, id sample-.*unknown label 'ladin'"),
        (lambda rows: [rows[0] | {"config": "test-b"}], "belongs to test-a"),
        (lambda rows: [rows[0] | {"label": 11}], "unknown label '11'"),
        (lambda rows: [rows[0] | {"romansh_score": "high"}], "'high' is not a number"),
        (lambda rows: [rows[0] | {"romansh_score": 1}, *rows[1:]], "no romansh_score for id"),
        (lambda rows: [{"id": "x"}], "no column 'label'"),
    ],
)
def test_faults_in_a_predictions_file_name_the_row(workspace, sample, tmp_path, change, message):
    path = write_jsonl(tmp_path / "p.jsonl", change(gold(sample, "test-a")))
    with pytest.raises(InputError, match=message):
        evaluate(workspace, predictions=path)


def test_labels_may_be_the_numbers_that_load_dataset_gives(workspace, sample, tmp_path, capsys):
    records = []
    for config in ("test-a", "other", "wild"):
        rows = datasets.load_dataset(str(sample.folder), config, split="test")
        records += rows.select_columns(["id", "label"]).to_list()
    evaluate(workspace, predictions=write_jsonl(tmp_path / "p.jsonl", records), as_json=True)
    assert [row["accuracy"] for row in json.loads(capsys.readouterr().out).values()] == [1, 1, 1]


def test_the_leaderboard_ranks_whole_entries_on_the_same_rows(workspace, sample, tmp_path):
    evaluate(workspace, system="majority", save="majority")
    partial = write_jsonl(tmp_path / "p.jsonl", gold(sample, "test-a"))
    evaluate(workspace, predictions=partial, save="partial", note="a | <b>note</b>")
    majority = results.load(workspace.result_file("majority"))
    other_rows = dict.fromkeys(majority["test_sets"], "data/other-rows.parquet")
    results.save(
        majority | {"system": "old", "test_sets": other_rows}, workspace.result_file("old")
    )

    table = workspace.leaderboard().accuracy()
    assert table.System.tolist() == ["romansh-id", "romansh-id-skops", "majority", "partial"]
    first, second, *last = table["#"]
    assert (first, last) == ("1", ["3", "–"])
    assert second in ("1", "2")  # on so few rows the two may tie
    assert float(table.p[2].lstrip("<")) < 0.01
    for card in (workspace.dataset / "README.md", workspace.model / "README.md"):
        assert "| majority |" in card.read_text("utf-8")
        assert "<b>" not in card.read_text("utf-8")


def test_a_result_holds_for_as_many_test_sets_as_stay_the_same(workspace, sample, tmp_path):
    evaluate(workspace, system="majority", save="majority")
    before = workspace.leaderboard()
    (letters := tmp_path / "letters.csv").write_text("text,label\nGrazcha fich,puter\n")
    build_dataset(workspace, Request("sample", add_test=[letters]))
    for was, now in zip(before.tracks(), workspace.leaderboard().tracks(), strict=True):
        pd.testing.assert_frame_equal(was.table, now.table)

    row = sample.table("test-a", "test").query("label != 'rm-puter'").iloc[0]
    (corrections := tmp_path / "fix.csv").write_text(f"id,label\n{row.id},puter\n")
    build_dataset(workspace, Request("sample", corrections=corrections))
    board = workspace.leaderboard()
    assert board.configs == ["test-b", "test-c", "test-d"]
    assert board.accuracy()[["#", "Mean", "5 words"]].to_numpy().tolist() == [["–"] * 3] * 3
    assert board.romansh_or_not().empty


def test_an_entry_is_replaced_only_on_request(workspace, sample, tmp_path):
    path = write_jsonl(tmp_path / "p.jsonl", gold(sample, "test-a"))
    evaluate(workspace, predictions=path, save="mine", note="first")
    for name, message in {"mine": "--replace", "MINE": "--replace", "fasttext": "built-in"}.items():
        with pytest.raises(InputError, match=message):
            evaluate(workspace, predictions=path, save=name, note="second")
    assert workspace.leaderboard().entries["mine"]["training_data"] == "first"
    evaluate(workspace, predictions=path, save="mine", note="second", replace=True)
    assert workspace.leaderboard().entries["mine"]["training_data"] == "second"


def test_a_newer_result_is_refused(tmp_path):
    (tmp_path / "r.json").write_text('{"format": 99}')
    with pytest.raises(InputError, match="newer format"):
        results.load(tmp_path / "r.json")


@pytest.mark.parametrize("name", sorted(set(SYSTEMS) - {"majority"}))
def test_every_built_in_system_beats_chance(workspace, name):
    if name in ("fasttext", "heliport", "pycld2"):
        pytest.importorskip(name, reason="it has no wheel for this platform")
    result = built_in(workspace, name)
    if name in ("heliport", "pycld2"):
        counts = result["romansh_or_not"]["default"]
        found, false_hits = (np.divide(*counts[group]) for group in ("romansh", "other"))
        assert found > 0.5 > false_hits
        assert result["romansh_or_not"]["curves"]["other"]["1000"] > 0.5
    else:
        among_six = result["among_six"]["scores"]["test-a"]["accuracy"]
        assert among_six >= result["scores"]["test-a"]["accuracy"] > 0.3
