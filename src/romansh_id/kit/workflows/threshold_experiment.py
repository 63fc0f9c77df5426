"""What each of `thresholds.py` gains and costs at other values, on validation data."""

import random
from collections.abc import Callable
from typing import NamedTuple
from unittest import mock

import pandas as pd

from romansh_id import thresholds
from romansh_id.identifier import Identifier
from romansh_id.kit.benchmark.rows import FOREIGN, LEXICON, VALIDATION, WILD
from romansh_id.kit.evaluation.held_out import cut
from romansh_id.kit.evaluation.probes import answers, context, mixtures, strays
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.training.examples import among_names, romansh_names
from romansh_id.labels import NEIGHBOURS, VARIETIES


class Trial(NamedTuple):
    other_values: tuple[float, float]
    figures: dict[str, Callable[[], float]]


def compare(workspace: Workspace) -> pd.DataFrame:
    rows = []
    for name, (other_values, figures) in _trials(workspace).items():
        lower, higher = other_values
        values = {"Lower": lower, "Released": getattr(thresholds, name), "Higher": higher}
        shown = {column: f"at {value:g}" for column, value in values.items()}
        rows.append({"Threshold, and what it decides": f"`{name}`"} | shown)
        for title, figure in figures.items():
            row = {"Threshold, and what it decides": title}
            for column, value in values.items():
                with mock.patch.object(thresholds, name, value):
                    row[column] = f"{figure():.2f}"
            rows.append(row)
    return pd.DataFrame(rows)


def _trials(workspace: Workspace) -> dict[str, Trial]:
    benchmark, model = workspace.benchmark(), Identifier.from_pretrained(workspace.model)
    romansh = benchmark.in_reading_order(benchmark.table(*VALIDATION))
    foreign, wild = benchmark.table(FOREIGN, "validation"), benchmark.table(WILD, "validation")
    prose, not_romansh = (
        pd.concat([romansh, foreign], ignore_index=True),
        pd.concat([foreign, wild]),
    )
    one_word, five_words = cut(romansh, 1), cut(romansh, 5)
    plants = strays.wrong_by_the_dictionaries(strays.planted(romansh), benchmark.table(*LEXICON))

    def quotations_found(marks: str) -> Callable[[], float]:
        return lambda: 100 * mixtures.quotations(model, prose, marks).found

    def characters_right(joiner: str) -> Callable[[], float]:
        return lambda: 100 * mixtures.characters_right(model, prose, joiner)

    def rows_cut() -> float:
        return 100 * sum(len(spans) > 1 for spans in model.segment_many(prose.text)) / len(prose)

    rng, names = random.Random(0), romansh_names(romansh.assign(language=romansh.label, kind=""))
    neighbours = foreign[foreign.label.isin(NEIGHBOURS)]
    headlines = neighbours.assign(text=[among_names(rng, text, names) for text in neighbours.text])

    def headings_lost() -> float:
        """Two German, French, Italian or English words after every twenty Romansh rows."""
        rows = romansh.sort_values("label", kind="stable").text.tolist()
        places = slice(20, None, 21)
        rows[places] = cut(neighbours, 2).text.sample(len(rows[places]), random_state=0).tolist()
        labels = model.identify_many(rows, context=True)[places].labels
        return 100 * sum(label in VARIETIES for label in labels) / len(labels)

    of_names = {
        "foreign words among names called Romansh, %": lambda: (
            100 * answers.called_romansh(model, headlines)
        ),
        "five Romansh words found, %": lambda: 100 * answers.called_romansh(model, five_words),
    }
    of_foreign_aside = {
        "foreign two-word headings called Romansh, %": headings_lost,
        "errors in runs of ten, %": lambda: 100 * context.runs(model, romansh, 10).errors,
    }
    of_sure = {
        "Romansh rows kept, %": lambda: 100 * answers.surely_romansh(model, romansh),
        "false hits in 10,000": lambda: 10_000 * answers.surely_romansh(model, not_romansh),
    }
    of_language_odds = {
        "single words covered, %": lambda: 100 * answers.candidates(model, one_word).coverage,
        "candidates for one word": lambda: answers.candidates(model, one_word).size,
    }
    of_variety_odds = {
        "five words covered, %": lambda: 100 * answers.candidates(model, five_words, "romansh")[0],
        "candidates for five words": lambda: answers.candidates(model, five_words, "romansh")[1],
    }
    of_stray_gap = {
        "planted words found, %": lambda: 100 * strays.found_by_pair(model, plants).mean(),
        "alarms in 1,000 words": lambda: strays.alarms_per_1000_words(model, romansh),
    }
    of_context = {
        "errors in runs of ten five-word rows, %": lambda: (
            100 * context.runs(model, five_words, 10).errors
        ),
        "errors on shuffled rows, %": lambda: 100 * context.runs(model, prose, 1).errors,
        "Vallader paragraphs kept amid Puter, %": lambda: (
            100 * context.lone_paragraphs(model, prose, ["rm-vallader"], ["rm-puter"])
        ),
    }
    cost = {"rows cut into spans, %": rows_cut}
    return {
        "SURE": Trial((0.9, 0.99), of_sure),
        "LANGUAGE_ODDS": Trial((0.05, 0.6), of_language_odds),
        "VARIETY_ODDS": Trial((0.05, 0.5), of_variety_odds),
        "LEAD_OVER_NAMES": Trial((0, 2), of_names),
        "STRAY_GAP": Trial((0.6, 0.85), of_stray_gap),
        "CHANGE_IN_CLAUSE": Trial(
            (1.5, 5), {"unmarked quotations found, %": quotations_found("  ")} | cost
        ),
        "CHANGE_AT_STOP": Trial((0.8, 3), {"characters right, %": characters_right(" ")} | cost),
        "CHANGE_AT_QUOTE": Trial((0.4, 2), {"quotations found, %": quotations_found("‹›")} | cost),
        "CHANGE_AT_LINE_BREAK": Trial((0.5, 3), {"characters right, %": characters_right("\n")}),
        "NEW_HABIT": Trial((1e-4, 1e-2), of_context),
        "ASIDE": Trial((0.002, 0.1), of_context),
        "FOREIGN_ASIDE": Trial((0, 2), of_foreign_aside),
        "EVENING": Trial((0.02, 1), of_context),
    }
