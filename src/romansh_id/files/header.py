"""Finding the header below any title, from the shape of a table's first rows alone."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from romansh_id.files.cells import as_string

SAMPLE_ROWS = 200
_HEADER_WITHIN = 50  # rows
_MOST_WORDS_IN_A_NAME = 12
_NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")
_DATE = re.compile(r"\d+[-./]\d+[-./]\d+")


class _Shape(NamedTuple):
    """A row that is not empty."""

    row: int
    cells: list[str]  # the filled ones
    width: int
    is_data: bool


def header_index(rows: Sequence[Sequence[Any]]) -> int:
    """The header is the first row that is about as wide as the table, and is no title."""
    shapes = [_shape(number, row) for number, row in enumerate(rows)]
    filled = [shape for shape in shapes if shape.cells]
    return _header(filled).row if filled else 0


def header_hint(index: int) -> str:
    return f" (in row {index + 1}: if that is not the header, put the header first)"


def _header(shapes: list[_Shape]) -> _Shape:
    table_width = _usual_width(shapes)
    first = next(i for i, shape in enumerate(shapes) if 2 * shape.width > table_width)
    if first and (shapes[first].is_data or shapes[first].row >= _HEADER_WITHIN):
        return _header(shapes[:first])  # the header leaves columns unnamed

    header = shapes[first]
    for at in range(first + 1, len(shapes) - 1):
        above, shape, below = shapes[at - 1 : at + 2]
        if shape.is_data or shape.row >= _HEADER_WITHIN:
            break
        after_gap = shape.row > above.row + 1
        heads_data = below.is_data or not _has_names(header)
        is_wide = 2 * shape.width > table_width
        if is_wide and heads_data and _has_names(shape) and _is_title(header, shape, after_gap):
            header = shape
    return header


def _is_title(upper: _Shape, lower: _Shape, after_gap: bool) -> bool:
    """Of two rows that could be the header, whether the upper one is a title."""
    if not _has_names(upper) or upper.width < lower.width:
        return True
    in_small_letters = all(cell.islower() for cell in upper.cells)
    return after_gap and not in_small_letters


def _has_names(shape: _Shape) -> bool:
    """A date, a `# comment` or a `Key:` tells about a table, and names none of its columns."""
    return not any(
        _DATE.search(cell) or cell.startswith("# ") or ": " in cell for cell in shape.cells
    )


def _usual_width(shapes: list[_Shape]) -> int:
    """The most common width, leaving out title lines. One wide row does not make a table."""
    wide = [i for i, shape in enumerate(shapes) if shape.width > 1]
    if len(wide) < 2:
        return 1
    counts = Counter(shape.width for shape in shapes[wide[0] :])
    return max(counts, key=lambda width: (counts[width], width))


def _shape(number: int, row: Sequence[Any]) -> _Shape:
    cells = [cell for cell in map(as_string, row) if cell.strip()]
    # A table saved with its index has no name for that first column.
    unnamed_index = len(row) > 1 and not as_string(row[0]) and bool(as_string(row[1]))
    is_data = bool(cells) and (bool(_NUMBER.fullmatch(cells[0])) or _is_prose(cells))
    return _Shape(number, cells, len(cells) + unnamed_index, is_data)


def _is_prose(cells: list[str]) -> bool:
    for cell in cells:
        words = len(cell.split(maxsplit=_MOST_WORDS_IN_A_NAME))
        is_sentence = words > 1 and cell.rstrip().endswith((".", "!", "…"))
        cut_at_a_comma = words > 1 and cell.startswith(" ")
        if is_sentence or cut_at_a_comma or words > _MOST_WORDS_IN_A_NAME:
            return True
    return False
