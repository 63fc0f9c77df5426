"""Where the answers go, and in which format."""

import os
import stat
from argparse import Namespace
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.formats import DOCUMENTS, PLAIN, TABLES
from romansh_id.formats.input_file import InputFile, compression_of, suffix_of
from romansh_id.formats.table import Table

_PRINTED_AS = {".xlsx": ".csv", ".parquet": ".jsonl"}


def writes_json(args: Namespace) -> bool:
    return suffix_of(args.output) in (".jsonl", ".ndjson") if args.output else args.json


def output_suffix(args: Namespace, table: Table) -> str:
    if not args.output:
        return ".jsonl" if args.json else _PRINTED_AS.get(table.suffix, table.suffix)
    suffix, are_lines = suffix_of(args.output), table.suffix == ".txt"
    if suffix in _PRINTED_AS and (compression := compression_of(args.output)):
        raise InputError(f"{suffix} files are compressed already: leave out {compression}")
    is_as_input = are_lines and suffix in map(suffix_of, args.input) and suffix not in DOCUMENTS
    if suffix in ("", ".md", *PLAIN) or is_as_input:
        return ".txt" if are_lines else ".tsv"
    return suffix


def is_output(file: InputFile, args: Namespace) -> bool:
    """Refuse to write into an input, be it through a link or the shell's `>>`.

    A folder may hold the answers about it: a new file, or the table of an earlier `--document`.
    """
    if args.report and _is_same_file(file.path or 0, args.report):
        raise InputError(f"{args.report} is an input: write the report to another file")
    if not _is_same_file(file.path or 0, args.output or 1):  # standard input and output
        return False
    if file.reading.in_folder and (not file.size or (args.document and file.suffix in TABLES)):
        return True
    raise InputError(f"{args.output or 'the output'} is the input: write to another file")


def _is_same_file(read: Path | int, written: Path | int) -> bool:
    try:
        found = os.stat(written)  # noqa: PTH116
        return stat.S_ISREG(found.st_mode) and os.path.samestat(os.stat(read), found)  # noqa: PTH116
    except OSError:
        return False
