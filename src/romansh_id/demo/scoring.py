"""Scoring a visitor's system, and showing where it would rank."""

from typing import Any

import pandas as pd

from romansh_id.demo.uploads import Upload
from romansh_id.kit.benchmark.licences import is_restricted
from romansh_id.kit.benchmark.stored import MASKED, Benchmark
from romansh_id.kit.evaluation import report
from romansh_id.kit.evaluation.held_out import ranked_tests
from romansh_id.kit.evaluation.leaderboard import Leaderboard
from romansh_id.kit.evaluation.predictions_file import read_answers
from romansh_id.kit.evaluation.scoring import evaluate_answers
from romansh_id.labels import NAMES


def score(benchmark: Benchmark, rivals: Leaderboard, upload: Upload) -> str:
    yours = upload.language.say("your_system")
    result = evaluate_answers(benchmark, yours, "", read_answers(upload.path, benchmark))
    return upload.language.render(
        "scored.html",
        yours=yours,
        missing=[name for name in ranked_tests(benchmark.tests) if name not in result["scores"]],
        tracks=[t for t in rivals.with_entry(result).tracks() if yours in set(t.table["System"])],
        by_test_set=report.overall(result),
        edition=benchmark.edition,
    )


def instructions(benchmark: Benchmark) -> dict[str, Any]:
    return {"labels": NAMES, "needed": ranked_tests(benchmark.tests), "edition": benchmark.edition}


def downloads(benchmark: Benchmark) -> dict[str, str]:
    """By file name: the rows to predict, unless any is restricted, and an example of an answer."""
    configs = [config for config in benchmark.tests if not config.endswith(MASKED)]
    rows = pd.concat(benchmark.table(config, "test").assign(config=config) for config in configs)
    tables = {"example-predictions.jsonl": rows[["id"]].assign(label="rm-rumgr")}
    if not any(map(is_restricted, rows.license.unique())):
        tables["rows.jsonl"] = rows[["id", "config", "text", "source", "license"]]
    return {
        name: table.to_json(orient="records", lines=True, force_ascii=False)
        for name, table in tables.items()
    }
