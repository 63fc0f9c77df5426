"""Ranking the results of one build."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from romansh_id.evaluation import results
from romansh_id.evaluation.results import Result, main_tests
from romansh_id.evaluation.significance import paired_p_value

ABSENT = "–"


def percent(value: float | None, digits: int = 1) -> str:
    return ABSENT if value is None else f"{100 * value:.{digits}f}"


def with_interval(scores: dict[str, Any] | None, metric: str) -> str:
    if scores is None:
        return ABSENT
    low, high = map(percent, scores["intervals"][metric])
    return f"{percent(scores[metric])} ({low}–{high})"


def called_romansh(result: Result, group: str) -> float | None:
    return result["scores"].get("other", {}).get("called_romansh", {}).get(group)


class Leaderboard:
    """Ranks by mean accuracy. An entry that lacks a test set is listed last, without a rank."""

    def __init__(self, paths: Iterable[Path], signature: str) -> None:
        found = [result for result in map(results.load, paths) if result["signature"] == signature]
        self.configs = sorted({config for r in found for config in main_tests(r["scores"])})
        found.sort(key=lambda result: (-(self._mean(result) or 0), result["system"]))
        self.entries = {result["system"]: result for result in found}

    def accuracy(self) -> pd.DataFrame:
        leader = next(iter(self.entries.values()), {})
        rows = []
        for rank, (name, result) in enumerate(self.entries.items(), 1):
            mean = self._mean(result)
            tested = mean is not None and result is not leader
            rows.append(
                {"#": ABSENT if mean is None else str(rank), "System": name, "Mean": percent(mean)}
                | {"p": self._p_value(leader, result) if tested else ABSENT}
                | {c: with_interval(result["scores"].get(c), "accuracy") for c in self.configs}
                | {"5 words": percent(result["snippets"].get("5"))}
                | {"Foreign called Romansh": percent(called_romansh(result, "all"))}
            )
        return pd.DataFrame(rows)

    def macro_f1(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"System": name}
            | {c: with_interval(result["scores"].get(c), "macro_f1") for c in self.configs}
            for name, result in self.entries.items()
        )

    def by_length(self) -> pd.DataFrame:
        rows = []
        for name, result in self.entries.items():
            slices = [result["scores"][c]["by_length"] for c in main_tests(result["scores"])]
            row = {"System": name}
            for key in results.SLICES:
                right, count = np.sum([[0, 0]] + [s[key] for s in slices if key in s], axis=0)
                row[f"{key} words"] = percent(right / count if count else None)
            rows.append(row)
        return pd.DataFrame(rows)

    def training_data(self) -> pd.DataFrame:
        notes = [(name, result["training_data"]) for name, result in self.entries.items()]
        return pd.DataFrame(notes, columns=["System", "Trained on"])

    def _mean(self, result: Result) -> float | None:
        if not self.configs or not set(self.configs) <= set(result["scores"]):
            return None
        return float(np.mean([result["scores"][config]["accuracy"] for config in self.configs]))

    def _p_value(self, leader: Result, result: Result) -> str:
        pairs = [(leader["scores"][config], result["scores"][config]) for config in self.configs]
        gaps = [
            np.subtract(a["right_by_document"], b["right_by_document"]) / a["rows"]
            for a, b in pairs
        ]
        value = paired_p_value(np.concatenate(gaps))
        return "<0.001" if value < 0.001 else f"{value:.3f}"
