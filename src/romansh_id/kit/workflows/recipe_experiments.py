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
from romansh_id.kit.training.examples import romansh_names
from romansh_id.kit.training.recipe import Recipe
from romansh_id.kit.training.released import Trainer
from romansh_id.kit.workflows.training import released_inputs
from romansh_id.labels import NEIGHBOURS

_WITHOUT = {
    "frequency lists": Recipe(frequency_lists=False),
    "dictionaries": Recipe(dictionaries=False),
    "Romansh running text": Recipe(romansh_text=False),
    "counts from `wild`": Recipe(wild_text=False),
    "letter groups": Recipe(letter_groups=False),
    "cleaning of the frequency lists": Recipe(misfiled_margin=0),
    "silent names": Recipe(name_share=1),
    "twins without accents": Recipe(twin_share=0),
    "examples in unseen languages": Recipe(unseen_weight=0),
}
_OTHER_VALUES: dict[str, tuple[float, ...]] = {
    "unlisted_factor": (0.03, 0.3),
    "borrowing": (3e-5, 3e-3),
    "name_share": (0.6, 0.95),
    "unseen_weight": (0.5, 4.0),
    "relative_weight": (1.0, 8.0),
    "romansh_weight": (0.3, 1.5),
    "least_language_temperature": (0.2,),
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
    five_words, unaccented = cut(romansh, 5), dirtied(romansh, "accents left out")
    foreign_five_words, wild = cut(foreign, 5), benchmark.table(WILD, "validation")
    one_word = cut(romansh, 1)
    neighbours = foreign_five_words[foreign_five_words.label.isin(NEIGHBOURS)]
    training = benchmark.table(*TRAIN)
    more_text = pd.concat([training[~training.id.isin(learned.id)], romansh])
    names = pd.DataFrame(
        {"text": romansh_names(more_text.assign(language=more_text.label, kind=""))}
    )
    rows = []
    for name, recipe in ({"as released": Recipe()} | recipes).items():
        model = Identifier(trainer.fit(recipe).weights)
        errors = {
            "Variety": 1 - accuracy(model, romansh, "romansh"),
            "Variety, 5 words": 1 - accuracy(model, five_words, "romansh"),
            "Variety, no accents": 1 - accuracy(model, unaccented, "romansh"),
            "Variety, more text": 1 - accuracy(model, more_text, "romansh"),
            "Missed": 1 - called_romansh(model, romansh),
            "Missed, 5 words": 1 - called_romansh(model, five_words),
            "False hits, 5 words": called_romansh(model, foreign_five_words),
            "False hits, wild": called_romansh(model, wild),
            "False hits, names": called_romansh(model, names) if len(names) else None,
            "Neighbours, 5 words": 1 - accuracy(model, neighbours),
            "Overconfidence, 1 word": _overconfidence(model, one_word),
        }
        rows.append({"Model": name} | {kind: percent(rate, 2) for kind, rate in errors.items()})
    return pd.DataFrame(rows)


def _overconfidence(model: Identifier, rows: pd.DataFrame) -> float:
    return float(model.identify_many(rows.text).confidences.mean()) - accuracy(model, rows)
