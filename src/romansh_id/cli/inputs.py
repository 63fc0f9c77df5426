"""The table that the arguments name."""

import os
import stat
from argparse import Namespace
from typing import NamedTuple

from romansh_id.cli.output import refuse_to_write_into, writes_json
from romansh_id.errors import InputError
from romansh_id.files import read_table
from romansh_id.files.base import Table
from romansh_id.files.cells import as_texts
from romansh_id.files.plain import Given
from romansh_id.files.several import Several
from romansh_id.files.source import Source

_SAMPLE = 100_000  # characters
NOT_TEXT = (".pdf", ".docx", ".doc", ".odt")


class Input(NamedTuple):
    table: Table
    column: int
    size: int | None  # roughly, in characters; None for a pipe, which is answered as it arrives


def read_input(args: Namespace) -> Input:
    if args.text:
        text = " ".join(args.text)
        return Input(Given(text), 0, len(text))
    refuse_to_write_into(args.input, args.output)
    for path in args.input or []:
        if path.is_dir():
            raise InputError(f"{path} is a folder: give its files, or --document or --sort-into")
    sources = [Source(path, args.encoding) for path in args.input or [None]]
    name = args.column or "text"
    tables = [_table(source, args, is_alone=len(sources) == 1) for source in sources]
    columns = [table.find(name) for table in tables]
    table, column = tables[0], columns[0]
    if len(tables) > 1:
        table = Several(tables, located=not args.bare)
        column = table.find(name)
    if not sources[0].is_pipe:
        return Input(table, column, _size(table, column))
    is_redirected_file = not args.input and stat.S_ISREG(os.fstat(0).st_mode)
    return Input(table, column, os.fstat(0).st_size if is_redirected_file else None)


def _table(source: Source, args: Namespace, is_alone: bool) -> Table:
    if source.suffix in NOT_TEXT:
        raise InputError(
            f"{source.name} has no lines or rows: use --document or --sort-into, or save it as text"
        )
    if source.is_pipe and not is_alone:
        source.as_file()
    wanted = [args.column] if args.column else []
    return read_table(source, wanted, args.sheet, streamed=not args.output or writes_json(args))


def _size(table: Table, column: int) -> int:
    """Counted if it is small, and else estimated from the first rows."""
    size = 0
    for batch in table.batches():
        size += sum(map(len, as_texts(batch.column(column)))) + len(batch.lines)
        if size >= _SAMPLE and table.progress:
            return int(size / table.progress)
    return size
