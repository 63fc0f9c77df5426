"""The paper's experiments on the sample, against scikit-learn's own metric."""

import shutil

import pandas as pd
import pytest
from sklearn.metrics import f1_score

from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.training import paper
from romansh_id.kit.workflows import paper_experiments
from romansh_id.labels import NAMES, VARIETIES


@pytest.fixture
def workspace(sample, tmp_path):
    """The sample's test rows are too easy to tell systems apart, so these get a word each."""
    home = shutil.copytree(sample.folder.parent, tmp_path / "sample")
    workspace = Workspace(tmp_path, home / "dataset")
    for config, word in {"test-a": -1, "test-a-masked": 1}.items():
        path = workspace.dataset / sample.files[config]["test"]
        rows = sample.table(config, "test")
        rows.assign(text=rows.text.str.split().str[word]).to_parquet(path)
    return workspace


def macro_f1(workspace, trained_on="train", tested_on="test-a", **options):
    benchmark = workspace.benchmark()
    model, test = (
        paper.fit(benchmark.table(trained_on, "train"), **options),
        benchmark.table(tested_on, "test"),
    )
    return f"{100 * f1_score(test.label, model.predict(test.text), average='macro'):.1f}"


def test_baselines(workspace):
    table = paper_experiments.baselines(workspace).set_index("Classifier")["test-a"]
    assert table.to_dict() == {head: macro_f1(workspace, head=head) for head in paper.HEADS}


def test_masking(workspace):
    table = paper_experiments.masking(workspace).set_index(["Trained on", "Tested on"])["test-a"]
    suffixes = {"plain": "", "masked": "-masked"}
    assert len(table) == 4
    assert table["plain", "plain"] != table["plain", "masked"]
    for (trained, tested), cell in table.items():
        assert cell == macro_f1(workspace, "train" + suffixes[trained], "test-a" + suffixes[tested])


def test_features(workspace):
    table = paper_experiments.features(workspace).set_index("Features")["test-a"]
    assert table.nunique() > 1
    for name, cell in table.items():
        assert cell == macro_f1(workspace, features=name.split(" and "))


def test_the_search_lists_the_best_draw_first(workspace, monkeypatch):
    monkeypatch.setattr(paper_experiments, "_DRAWS", 3)
    scores = paper_experiments.hyperparameters(workspace)["Macro-F1"].map(float).tolist()
    assert scores == sorted(scores, reverse=True)
    assert scores[0] > max(scores[-1], 50)


def test_the_telling_features_of_a_variety_are_in_its_own_rows(workspace, sample):
    table, rows = paper_experiments.telling(workspace), sample.table("train", "train")
    for variety in VARIETIES:
        text = f" {' '.join(rows[rows.label == variety].text)} ".lower()
        assert all(
            feature.strip('"').replace("␣", " ") in text for feature in table[NAMES[variety]]
        )


def test_the_masker_is_measured_against_the_names_in_the_english_source(workspace, sample):
    parts = {
        "other": "Then Maria saw France.",
        "train": "Maria ho vis la Frauntscha.",
        "train-masked": "$NE$ ho vis la $NE$.",
    }
    for config, text in parts.items():
        rows = pd.DataFrame({"text": [text], "language": "en", "document": "journey"})
        rows.to_parquet(workspace.dataset / sample.files[config]["train"])
    quality = paper_experiments.masker(workspace).iloc[0].to_dict()
    assert quality == {"Precision": "50.0", "Recall": "100.0"}
