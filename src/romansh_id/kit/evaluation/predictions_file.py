"""Another system's answers: one `{"id": ..., "label": ...}` a line."""

import math
from collections import defaultdict
from pathlib import Path
from typing import Any

import pandas as pd

from romansh_id.errors import InputError
from romansh_id.formats.records import records
from romansh_id.kit.benchmark.stored import MASKED, Benchmark, parse_benchmark_label
from romansh_id.kit.evaluation.answers import of_labels

_OPTIONAL = ["config", "variety", "romansh_score"]


def read_answers(path: Path, benchmark: Benchmark) -> dict[str, pd.DataFrame]:
    """The answers in row order for each test set that the file touches, which it must cover whole.

    A masked twin has the same ids, so its rows say so in a third field, `config`.
    """
    ids = {config: benchmark.table(config, "test").id.tolist() for config in benchmark.tests}
    home = {
        row_id: config for config in ids if not config.endswith(MASKED) for row_id in ids[config]
    }
    given: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    for where, cells in records(path, ["id"], ["label"], optional=_OPTIONAL):
        row_id, label, config, variety, score = cells
        if row_id not in home:
            raise InputError(
                f"{where}: unknown id {row_id[:60]!r}; no test set of this build has it"
            )
        config = config or home[row_id]
        if config not in ids or config.removesuffix(MASKED) != home[row_id]:
            raise InputError(f"{where}: id {row_id} belongs to {home[row_id]}, not {config[:60]!r}")
        if row_id in given[config]:
            raise InputError(f"{where}: duplicate id {row_id}")
        given[config][row_id] = _answer(label, variety, score, f"{where}, id {row_id}")
    if not given:
        raise InputError(f"{path.name} has no predictions")
    return {
        config: _table(given[config], ids[config], config, path)
        for config in ids
        if config in given
    }


def _answer(label: str, variety: str, score: str, where: str) -> dict[str, Any]:
    try:
        number = float(score) if score else math.nan
    except ValueError:
        raise InputError(f"{where}: romansh_score {score[:40]!r} is not a number") from None
    return {
        "label": parse_benchmark_label(label, where),
        "variety": parse_benchmark_label(variety or label, where),
        "romansh_score": number,
    }


def _table(
    answers: dict[str, dict[str, Any]], ids: list[str], config: str, path: Path
) -> pd.DataFrame:
    if missing := [row_id for row_id in ids if row_id not in answers]:
        raise InputError(
            f"{path.name} is missing {len(missing)} of the ids of {config}, first {missing[0]}"
        )
    given = pd.DataFrame([answers[row_id] for row_id in ids])
    table = of_labels(given.label.tolist()).assign(variety=given.variety)
    has_score = given.romansh_score.notna()
    if has_score.all():
        return table.assign(romansh_score=given.romansh_score)
    if has_score.any():
        raise InputError(f"{path.name} has no romansh_score for id {ids[has_score.argmin()]}")
    return table
