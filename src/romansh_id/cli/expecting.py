"""`--expect`: does each row fit a variety, and which words stray from it?"""

import math
from collections import Counter
from collections.abc import Iterable

from romansh_id.formats.table import Rows
from romansh_id.labels import NAMES
from romansh_id.pipeline import Answered

_Z = 1.96  # for a 95% interval


def print_findings(variety: str, is_typed: bool, answered: Answered) -> None:
    """As a linter does. A row in another variety is one finding, not one for each of its words."""
    rows, texts, answers, _ = answered
    for row, text in enumerate(texts):
        strays = answers["strays"][row]
        found = [(s["start"], f"{s['word']!r} is {_names(s['varieties'])}") for s in strays]
        if answers["fits"][row] is False:
            found = [(0, f"reads as {_names(answers['candidates'][row])}")]
        for start, problem in found:
            line, column = _place(rows, row, text, start, is_typed)
            print(f"{rows.file}:{line}:{column}: {problem}, not {NAMES[variety]}")


def _place(rows: Rows, row: int, text: str, start: int, is_typed: bool) -> tuple[int, int]:
    """The line and column in the file; or if the text is not there as it is, the row and offset."""
    raw = rows.raw[row] if rows.raw else text
    if text not in raw or (is_typed and not rows.raw):
        return rows.lines[row], start + 1
    offset = raw.index(text) + start
    return rows.lines[row] + raw.count("\n", 0, offset), offset - raw.rfind("\n", 0, offset)


def _names(labels: Iterable[str]) -> str:
    return " or ".join(NAMES[label] for label in labels)


class Tally(Counter[tuple[str, ...]]):
    """Rows, by their candidates."""

    def __init__(self, variety: str) -> None:
        self.variety, self.strays = variety, 0

    def add(self, answered: Answered) -> None:
        answers = answered.answers
        self.update(map(tuple, answers["candidates"]))
        pairs = zip(answers["strays"], answers["fits"], strict=True)
        self.strays += sum(len(strays) for strays, fits in pairs if fits)

    def report(self) -> list[str]:
        name, wordless = NAMES[self.variety], self[()]
        total = self.total() - wordless
        if not total:
            return [f"Too short to judge: {wordless:,}. No row has words."]
        others: Counter[str] = Counter()
        for candidates, count in self.items():
            if candidates and self.variety not in candidates:
                others[NAMES[candidates[0]]] += count
        fitting = total - others.total()
        undecided = fitting - self[(self.variety,)]
        low, high = wilson_interval(fitting, total)
        listed = ", ".join(f"{other} {count:,}" for other, count in others.most_common())
        return [
            f"Fits {name}: {fitting / total:.1%} (95% interval {low:.1%} to {high:.1%}), "
            f"{fitting:,} of {total:,} rows",
            f"Other rows: {listed or 'none'}",
            f"Too short to judge: {undecided + wordless:,} ({undecided:,} could be {name} or "
            f"something else, and count as fitting; {wordless:,} have no words, and do not count)",
            f"Stray words in the rows that fit: {self.strays:,}",
        ]


def wilson_interval(hits: int, total: int) -> tuple[float, float]:
    """Unlike the usual interval, it stays honest near 100%."""
    centre = (hits + _Z**2 / 2) / (total + _Z**2)
    spread = _Z * math.sqrt(hits * (total - hits) / total + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, centre - spread), min(1.0, centre + spread)
