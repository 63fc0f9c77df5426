"""Opening an uploaded file as a table of texts, with a menu for each guess on the way."""

from pathlib import Path

from romansh_id.demo.uploads import Menus
from romansh_id.errors import InputError
from romansh_id.formats import PLAIN, WORKBOOKS, open_tables
from romansh_id.formats.input_file import InputFile, Reading, Remarks
from romansh_id.formats.plain import Lines
from romansh_id.formats.table import Table

_MOST_WORDS_IN_A_NAME = 4  # of a column
_WITH_ENCODING = (*PLAIN, ".md", ".csv", ".tsv", ".srt", ".vtt")
_ENCODINGS = {
    "": "Find it out",
    "windows-1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850",
    "utf-16-le": "UTF-16",
}
_LAYOUTS = {"lines": "One text a line", "table": "A table with a header row"}
_HEADER_ROWS = {"": "Find it out", "0": "There is none"} | {str(n): str(n) for n in range(1, 21)}


def open_upload(path: Path, menus: Menus, remarks: Remarks) -> Table:
    suffix, encoding, header_row = path.suffix.lower(), None, None
    if suffix in _WITH_ENCODING:
        encoding = menus.choose("Encoding", _ENCODINGS, "") or None
    is_table = suffix in (".csv", ".tsv", *WORKBOOKS)
    if suffix in PLAIN:
        lines = Lines(InputFile(path, Reading(encoding=encoding), remarks))
        guess = "table" if _is_saved_table(lines) else "lines"
        is_table = menus.choose("The file holds", _LAYOUTS, guess) == "table"
    if is_table and (chosen := menus.choose("Header row", _HEADER_ROWS, "")):
        header_row = int(chosen)
    reading = Reading(["text"] if is_table else [], None, header_row, encoding)
    tables = open_tables(InputFile(path, reading, remarks))
    tables = [table for table in tables if table.has_rows] or tables
    tables.sort(key=lambda table: (not table.has("text"), len(table.columns) == 1))
    sheets = {table.sheet: table for table in tables}
    return sheets[menus.choose("Sheet", {name: name for name in sheets}, tables[0].sheet)]


def choose_column(table: Table, menus: Menus) -> int:
    if not table.columns:
        raise InputError(f"{table.name} has no rows of text.")
    # By number and name, so that a choice made on one sheet does not carry over to another.
    options = {f"{n} {name}": name or f"Column {n + 1}" for n, name in enumerate(table.columns)}
    keys = list(options)
    return keys.index(menus.choose("Column with the texts", options, keys[_likeliest(table)]))


def _likeliest(table: Table) -> int:
    """The column named text, or else the one with the most words in the first rows."""
    if table.has("text") or not (first := next(table.batches(), None)):
        return table.find("text", *table.columns)
    texts = [[cell for cell in column if isinstance(cell, str)] for column in first.columns()]
    words = [sum(map(str.isalpha, " ".join(column).split())) for column in texts]
    return words.index(max(words))


def _is_saved_table(text: Lines) -> bool:
    """As Excel saves a table as text: tabs between the cells, and names in the first row."""
    first = next(text.batches(), None)
    lines = [line.strip() for line in first.column(0) if line.strip()] if first else []
    rows = [line.split("\t") for line in lines if "\t" in line]
    if len(rows) < 2 or len(rows) <= len(lines) / 2:
        return False
    return all(len(name.split()) <= _MOST_WORDS_IN_A_NAME for name in rows[0])
