"""The paper's experiments, repeated. Each returns a table for the manual."""

import re
from collections import Counter, defaultdict

import pandas as pd
from sklearn.pipeline import Pipeline

from romansh_id.kit.benchmark.rows import FOREIGN, TRAIN
from romansh_id.kit.benchmark.stored import MASKED, Benchmark
from romansh_id.kit.evaluation.figures import percent
from romansh_id.kit.evaluation.held_out import ranked_tests
from romansh_id.kit.evaluation.metric import VarietyMetric
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.training import paper
from romansh_id.kit.training.search import search
from romansh_id.labels import NAMES, VARIETIES
from romansh_id.text import LETTER

_DRAWS = 20
_TELLING = 12
_WORD = re.compile(f"{LETTER}{{2,}}")


def baselines(workspace: Workspace) -> pd.DataFrame:
    benchmark = workspace.benchmark()
    return pd.DataFrame(
        {"Classifier": head} | _macro_f1(paper.fit(benchmark.table(*TRAIN), head), benchmark)
        for head in paper.HEADS
    )


def features(workspace: Workspace) -> pd.DataFrame:
    benchmark, rows = workspace.benchmark(), []
    for chosen in (["char"], ["word"], ["char", "word"]):
        model = paper.fit(benchmark.table(*TRAIN), features=chosen)
        rows.append({"Features": " and ".join(chosen)} | _macro_f1(model, benchmark))
    return pd.DataFrame(rows)


def masking(workspace: Workspace) -> pd.DataFrame:
    benchmark, rows = workspace.benchmark(), []
    suffixes = {"plain": "", "masked": MASKED}
    for trained in suffixes:
        model = paper.fit(benchmark.table("train" + suffixes[trained], "train"))
        for tested in suffixes:
            scores = _macro_f1(model, benchmark, suffixes[tested])
            rows.append({"Trained on": trained, "Tested on": tested} | scores)
    return pd.DataFrame(rows)


def _macro_f1(model: Pipeline, benchmark: Benchmark, suffix: str = "") -> dict[str, str]:
    cells = {}
    for config in ranked_tests(benchmark.tests):
        test = benchmark.table(config + suffix, "test")
        answers = model.predict(test.text.tolist()).tolist()
        scores = VarietyMetric().compute(predictions=answers, references=test.label.tolist())
        cells[config] = percent(scores["macro_f1"])
    return cells


def hyperparameters(workspace: Workspace) -> pd.DataFrame:
    table = search(workspace.benchmark().table(*TRAIN), _DRAWS)
    table = table.assign(C=table.C.round(2), score=table.score.map(percent))
    return pd.concat([table.head(5), table.tail(1)]).rename(columns={"score": "Macro-F1"})


def telling(workspace: Workspace) -> pd.DataFrame:
    """Each variety's heaviest features. Words are quoted, and character n-grams are not."""
    model = paper.fit(workspace.benchmark().table(*TRAIN))
    names = pd.Index(model[0].get_feature_names_out()).str.replace(" ", "␣")
    names = names.str.removeprefix("char__").str.replace(r"^word__(.*)", r'"\1"', regex=True)
    weights = pd.DataFrame(model[-1].coef_.T, names, model.classes_)
    return pd.DataFrame({NAMES[v]: weights[v].nlargest(_TELLING).index for v in VARIETIES})


def masker(workspace: Workspace) -> pd.DataFrame:
    """The words masked in `train`, against the names that a document shares with its English.

    A shared name is capitalised inside an English sentence and spelt the same in Romansh. Names
    that were translated count as mistakes, so the precision is a lower bound.
    """
    benchmark = workspace.benchmark()
    names: dict[str, set[str]] = defaultdict(set)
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
