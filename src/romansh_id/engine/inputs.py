"""The many shapes in which texts arrive, as batches of plain strings."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from numbers import Number
from typing import Any

from romansh_id.errors import InputError

LONGEST_TEXT = 250_000_000  # characters
BATCH_CHARACTERS = 1 << 18  # a batch this size stays in the processor's cache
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
    if hasattr(value, "as_py"):
        return as_text(value.as_py())
    if value is None or isinstance(value, Number) or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    raise TypeError(f"a text must be a string or missing, not {type(value).__name__}")


def batches(texts: Any) -> Iterator[list[str]]:
    """Each batch takes as many texts as would have made the last one the right size."""
    values, count = iter(_values(texts)), _FIRST_BATCH
    while batch := list(islice(values, count)):
        if set(map(type, batch)) != {str} or max(map(len, batch)) > LONGEST_TEXT:
            batch = list(map(as_text, batch))
        size = sum(map(len, batch)) + _PER_TEXT * count
        if size > _OVERSIZE * BATCH_CHARACTERS:
            yield from ([text] for text in batch)
        else:
            yield batch
        count = max(1, count * BATCH_CHARACTERS // size)


def _values(texts: Any) -> Iterable[Any]:
    if isinstance(texts, str | bytes):
        raise TypeError("identify_many takes several texts; for one string, call identify")
    if isinstance(texts, Mapping) or any(hasattr(type(texts), name) for name in _OF_TABLES):
        raise TypeError("identify_many takes one column, such as table['text'], not a whole table")
    # These are much faster than iterating over an Arrow or pandas column.
    for method in ("to_pylist", "tolist"):
        if hasattr(texts, method):
            return getattr(texts, method)()
    return texts
