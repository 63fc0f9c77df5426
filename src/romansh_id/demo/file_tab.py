"""The tab that labels a table, a text file or a document."""

from collections import Counter
from pathlib import Path

import pandas as pd

from romansh_id.demo.board import table_html
from romansh_id.demo.markup import Html, joined, note, tag
from romansh_id.demo.opening import Paragraphs, choose_column, open_table
from romansh_id.demo.uploads import LARGEST_MB, Menus, download_link, upload_form
from romansh_id.demo.widgets import still
from romansh_id.documents import DOCUMENTS
from romansh_id.errors import InputError
from romansh_id.files import PLAIN, TABLES, WORKBOOKS
from romansh_id.files.answers import Options
from romansh_id.files.base import Table
from romansh_id.files.labelling import label_table
from romansh_id.files.plain import Lines
from romansh_id.identifier import embedded
from romansh_id.labels import NAMES

_MOST_ROWS, _MOST_COLUMNS = 200_000, 500
_FOR_MORE = "For more, install the Python package romansh-id and run: romansh-id --input FILE"
_CONTEXT = {"no": "Each on its own", "yes": "In context: they follow one another"}


def file_tab() -> None:
    kinds = (
        "A table (CSV, TSV, Excel, JSONL, Parquet) or a text file comes back with a label for each "
        "row. A document (Word, PDF, HTML, subtitles, XML) comes back as a table of its paragraphs."
    )
    limits = (
        f"Up to {LARGEST_MB} MB and {_MOST_ROWS:,} rows. The server deletes your file as soon as "
        "it has answered."
    )
    still(tag("p", kinds), note(limits))
    upload_form("Your file", [*TABLES, *PLAIN, *DOCUMENTS], _label, _FOR_MORE, "labelling")


def _label(path: Path, menus: Menus) -> Html:
    table = open_table(path, menus)
    if len(table.columns) > _MOST_COLUMNS:
        raise InputError(f"The demo takes up to {_MOST_COLUMNS} columns. {_FOR_MORE}")
    column = choose_column(table, menus)
    usual = "yes" if isinstance(table, Paragraphs) else "no"
    options = Options(context=menus.choose("Read the rows", _CONTEXT, usual) == "yes")

    suffix = table.suffix if path.suffix.lower() in (*WORKBOOKS, *DOCUMENTS) else path.suffix
    output = path.with_name(f"{path.stem}-labelled{suffix}")
    counts = label_table(
        embedded(), table, column, output, table.suffix, options, on_batch=_refuse_many_rows
    )
    if not counts:
        raise InputError(f"{path.name} has no rows of text.")
    about = _about(table, column)
    if suffix.lower() != path.suffix.lower():
        about += f" They cannot be written into {path.suffix}, so the file comes as {suffix}."
    return joined([download_link(output), note(about), _summary(counts)])


def _refuse_many_rows(counts: Counter[str]) -> None:
    if counts.total() > _MOST_ROWS:
        raise InputError(f"The demo takes up to {_MOST_ROWS:,} rows. {_FOR_MORE}")


def _about(table: Table, column: int) -> str:
    if isinstance(table, Lines):
        return "Each line now begins with its label and its confidence."
    return f'Each row below the header "{table.columns[column][:60]}" has a label and a confidence.'


def _summary(counts: Counter[str]) -> Html:
    rows = [(NAMES[label], f"{count:,}") for label, count in counts.most_common()]
    return table_html(pd.DataFrame(rows, columns=["Label", "Rows"]), "Label", "Rows by label")
