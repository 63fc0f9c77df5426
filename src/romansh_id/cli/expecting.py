"""`--expect`: does each row fit a variety, and which words stray from it?"""

import math
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from romansh_id.cli.inputs import Input, read_input
from romansh_id.cli.rows import labelled
from romansh_id.files.answers import Columns
from romansh_id.files.base import Batch
from romansh_id.files.cells import as_string
from romansh_id.labels import NAMES

_Z = 1.96  # for a 95% interval


def run(args: Namespace) -> None:
    """A terminal gets findings, as from a linter, in place of the rows."""
    given = read_input(args)
    as_linter = sys.stdout.isatty() and not args.json and not args.bare
    tally = _Tally(args.expect)
    with labelled(args, given, prints_rows=not as_linter) as answered:
        for batch, answers in answered:
            tally.add(answers)
            if as_linter:
                for finding in _findings(batch, given, answers, args.expect):
                    print(finding)
    if not args.quiet:
        print(*tally.report(), sep="\n", file=sys.stderr)


def _findings(batch: Batch, given: Input, answers: Columns, variety: str) -> Iterator[str]:
    """A row in another variety is one finding, not one for each of its words."""
    for row, cell in enumerate(batch.column(given.column)):
        found = []
        if answers["fits"][row] is False:
            found = [(0, f"reads as {_names(answers['candidates'][row])}")]
        else:
            for stray in answers["strays"][row]:
                found.append((stray["start"], f"{stray['word']!r} is {_names(stray['varieties'])}"))
        for start, problem in found:
            line, column = _place(batch, row, as_string(cell), start, given.table.typed)
            yield f"{batch.file}:{line}:{column}: {problem}, not {NAMES[variety]}"


def _place(batch: Batch, row: int, text: str, start: int, is_typed: bool) -> tuple[int, int]:
    """The line and column in the file; or if the text is not there as it is, the row and offset."""
    raw = batch.raw[row] if batch.raw else text
    if text not in raw or (is_typed and not batch.raw):
        return batch.lines[row], start + 1
    offset = raw.index(text) + start
    return batch.lines[row] + raw.count("\n", 0, offset), offset - raw.rfind("\n", 0, offset)


def _names(labels: Iterable[str]) -> str:
    return " or ".join(NAMES[label] for label in labels)


@dataclass
class _Tally:
    variety: str
    rows: Counter[tuple[str, ...]] = field(default_factory=Counter)  # by their candidates
    strays: int = 0

    def add(self, answers: Columns) -> None:
        self.rows.update(answers["candidates"])
        pairs = zip(answers["strays"], answers["fits"], strict=True)
        self.strays += sum(len(strays) for strays, fits in pairs if fits)

    def report(self) -> list[str]:
        name, wordless = NAMES[self.variety], self.rows[()]
        total = self.rows.total() - wordless
        if not total:
            return [f"Too short to judge: {wordless:,}. No row has words."]
        others: Counter[str] = Counter()
        for candidates, count in self.rows.items():
            if candidates and self.variety not in candidates:
                others[NAMES[candidates[0]]] += count
        fitting = total - others.total()
        undecided = fitting - self.rows[(self.variety,)]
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
