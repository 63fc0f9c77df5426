"""The paper's experiments, repeated. Each returns a table for the manual."""

import re
from collections import Counter, defaultdict

import pandas as pd

from romansh_id.kit.benchmark.rows import FOREIGN, TRAIN
from romansh_id.kit.benchmark.stored import MASKED
from romansh_id.kit.evaluation.figures import percent
from romansh_id.kit.evaluation.held_out import main_tests
from romansh_id.kit.evaluation.metric import VarietyMetric
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release import plots
from romansh_id.kit.training import paper
from romansh_id.kit.training.search import search
from romansh_id.kit.workflows.evaluating import built_in, save_result
from romansh_id.labels import VARIETIES
from romansh_id.text import LETTER

_DRAWS = 20
_TELLING = 12
_WORD = re.compile(f"{LETTER}{{2,}}")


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
    table = search(workspace.benchmark().table(*TRAIN), _DRAWS)
    table = table.assign(C=table.C.round(2), score=table.score.map(percent))
    return pd.concat([table.head(5), table.tail(1)]).rename(columns={"score": "Macro-F1"})


def features(workspace: Workspace) -> pd.DataFrame:
    benchmark = workspace.benchmark()
    rows = []
    for chosen in (["char"], ["word"], ["char", "word"]):
        model = paper.fit(benchmark.table(*TRAIN), features=chosen)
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
    model = paper.fit(benchmark.table(*TRAIN))
    weights = pd.DataFrame(model[-1].coef_.T, model[0].get_feature_names_out(), model.classes_)
    top = {label: weights[label].nlargest(_TELLING) for label in VARIETIES}
    folder = "docs/img" if workspace.is_release else "results"
    path = workspace.home / folder / "telling.png"
    plots.telling_features(top, path)
    print(f"Wrote {path}")
    return pd.DataFrame({label: weights.index for label, weights in top.items()})


def masker(workspace: Workspace) -> pd.DataFrame:
    """The words masked in `train`, against the names that a document shares with its English.

    A shared name is capitalised inside an English sentence and spelt the same in Romansh. Names
    that were translated count as mistakes, so the precision is a lower bound.
    """
    benchmark = workspace.benchmark()
    names = defaultdict(set)
    for row in benchmark.table(FOREIGN, "train").query("language == 'en'").itertuples():
        names[row.document].update(word for word in _WORD.findall(row.text)[1:] if word.istitle())
    rows = benchmark.table(*TRAIN).assign(twin=benchmark.table("train" + MASKED, "train").text)
    all_masked = all_names = masked_names = 0
    for row in rows[rows.document.isin(names)].itertuples():
        masked = Counter(_WORD.findall(row.text)) - Counter(_WORD.findall(row.twin))
        all_masked += masked.total()
        all_names += sum(word in names[row.document] for word in _WORD.findall(row.text))
        masked_names += sum(masked[name] for name in names[row.document])
    totals = {"Precision": all_masked, "Recall": all_names}
    return pd.DataFrame([{k: percent(masked_names / n if n else None) for k, n in totals.items()}])
