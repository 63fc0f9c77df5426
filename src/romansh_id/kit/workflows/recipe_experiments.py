"""The released recipe with one thing changed at a time, on validation data."""

from dataclasses import replace

import pandas as pd

from romansh_id.identifier import Identifier
from romansh_id.kit.benchmark.rows import FOREIGN, TRAIN, VALIDATION, WILD
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation.figures import percent
from romansh_id.kit.evaluation.held_out import cut
from romansh_id.kit.evaluation.probes.answers import accuracy, called_romansh
from romansh_id.kit.evaluation.probes.dirt import dirtied
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.training.recipe import Recipe
from romansh_id.kit.training.released import Trainer
from romansh_id.kit.workflows.training import released_inputs

_WITHOUT = {
    "frequency lists": Recipe(frequency_lists=False),
    "dictionaries": Recipe(dictionaries=False),
    "letters": Recipe(letter_weight=0),
    "letters of words run together": Recipe(run_together=0),
    "twins without accents": Recipe(twin_share=0),
    "examples of respelled Romansh": Recipe(respelled_weight=0),
    "examples in unseen languages": Recipe(unseen_weight=0),
}
_OTHER_VALUES: dict[str, tuple[float, ...]] = {
    "romansh_weight": (0.5, 1.1),
    "respelled_weight": (2.0, 8.0),
    "relative_weight": (1.0, 6.0),
    "letter_weight": (0.05, 0.25),
}


def ablation(workspace: Workspace) -> pd.DataFrame:
    recipes = {f"without {name}": recipe for name, recipe in _WITHOUT.items()}
    return _compared(workspace.benchmark(), recipes)


def constants(workspace: Workspace) -> pd.DataFrame:
    recipes = {}
    for name, values in _OTHER_VALUES.items():
        for value in values:
            change = f"`{name}` {value:g}, not {getattr(Recipe(), name):g}"
            recipes[change] = replace(Recipe(), **{name: value})  # type: ignore[arg-type]
    return _compared(workspace.benchmark(), recipes)


def _compared(benchmark: Benchmark, recipes: dict[str, Recipe]) -> pd.DataFrame:
    learned, lexicon = released_inputs(benchmark)
    trainer = Trainer(learned, lexicon)
    romansh, foreign = benchmark.table(*VALIDATION), benchmark.table(FOREIGN, "validation")
    five_words, foreign_five_words = cut(romansh, 5), cut(foreign, 5)
    wild = benchmark.table(WILD, "validation")
    unaccented, run_together = dirtied(romansh, "accents left out"), dirtied(romansh, "lost spaces")
    respelled = dirtied(romansh, "regular changes of spelling")
    training = benchmark.table(*TRAIN)
    more_text = pd.concat([training[~training.id.isin(learned.id)], romansh])
    rows = []
    for name, recipe in ({"as released": Recipe()} | recipes).items():
        model = Identifier(trainer.fit(recipe).weights)
        errors = {
            "Variety": 1 - accuracy(model, romansh, "romansh"),
            "Variety, 5 words": 1 - accuracy(model, five_words, "romansh"),
            "Variety, no accents": 1 - accuracy(model, unaccented, "romansh"),
            "Variety, lost spaces": 1 - accuracy(model, run_together, "romansh"),
            "Missed, more text": 1 - called_romansh(model, more_text),
            "Missed, respelled": 1 - called_romansh(model, respelled),
            "False hits": called_romansh(model, foreign),
            "False hits, 5 words": called_romansh(model, foreign_five_words),
            "False hits, wild": called_romansh(model, wild),
        }
        rows.append({"Model": name} | {kind: percent(rate, 2) for kind, rate in errors.items()})
    return pd.DataFrame(rows)
