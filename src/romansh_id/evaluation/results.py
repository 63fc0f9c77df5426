"""One system's scores on one build of the benchmark, as a small JSON document."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from romansh_id.corpus.benchmark import MASKED, Benchmark
from romansh_id.corpus.rows import FOREIGN, NOT_ROMANSH
from romansh_id.corpus.wording import snippets
from romansh_id.evaluation.metric import VarietyMetric
from romansh_id.evaluation.significance import intervals
from romansh_id.labels import NAMES, VARIETIES, parse_label
from romansh_id.storage.atomic import write_text
from romansh_id.storage.versioned import read_versioned

# Raise this when a stored result would be read differently, and keep reading the older formats.
FORMAT = 1
SNIPPET_LENGTHS = (1, 2, 3, 5, 8, 12)
SENTENCE_WORDS = 5  # foreign texts count towards the rate from this length
NEAR_RELATIVES = ("lld", "fur", "lmo", "oc")
SLICES = {"1-4": 4, "5-9": 9, "10-19": 19, "20+": float("inf")}

Result = dict[str, Any]
Predict = Callable[[list[str]], Sequence[str]]


def main_tests(configs: Sequence[str]) -> list[str]:
    return [
        config for config in configs if config not in NOT_ROMANSH and not config.endswith(MASKED)
    ]


def romansh_test_rows(benchmark: Benchmark) -> pd.DataFrame:
    return pd.concat(benchmark.table(config, "test") for config in main_tests(benchmark.tests))


def cut(rows: pd.DataFrame, length: int) -> pd.DataFrame:
    """The rows' snippets. Those that several varieties share stay, so no system gets all right."""
    pieces = rows.assign(text=[snippets(text, length) for text in rows.text])
    return pieces.explode("text", ignore_index=True).dropna(subset="text")


def evaluate_system(benchmark: Benchmark, name: str, note: str, predict: Predict) -> Result:
    def answer(rows: pd.DataFrame) -> list[str]:
        return [parse_label(label, name) for label in predict(rows.text.tolist())]

    answers = {config: answer(benchmark.table(config, "test")) for config in benchmark.tests}
    result = evaluate_answers(benchmark, name, note, answers)
    rows = romansh_test_rows(benchmark)
    for length in SNIPPET_LENGTHS:
        if len(short := cut(rows, length)):
            result["snippets"][str(length)] = float((short.label == answer(short)).mean())
    return result


def evaluate_answers(
    benchmark: Benchmark, name: str, note: str, answers: Mapping[str, list[str]]
) -> Result:
    """`answers` has, for some configs, a label for each test row in order."""
    scores = {}
    for config, labels in answers.items():
        rows = benchmark.table(config, "test").assign(answer=labels)
        rows["right"] = rows.label == rows.answer
        scores[config] = _scores(rows)
        if config == FOREIGN:
            scores[config] |= romansh_rates(rows, benchmark)
        elif not config.endswith(MASKED):
            scores[config]["right_by_document"] = rows.groupby("document").right.sum().tolist()
    return {
        "format": FORMAT,
        "system": name,
        "training_data": note,
        "signature": benchmark.signature,
        "scores": scores,
        "snippets": {},
    }


def _lengths(rows: pd.DataFrame) -> pd.Series:
    return rows.text.str.split().map(len)


def _scores(rows: pd.DataFrame) -> dict[str, Any]:
    scores = VarietyMetric().compute(
        predictions=rows.answer.tolist(), references=rows.label.tolist()
    )
    slices = pd.cut(_lengths(rows), [0, *SLICES.values()], labels=list(SLICES))
    return scores | {
        "intervals": intervals(rows.document, rows.label, rows.answer),
        "by_length": {
            name: [int(right.sum()), len(right)] for name, right in rows.right.groupby(slices)
        },
    }


def romansh_rates(rows: pd.DataFrame, benchmark: Benchmark) -> dict[str, Any]:
    """How often the `answer` for a foreign sentence is a variety of Romansh."""
    rows = rows[_lengths(rows) >= SENTENCE_WORDS]
    called = rows.answer.isin(VARIETIES)
    seen = {*benchmark.info["counts"].get(f"{FOREIGN}/train", [])}
    groups = {
        "all": called,
        "near": called[rows.language.isin(NEAR_RELATIVES)],
        "unseen": called[~rows.language.isin(seen)],
    }
    return {
        "called_romansh": {name: float(got.mean()) for name, got in groups.items() if len(got)},
        "called_romansh_by_language": called.groupby(rows.language).mean().round(5).to_dict(),
    }


def confusion(result: Result, config: str) -> pd.DataFrame:
    """Counts by true label and answer, with all that is not Romansh in one column."""
    per_label = result["scores"][config]["per_label"]
    counts = pd.DataFrame([row["answers"] for row in per_label.values()], index=list(per_label))
    table = counts.reindex(columns=list(VARIETIES)).rename(columns=NAMES)
    table["Not Romansh"] = counts.sum(axis=1) - table.sum(axis=1)
    return table.rename(index=NAMES).fillna(0).astype(int)


def save(result: Result, path: Path) -> None:
    """One config a line: small, and readable in a diff."""
    text = json.dumps(result, separators=(",", ":"))
    write_text(path, re.sub(r'("[\w-]+":\{"rows"|"snippets":)', r"\n\1", text) + "\n")


def load(path: Path) -> Result:
    return read_versioned(path, FORMAT, "a result file")
