"""Writing the kept rows with their answers, to a file or to standard output."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import compress
from pathlib import Path
from typing import Any

from romansh_id.formats import JSON_LINES, writer_for
from romansh_id.formats.input_file import compression_of, packed
from romansh_id.formats.table import Table
from romansh_id.pipeline import Answered, Sink
from romansh_id.storage.atomic import replacing

_quoted = json.JSONEncoder(ensure_ascii=False).encode
# JSON gets a listing's structure. Other formats get a line, in which each item reads thus.
_ITEMS: dict[str, Callable[[Any], str]] = {
    "evidence": "{word} {weight:+.1f}".format_map,
    "spans": lambda span: (
        "{start}-{end} {label} {confidence:.2f} ".format_map(span) + _quoted(span["text"])
    ),
    "strays": lambda stray: f"{stray['word']} ({' '.join(stray['varieties'])})",
}


@contextmanager
def writing(
    table: Table, output: Path | None, suffix: str, columns: dict[str, type], is_whole: bool = True
) -> Iterator[Sink]:
    """The table's columns, and then these of the answers. `output` appears when the block ends."""
    writer_type = writer_for(suffix)
    added = {table.unused(name, "predicted_"): kind for name, kind in columns.items()}

    def write(answered: Answered) -> None:
        rows, kept, values = answered.rows, answered.answers["kept"], []
        for name, kind in columns.items():
            column = list(compress(answered.answers[name], kept))
            is_spelt = kind is list and suffix not in JSON_LINES
            values.append(_as_lines(name, column) if is_spelt else column)
        if any(kept):
            writer.write(rows if is_whole else rows.only(kept), values)
        if not output:
            stream.flush()

    with ExitStack() as stack:
        stream: Any = sys.stdout.buffer
        if output:
            stream = stack.enter_context(stack.enter_context(replacing(output)).open("wb"))
            stream = stack.enter_context(packed(stream, compression_of(output), "wb"))
        with writer_type(stream, suffix, table, added, is_whole) as writer:
            yield write
        stream.flush()


def _as_lines(name: str, listings: list[Any]) -> list[str]:
    if name == "candidates":
        return list(map(" ".join, listings))
    if name == "shares":
        return ["; ".join([f"{label} {p:.2f}" for label, p in one.items()]) for one in listings]
    return ["; ".join(map(_ITEMS[name], listing)) for listing in listings]
