"""What earlier releases wrote still opens, whole.

`stored/format-1` is the sample edition as release 0.1.0 built, trained and scored it, with the
probabilities that its model gave. It is never regenerated.
"""

import json
import shutil

import datasets
import pytest
from helpers import PROJECT

from romansh_id import Identifier
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation import results
from romansh_id.kit.evaluation.workspace import Workspace

STORED = PROJECT / "tests" / "stored" / "format-1"


@pytest.mark.parametrize("compiled", [True, False])
def test_a_model_gives_the_probabilities_that_it_gave(compiled):
    model = Identifier.from_pretrained(STORED / "model", compiled=compiled)
    for text, expected in json.loads((STORED / "probabilities.json").read_bytes()).items():
        assert model.identify(text).probabilities == pytest.approx(expected, abs=1e-6)


def test_a_benchmark_has_all_its_rows(tmp_path):
    benchmark = Benchmark(STORED / "dataset")
    benchmark.check_rows()
    for part, counts in json.loads((STORED / "dataset" / "build.json").read_bytes())[
        "counts"
    ].items():
        rows = benchmark.table(*part.split("/"))
        assert rows.get("language", rows.label).value_counts().to_dict() == counts
    loaded = datasets.load_dataset(str(benchmark.folder), "test-a", cache_dir=str(tmp_path))["test"]
    labels = loaded.features["label"].int2str(list(loaded["label"]))
    assert labels == benchmark.table("test-a", "test").label.tolist()


def test_a_result_keeps_every_figure_and_its_place_on_the_leaderboard(tmp_path):
    [path] = STORED.glob("results/*/majority.json")
    written, opened = json.loads(path.read_bytes()), results.load(path)
    assert opened["snippets"] == written["snippets"]
    for config, scores in written["scores"].items():
        assert scores.items() <= opened["scores"][config].items()
    board = Workspace(tmp_path, STORED / "dataset").leaderboard()
    assert list(board.entries) == ["romansh-id", "majority"]


def test_a_result_stays_on_the_leaderboard_of_a_build_that_has_more_configs(sample, tmp_path):
    shutil.copytree(STORED / "results", tmp_path / "results")
    board = Workspace(tmp_path, sample.folder).leaderboard()
    assert "wild" in sample.tests
    assert board.accuracy()[["#", "System", "Mean"]].to_numpy().tolist()[1] == [
        "2",
        "majority",
        "17.5",
    ]
