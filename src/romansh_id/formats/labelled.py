"""A user's table of texts or words with their labels."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from romansh_id.errors import InputError
from romansh_id.formats.records import records_of
from romansh_id.formats.table import Table
from romansh_id.labels import parse_class

TEXT_NAMES, LABEL_NAMES = ("text", "sentence"), ("label", "variety", "idiom")


def labelled_records(table: Table, *optional: str) -> Iterator[tuple[str, list[str]]]:
    """Where each row is; and its text, its label and its `optional` cells."""
    numbered, found = _class_labels(table), False
    required: list[Sequence[str]] = [table.file.reading.text_names, LABEL_NAMES]
    for where, (text, value, *more) in records_of(table, required, optional):
        yield where, [text, parse_class(numbered.get(value, value), where), *more]
        found = True
    if not found:
        raise InputError(f"{table.name} has no rows")


def _class_labels(table: Any) -> dict[str, str]:
    """`datasets` saves a ClassLabel as numbers, with their names in a Parquet file's metadata."""
    if table.file.suffix != ".parquet":
        return {}
    saved = json.loads((table.schema.metadata or {}).get(b"huggingface", "{}"))
    column = table.columns[table.find(*LABEL_NAMES)]
    feature = saved.get("info", {}).get("features", {}).get(column, {})
    return {str(number): name for number, name in enumerate(feature.get("names", []))}
