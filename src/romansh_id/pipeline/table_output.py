"""Writing the kept rows with their answers, to a file or to standard output."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import compress
from pathlib import Path
from typing import Any

from romansh_id.formats import JSON_LINES, writer_for
from romansh_id.formats.input_file import compression_of, packed
from romansh_id.formats.table import Output, Rows, Table
from romansh_id.pipeline import Answered
from romansh_id.pipeline.answers import Options
from romansh_id.storage.atomic import replacing

_quoted = json.JSONEncoder(ensure_ascii=False).encode
# JSON gets a listing's structure. Other formats get a line, in which each item reads thus.
_ITEMS: dict[str, Any] = {
    "evidence": "{word} {weight:+.1f}".format_map,
    "spans": lambda s: "{start}-{end} {label} {confidence:.2f} ".format_map(s) + _quoted(s["text"]),
    "strays": lambda stray: f"{stray['word']} ({' '.join(stray['varieties'])})",
}


def write_table(
    table: Table, path: Path | None, suffix: str, options: Options, units: Iterable[Answered]
) -> None:
    """The table's columns, and then the answers. The file appears once it is complete."""
    write, columns, is_whole = writer_for(suffix), options.columns(), not options.keep.labels
    added = {table.unused(name, "predicted_"): kind for name, kind in columns.items()}
    listings = [] if suffix in JSON_LINES else [name for name in columns if columns[name] is list]

    def kept() -> Iterator[tuple[Rows, list[Any]]]:
        for rows, _, answers, _ in units:
            values = {name: list(compress(answers[name], answers["kept"])) for name in columns}
            values |= {name: _as_lines(name, values[name]) for name in listings}
            if any(answers["kept"]):
                yield rows if is_whole else rows.only(answers["kept"]), list(values.values())
            sys.stdout.flush()

    with ExitStack() as stack:
        stream: Any = sys.stdout.buffer
        if path:
            stream = stack.enter_context(stack.enter_context(replacing(path)).open("wb"))
            stream = stack.enter_context(packed(stream, compression_of(path), "wb"))
        write(Output(stream, suffix, table, added, is_whole), kept())
        stream.flush()


def _as_lines(name: str, listings: list[Any]) -> list[str]:
    if name == "candidates":
        return list(map(" ".join, listings))
    if name == "shares":
        return ["; ".join([f"{label} {p:.2f}" for label, p in one.items()]) for one in listings]
    return ["; ".join(map(_ITEMS[name], listing)) for listing in listings]
