"""The probes: of the model on test rows, and with one setting changed on validation rows."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from romansh_id.engine.weights import Weights
from romansh_id.identifier import Identifier
from romansh_id.kit.benchmark.rows import TRAIN
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation.figures import ABSENT
from romansh_id.kit.evaluation.probes.answers import errors
from romansh_id.kit.evaluation.probes.catalogue import Probe, probes_on
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.training.recipe import Recipe
from romansh_id.kit.training.released import Trainer
from romansh_id.kit.workflows.training import released_inputs
from romansh_id.thresholds import RELEASED_THRESHOLDS

_WITHOUT = {
    "frequency lists": Recipe(frequency_lists=False),
    "dictionaries": Recipe(dictionaries=False),
    "letters": Recipe(letter_weight=0),
    "letters of words run together": Recipe(run_together=0),
    "twins without accents": Recipe(twin_share=0),
    "examples of respelled Romansh": Recipe(respelled_weight=0),
    "examples in unseen languages": Recipe(unseen_weight=0),
}
_CONSTANTS = {
    "romansh_weight": (0.7, 1.4),
    "respelled_weight": (1.5, 6.0),
    "relative_weight": (1.0, 6.0),
    "letter_weight": (0.05, 0.25),
}
# A lower and a higher value, and the probes that show what those gain and cost.
_THRESHOLDS = {
    "sure": (0.9, 0.97, ["clean", "`other` and `wild`"]),
    "language_odds": (0.05, 0.6, ["1-word snippets"]),
    "variety_odds": (0.05, 0.5, ["5-word snippets"]),
    "name_weight": (0.1, 1, ["around a Romansh name", "cut to five words"]),
    "stray_gap": (0.6, 0.85, ["wrong by the dictionaries", "nothing planted"]),
    "change_in_clause": (2, 5, ["quotations without marks", "unmixed rows"]),
    "change_at_stop": (0.8, 3, ["paragraphs run together", "unmixed rows"]),
    "change_at_quote": (0.5, 2, ["quotations", "unmixed rows"]),
    "change_at_speech": (0.3, 1, ["quotations", "unmixed rows"]),
    "change_at_break": (0.5, 2, ["signs on two lines", "a line per word"]),
    "change_of_variety": (0.9, 3, ["paragraphs on their own lines", "clean"]),
    "new_habit": (1e-4, 1e-2, ["runs of three", "shuffled with `other`"]),
    "aside": (0.002, 0.1, ["runs of ten", "Vallader amid Puter"]),
    "foreign_aside": (0.5, 4, ["runs of ten", "foreign headings"]),
    "evening": (0.02, 1, ["shuffled with `other`", "Vallader amid Puter"]),
}


def robustness(workspace: Workspace) -> dict[str, pd.DataFrame]:
    model = Identifier.from_pretrained(workspace.model)
    tables: dict[str, list[dict[str, str]]] = {}
    for name, (topic, rows, measure) in probes_on(workspace.benchmark(), "test").items():
        cells = {figure: _cell(value) for figure, value in measure(model, rows).items()}
        line = {"Probe": name, "Rows": f"{rows.label.count():,}", **cells}
        tables.setdefault(f"probe-{topic}", []).append(line)
    return {block: pd.DataFrame(lines) for block, lines in tables.items()}


def thresholds(workspace: Workspace) -> pd.DataFrame:
    weights, probes = Weights.load(workspace.model), probes_on(workspace.benchmark(), "validation")
    tables = {}
    for name, (lower, higher, concerned) in _THRESHOLDS.items():
        values = {"Lower": lower, "Released": getattr(RELEASED_THRESHOLDS, name), "Higher": higher}
        models = {}
        for column, value in values.items():
            changed = RELEASED_THRESHOLDS._replace(**{name: value})
            models[column] = Identifier(weights, thresholds=changed)
        title = f"`{name}` at {', '.join(f'{value:g}' for value in values.values())}"
        tables[title] = _differences(models, {p: probes[p] for p in concerned if p in probes})
    return pd.concat(tables, names=["Threshold"]).reset_index()


def ablation(workspace: Workspace) -> pd.DataFrame:
    recipes = {f"without {name}": recipe for name, recipe in _WITHOUT.items()}
    return _retrained(workspace.benchmark(), recipes)


def constants(workspace: Workspace) -> pd.DataFrame:
    recipes = {}
    for name, values in _CONSTANTS.items():
        for value in values:
            change = f"`{name}` {value:g}, not {getattr(Recipe(), name):g}"
            recipes[change] = replace(Recipe(), **{name: value})  # type: ignore[arg-type]
    return _retrained(workspace.benchmark(), recipes)


def _retrained(benchmark: Benchmark, recipes: dict[str, Recipe]) -> pd.DataFrame:
    learned, lexicon = released_inputs(benchmark)
    trainer = Trainer(learned, lexicon)
    recipes = {"as released": Recipe()} | recipes
    models = {name: Identifier(trainer.fit(recipe).weights) for name, recipe in recipes.items()}
    probes = probes_on(benchmark, "validation")
    probes = {name: p for name, p in probes.items() if p.topic in ("dirt", "not-romansh")}
    training = benchmark.table(*TRAIN)
    if len(unused := training[~training.id.isin(learned.id)]):
        probes["rows of `train` that it does not learn from"] = Probe("dirt", unused, errors)
    return _differences(models, probes).reset_index()


def _differences(models: Mapping[str, Identifier], probes: Mapping[str, Probe]) -> pd.DataFrame:
    """A column for each model, and a row for each figure that is not the same for all."""
    tables = {
        name: pd.DataFrame({column: measure(model, rows) for column, model in models.items()})
        for name, (_, rows, measure) in probes.items()
    }
    table = pd.concat(tables, names=["Probe", "Figure"]).map(_cell)
    return table[table.nunique(axis=1) > 1]


def _cell(value: float) -> str:
    return ABSENT if pd.isna(value) else f"{value:,.2f}"
