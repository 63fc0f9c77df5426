"""Scoring one system on request, and entering it in the leaderboard."""

import json
import re
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.evaluation import report, results, systems
from romansh_id.evaluation.predictions_file import read_answers
from romansh_id.evaluation.results import Result
from romansh_id.evaluation.workspace import Workspace
from romansh_id.release import pages


def evaluate(
    workspace: Workspace,
    *,
    system: str | None = None,
    model: str | None = None,
    revision: str | None = None,
    predictions: Path | None = None,
    save: str | None = None,
    note: str | None = None,
    as_json: bool = False,
) -> None:
    """With no system, model or predictions, score the workspace's own model."""
    if save is not None:
        if not re.fullmatch(r"\w[\w.-]{0,59}", save) or save.lower() == systems.RELEASED:
            raise InputError(f"--save takes a name of letters, digits and '-', not {save!r}")
        if not (note or system):
            raise InputError("--save needs --note, which says what the system was trained on")
    benchmark = workspace.benchmark()
    if predictions:
        answers = read_answers(predictions, benchmark)
        result = results.evaluate_answers(benchmark, predictions.stem, "", answers)
    elif system:
        result = built_in(workspace, system)
    elif model or workspace.model.is_dir():
        predict = systems.of_model(model or str(workspace.model), revision)
        result = results.evaluate_system(benchmark, model or systems.RELEASED, "", predict)
    else:
        raise InputError(f"there is no model in {workspace.model}: run train.py, or name --model")
    if save:
        save_result(
            workspace, result | {"system": save, "training_data": note or result["training_data"]}
        )
    heading = f"{result['system']} on the {benchmark.edition} edition, build {benchmark.signature}"
    print(json.dumps(result["scores"]) if as_json else f"{heading}\n\n{report.as_text(result)}")


def built_in(workspace: Workspace, name: str) -> Result:
    benchmark, system = workspace.benchmark(), systems.SYSTEMS[name]
    return results.evaluate_system(benchmark, name, system.note, system.load(benchmark))


def save_result(workspace: Workspace, result: Result) -> None:
    results.save(result, workspace.results(result["signature"]) / f"{result['system']}.json")
    pages.refresh(workspace)
