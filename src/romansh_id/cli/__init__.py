"""The `romansh-id` command."""

import argparse
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from stat import S_ISREG

from romansh_id.cli.arguments import parse
from romansh_id.errors import InputError, reported
from romansh_id.files import FORMATS, format_of, plain, read_table
from romansh_id.files.base import Table, is_gzip, suffix_of
from romansh_id.files.decoding import STANDARD_INPUT
from romansh_id.files.labelling import Options, label_table
from romansh_id.identifier import Identifier

_COMPILE_FROM = 10_000  # bytes: less is done before the compiler has loaded
_PACKED = (".xlsx", ".parquet")
_PARALLEL_FROM = 2_000_000


def _table(args: argparse.Namespace) -> tuple[Table, int]:
    """What to read, and which of its columns."""
    if args.text:
        return plain.Given(" ".join(args.text)), 0
    paths = args.input or []
    if args.output and args.output.exists():
        read = [path.stat() for path in paths] or [os.fstat(0)]
        if any(os.path.samestat(stat, args.output.stat()) for stat in read):
            raise InputError(f"{args.output} is the input: choose another name for the output")
    if args.document and all(FORMATS.get(suffix_of(path), "plain") == "plain" for path in paths):
        return plain.Documents(paths or [None]), 0
    if not args.column and all(format_of(suffix_of(path)) is plain for path in paths):
        return plain.Lines(paths or [None]), 0
    if len(paths) > 1 or args.document:
        raise InputError("--document and several inputs are for plain text; give one table a run")
    table = read_table(paths[0], [args.column or "text"], args.sheet)
    return table, table.find(args.column or "text")


def _suffix(args: argparse.Namespace, table: Table) -> str:
    """The output's format."""
    is_plain = isinstance(table, plain.Lines | plain.Given)
    if args.output:
        suffix = suffix_of(args.output)
        if is_gzip(args.output) and suffix in _PACKED:
            raise InputError(f"{suffix} files are compressed already: leave out .gz")
        return ".tsv" if format_of(suffix) is plain and not is_plain else suffix
    if args.json:
        return ".jsonl"
    if is_plain:
        return ".txt"
    own = suffix_of(args.input[0])
    return {".xlsx": ".csv", ".parquet": ".jsonl", ".txt": ".tsv"}.get(own, own)


@contextmanager
def _progress(table: Table, shown: bool) -> Iterator[Callable[[Counter[str]], object]]:
    if not shown:
        yield id
        return
    from tqdm import tqdm

    layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    known = table.name != STANDARD_INPUT
    with tqdm(
        total=1, delay=1, leave=False, bar_format=layout if known else "{elapsed}{postfix}"
    ) as bar:

        def update(counts: Counter[str]) -> None:
            bar.set_postfix_str(f"{counts.total():,} rows", refresh=False)
            bar.update(table.progress - bar.n)

        yield update


def _size(args: argparse.Namespace) -> int:
    """Roughly the bytes of text to come; 0 for a pipe, whose lines are answered as they arrive."""
    if args.text:
        return len(" ".join(args.text)) + 1
    if not args.input:
        return stdin.st_size if S_ISREG((stdin := os.fstat(0)).st_mode) else 0
    packed = any(is_gzip(path) or suffix_of(path) in _PACKED for path in args.input)
    return sum(path.stat().st_size for path in args.input) + _COMPILE_FROM * packed


def _run(args: argparse.Namespace) -> None:
    table, column = _table(args)
    suffix = _suffix(args, table)
    size = _size(args)
    model = Identifier.from_pretrained(
        args.model, args.revision, compiled=not 0 < size < _COMPILE_FROM
    )
    options = Options(
        args.labels, args.top, args.min_confidence, args.keep, args.explain, args.segment
    )
    talkative = not args.quiet and not args.text
    bar = talkative and sys.stderr.isatty() and (args.output or not sys.stdout.isatty())
    with _progress(table, bar) as update:
        counts = label_table(
            model,
            table,
            column,
            args.output,
            suffix,
            options,
            parallel=size >= _PARALLEL_FROM,
            on_batch=update,
        )
    if talkative:
        if table.title_rows:
            print(f"The table starts at row {table.title_rows + 1}.", file=sys.stderr)
        for label, count in [*counts.most_common(), ("total", counts.total())]:
            print(f"{label:<12}{count:>12,}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> None:
    args = parse(argv)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a draft output is removed
    with reported():
        _run(args)
