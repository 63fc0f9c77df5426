"""Comparable results, side by side in each track."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from romansh_id.kit.benchmark.rows import FOREIGN, WILD
from romansh_id.kit.evaluation import results
from romansh_id.kit.evaluation.context_track import INTERLEAVED, REAL_ORDER, WITH_IDS
from romansh_id.kit.evaluation.figures import (
    ABSENT,
    Scores,
    error_ratio,
    more_right,
    p_value,
    percent,
    share_with_interval,
    with_interval,
)
from romansh_id.kit.evaluation.held_out import main_tests, ranked_tests
from romansh_id.kit.evaluation.results import Result
from romansh_id.kit.evaluation.romansh_track import ROMANSH, WILD_SENTENCES
from romansh_id.kit.evaluation.scoring import SLICES

RELEASED, RIVAL = "romansh-id", "rival-lr"
BARE_FILE = f"{RELEASED}-skops"
YOURS = "your-model"  # the released recipe, trained on a build with a user's files
FOREIGN_TEXT = {FOREIGN: "Foreign prose", WILD: "Wild"}
_ARRANGEMENTS = {
    REAL_ORDER: "Real order",
    INTERLEAVED: "Interleaved",
    WITH_IDS: "Interleaved, with ids",
}
_CURVE_POINTS = ("1", "10", "100")


class Track(NamedTuple):
    title: str
    explanation: str  # plain text
    table: pd.DataFrame


class Leaderboard:
    """Ranks by mean accuracy among the six. An entry that lacks a test set has no rank."""

    def __init__(self, entries: Iterable[Result]) -> None:
        """Of two entries with one name, the later counts."""
        by_name = {result["system"]: result for result in entries}
        scored = {config for result in by_name.values() for config in result["scores"]}
        self.configs = sorted(main_tests(scored))
        offered = {config for result in by_name.values() for config in result["test_sets"]}
        self._ranked = sorted(ranked_tests(scored | offered))
        order = sorted(by_name, key=lambda name: (-(self._mean(by_name[name]) or 0), name))
        self.entries = {name: by_name[name] for name in order}

    @classmethod
    def read(cls, paths: Iterable[Path]) -> "Leaderboard":
        """From results that are known to be comparable."""
        return cls(map(results.load, paths))

    def with_entry(self, result: Result) -> "Leaderboard":
        return Leaderboard([*self.entries.values(), result])

    def tracks(self) -> list[Track]:
        tracks = [
            Track(
                "Which variety",
                "Accuracy in percent, with 95% intervals, when every system chooses among the six "
                "varieties. Higher is better. p is a paired test of the mean against the leader's. "
                '"5 words" is the accuracy on the test rows cut into runs of five words.',
                self.accuracy(),
            ),
            Track(
                "Which variety, by the default call",
                "The same rows, when a system may also answer that a text is not Romansh, which "
                "counts as an error. The drop is what its caution costs.",
                self.default_call(),
            ),
            Track(
                "Romansh or not",
                "Romansh test rows found, in percent: higher is better. Beside it, false hits in "
                "10,000 rows that are not Romansh: lower is better. Wild rows are software "
                "messages, code and names. Systems that call everything Romansh are left out.",
                self.romansh_or_not(),
            ),
            Track(
                "Context",
                "Errors among the six varieties, in percent: lower is better. Documents follow one "
                "another in their real order, or six at a time are interleaved, without or with an "
                "id for each. A system with no method of its own gets a vote among five rows.",
                self.context(),
            ),
        ]
        return [track for track in tracks if len(track.table)]

    def accuracy(self) -> pd.DataFrame:
        rows = []
        entries = self._with_varieties()
        for rank, (name, result) in enumerate(entries.items(), 1):
            mean, among_six = self._mean(result), result["among_six"]
            row = {"#": ABSENT, "System": name, "Mean": percent(mean), "p": ABSENT}
            if mean is not None:
                row["#"] = str(rank)
                if rank > 1:
                    row["p"] = self._p_value(next(iter(entries.values())), result)
            for config in self.configs:
                row[config] = with_interval(among_six["scores"].get(config), "accuracy")
            rows.append(row | {"5 words": percent(among_six["snippets"].get("5"))})
        return pd.DataFrame(rows)

    def default_call(self) -> pd.DataFrame:
        rows = []
        for name, result in self._with_varieties().items():
            row = {"System": name}
            for config in self.configs:
                row[config] = with_interval(result["scores"].get(config), "accuracy")
            rows.append(row | {"5 words": percent(result["snippets"].get("5"))})
        return pd.DataFrame(rows)

    def error_ratios(self) -> pd.DataFrame:
        """Each system's errors among the six, over the rival's."""
        rival = _among_six(self.entries[RIVAL])
        return pd.DataFrame(
            {"System": name}
            | {c: error_ratio(_among_six(result).get(c), rival.get(c)) for c in self.configs}
            for name, result in self._with_varieties().items()
            if name != RIVAL
        )

    def macro_f1(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"System": name}
            | {c: with_interval(_among_six(result).get(c), "macro_f1") for c in self.configs}
            for name, result in self._with_varieties().items()
        )

    def by_length(self) -> pd.DataFrame:
        rows = []
        for name, result in self._with_varieties().items():
            sets = [_among_six(result)[config] for config in ranked_tests(_among_six(result))]
            row = {"System": name}
            for words in SLICES:
                counts = [scores["by_length"].get(words, [0, 0]) for scores in sets]
                right, total = sum(right for right, _ in counts), sum(n for _, n in counts)
                row[f"{words} words"] = percent(right / total if total else None)
            rows.append(row)
        return pd.DataFrame(rows)

    def romansh_or_not(self) -> pd.DataFrame:
        rows = []
        for name, track in self.detectors().items():
            for setting, title in {"default": name, "strict": f"{name}, strict"}.items():
                if counts := track.get(setting):
                    rows.append(
                        {
                            "System": title,
                            "Romansh found": share_with_interval(counts[ROMANSH], 100),
                            "Foreign prose": share_with_interval(counts.get(FOREIGN), 10_000),
                            "Wild": share_with_interval(counts.get(WILD), 10_000),
                            "Wild, 5+ words": share_with_interval(
                                counts.get(WILD_SENTENCES), 10_000
                            ),
                        }
                    )
        return pd.DataFrame(rows)

    def curves(self) -> pd.DataFrame:
        """Romansh found, at a few numbers of false hits in 10,000."""
        rows = []
        for name, track in self.detectors().items():
            if curves := track.get("curves"):
                row = {"System": name}
                for config, title in FOREIGN_TEXT.items():
                    for hits in _CURVE_POINTS:
                        row[f"{title}, {hits}"] = percent(curves.get(config, {}).get(hits))
                rows.append(row)
        return pd.DataFrame(rows)

    def detectors(self) -> dict[str, dict[str, Scores]]:
        """The track "Romansh or not" of each system that ever says no."""
        tracks = {name: result["romansh_or_not"] for name, result in self.entries.items()}
        return {
            name: track
            for name, track in tracks.items()
            if any(hits < rows for hits, rows in track.get("default", {}).values())
        }

    def context(self) -> pd.DataFrame:
        rows = []
        for name, result in self.entries.items():
            for method, title in {"own_method": "its own", "vote": "vote"}.items():
                if errors := result["context"].get(method):
                    alone = percent(result["context"]["alone"], 2)
                    rows.append(
                        {"System": name, "Method": title, "Each row alone": alone}
                        | {column: percent(errors[key], 2) for key, column in _ARRANGEMENTS.items()}
                    )
        return pd.DataFrame(rows)

    def training_data(self) -> pd.DataFrame:
        notes = [(name, result["training_data"]) for name, result in self.entries.items()]
        return pd.DataFrame(notes, columns=["System", "What it is, and what it learned from"])

    def _with_varieties(self) -> dict[str, Result]:
        return {name: result for name, result in self.entries.items() if result["scores"]}

    def _mean(self, result: Result) -> float | None:
        scores = _among_six(result)
        if not self._ranked or not set(self._ranked) <= scores.keys():
            return None
        return float(np.mean([scores[config]["accuracy"] for config in self._ranked]))

    def _p_value(self, leader: Result, result: Result) -> str:
        gaps = []
        for config in self._ranked:
            first, other = _among_six(leader)[config], _among_six(result)[config]
            gaps.append(more_right(first, other) / first["rows"])
        return p_value(np.concatenate(gaps))


def _among_six(result: Result) -> dict[str, Scores]:
    return result["among_six"]["scores"]
