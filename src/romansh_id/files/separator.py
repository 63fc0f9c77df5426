"""Finding the separator of a CSV or TSV file, from the shape of its first rows alone."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from romansh_id.errors import InputError
from romansh_id.files.header import SAMPLE_ROWS, header_index

ONE_COLUMN = "\x1f"  # a separator that no text holds, so that commas stay in the text
_EXCELS_HINT = re.compile(r'"?sep=(.)"?\s*')


class Layout(NamedTuple):
    separator: str
    title_rows: int
    width: int
    is_spaced: bool  # a space follows each separator
    fitting_share: float  # of the rows, those with as many cells as the header


def find_layout(lines: Sequence[str], name: str) -> Layout:
    """The separator that splits the header, and the most rows as it splits the header."""
    if lines and (hint := _EXCELS_HINT.fullmatch(lines[0])):
        return _layout(["\n", *lines[1:]], hint[1])
    layouts = [_layout(lines, separator) for separator in ",;\t|"]
    splitting = [layout for layout in layouts if layout.width > 1]
    if not splitting:
        return _layout(lines, ONE_COLUMN)
    best, *others = sorted(splitting, key=_merit, reverse=True)
    if others and _merit(others[0]) == _merit(best):
        raise InputError(
            f"{name} is a table both when split at {best.separator!r} and at "
            f"{others[0].separator!r}: say which in a first line, such as sep={others[0].separator}"
        )
    return best


def _merit(layout: Layout) -> tuple[float, bool, bool, int]:
    """Where rows fit equally well: a tab is never punctuation, and ", " mostly is."""
    return layout.fitting_share, layout.separator == "\t", not layout.is_spaced, layout.width


def _layout(lines: Sequence[str], separator: str) -> Layout:
    rows: list[list[str]] = []
    with suppress(csv.Error):  # reading the file reports it, with its line
        rows.extend(islice(csv.reader(lines, delimiter=separator), SAMPLE_ROWS))
    if not any(rows):
        return Layout(separator, 0, 0, False, 0.0)
    title_rows = header_index(rows)
    header = rows[title_rows]
    is_spaced = {name[0] for name in header[1:] if name} == {" "}
    fitting = sum(len(row) == len(header) for row in rows[title_rows:])
    return Layout(separator, title_rows, len(header), is_spaced, fitting / sum(map(bool, rows)))
