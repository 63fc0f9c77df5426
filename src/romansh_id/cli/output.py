"""Where the answers go, and in which format."""

import os
import stat
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.files import PLAIN
from romansh_id.files.base import Table
from romansh_id.files.source import compression_of, suffix_of

SOME_FILES_UNREAD = 3  # the exit code
_PRINTED_AS = {".xlsx": ".csv", ".parquet": ".jsonl"}


def writes_json(args: Namespace) -> bool:
    return suffix_of(args.output) in (".jsonl", ".ndjson") if args.output else args.json


def output_suffix(args: Namespace, table: Table) -> str:
    if not args.output:
        return ".jsonl" if args.json else _PRINTED_AS.get(table.suffix, table.suffix)
    suffix, are_lines = suffix_of(args.output), table.suffix == ".txt"
    if suffix in _PRINTED_AS and (compression := compression_of(args.output)):
        raise InputError(f"{suffix} files are compressed already: leave out {compression}")
    if suffix in ("", *PLAIN) or (are_lines and suffix in map(suffix_of, args.input or [])):
        return ".txt" if are_lines else ".tsv"
    return suffix


def is_output(read: Path | int, output: Path | None) -> bool:
    """Whether the answers go to this file, be it through a link or the shell's `>>`."""
    try:
        written = os.stat(output or 1)  # noqa: PTH116
        return stat.S_ISREG(written.st_mode) and os.path.samestat(os.stat(read), written)  # noqa: PTH116
    except OSError:
        return False


def refuse_to_write_into(inputs: Sequence[Path] | None, output: Path | None) -> None:
    read: Sequence[Path | int] = inputs or [0]  # standard input
    if any(is_output(one, output) for one in read):
        raise InputError(f"{output or 'the output'} is the input: write to another file")
