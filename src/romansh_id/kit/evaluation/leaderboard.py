"""Comparable results, side by side in each track."""

from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import pandas as pd

from romansh_id.kit.benchmark.rows import FOREIGN, WILD
from romansh_id.kit.evaluation import results
from romansh_id.kit.evaluation.context_track import INTERLEAVED, REAL_ORDER, WITH_IDS
from romansh_id.kit.evaluation.figures import (
    ABSENT,
    p_value,
    percent,
    share_with_interval,
    with_interval,
)
from romansh_id.kit.evaluation.held_out import main_tests, ranked_tests
from romansh_id.kit.evaluation.results import Call, Result, Scores
from romansh_id.kit.evaluation.romansh_track import ROMANSH, WILD_SENTENCES

RELEASED, RIVAL = "romansh-id", "rival-lr"
BARE_FILE = f"{RELEASED}-skops"
YOURS = "your-model"  # the released recipe, trained on a build with a user's files
_NOT_ROMANSH = {FOREIGN: "Foreign prose", WILD: "Wild", WILD_SENTENCES: "Wild, 5+ words"}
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
        offered = {config for result in by_name.values() for config in result["test_sets"]}
        self._ranked = sorted(ranked_tests(scored | offered))
        self.configs = sorted(main_tests(scored), key=lambda c: (c not in self._ranked, c))
        order = sorted(by_name, key=lambda name: (-(self._mean(by_name[name]) or 0), name))
        self.entries = {name: by_name[name] for name in order}
        self._with_varieties = [result for result in self.entries.values() if result["scores"]]

    @classmethod
    def read(cls, paths: Iterable[Path]) -> Leaderboard:
        """From results that are known to be comparable."""
        return cls(map(results.load, paths))

    def with_entry(self, result: Result) -> Leaderboard:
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
        return pd.DataFrame(
            self._standing(result) | self._accuracies(result["among_six"])
            for result in self._with_varieties
        )

    def default_call(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"System": result["system"]} | self._accuracies(result)
            for result in self._with_varieties
        )

    def macro_f1(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"System": result["system"]} | self._by_test_set(result["among_six"], "macro_f1")
            for result in self._with_varieties
        )

    def by_length(self) -> pd.DataFrame:
        snippets = {r["system"]: r["among_six"]["snippets"] for r in self._with_varieties}
        table = pd.DataFrame.from_dict(snippets, orient="index")
        return table.map(percent).reset_index(names="System")

    def romansh_or_not(self) -> pd.DataFrame:
        rows = []
        for name, track in self._detectors().items():
            for setting, title in {"default": name, "strict": f"{name}, strict"}.items():
                if counts := track.get(setting):
                    row = {"System": title, "Romansh found": share_with_interval(counts[ROMANSH])}
                    for group, column in _NOT_ROMANSH.items():
                        row[column] = share_with_interval(counts.get(group), out_of=10_000)
                    rows.append(row)
        return pd.DataFrame(rows)

    def curves(self) -> pd.DataFrame:
        """Romansh found, at a few numbers of false hits in 10,000."""
        rows = []
        for name, track in self._detectors().items():
            if curves := track.get("curves"):
                row = {"System": name}
                for config, curve in curves.items():
                    for hits in _CURVE_POINTS:
                        row[f"{_NOT_ROMANSH[config]}, {hits}"] = percent(curve[hits])
                rows.append(row)
        return pd.DataFrame(rows).fillna(ABSENT)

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

    def _detectors(self) -> dict[str, dict[str, Scores]]:
        """The track "Romansh or not" of each system that ever says no."""
        tracks = {name: result["romansh_or_not"] for name, result in self.entries.items()}
        return {
            name: track
            for name, track in tracks.items()
            if any(hits < rows for hits, rows in track.get("default", {}).values())
        }

    def _standing(self, result: Result) -> dict[str, str]:
        """Systems with the very same mean share a rank."""
        mean = self._mean(result)
        row = {"#": ABSENT, "System": result["system"], "Mean": percent(mean), "p": ABSENT}
        if mean is not None:
            ahead = [other for other in self._with_varieties if (self._mean(other) or 0) > mean]
            row["#"] = str(len(ahead) + 1)
            if ahead:
                row["p"] = p_value(ahead[0]["among_six"], result["among_six"], self._ranked)
        return row

    def _mean(self, result: Result) -> float | None:
        """Rounded, so that a tie does not hang on the last bit of a sum."""
        scores = result["among_six"]["scores"]
        if not self._ranked or not set(self._ranked) <= scores.keys():
            return None
        return round(fmean(scores[config]["accuracy"] for config in self._ranked), 12)

    def _accuracies(self, call: Call) -> dict[str, str]:
        return self._by_test_set(call, "accuracy") | {"5 words": percent(call["snippets"].get("5"))}

    def _by_test_set(self, call: Call, metric: str) -> dict[str, str]:
        return {c: with_interval(call["scores"].get(c), metric) for c in self.configs}
