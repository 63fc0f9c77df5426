"""The paper's experiments and our own. Each returns a table for the manual."""

import random
from collections.abc import Callable

import numpy as np
import pandas as pd

from romansh_id.corpus.benchmark import MASKED
from romansh_id.corpus.download import Upstream
from romansh_id.corpus.masking import LexiconMasker
from romansh_id.corpus.rows import FOREIGN, LEXICON, VALIDATION
from romansh_id.corpus.sources import wmt24pp
from romansh_id.engine.weights import SKOPS
from romansh_id.evaluation import masker_quality, probes, results
from romansh_id.evaluation.leaderboard import percent
from romansh_id.evaluation.metric import VarietyMetric
from romansh_id.evaluation.workspace import Workspace
from romansh_id.identifier import Identifier
from romansh_id.labels import OTHER, VARIETIES
from romansh_id.release import markdown, pages, plots
from romansh_id.text import without_accents
from romansh_id.training import paper, released, sklearn_export
from romansh_id.training.examples import gibberish
from romansh_id.training.search import search
from romansh_id.workflows.evaluating import built_in, save_result
from romansh_id.workflows.training import released_inputs

_DRAWS = 20
_TELLING = 12
_INGREDIENTS = {
    "frequencies": "frequency lists",
    "dictionaries": "dictionaries",
    "text": "Romansh running text",
    "letters": "letter groups",
    "strays": "cleaning of the frequency lists",
    "names": "discount on names",
    "loanwords": "discount on German and English words",
    "unaccented": "accent-free twins",
    "unseen": "languages held out while weighing",
}


def _entered(workspace: Workspace, *names: str) -> None:
    """Score the built-in systems that this build's leaderboard does not have yet."""
    present = workspace.leaderboard(workspace.benchmark().signature).entries
    for name in names:
        if name not in present:
            save_result(workspace, built_in(workspace, name))


def baselines(workspace: Workspace) -> pd.DataFrame:
    names = ("paper-svm", "logistic-regression", "naive-bayes", "majority")
    _entered(workspace, *names)
    table = workspace.leaderboard(workspace.benchmark().signature).macro_f1()
    return table[table.System.isin(names)]


def masking(workspace: Workspace) -> pd.DataFrame:
    _entered(workspace, "paper-svm", "paper-svm-masked")
    board = workspace.leaderboard(workspace.benchmark().signature)
    return pd.DataFrame(
        {"Trained on": trained, "Tested on": tested}
        | {c: percent(board.entries[name]["scores"][c + suffix]["macro_f1"]) for c in board.configs}
        for name, trained in (("paper-svm", "plain"), ("paper-svm-masked", "masked"))
        for suffix, tested in (("", "plain"), (MASKED, "masked"))
    )


def hyperparameters(workspace: Workspace) -> pd.DataFrame:
    table = search(workspace.benchmark().table("train", "train"), _DRAWS)
    table = table.assign(C=table.C.round(2), score=table.score.map(percent))
    return pd.concat([table.head(5), table.tail(1)]).rename(columns={"score": "Macro-F1"})


def features(workspace: Workspace) -> pd.DataFrame:
    benchmark = workspace.benchmark()
    rows = []
    for chosen in (["char"], ["word"], ["char", "word"]):
        model = paper.fit(benchmark.table("train", "train"), features=chosen)
        row = {"Features": " and ".join(chosen)}
        for config in results.main_tests(benchmark.tests):
            test = benchmark.table(config, "test")
            answers = model.predict(test.text.tolist()).tolist()
            scores = VarietyMetric().compute(predictions=answers, references=test.label.tolist())
            row[config] = percent(scores["macro_f1"])
        rows.append(row)
    return pd.DataFrame(rows)


def telling(workspace: Workspace) -> pd.DataFrame:
    benchmark = workspace.benchmark()
    model = paper.fit(benchmark.table("train", "train"))
    weights = pd.DataFrame(model[-1].coef_.T, model[0].get_feature_names_out(), model.classes_)
    top = {label: weights[label].nlargest(_TELLING) for label in VARIETIES}
    folder = "docs/img" if pages.in_manual(workspace, benchmark) else "results"
    plots.telling_features(top, path := workspace.home / folder / "telling.png")
    print(f"Wrote {path}")
    return pd.DataFrame({label: weights.index for label, weights in top.items()})


def masker(workspace: Workspace) -> pd.DataFrame:
    versions = [segment.versions for segment in wmt24pp.segments(Upstream())]
    pairs = [(version["en"], version[variety]) for version in versions for variety in VARIETIES]
    finder = LexiconMasker(workspace.benchmark().table(*LEXICON))
    quality = masker_quality.estimate(finder, *zip(*pairs, strict=True))
    return pd.DataFrame([{name.capitalize(): percent(value) for name, value in quality.items()}])


def ablation(workspace: Workspace) -> pd.DataFrame:
    """On validation data, like every choice that shaped the model."""
    benchmark = workspace.benchmark()
    trainer = released.Trainer(*released_inputs(benchmark))
    own, foreign = benchmark.table(*VALIDATION), benchmark.table(FOREIGN, "validation")
    sets = {"Sentences": own, "5 words": results.cut(own, 5), "No accents": _unaccented(own)}
    rows = []
    for left_out in [None, *_INGREDIENTS]:
        model = Identifier(trainer.fit([left_out] if left_out else []))
        answers = model.identify_many(foreign.text).labels
        rates = results.romansh_rates(foreign.assign(answer=answers), benchmark)["called_romansh"]
        rows.append(
            {"Model": f"without {_INGREDIENTS[left_out]}" if left_out else "as released"}
            | {name: percent(1 - probes.accuracy(model, texts), 2) for name, texts in sets.items()}
            | {"Unseen called Romansh": percent(rates.get("unseen"), 2)}
        )
    return pd.DataFrame(rows)


def robustness(workspace: Workspace) -> pd.DataFrame:
    benchmark, model = workspace.benchmark(), Identifier.from_pretrained(workspace.model)
    rows, foreign = results.romansh_test_rows(benchmark), benchmark.table(FOREIGN, "test")
    rng = random.Random("probe")  # training seeds are the fold numbers
    noise = pd.DataFrame({"text": [gibberish(rng) for _ in range(2000)], "label": OTHER})
    raw = [*rows.text, *foreign.text]
    bare = sklearn_export.load(workspace.model / SKOPS).predict(raw)
    calibration = {
        **{c: benchmark.table(c, "test") for c in results.main_tests(benchmark.tests)},
        "three-word snippets": results.cut(rows, 3),
        "single words": results.cut(rows, 1),
    }
    shares = {
        "Accuracy on all Romansh test rows": probes.accuracy(model, rows),
        "The same with accents left out": probes.accuracy(model, _unaccented(rows)),
        "Random letters called `other`": probes.accuracy(model, noise),
        "Raw test rows with the same label from `model.skops`": float(
            np.mean(bare == model.identify_many(raw).labels)
        ),
        "`segment`: characters right, paragraphs on their own lines": probes.mixed_accuracy(
            model, rows, foreign, "\n"
        ),
        "`segment`: characters right, paragraphs run together": probes.mixed_accuracy(
            model, rows, foreign, " "
        ),
        "`segment`: documents in one variety left whole": probes.left_whole(model, rows),
    }
    figures = {name: f"{percent(share, 2)}%" for name, share in shares.items()} | {
        f"Calibration error, {name}": f"{probes.calibration_error(model, texts):.3f}"
        for name, texts in calibration.items()
    }
    return pd.DataFrame(figures.items(), columns=["Measure", "Result"])


def _unaccented(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(text=rows.text.map(without_accents))


EXPERIMENTS: dict[str, Callable[[Workspace], pd.DataFrame]] = {
    "baselines": baselines,
    "search": hyperparameters,
    "masking": masking,
    "features": features,
    "telling": telling,
    "masker": masker,
    "ablation": ablation,
    "robustness": robustness,
}


def run(workspace: Workspace, name: str) -> None:
    table = markdown.table(EXPERIMENTS[name](workspace))
    print(table, end="\n\n")
    if pages.in_manual(workspace, workspace.benchmark()):
        markdown.fill(workspace.project, {name: table})
