"""Opening an uploaded file as a table of texts, with a menu for each guess on the way."""

from romansh_id.demo.uploads import BINARY, Upload
from romansh_id.formats import PLAIN, WORKBOOKS, open_tables
from romansh_id.formats.input_file import InputFile, Reading, Remarks
from romansh_id.formats.plain import Lines
from romansh_id.formats.table import Table

_MOST_WORDS_IN_A_NAME = 4  # of a column
_ENCODINGS = {
    "windows-1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850",
    "utf-16-le": "UTF-16",
}
_HEADER_ROWS = {str(number): str(number) for number in range(1, 21)}


def open_upload(upload: Upload, remarks: Remarks) -> Table:
    path, say = upload.path, upload.language.say
    automatic, encoding, header_row = {"": say("automatic")}, None, ""
    if path.suffix not in BINARY:
        encoding = upload.choose("encoding", automatic | _ENCODINGS, "") or None
    is_table = path.suffix in (".csv", ".tsv", *WORKBOOKS)
    if path.suffix in PLAIN:
        lines = Lines(InputFile(path, Reading(encoding=encoding), remarks))
        layouts = {layout: say(layout) for layout in ("lines", "table")}
        guess = "table" if _is_saved_table(lines) else "lines"
        is_table = upload.choose("layout", layouts, guess) == "table"
    if is_table:
        rows = automatic | {"0": say("no_header")} | _HEADER_ROWS
        header_row = upload.choose("header_row", rows, "")
    columns = ["text"] if is_table else []
    reading = Reading(columns, None, int(header_row) if header_row else None, encoding)
    tables = open_tables(InputFile(path, reading, remarks))
    sheets = {table.sheet: table for table in tables if table.has_rows}
    if len(sheets) < 2:
        return next(iter(sheets.values()), tables[0])
    likeliest = max(sheets.values(), key=lambda sheet: (sheet.has("text"), max(_words(sheet))))
    return sheets[upload.choose("sheet", {name: name for name in sheets}, likeliest.sheet)]


def choose_column(table: Table, upload: Upload) -> int:
    """Our guess is the column named text, or else the one with the most words."""
    if not table.columns:
        raise upload.refusal("no_rows")
    # By number and name, so that a choice made on one sheet does not carry over to another.
    options = {
        f"{at} {name}": name or upload.language.say("unnamed_column", number=at + 1)
        for at, name in enumerate(table.columns)
    }
    keys, words = list(options), _words(table)
    guess = table.find("text") if table.has("text") else words.index(max(words))
    return keys.index(upload.choose("column", options, keys[guess]))


def _words(table: Table) -> list[int]:
    """How many each column has in the first rows."""
    if not (first := next(table.batches(), None)):
        return [0]
    texts = [[cell for cell in column if isinstance(cell, str)] for column in first.columns()]
    return [sum(map(str.isalpha, " ".join(column).split())) for column in texts] or [0]


def _is_saved_table(text: Lines) -> bool:
    """As Excel saves a table as text: tabs between the cells, and names in the first row."""
    first = next(text.batches(), None)
    lines = [line.strip() for line in first.column(0) if line.strip()] if first else []
    rows = [line.split("\t") for line in lines if "\t" in line]
    if len(rows) < 2 or len(rows) <= len(lines) / 2:
        return False
    return all(len(name.split()) <= _MOST_WORDS_IN_A_NAME for name in rows[0])
