"""What earlier releases wrote still opens, whole.

`stored/format-1` and `stored/format-2` are the sample edition as releases 0.1.0 and 0.2.0 built,
trained and scored it, with the probabilities that its model gave. They are never regenerated.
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


@pytest.fixture(params=["format-1", "format-2"])
def stored(request):
    return PROJECT / "tests" / "stored" / request.param


@pytest.mark.parametrize("compiled", [True, False])
def test_a_model_gives_the_probabilities_that_it_gave(stored, compiled):
    model = Identifier.from_pretrained(stored / "model", compiled=compiled)
    for text, expected in json.loads((stored / "probabilities.json").read_bytes()).items():
        assert model.identify(text).probabilities == pytest.approx(expected, abs=1e-6)


def test_a_benchmark_has_all_its_rows(stored, tmp_path):
    benchmark = Benchmark(stored / "dataset")
    benchmark.check_rows()
    for part, counts in json.loads((stored / "dataset" / "build.json").read_bytes())[
        "counts"
    ].items():
        rows = benchmark.table(*part.split("/"))
        counted = rows.get("kind", rows.get("language", rows.label))
        assert counted.value_counts().to_dict() == counts
    loaded = datasets.load_dataset(str(benchmark.folder), "test-a", cache_dir=str(tmp_path))["test"]
    labels = loaded.features["label"].int2str(list(loaded["label"]))
    assert labels == benchmark.table("test-a", "test").label.tolist()


def test_a_result_keeps_every_figure_and_its_place_on_the_leaderboard(stored, tmp_path):
    [path] = stored.glob("results/*/majority.json")
    written, opened = json.loads(path.read_bytes()), results.load(path)
    assert opened["snippets"] == written["snippets"]
    for config, scores in written["scores"].items():
        assert scores.items() <= opened["scores"][config].items()
    board = Workspace(tmp_path, stored / "dataset").leaderboard()
    assert list(board.entries) == ["romansh-id", "majority"]


def test_a_result_stays_on_the_leaderboard_of_a_build_that_has_more_configs(
    stored, sample, tmp_path
):
    shutil.copytree(stored / "results", tmp_path / "results")
    board = Workspace(tmp_path, sample.folder).leaderboard()
    assert "wild" in sample.tests
    assert board.accuracy()[["#", "System", "Mean"]].to_numpy().tolist()[2] == [
        "3",
        "majority",
        "17.5",
    ]
