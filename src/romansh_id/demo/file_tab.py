"""The tab that labels a table, a text file or a document."""

from collections import Counter
from functools import partial
from pathlib import Path

import pandas as pd

from romansh_id import pipeline
from romansh_id.demo.board import table_html
from romansh_id.demo.markup import Html, joined, note, tag
from romansh_id.demo.opening import choose_column, open_upload
from romansh_id.demo.uploads import LARGEST_MB, Menus, download_link, for_visitors, upload_form
from romansh_id.demo.widgets import still
from romansh_id.errors import InputError
from romansh_id.formats import DOCUMENTS, PLAIN, TABLES, WORKBOOKS
from romansh_id.formats.documents import Paragraphs
from romansh_id.formats.input_file import Remarks
from romansh_id.formats.table import Table
from romansh_id.identifier import Identifier
from romansh_id.labels import NAMES
from romansh_id.pipeline import Answered
from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.rows import each_row
from romansh_id.pipeline.table_output import write_table

_MOST_ROWS, _MOST_COLUMNS = 200_000, 500
_FOR_MORE = "For more, install the Python package romansh-id and run: romansh-id --input FILE"
_CONTEXT = {"no": "Each on its own", "yes": "In context: they follow one another"}


def file_tab(model: Identifier) -> None:
    kinds = (
        "A table (CSV, TSV, Excel, JSONL, Parquet) or a text file comes back with a label for each "
        "row. A document (Word, PDF, HTML, subtitles, XML) comes back as a table of its paragraphs."
    )
    limits = (
        f"Up to {LARGEST_MB} MB and {_MOST_ROWS:,} rows. The server deletes your file as soon as "
        "it has answered."
    )
    still(tag("p", kinds), note(limits))
    suffixes = [*TABLES, *PLAIN, *DOCUMENTS]
    upload_form("Your file", suffixes, partial(_label, model), _FOR_MORE, "labelling")


def _label(model: Identifier, path: Path, menus: Menus) -> Html:
    remarks, counts = Remarks(), Counter[str]()
    table = open_upload(path, menus, remarks)
    if len(table.columns) > _MOST_COLUMNS:
        raise InputError(f"The demo takes up to {_MOST_COLUMNS} columns. {_FOR_MORE}")
    table.text_column = choose_column(table, menus)
    is_document = isinstance(table, Paragraphs)
    usual = "yes" if is_document else "no"
    in_context = menus.choose("Read the rows", _CONTEXT, usual) == "yes"
    options = Options(load=lambda compiled: model, context=in_context)

    def count(answered: Answered) -> None:
        counts.update(answered.answers["label"])
        if counts.total() > _MOST_ROWS:
            raise InputError(f"The demo takes up to {_MOST_ROWS:,} rows. {_FOR_MORE}")

    written_as = ".csv" if is_document else table.suffix
    suffix = written_as if is_document or path.suffix.lower() in WORKBOOKS else path.suffix
    output = path.with_name(f"{path.stem}-labelled{suffix}")
    rows = each_row(table, options, may_use_workers=False)
    pipeline.run(rows, [count], partial(write_table, table, output, written_as, options), remarks)
    if not counts:
        raise InputError(f"{path.name} has no rows of text.")
    about = _about(table, written_as)
    if suffix.lower() != path.suffix.lower():
        about += f" They cannot be written into {path.suffix}, so the file comes as {suffix}."
    notes = [note(for_visitors(text, str(path.parent))) for text in [about, *_remarked(remarks)]]
    return joined([download_link(output), *notes, _summary(counts)])


def _about(table: Table, written_as: str) -> str:
    if written_as == ".txt":
        return "Each line now begins with its label and its confidence."
    header = table.columns[table.text_column][:60]
    below = f' below the header "{header}"' if table.header_row else ""
    return f"Each row{below} has a label and a confidence."


def _remarked(remarks: Remarks) -> list[str]:
    advice = 'If its accents look wrong, choose another in the menu "Encoding".'
    texts = [f"The file was read as {name}. {advice}" for name in remarks.encodings.values()]
    if problems := list(remarks.problems.values()):
        texts.append(
            f"Lines or sheets that could not be read: {len(problems):,}. The first: {problems[0]}"
        )
    return texts


def _summary(counts: Counter[str]) -> Html:
    rows = [(NAMES[label], f"{count:,}") for label, count in counts.most_common()]
    return table_html(pd.DataFrame(rows, columns=["Label", "Rows"]), "Label", "Rows by label")
