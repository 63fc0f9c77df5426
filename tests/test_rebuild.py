"""`release.py rebuild` from end to end, on the sample."""

from importlib.util import find_spec

from helpers import PROJECT, contents, script

from romansh_id.kit.evaluation.systems import SYSTEMS
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.workflows.experiments import EXPERIMENTS


def test_a_rebuild_scores_every_system_runs_every_experiment_and_leaves_the_release(clone):
    printed = script(clone, "release.py", "rebuild", "--edition", "sample").stdout
    board = Workspace.for_edition(clone, "sample").leaderboard()
    without_wheels = {name for name in ("fasttext", "heliport", "pycld2") if not find_spec(name)}
    assert set(board.entries) == {*SYSTEMS, "romansh-id-skops"} - without_wheels
    assert list(board.entries).index("romansh-id") < list(board.entries).index("majority")
    assert len(board.tracks()) == 4

    tables = dict(part.split("\n", 1) for part in printed.split("Experiment: ")[1:])
    assert set(tables) == set(EXPERIMENTS) - {"teaching", "mt-outputs"}
    for table in tables.values():
        assert "| --" in table
        assert "| nan" not in table
    for name in ("model", "results", "docs"):
        assert contents(clone / name) == contents(PROJECT / name)
