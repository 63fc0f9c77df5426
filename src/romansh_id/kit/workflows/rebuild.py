"""The whole release from its sources: data, model, leaderboard, every table and picture."""

from pathlib import Path

from romansh_id.kit.benchmark.editions import Request
from romansh_id.kit.evaluation.leaderboard import RELEASED
from romansh_id.kit.evaluation.systems import SYSTEMS
from romansh_id.kit.evaluation.workspace import SAMPLE, Workspace
from romansh_id.kit.workflows import experiments
from romansh_id.kit.workflows.building import build_dataset
from romansh_id.kit.workflows.evaluating import built_in, save_result
from romansh_id.kit.workflows.training import train

_NEED_REAL_DATA = ("teaching", "mt-outputs")


def rebuild(project: Path, edition: str) -> None:
    workspace = Workspace.for_edition(project, edition)
    build_dataset(workspace, Request(edition))
    train(workspace, "released", masked=False, output=None)
    for name in SYSTEMS:
        if name != RELEASED:
            print(f"Scoring {name}")
            try:
                save_result(workspace, built_in(workspace, name))
            except ModuleNotFoundError as error:  # some rivals have no wheel for some platforms
                print(f"Skipped: {error}")
    for name in experiments.EXPERIMENTS:
        if not (edition == SAMPLE and name in _NEED_REAL_DATA):
            print(f"Experiment: {name}")
            experiments.run(workspace, name)
