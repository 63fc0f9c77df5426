"""The experiments by name. Each returns a table for the manual."""

from collections.abc import Callable

import pandas as pd

from romansh_id.evaluation.workspace import Workspace
from romansh_id.release import markdown
from romansh_id.workflows import paper_experiments, recipe_experiments, threshold_experiment

EXPERIMENTS: dict[str, Callable[[Workspace], pd.DataFrame]] = {
    "baselines": paper_experiments.baselines,
    "search": paper_experiments.hyperparameters,
    "masking": paper_experiments.masking,
    "features": paper_experiments.features,
    "telling": paper_experiments.telling,
    "masker": paper_experiments.masker,
    "ablation": recipe_experiments.ablation,
    "constants": recipe_experiments.constants,
    "thresholds": threshold_experiment.compare,
}


def run(workspace: Workspace, name: str) -> None:
    table = markdown.table(EXPERIMENTS[name](workspace))
    print(table, end="\n\n")
    if workspace.is_release:
        markdown.fill(workspace.project, {name: table})
