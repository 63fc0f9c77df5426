"""The whole release from its sources: data, model, leaderboard, every table and picture."""

from pathlib import Path

from romansh_id.corpus.editions import Request
from romansh_id.evaluation.systems import RELEASED, SYSTEMS
from romansh_id.release import experiments
from romansh_id.release.building import build_dataset
from romansh_id.release.evaluating import built_in, enter
from romansh_id.release.modelling import train
from romansh_id.release.workspace import Workspace


def rebuild(project: Path) -> None:
    workspace = Workspace.for_edition(project, "open")
    build_dataset(workspace, Request())
    train(workspace, "released", masked=False, output=None)
    for name in SYSTEMS:
        if name != RELEASED:
            print(f"Scoring {name}")
            enter(workspace, built_in(workspace, name))
    for name in experiments.EXPERIMENTS:
        print(f"Experiment: {name}")
        experiments.run(workspace, name)
