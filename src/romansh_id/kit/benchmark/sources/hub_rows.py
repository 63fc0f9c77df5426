"""Rows of a Hub dataset, or of a folder that is laid out like one."""

from collections.abc import Iterable
from typing import Any

from romansh_id.errors import InputError


def hub_rows(
    name: str, config: str, splits: list[str], columns: list[str]
) -> dict[str, Iterable[tuple[Any, ...]]]:
    """Each split's values in `columns`. The named `splits` must be among them."""
    from datasets import load_dataset

    try:
        loaded = load_dataset(name, config)
    except (OSError, ValueError) as error:
        raise InputError(f"could not load {name}, config {config}: {error}") from error
    if missing := set(splits) - set(loaded):
        raise InputError(f"{name} has no split {min(missing)!r}. Splits found: {', '.join(loaded)}")
    rows: dict[str, Iterable[tuple[Any, ...]]] = {}
    for split, table in loaded.items():
        if missing := set(columns) - set(found := table.column_names):
            raise InputError(f"{name} has no {min(missing)!r}. Columns found: {', '.join(found)}")
        rows[split] = zip(*table.select_columns(columns).to_dict().values(), strict=True)
    return rows
