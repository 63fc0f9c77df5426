"""The experiments by name. Each returns a table for the manual, or several by name."""

from collections.abc import Callable

import pandas as pd

from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release import markdown
from romansh_id.kit.workflows import (
    paper_experiments,
    probing,
    teaching_experiment,
    translation_experiment,
)

EXPERIMENTS: dict[str, Callable[[Workspace], pd.DataFrame | dict[str, pd.DataFrame]]] = {
    "baselines": paper_experiments.baselines,
    "search": paper_experiments.hyperparameters,
    "masking": paper_experiments.masking,
    "features": paper_experiments.features,
    "telling": paper_experiments.telling,
    "masker": paper_experiments.masker,
    "ablation": probing.ablation,
    "constants": probing.constants,
    "thresholds": probing.thresholds,
    "teaching": teaching_experiment.curves,
    "mt-outputs": translation_experiment.systems,
    "robustness": probing.robustness,
}


def run(workspace: Workspace, name: str) -> None:
    result = EXPERIMENTS[name](workspace)
    tables = result if isinstance(result, dict) else {name: result}
    blocks = {block: markdown.table(table) for block, table in tables.items()}
    print(*blocks.values(), sep="\n\n", end="\n\n")
    if workspace.is_release:
        markdown.fill(workspace.project, blocks)
