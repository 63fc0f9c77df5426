"""One result as tables."""

import pandas as pd

from romansh_id.kit.benchmark.rows import FOREIGN, UNRANKED
from romansh_id.kit.evaluation.figures import p_value, percent, with_interval
from romansh_id.kit.evaluation.held_out import SENTENCE_WORDS, main_tests
from romansh_id.kit.evaluation.leaderboard import Leaderboard
from romansh_id.kit.evaluation.metric import AVERAGING
from romansh_id.kit.evaluation.results import Result
from romansh_id.labels import NAMES

_GROUPS = {"all": "all", "near": "near relatives", "unseen": "languages not in training"}


def overall(result: Result, only: list[str] | None = None) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Test set": config,
            "Rows": scores["rows"],
            "Accuracy": with_interval(scores, "accuracy"),
            "Macro-F1": with_interval(scores, "macro_f1"),
            "Weighted F1": percent(scores["weighted_f1"]),
            "Accuracy among the six": with_interval(
                result["among_six"]["scores"].get(config), "accuracy"
            ),
        }
        for config, scores in result["scores"].items()
        if only is None or config in only
    )


def per_label(result: Result) -> pd.DataFrame:
    return pd.DataFrame(
        {"Test set": config, "Label": NAMES[label]}
        | {metric.capitalize(): percent(row[metric]) for metric in ("precision", "recall", "f1")}
        for config, scores in result["scores"].items()
        if config == FOREIGN or config in main_tests(result["scores"])
        for label, row in scores["per_label"].items()
    )


def remarks(result: Result) -> str:
    lines = [f"Percent, with 95% intervals from resampling documents. {AVERAGING}"]
    if rates := result["scores"].get("other", {}).get("called_romansh"):
        listed = ", ".join(f"{_GROUPS[group]} {percent(rate, 2)}%" for group, rate in rates.items())
        lines.append(f"Foreign texts of {SENTENCE_WORDS} words or more called Romansh: {listed}.")
    if result["snippets"]:
        listed = ", ".join(f"{n}: {percent(value)}%" for n, value in result["snippets"].items())
        lines.append(f"Accuracy on snippets, by number of words: {listed}.")
    return "\n".join(lines)


def romansh_or_not(result: Result) -> pd.DataFrame:
    return Leaderboard([result]).romansh_or_not()


def comparison(yours: Result, other: Result) -> str:
    ours, theirs = yours["scores"], other["scores"]
    table = pd.DataFrame(
        {
            "Test set": config,
            "Rows": ours[config]["rows"],
            yours["system"]: percent(ours[config]["accuracy"]),
            other["system"]: percent(theirs[config]["accuracy"]),
            "p": p_value(yours, other, [config]),
        }
        for config in main_tests(ours)
        if config in theirs and config not in UNRANKED
    )
    heading = "Accuracy in percent. A p under 0.05 says that the gap is hardly chance."
    return f"{heading}\n{table.to_string(index=False)}"


def as_text(result: Result) -> str:
    parts = []
    if result["scores"]:
        tables = [table for table in (overall(result), per_label(result)) if len(table)]
        parts += [*(table.to_string(index=False) for table in tables), remarks(result)]
    for heading, table in {
        "Romansh or not: percent found, and false hits in 10,000": romansh_or_not(result),
        "Context: errors among the six, in percent": Leaderboard([result]).context(),
    }.items():
        if len(table):
            parts.append(f"{heading}\n{table.to_string(index=False)}")
    return "\n\n".join(parts)
