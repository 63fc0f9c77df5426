"""Files of texts as people save them, read and written a batch at a time."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from romansh_id.errors import InputError, needs_extra
from romansh_id.files.base import BaseWriter, Table
from romansh_id.files.delimited import Delimited
from romansh_id.files.json_lines import JsonLines, starts_with_object
from romansh_id.files.plain import Lines
from romansh_id.files.source import Source

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON_LINES = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", *JSON_LINES, ".parquet", *WORKBOOKS)
PLAIN = (".txt", ".text", ".md", ".log")
WRITERS = {
    ".txt": "plain",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".jsonl": "json_lines",
    ".ndjson": "json_lines",
    ".parquet": "parquet",
    ".xlsx": "excel",
}


def read_table(
    source: Source, wanted: Sequence[str] = (), sheet: str | None = None, streamed: bool = False
) -> Table:
    """Open a file by its extension. With no extension of a table, it is lines of text.

    `wanted` column names play no part in finding the separator and the header. They only pick a
    sheet, and say that a text file is a table. `streamed` is explained at `JsonLines`.
    """
    if source.suffix in WORKBOOKS:
        return _module("workbook").read_sheet(source, wanted, sheet)
    if source.suffix == ".parquet":
        return _module("parquet").Parquet(source)
    may_be_json = source.suffix not in TABLES and (wanted or source.suffix not in PLAIN)
    if source.suffix in JSON_LINES or (may_be_json and starts_with_object(source)):
        return JsonLines(source, streamed)
    return Delimited(source) if source.suffix in TABLES or wanted else Lines(source)


def sheet_names(source: Source) -> list[str]:
    """A workbook's visible sheets that hold a table, the likeliest first."""
    return _module("workbook").sheet_names(source) if source.suffix in WORKBOOKS else []


def writer_for(suffix: str) -> type[BaseWriter]:
    if suffix not in WRITERS:
        raise InputError(f"{suffix} files cannot be written: use {', '.join(WRITERS)}")
    return _module(WRITERS[suffix]).Writer


def _module(name: str) -> Any:
    """Formats that need the `files` extra are imported when they are met."""
    with needs_extra("files"):
        return import_module(f"{__name__}.{name}")
