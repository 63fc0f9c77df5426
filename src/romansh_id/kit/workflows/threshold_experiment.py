"""What each of `Thresholds` gains and costs at other values, on validation data."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from romansh_id.engine.weights import Weights
from romansh_id.identifier import Identifier
from romansh_id.kit.benchmark.rows import FOREIGN, LEXICON, VALIDATION, WILD
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation.held_out import cut
from romansh_id.kit.evaluation.probes import answers, context, mixtures, strays
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.thresholds import RELEASED_THRESHOLDS

Figures = dict[str, Callable[[Identifier], float]]

_OTHER_VALUES = {
    "sure": (0.9, 0.99),
    "language_odds": (0.05, 0.6),
    "variety_odds": (0.05, 0.5),
    "name_weight": (0.1, 1),
    "stray_gap": (0.6, 0.85),
    "change_in_clause": (2, 5),
    "change_at_stop": (0.8, 3),
    "change_at_quote": (0.5, 2),
    "change_at_break": (0.5, 2),
    "change_of_variety": (0.9, 3),
    "new_habit": (1e-4, 1e-2),
    "aside": (0.002, 0.1),
    "foreign_aside": (0.5, 4),
    "evening": (0.02, 1),
}


def compare(workspace: Workspace) -> pd.DataFrame:
    weights, rows = Weights.load(workspace.model), []
    for name, figures in _figures(workspace.benchmark()).items():
        lower, higher = _OTHER_VALUES[name]
        values = (lower, getattr(RELEASED_THRESHOLDS, name), higher)
        changed = [RELEASED_THRESHOLDS._replace(**{name: value}) for value in values]  # type: ignore[arg-type]
        models = [Identifier(weights, thresholds=thresholds) for thresholds in changed]
        rows.append([f"`{name}`", *(f"at {value:g}" for value in values)])
        for title, figure in figures.items():
            scale = 100 if title.endswith("%") else 1
            rows.append([title, *(f"{scale * figure(model):.2f}" for model in models)])
    columns = ["Threshold, and what it decides", "Lower", "Released", "Higher"]
    return pd.DataFrame(rows, columns=columns)


def _figures(benchmark: Benchmark) -> dict[str, Figures]:
    """For each threshold, what it decides."""
    romansh = benchmark.in_reading_order(benchmark.table(*VALIDATION))
    foreign, wild = benchmark.table(FOREIGN, "validation"), benchmark.table(WILD, "validation")
    prose = pd.concat([romansh, foreign], ignore_index=True)
    not_romansh, around_names = pd.concat([foreign, wild]), mixtures.around_names(prose)
    one_word, five_words = cut(romansh, 1), cut(romansh, 5)
    plants = strays.wrong_by_the_dictionaries(strays.planted(romansh), benchmark.table(*LEXICON))

    def rows_cut(model: Identifier) -> float:
        return sum(len(spans) > 1 for spans in model.segment_many(prose.text)) / len(prose)

    cost: Figures = {"rows cut into spans, %": rows_cut}
    of_context: Figures = {
        "errors in runs of ten five-word rows, %": lambda m: context.runs(m, five_words, 10).errors,
        "errors on shuffled rows, %": lambda m: context.runs(m, prose, 1).errors,
        "Vallader paragraphs kept amid Puter, %": partial(
            context.lone_paragraphs, rows=prose, lone=["rm-vallader"], amid=["rm-puter"]
        ),
    }
    return {
        "sure": {
            "Romansh rows kept, %": lambda m: answers.surely_romansh(m, romansh),
            "false hits in 10,000": lambda m: 10_000 * answers.surely_romansh(m, not_romansh),
        },
        "language_odds": {
            "single words covered, %": lambda m: answers.candidates(m, one_word).share,
            "candidates for one word": lambda m: answers.candidates(m, one_word).size,
        },
        "variety_odds": {
            "five words covered, %": lambda m: answers.candidates(m, five_words, "romansh").share,
            "candidates for five words": lambda m: (
                answers.candidates(m, five_words, "romansh").size
            ),
        },
        "name_weight": {
            "foreign sentences around a name, %": lambda m: answers.called_romansh(m, around_names),
            "five Romansh words found, %": lambda m: answers.called_romansh(m, five_words),
        },
        "stray_gap": {
            "planted words found, %": lambda m: strays.found_by_pair(m, plants).mean(),
            "alarms in 1,000 words": lambda m: strays.alarms_per_1000_words(m, romansh),
        },
        "change_in_clause": {
            "unmarked quotations found, %": lambda m: mixtures.quotations(m, prose, "  ").found,
            **cost,
        },
        "change_at_stop": {
            "characters right, %": lambda m: mixtures.characters_right(m, prose, " "),
            **cost,
        },
        "change_at_quote": {
            "quotations found, %": lambda m: mixtures.quotations(m, prose, "‹›").found,
            **cost,
        },
        "change_at_break": {
            "signs with both shares, %": lambda m: mixtures.signs(m, prose, "\n"),
            "errors with a line per word, %": lambda m: (
                1 - answers.accuracy(m, romansh.assign(text=romansh.text.str.replace(" ", "\n")))
            ),
        },
        "change_of_variety": {
            "characters right, %": lambda m: mixtures.characters_right(m, prose, "\n"),
            "errors among the six, %": lambda m: 1 - answers.accuracy(m, romansh, "romansh"),
        },
        "new_habit": of_context,
        "aside": of_context,
        "foreign_aside": {
            "foreign headings called Romansh, %": lambda m: context.headings_called_romansh(
                m, prose
            ),
            "errors in runs of ten, %": lambda m: context.runs(m, romansh, 10).errors,
        },
        "evening": of_context,
    }
