"""Finding the header below any title, from a table's first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from romansh_id.formats.cells import as_string, same_name
from romansh_id.formats.input_file import Reading

SAMPLE_ROWS = 200
_HEADER_WITHIN = 50  # rows
_NUMBER_OR_SENTENCE = re.compile(r"\s*[-+]?\d[\d.,:/ -]*|\S+\s.{12,}[.!…]\s*", re.DOTALL)


def header_row(rows: Sequence[Sequence[Any]], reading: Reading) -> int:
    """Counted from 1. The named column may pull our guess up, but never down into the data."""
    if reading.header_row is not None:
        return reading.header_row
    guess = _guess(rows)
    named = [at for at, row in enumerate(rows[: guess + 1]) if names_the_texts(row, reading)]
    return max(named, default=guess) + 1


def names_the_texts(row: Sequence[Any], reading: Reading) -> bool:
    return any(same_name(cell, name) for cell in row for name in reading.text_names)


def _guess(rows: Sequence[Sequence[Any]]) -> int:
    """A title fills at most half of the table's width, or an empty row sets it off from names."""
    widths = list(map(_width, rows))
    wide = [at for at, width in enumerate(widths) if width > 1]
    below_titles = widths[wide[0] :] if len(wide) > 1 else [1]  # one wide row makes no table
    [(usual, _)] = Counter(filter(None, below_titles)).most_common(1)
    filled = [at for at, width in enumerate(widths[:_HEADER_WITHIN]) if 2 * width > usual]
    if len(filled) > 2 and 0 in widths[filled[0] : filled[1]]:
        cells = map(as_string, rows[filled[1]])
        if not any(map(_NUMBER_OR_SENTENCE.fullmatch, cells)):
            return filled[1]
    return filled[0] if filled else 0


def _width(row: Sequence[Any]) -> int:
    """A comment, or the fence of a table that was copied from Markdown, is as good as empty."""
    cells = [cell for cell in map(as_string, row) if cell.strip()]
    return 0 if len(cells) == 1 and cells[0].startswith(("# ", "```")) else len(cells)
