"""Scoring one system on request, and entering it in the leaderboard."""

import json
import re
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.kit.evaluation import learned, report, results, scoring, systems
from romansh_id.kit.evaluation.leaderboard import BARE_FILE, RELEASED, YOURS
from romansh_id.kit.evaluation.predictions_file import read_answers
from romansh_id.kit.evaluation.results import Result
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release import manual


def evaluate(
    workspace: Workspace,
    *,
    system: str | None = None,
    model: str | None = None,
    revision: str | None = None,
    predictions: Path | None = None,
    save: str | None = None,
    note: str | None = None,
    replace: bool = False,
    as_json: bool = False,
) -> None:
    """With no system, model or predictions, score the workspace's own model."""
    if save is not None:
        _check_name(workspace, save, system, replace)
        if not (note or system):
            raise InputError("--save needs --note, which says what the system was trained on")
    benchmark = workspace.benchmark()
    if predictions:
        subject = predictions.stem
        result = scoring.evaluate_answers(
            benchmark, subject, "", read_answers(predictions, benchmark)
        )
    elif system:
        subject, result = system, built_in(workspace, system)
    else:
        location = model or str(_own_model(workspace))
        name = workspace.model_name if workspace.model.is_dir() else RELEASED
        subject = model or f"{name} in {location}"
        predictor = systems.of_model(location, revision, benchmark, workspace.project / "model")
        result = scoring.evaluate_system(benchmark, model or RELEASED, "", predictor)
    if save:
        result |= {"system": save, "training_data": note or result["training_data"]}
        save_result(workspace, result)
    if as_json:
        print(json.dumps(result["scores"] or result["romansh_or_not"]))
        return
    print(f"{subject} on the {benchmark.edition} edition, build {benchmark.signature}\n")
    if not save:
        print(report.as_text(result))
        return
    board = workspace.leaderboard()
    if YOURS in board.entries and result["scores"]:
        print(report.comparison(board.entries[YOURS], result))
    else:
        ranking = board.accuracy().to_string(index=False)
        print(f"{report.as_text(result)}\n\nAccuracy among the six\n{ranking}")
    print(f"Wrote {workspace.result_file(save)}")


def _check_name(workspace: Workspace, name: str, system: str | None, replace: bool) -> None:
    """Letter case does not tell two names apart, because some file systems ignore it."""
    if not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise InputError(f"--save takes a name of letters, digits and '-', not {name!r}")
    if name.lower() in (RELEASED, BARE_FILE, YOURS) or (
        name.lower() in systems.SYSTEMS and name != system
    ):
        raise InputError(f"{name} is the name of a built-in system: choose another for --save")
    files = workspace.result_file(name).parent.glob("*.json")
    for taken in {*workspace.leaderboard().entries, *(path.stem for path in files)}:
        if taken.lower() == name.lower() and not (replace and taken == name):
            raise InputError(
                f"the leaderboard has an entry {taken}: choose another name, or replace it with "
                f"--save {taken} --replace"
            )


def _own_model(workspace: Workspace) -> Path:
    """Until a model is trained on a build in `dataset/`, the released one stands in."""
    if workspace.model.is_dir():
        return workspace.model
    released = workspace.project / "model"
    if workspace.dataset.parent == workspace.project and released.is_dir():
        return released
    raise InputError(f"there is no model in {workspace.model}: run train.py, or name --model")


def built_in(workspace: Workspace, name: str) -> Result:
    benchmark, system = workspace.benchmark(), systems.SYSTEMS[name]
    if name == RELEASED:
        released = workspace.project / "model"
        learned.check_unseen(released, benchmark, released)
    return scoring.evaluate_system(benchmark, name, system.note, system.load(benchmark))


def save_result(workspace: Workspace, result: Result) -> None:
    results.save(result, workspace.result_file(result["system"]))
    manual.refresh(workspace)
