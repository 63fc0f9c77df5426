"""Finding the separator of a CSV or TSV file, from its first rows."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from romansh_id.errors import InputError
from romansh_id.formats.header import SAMPLE_ROWS, header_row, names_the_texts
from romansh_id.formats.input_file import InputFile, Reading

ONE_COLUMN = "\x1f"  # a separator that no text holds, so that commas stay in the text
EXCELS_HINT = re.compile(r'"?sep=(.)"?\s*')


class Layout(NamedTuple):
    separator: str
    header_row: int
    width: int
    is_spaced: bool  # a space follows each separator
    fitting_share: float  # of the rows, those with as many cells as the header


def find_layout(lines: Sequence[str], file: InputFile) -> Layout:
    """The separator that splits the header, and the most rows as it splits the header."""
    if lines and (hint := EXCELS_HINT.fullmatch(lines[0])):
        return _layout(["\n", *lines[1:]], hint[1], file.reading)
    layouts = [_layout(lines, separator, file.reading) for separator in ",;\t|"]
    splitting = [layout for layout in layouts if layout.width > 1]
    if not splitting:
        return _layout(lines, ONE_COLUMN, file.reading)
    best, *others = sorted(splitting, key=_merit, reverse=True)
    if others and _merit(others[0]) == _merit(best):
        raise InputError(
            f"{file.name} is a table both when split at {best.separator!r} and at "
            f"{others[0].separator!r}: say which in a first line, such as sep={others[0].separator}"
        )
    return best


def _merit(layout: Layout) -> tuple[float, bool, bool, int]:
    """Where rows fit equally well: a tab is never punctuation, and ", " mostly is."""
    return layout.fitting_share, layout.separator == "\t", not layout.is_spaced, layout.width


def _layout(lines: Sequence[str], separator: str, reading: Reading) -> Layout:
    rows: list[list[str]] = []
    with suppress(csv.Error):  # reading the file reports it, with its line
        sample_rows = SAMPLE_ROWS + (reading.header_row or 0)
        rows.extend(islice(csv.reader(lines, delimiter=separator), sample_rows))
    number = header_row(rows, reading)
    table = list(filter(None, rows[max(number - 1, 0) :]))
    if not table:
        return Layout(separator, number, 0, False, 0.0)
    header = table[0]
    is_spaced = {name[0] for name in header[1:] if name} == {" "}
    if is_spaced and not names_the_texts(header, reading) and not table[-1][0].isdecimal():
        return Layout(separator, number, 1, False, 0.0)  # sentences, cut at their commas
    fitting = sum(len(row) == len(header) for row in table)
    return Layout(separator, number, len(header), is_spaced, fitting / sum(map(bool, rows)))
