"""How `--expect` shows a row's faults, and the report on a file."""

from collections.abc import Iterable

from romansh_id.formats.table import Rows
from romansh_id.labels import NAMES
from romansh_id.pipeline import Answered
from romansh_id.report import HYBRID, VarietyReport

_SHARES = (
    "{in_variety:.1%} in the variety ({intervals[in_variety][0]:.1%} to "
    "{intervals[in_variety][1]:.1%}), {hybrid:.1%} hybrid, {other_variety:.1%} another variety, "
    "{not_romansh:.1%} not Romansh"
)


def summary(name: str, report: VarietyReport) -> str:
    figures = report.as_dict()
    parts = [_SHARES] if figures["judged"] else []
    if report.strays_per_thousand is not None:
        parts.append("{strays_per_thousand:.1f} strays in 1,000 words")
    parts.append("{judged:,} judged, {nothing_to_translate:,} with nothing to translate")
    return f"{name}: {'; '.join(parts).format_map(figures)}"


def print_findings(is_typed: bool, answered: Answered) -> None:
    """As a linter does. A row in another variety is one finding, not one for each of its words."""
    rows, texts, answers, _ = answered
    for row, (checked, judged) in enumerate(
        zip(answers["checked"], answers["judged"], strict=True)
    ):
        found = [(s.start, f"{s.word!r} is {_names(s.varieties)}") for s in checked.strays]
        if judged.verdict == HYBRID:
            found.insert(0, (0, "reads as a hybrid"))
        elif answers["fits"][row] is False:
            found = [(0, f"reads as {NAMES[judged.label]}")]
        for start, problem in found:
            line, column = _place(rows, row, texts[row], start, is_typed)
            print(f"{rows.file}:{line}:{column}: {problem}, not {NAMES[checked.variety]}")


def _place(rows: Rows, row: int, text: str, start: int, is_typed: bool) -> tuple[int, int]:
    """The line and column in the file; or if the text is not there as it is, the row and offset."""
    raw = rows.raw[row] if rows.raw else text
    if text not in raw or (is_typed and not rows.raw):
        return rows.lines[row], start + 1
    offset = raw.index(text) + start
    return rows.lines[row] + raw.count("\n", 0, offset), offset - raw.rfind("\n", 0, offset)


def _names(labels: Iterable[str]) -> str:
    return " or ".join(NAMES[label] for label in labels)
