"""The many shapes in which texts arrive, as batches of plain strings."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np

from romansh_id.errors import InputError

LONGEST_TEXT = 250_000_000  # characters
BATCH_CHARACTERS = 1 << 17  # a batch this size stays in the processor's cache
_FIRST_BATCH = 256  # texts
_OVERSIZE = 32  # a batch this many times too large is scored text by text
_PER_TEXT = 16  # so that empty texts fill a batch too
_OF_TABLES = ("columns", "column_names")


def as_text(value: Any) -> str:
    """A missing value or a number is a text without words."""
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT:
            raise InputError(f"a text may have at most {LONGEST_TEXT:,} characters")
        return value
    if hasattr(value, "as_py"):  # Arrow's wrapper of one value
        return as_text(value.as_py())
    if isinstance(value, np.ndarray) and value.ndim == 0:  # and NumPy's
        return as_text(value.item())
    if value is None or isinstance(value, Number) or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    raise TypeError(f"a text must be a string or missing, not {type(value).__name__}")


def batches(texts: Any) -> Iterator[list[str]]:
    """Each batch takes as many texts as would have made the last one the right size."""
    remaining = iter(column_values(texts))
    count = _FIRST_BATCH
    while batch := list(islice(remaining, count)):
        if set(map(type, batch)) != {str}:
            batch = list(map(as_text, batch))
        size = sum(map(len, batch)) + _PER_TEXT * count
        if size > min(_OVERSIZE * BATCH_CHARACTERS, LONGEST_TEXT):
            yield from ([as_text(text)] for text in batch)
        else:
            yield batch
        count = max(1, count * BATCH_CHARACTERS // size)


def column_values(column: Any) -> Iterable[Any]:
    """The values of a list, a generator or a table's column. One value or a table is refused."""
    if isinstance(column, Mapping) or any(hasattr(type(column), name) for name in _OF_TABLES):
        raise TypeError("give one column of strings, such as table['text'], not a whole table")
    # These are much faster than iterating over an Arrow or pandas column.
    if hasattr(column, "to_pylist"):
        column = column.to_pylist()
    elif hasattr(column, "tolist"):
        column = column.tolist()
    if isinstance(column, str | bytes) or not isinstance(column, Iterable):
        raise TypeError("this takes several texts; for one string, call identify, segment or check")
    return column
