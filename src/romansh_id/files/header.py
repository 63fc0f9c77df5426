"""Finding the header below any title, from the shape of a table's first rows alone."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from romansh_id.files.cells import as_string

SAMPLE_ROWS = 200
_HEADER_WITHIN = 50  # rows
_NUMBER = re.compile(
    r"\s*[-+]?\d[\d.,:/ -]*|n/?a|nan|inf|null|[-?]|#\S{3,}", re.I
)  # or its stand-in
_PROSE = re.compile(r"\S\s.*[.!…]\s*$|^ \S+ \S|(\S+\s+){12}", re.DOTALL)  # also if cut at a comma
_REMARK = re.compile(r"\d[-./]\d+[-./]\d|^# |: ")  # a date, a `# comment` or a `Key: value`


class _Row:
    def __init__(self, index: int, row: Sequence[Any]) -> None:
        texts = [as_string(cell)[:200] for cell in row]
        cells = [text for text in texts if text.strip()]
        self.starts_empty = len(texts) > 1 and not texts[0] and bool(texts[1])  # as pandas saves
        self.index, self.width = index, len(cells) + self.starts_empty
        self.is_numbered = bool(cells and _NUMBER.fullmatch(cells[0]))
        self.is_data = self.is_numbered or any(map(_PROSE.search, cells))
        is_cut_at_commas = any(cell.startswith(" ") for cell in cells)
        self.has_names = not (self.is_data or is_cut_at_commas or any(map(_REMARK.search, cells)))
        self.has_small_names = self.has_names and all(map(str.islower, cells))
        self.is_comment = len(cells) == 1 and cells[0].startswith("# ")
        self.has_phrases = any(" " in cell.strip() for cell in cells)


def header_index(cells: Sequence[Sequence[Any]]) -> int:
    """The first row that is not empty, unless a row above the data shows it to be a title."""
    rows = [row for row in map(_Row, range(len(cells)), cells) if row.width]
    if not rows:
        return 0
    header, usual_width = rows[0], _usual_width(rows)
    for at in range(1, min(len(rows) - 1, _HEADER_WITHIN)):
        row = rows[at]
        if 2 * row.width <= usual_width:
            continue
        after_gap = row.index > rows[at - 1].index + 1
        if _is_title(header, row, rows[at + 1 : at + 4], after_gap):
            header = row
        if row.is_data or (row.has_names and row.width > header.width):
            break
    return header.index


def header_hint(index: int) -> str:
    return f" (in row {index + 1}: if that is not the header, put the header first)"


def _is_title(upper: _Row, lower: _Row, below: list[_Row], after_gap: bool) -> bool:
    """Titles are mostly narrower than their table, and seldom come in small letters."""
    heads_numbers = not lower.is_numbered and all(row.is_numbered for row in below)
    heads_data = all(row.is_data for row in below)
    if upper.width < lower.width:
        leaves_columns_unnamed = upper.has_small_names and lower.has_phrases and not heads_data
        return heads_numbers or (lower.has_names and not leaves_columns_unnamed)
    if upper.has_small_names or not lower.has_names:
        return False
    reads_as_title = upper.has_phrases or not upper.has_names
    reads_as_header = lower.has_small_names and heads_data
    two_signs = sum([after_gap, reads_as_title, reads_as_header]) >= 2
    is_plainly_header = heads_numbers and not lower.has_phrases and not lower.starts_empty
    return upper.is_comment or is_plainly_header or two_signs


def _usual_width(rows: list[_Row]) -> int:
    """The most common width, leaving out title lines. One wide row does not make a table."""
    wide = [at for at, row in enumerate(rows) if row.width > 1]
    if len(wide) < 2:
        return 1
    return Counter(row.width for row in rows[wide[0] :]).most_common(1)[0][0]
