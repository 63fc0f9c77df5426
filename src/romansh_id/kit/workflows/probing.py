"""The probes on the test rows, as the tables of docs/probes.md."""

import random

import pandas as pd

from romansh_id.identifier import Identifier
from romansh_id.kit.benchmark.rows import FOREIGN, LEXICON, WILD
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation.figures import percent
from romansh_id.kit.evaluation.held_out import cut, ranked_tests, romansh_test_rows
from romansh_id.kit.evaluation.probes import answers, context, dirt, mixtures, strays
from romansh_id.kit.evaluation.scoring import SNIPPET_LENGTHS
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.training.examples import gibberish
from romansh_id.labels import NAMES, VARIETIES

_RANDOM_TEXTS = 2000
_LONE_PARAGRAPHS = {
    "A paragraph amid another variety": (VARIETIES, VARIETIES),
    "Vallader amid Puter": (["rm-vallader"], ["rm-puter"]),
    "German amid Puter or Vallader": (["de"], ["rm-puter", "rm-vallader"]),
}


def robustness(workspace: Workspace) -> dict[str, pd.DataFrame]:
    benchmark, model = workspace.benchmark(), Identifier.from_pretrained(workspace.model)
    romansh = benchmark.in_reading_order(romansh_test_rows(benchmark))
    everything = pd.concat([romansh, benchmark.table(FOREIGN, "test")], ignore_index=True)
    return {
        "probe-not-romansh": _not_romansh(model, benchmark, everything),
        "probe-dirt": _dirt(model, romansh),
        "probe-mixtures": _mixtures(model, everything),
        "probe-quotations": _quotations(model, everything),
        "probe-confidence": _confidence(model, benchmark),
        "probe-runs": _runs(model, romansh, everything),
        "probe-lone-paragraphs": _lone_paragraphs(model, everything),
        "probe-strays": _strays(model, romansh, benchmark.table(*LEXICON)),
    }


def _not_romansh(model: Identifier, benchmark: Benchmark, prose: pd.DataFrame) -> pd.DataFrame:
    wild = benchmark.table(WILD, "test")
    rng = random.Random("probe")  # training draws its own with other seeds
    groups = {f"wild: {kind}": rows for kind, rows in wild.groupby("kind")}
    groups["all of `wild` and `other`"] = pd.concat([wild, benchmark.table(FOREIGN, "test")])
    groups["`other`, with regular changes of spelling"] = dirt.dirtied(
        benchmark.table(FOREIGN, "test"), "regular changes of spelling"
    )
    groups["foreign sentences around a Romansh name"] = mixtures.around_names(prose)
    groups["random letters"] = pd.DataFrame(
        {"text": [gibberish(rng) for _ in range(_RANDOM_TEXTS)]}
    )
    return pd.DataFrame(
        {
            "Text": name,
            "Rows": f"{len(rows):,}",
            "Called Romansh, %": percent(answers.called_romansh(model, rows), 2),
            "Surely Romansh, in 10,000": f"{10_000 * answers.surely_romansh(model, rows):.1f}",
        }
        for name, rows in groups.items()
        if len(rows)
    )


def _dirt(model: Identifier, rows: pd.DataFrame) -> pd.DataFrame:
    table = []
    for name, loss in dirt.losses(model, rows).items():
        table.append([name, *(percent(share, 2) for share in loss)])
    return pd.DataFrame(table, columns=["Dirt", "Accuracy", "Among the six", "Found as Romansh"])


def _mixtures(model: Identifier, rows: pd.DataFrame) -> pd.DataFrame:
    mixed = mixtures.mixtures(model, rows)
    own_lines = mixtures.characters_right(model, rows, "\n")
    run_together = mixtures.characters_right(model, rows, " ")
    shares = {
        "Two to one: the majority's label": mixed.majority_right,
        "Two to one: mean error of the majority's share": mixed.share_error,
        "Two to one: confidence above the label's share": mixed.overconfident,
        "A sign on two lines has both shares": mixtures.signs(model, rows, "\n"),
        "A sign with a dash has both shares": mixtures.signs(model, rows, " - "),
        "`segment`: characters right, paragraphs on their own lines": own_lines,
        "`segment`: characters right, paragraphs run together": run_together,
        "`segment`: documents in one variety left whole": mixtures.left_whole(model, rows),
    }
    return pd.DataFrame({"Measure": name, "%": percent(shares[name], 2)} for name in shares)


def _quotations(model: Identifier, rows: pd.DataFrame) -> pd.DataFrame:
    table = []
    for marks in mixtures.QUOTATION_MARKS:
        found, exact = mixtures.quotations(model, rows, marks)
        table.append(
            {"Marks": "…".join(marks), "Found, %": percent(found), "With its marks": percent(exact)}
        )
    return pd.DataFrame(table)


def _confidence(model: Identifier, benchmark: Benchmark) -> pd.DataFrame:
    romansh = romansh_test_rows(benchmark)
    groups = {f"{length}-word snippets": cut(romansh, length) for length in SNIPPET_LENGTHS}
    groups |= {config: benchmark.table(config, "test") for config in ranked_tests(benchmark.tests)}
    table = []
    for name, rows in groups.items():
        if len(rows):
            default = answers.candidates(model, rows)
            among_six = answers.candidates(model, rows, VARIETIES)
            table.append(
                {
                    "Rows": name,
                    "Calibration error": f"{answers.calibration_error(model, rows):.3f}",
                    "True label a candidate, %": percent(default.share),
                    "Candidates": f"{default.size:.2f}",
                    "Among the six: true label, %": percent(among_six.share),
                    "Among the six: candidates": f"{among_six.size:.2f}",
                }
            )
    return pd.DataFrame(table)


def _runs(model: Identifier, romansh: pd.DataFrame, everything: pd.DataFrame) -> pd.DataFrame:
    measured = {
        "Runs of ten": context.runs(model, romansh, 10),
        "Runs of three": context.runs(model, romansh, 3),
        "Shuffled": context.runs(model, romansh, 1),
        "Shuffled, choosing among the six": context.runs(model, romansh, 1, VARIETIES),
        "Shuffled together with `other`": context.runs(model, everything, 1),
    }
    table = []
    for name, (alone, together, calibration_error) in measured.items():
        table.append(
            {
                "Rows": name,
                "Errors alone, %": percent(alone, 2),
                "In context, %": percent(together, 2),
                "Errors that remain, %": percent(together / alone if alone else None, 0),
                "Calibration error": f"{calibration_error:.3f}",
            }
        )
    return pd.DataFrame(table)


def _lone_paragraphs(model: Identifier, rows: pd.DataFrame) -> pd.DataFrame:
    shares = {
        f"{name} keeps its label": context.lone_paragraphs(model, rows, lone, amid)
        for name, (lone, amid) in _LONE_PARAGRAPHS.items()
    }
    heading = "A foreign two-word heading amid Romansh is called Romansh"
    shares[heading] = context.headings_called_romansh(model, rows)
    return pd.DataFrame({"Row": name, "%": percent(shares[name])} for name in shares)


def _strays(model: Identifier, rows: pd.DataFrame, lexicon: pd.DataFrame) -> pd.DataFrame:
    every_form = strays.planted(rows)
    groups = {
        "Wrong by the dictionaries": strays.wrong_by_the_dictionaries(every_form, lexicon),
        "Every form": every_form,
    }
    figures = {}
    for name, plants in groups.items():
        if len(found := strays.found_by_pair(model, plants)):
            own, donor = found.idxmin()
            figures[f"{name}: found, of {len(plants):,} in {len(found)} pairs, %"] = percent(
                found.mean()
            )
            figures[f"{name}: the hardest pair, {NAMES[donor]} in {NAMES[own]}, %"] = percent(
                found.min()
            )
    figures["Alarms in 1,000 clean words"] = f"{strays.alarms_per_1000_words(model, rows):.2f}"
    return pd.DataFrame(figures.items(), columns=["Measure", "Result"])
