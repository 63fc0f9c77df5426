"""The tab that labels a file."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gradio as gr
import pandas as pd

from romansh_id.demo.uploads import KEPT_SECONDS, LARGEST_MB, uploaded
from romansh_id.errors import InputError
from romansh_id.files import read_table
from romansh_id.files.answers import Options
from romansh_id.files.archives import unpacked_size
from romansh_id.files.base import Table
from romansh_id.files.cells import same_name
from romansh_id.files.labelling import label_table
from romansh_id.files.source import Source, suffix_of
from romansh_id.identifier import embedded
from romansh_id.labels import NAMES

_TYPES = [".csv", ".tsv", ".xlsx", ".jsonl", ".txt"]
_MOST_ROWS, _MOST_COLUMNS = 200_000, 500
_MOST_UNPACKED_MB = 50


def _read(path: Path, column: str | None = None) -> Table:
    suffix = suffix_of(path)
    if suffix == ".xlsx" and unpacked_size(path) > _MOST_UNPACKED_MB * 1_000_000:
        raise InputError(f"The demo takes workbooks that unpack to {_MOST_UNPACKED_MB} MB at most.")
    table = read_table(Source(path), [column] if column and suffix != ".txt" else [])
    if len(table.columns) > _MOST_COLUMNS:
        raise InputError(f"The demo takes up to {_MOST_COLUMNS} columns. Use the command for more.")
    return table


def _columns(name: str | None) -> tuple[Any, Any, Any]:
    columns: list[str] = []
    if name:
        with uploaded(name) as path:
            columns = [column for column in _read(path).columns if column.strip()]
    likely = [column for column in columns if same_name(column, "text")] or columns
    hidden = gr.update(value=None, visible=False)
    return gr.Dropdown(columns, value=likely[0] if likely else None), hidden, hidden


def _within_limit(counts: Counter[str]) -> None:
    if counts.total() > _MOST_ROWS:
        raise InputError(f"The demo takes up to {_MOST_ROWS:,} rows. Use the command for more.")


def _label(name: str | None, column: str | None) -> Iterator[tuple[Any, Any]]:
    """A generator, so that our copy of the result goes once Gradio has taken its own."""
    with uploaded(name) as path, tempfile.TemporaryDirectory() as folder:
        table = _read(path, column)
        suffix = suffix_of(path).replace(".txt", ".xlsx")
        output = Path(folder, f"{path.stem}-labelled{suffix}")
        index = table.find(column or "text")
        counts = label_table(
            embedded(), table, index, output, suffix, Options(), on_batch=_within_limit
        )
        rows = [(NAMES[label], count) for label, count in counts.most_common()]
        summary = pd.DataFrame(rows, columns=["Variety or language", "Rows"])
        yield gr.Dataframe(summary, visible=True), gr.File(str(output), visible=True)


def file_tab() -> None:
    gr.Markdown(
        f"CSV, TSV, Excel, JSONL or plain text, up to {LARGEST_MB} MB and {_MOST_ROWS:,} rows. "
        f"Your file and its labelled copy are deleted after {KEPT_SECONDS // 60} minutes."
    )
    with gr.Row():
        with gr.Column():
            upload = gr.File(label="Your file", file_types=_TYPES, height=150, elem_id="texts-file")
            column = gr.Dropdown(
                [], label="Column with the texts", interactive=True, allow_custom_value=True
            )
            button = gr.Button("Label the file", variant="primary")
        with gr.Column():
            counts = gr.Dataframe(interactive=False, visible=False, elem_id="counts")
            download = gr.File(label="Labelled file", visible=False, elem_id="download")
    upload.change(_columns, upload, [column, counts, download], api_visibility="private")
    button.click(_label, [upload, column], [counts, download], api_visibility="private")
