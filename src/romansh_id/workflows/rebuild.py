"""The whole release from its sources: data, model, leaderboard, every table and picture."""

from pathlib import Path

from romansh_id.corpus.editions import Request
from romansh_id.evaluation.systems import RELEASED, SYSTEMS
from romansh_id.evaluation.workspace import Workspace
from romansh_id.workflows import experiments
from romansh_id.workflows.building import build_dataset
from romansh_id.workflows.evaluating import built_in, save_result
from romansh_id.workflows.training import train


def rebuild(project: Path) -> None:
    workspace = Workspace.for_edition(project, "open")
    build_dataset(workspace, Request())
    train(workspace, "released", masked=False, output=None)
    for name in SYSTEMS:
        if name != RELEASED:
            print(f"Scoring {name}")
            save_result(workspace, built_in(workspace, name))
    for name in experiments.EXPERIMENTS:
        print(f"Experiment: {name}")
        experiments.run(workspace, name)
