"""From a system's answers to its result."""

from collections.abc import Mapping

import pandas as pd

from romansh_id.kit.benchmark.rows import FOREIGN, NOT_ROMANSH, RELATIVES
from romansh_id.kit.benchmark.stored import MASKED, Benchmark
from romansh_id.kit.evaluation import context_track, results, romansh_track
from romansh_id.kit.evaluation.answers import Predictor
from romansh_id.kit.evaluation.held_out import (
    cut,
    main_tests,
    ranked_tests,
    romansh_test_rows,
    sentences_among,
)
from romansh_id.kit.evaluation.metric import VarietyMetric
from romansh_id.kit.evaluation.results import Result, Scores
from romansh_id.kit.evaluation.significance import intervals
from romansh_id.labels import VARIETIES

SNIPPET_LENGTHS = (1, 2, 3, 5, 8, 12)


def evaluate_system(benchmark: Benchmark, name: str, note: str, system: Predictor) -> Result:
    """Also what only a running system can be asked: snippets, and its own use of context."""
    tests = [test for test in benchmark.tests if system.knows_foreign or test not in NOT_ROMANSH]
    answers = {config: _ask(system, benchmark.table(config, "test")) for config in tests}
    result = evaluate_answers(benchmark, name, note, answers)
    if not result["scores"]:  # it tells Romansh from other languages, and knows no varieties
        return result
    rows = romansh_test_rows(benchmark)
    for length in SNIPPET_LENGTHS:
        if len(short := cut(rows, length)):
            given, truth = _ask(system, short), short.label.to_numpy()
            result["snippets"][str(length)] = float((given.answer == truth).mean())
            result["among_six"]["snippets"][str(length)] = float((given.variety == truth).mean())
    if system.varieties_in_context and result["context"]:
        ordered = benchmark.in_reading_order(rows)
        result["context"] |= context_track.by_own_method(ordered, system.varieties_in_context)
    return result


def _ask(system: Predictor, rows: pd.DataFrame) -> pd.DataFrame:
    """Each different text once: most short snippets recur."""
    numbers, texts = pd.factorize(rows.text)
    return system.answers(texts.tolist()).iloc[numbers].reset_index(drop=True)


def evaluate_answers(
    benchmark: Benchmark, name: str, note: str, answers: Mapping[str, pd.DataFrame]
) -> Result:
    """`answers` has, for some configs, a table as `answers.py` describes, in the rows' order."""
    answered = {
        config: benchmark.table(config, "test").join(given) for config, given in answers.items()
    }
    labelled = {config: rows for config, rows in answered.items() if "answer" in rows}
    scores = {config: _scores(config, rows, rows.answer) for config, rows in labelled.items()}
    if FOREIGN in scores:
        scores[FOREIGN]["called_romansh"] = _called_romansh(labelled[FOREIGN], benchmark)
    among_six = {}
    for config in main_tests(labelled):
        rows = labelled[config][labelled[config].label.isin(VARIETIES)]  # a user's set may be mixed
        if len(rows):
            among_six[config] = _scores(config, rows, rows.variety)

    romansh_or_not, context = {}, {}
    if set(ranked_tests(benchmark.tests)) <= answered.keys():
        romansh = pd.concat([answered[config] for config in ranked_tests(benchmark.tests)])
        foreign = {config: answered[config] for config in NOT_ROMANSH if config in answered}
        romansh_or_not = romansh_track.score(romansh, foreign)
        if labelled and benchmark.has_reading_order:
            context = context_track.by_vote(benchmark.in_reading_order(romansh))
    return {
        "format": results.FORMAT,
        "system": name,
        "training_data": note,
        "signature": benchmark.signature,
        "test_sets": results.test_sets(benchmark.files),
        "scores": scores,
        "snippets": {},
        "among_six": {"scores": among_six, "snippets": {}},
        "romansh_or_not": romansh_or_not,
        "context": context,
    }


def _scores(config: str, rows: pd.DataFrame, given: pd.Series) -> Scores:
    right = rows.label == given
    scores = VarietyMetric().compute(predictions=given.tolist(), references=rows.label.tolist())
    scores["intervals"] = intervals(rows.document, rows.label, given)
    if config not in NOT_ROMANSH and not config.endswith(MASKED):
        scores["right_by_document"] = right.groupby(rows.document).sum().tolist()
        scores["rows_by_document"] = right.groupby(rows.document).size().tolist()
    return scores


def _called_romansh(rows: pd.DataFrame, benchmark: Benchmark) -> dict[str, float]:
    """How often the `answer` for a foreign sentence is a variety of Romansh."""
    rows = sentences_among(rows)
    called = rows.answer.isin(VARIETIES)
    seen = set(benchmark.info["counts"].get(f"{FOREIGN}/train", []))
    groups = {
        "all": called,
        "near": called[rows.language.isin(RELATIVES)],
        "unseen": called[~rows.language.isin(seen)],
    }
    return {name: float(got.mean()) for name, got in groups.items() if len(got)}
