"""Files of texts as people save them, read and written a batch at a time."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from romansh_id.errors import InputError, needs_extra
from romansh_id.files.base import Table, suffix_of

# Each module has `read(path, wanted, sheet)` and a `Writer`.
FORMATS = {
    ".txt": "plain",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".jsonl": "json_lines",
    ".ndjson": "json_lines",
    ".parquet": "parquet",
    ".xlsx": "excel",
}
_ALSO_PLAIN = ("", ".text", ".md", ".log")


def format_of(suffix: str) -> ModuleType:
    name = "plain" if suffix in _ALSO_PLAIN else FORMATS.get(suffix)
    if name is None:
        raise InputError(f"unknown file type {suffix}: use {', '.join(FORMATS)}")
    with needs_extra("files"):
        return import_module(f"{__name__}.{name}")


def read_table(path: Path, wanted: Sequence[str] = (), sheet: str | None = None) -> Table:
    """Open a file by its extension. The header is the first row that has a `wanted` name."""
    if not path.exists() or path.is_dir():
        raise InputError(f"there is no file {path}")
    suffix = suffix_of(path)
    # A spreadsheet program's "Unicode text" is a table with the extension .txt.
    return format_of(".tsv" if wanted and suffix == ".txt" else suffix).read(path, wanted, sheet)
