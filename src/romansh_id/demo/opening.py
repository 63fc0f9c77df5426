"""Opening an uploaded file as a table of texts, with a menu for each guess on the way."""

from collections.abc import Iterator
from pathlib import Path

from romansh_id.demo.uploads import Menus
from romansh_id.documents import DOCUMENTS, paragraphs
from romansh_id.errors import InputError
from romansh_id.files import PLAIN, read_table, sheet_names
from romansh_id.files.base import Batch, Table
from romansh_id.files.delimited import Delimited
from romansh_id.files.plain import Lines
from romansh_id.files.source import Source

_BATCH_PARAGRAPHS = 1000
_MOST_WORDS_IN_A_NAME = 4  # of a column
_WITH_ENCODING = (*PLAIN, ".csv", ".tsv", ".srt", ".vtt")
_ENCODINGS = {
    "": "Find it out",
    "windows-1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850",
    "utf-16-le": "UTF-16",
}
_LAYOUTS = {"lines": "One text a line", "table": "A table with a header row"}


class Paragraphs(Table):
    """A document cannot be written back with labels, so it becomes a table."""

    def __init__(self, source: Source) -> None:
        self.name, self.columns, self.suffix = source.name, ["text"], ".csv"
        self._texts = paragraphs(source)

    def is_for_excel(self) -> bool:
        return True

    def batches(self) -> Iterator[Batch]:
        for start in range(0, len(self._texts), _BATCH_PARAGRAPHS):
            texts = self._texts[start : start + _BATCH_PARAGRAPHS]
            yield Batch(self.name, range(start + 1, start + 1 + len(texts)), [texts])


def open_table(path: Path, menus: Menus) -> Table:
    source = Source(path)
    if source.suffix in _WITH_ENCODING:
        source = Source(path, menus.choose("Encoding", _ENCODINGS, "") or None)
    if source.suffix in DOCUMENTS:
        return Paragraphs(source)
    if source.suffix in PLAIN:
        guess = "table" if _is_saved_table(source) else "lines"
        layout = menus.choose("The file holds", _LAYOUTS, guess)
        return Delimited(source) if layout == "table" else Lines(source)
    sheets = sheet_names(source)
    if not sheets:
        return read_table(source)
    return read_table(source, sheet=menus.choose("Sheet", {s: s for s in sheets}, sheets[0]))


def choose_column(table: Table, menus: Menus) -> int:
    if not table.columns:
        raise InputError(f"{table.name} has no rows of text.")
    # By number and name, so that a choice made on one sheet does not carry over to another.
    options = {f"{n} {name}": name or f"Column {n + 1}" for n, name in enumerate(table.columns)}
    keys = list(options)
    return keys.index(menus.choose("Column with the texts", options, keys[table.text_column()]))


def _is_saved_table(source: Source) -> bool:
    """As Excel saves a table as text: tabs between the cells, and names in the first row."""
    first = next(Lines(source).batches(), None)
    lines = [line.strip() for line in first.column(0) if line.strip()] if first else []
    rows = [line.split("\t") for line in lines if "\t" in line]
    if len(rows) < 2 or len(rows) <= len(lines) / 2:
        return False
    return all(len(name.split()) <= _MOST_WORDS_IN_A_NAME for name in rows[0])
