"""Cells and column names."""

import base64
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from romansh_id.errors import InputError

DECIMALS = 4


def as_string(cell: object) -> str:
    if type(cell) in (dict, list):
        return json.dumps(cell, ensure_ascii=False, default=as_string)
    if type(cell) is bytes:
        return base64.b64encode(cell).decode()
    return "" if cell is None else str(cell)


def as_utf8(name: str) -> str:
    """A file's name may hold bytes that are no text."""
    return name.encode(errors="backslashreplace").decode()


def as_texts(cells: Sequence[Any]) -> Sequence[str]:
    """A column as the identifier reads it: a number, a date or an empty cell has no words."""
    kinds = set(map(type, cells))
    if nested := kinds & {list, dict, bytes}:
        raise InputError(f"the chosen column holds a {nested.pop().__name__} where text should be")
    return cells if kinds == {str} else [cell if isinstance(cell, str) else "" for cell in cells]


def as_fields(column: Iterable[Any], kind: type) -> Iterable[str]:
    """An added column, for the formats that hold nothing but text."""
    if kind is bool:
        return [as_string(value).lower() for value in column]
    return map(_decimal if kind is float else str, column)


@lru_cache(maxsize=1 << 14)
def _decimal(value: float) -> str:
    return f"{value:.{DECIMALS}f}"


def same_name(cell: object, name: str) -> bool:
    return as_string(cell).strip().casefold() == name.strip().casefold()


def distinct(names: Sequence[str]) -> list[str]:
    """Names for formats that cannot hold two columns of one name: `note`, `note_2`."""
    given, uses, found = set(names), Counter[str](), []
    for name in names:
        uses[name] += 1
        while uses[name] > 1 and f"{name}_{uses[name]}" in given:
            uses[name] += 1
        found.append(name if uses[name] == 1 else f"{name}_{uses[name]}")
    return found
