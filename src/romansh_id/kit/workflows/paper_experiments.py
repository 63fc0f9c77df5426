"""The paper's experiments, repeated. Each returns a table for the manual."""

import pandas as pd

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.masking import LexiconMasker
from romansh_id.kit.benchmark.rows import LEXICON
from romansh_id.kit.benchmark.sources import wmt24pp
from romansh_id.kit.benchmark.stored import MASKED
from romansh_id.kit.evaluation import masker_quality
from romansh_id.kit.evaluation.figures import percent
from romansh_id.kit.evaluation.held_out import main_tests
from romansh_id.kit.evaluation.metric import VarietyMetric
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release import plots
from romansh_id.kit.training import paper
from romansh_id.kit.training.search import search
from romansh_id.kit.workflows.evaluating import built_in, save_result
from romansh_id.labels import VARIETIES

_DRAWS = 20
_TELLING = 12


def _score_if_missing(workspace: Workspace, *names: str) -> None:
    """Score the built-in systems that have no result on this very build."""
    for name in names:
        if not workspace.result_file(name).is_file():
            save_result(workspace, built_in(workspace, name))


def baselines(workspace: Workspace) -> pd.DataFrame:
    names = ("paper-svm", "logistic-regression", "naive-bayes", "majority")
    _score_if_missing(workspace, *names)
    table = workspace.leaderboard().macro_f1()
    return table[table.System.isin(names)]


def masking(workspace: Workspace) -> pd.DataFrame:
    _score_if_missing(workspace, "paper-svm", "paper-svm-masked")
    board = workspace.leaderboard()
    rows = []
    for trained, name in {"plain": "paper-svm", "masked": "paper-svm-masked"}.items():
        scores = board.entries[name]["scores"]
        for tested, suffix in {"plain": "", "masked": MASKED}.items():
            row = {"Trained on": trained, "Tested on": tested}
            for config in board.configs:
                row[config] = percent(scores.get(config + suffix, {}).get("macro_f1"))
            rows.append(row)
    return pd.DataFrame(rows)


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
        for config in main_tests(benchmark.tests):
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
    folder = "docs/img" if workspace.is_release else "results"
    path = workspace.home / folder / "telling.png"
    plots.telling_features(top, path)
    print(f"Wrote {path}")
    return pd.DataFrame({label: weights.index for label, weights in top.items()})


def masker(workspace: Workspace) -> pd.DataFrame:
    versions = [segment.versions for segment in wmt24pp.segments(Upstream())]
    english = [version["en"] for version in versions for _ in VARIETIES]
    romansh = [version[variety] for version in versions for variety in VARIETIES]
    finder = LexiconMasker(workspace.benchmark().table(*LEXICON))
    quality = masker_quality.estimate(finder, english, romansh)
    return pd.DataFrame([{name.capitalize(): percent(value) for name, value in quality.items()}])
