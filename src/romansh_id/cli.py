"""The `romansh-id` command."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from romansh_id import __version__
from romansh_id.errors import InputError, reported
from romansh_id.identifier import Identifier
from romansh_id.labelling import Options, label_table
from romansh_id.labels import NAMES, parse_labels
from romansh_id.tables import FORMATS, format_of, plain, read_table
from romansh_id.tables.base import Table, is_gzip, suffix_of
from romansh_id.tables.decoding import STANDARD_INPUT

_COMPILE_FROM = 10_000  # bytes: less is done before the compiler has loaded
_PARALLEL_FROM = 2_000_000
_EPILOG = f"""\
examples:
  romansh-id "Jeu sun cuntents che ti eis cheu."
  romansh-id < lines.txt
  romansh-id --input in.csv --column text --output out.xlsx
  romansh-id --input crawl.jsonl.gz --keep romansh --output romansh.jsonl.gz

labels: {", ".join(NAMES)}
files:  {" ".join(FORMATS)}; the text formats also as .gz
exit:   0 done, 1 unusable input, 2 wrong options, 130 interrupted, 141 output closed
"""


def _labels(value: str) -> set[str]:
    try:
        return parse_labels(value)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="romansh-id",
        description="Tell which variety of Romansh a text is written in, if any.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("text", nargs="*", help="one text; with none, lines of standard input")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    add = parser.add_argument_group("input and output").add_argument
    add(
        "-i",
        "--input",
        type=Path,
        nargs="+",
        action="extend",
        metavar="FILE",
        help="a table, or text files",
    )
    add("-c", "--column", metavar="NAME", help="the table's column of texts (default: text)")
    add("--sheet", metavar="NAME", help="the workbook's sheet, if several have the column")
    add("--document", action="store_true", help="one answer per text file, not per line")
    add("-o", "--output", type=Path, metavar="FILE", help="its extension sets the format")
    add("--json", action="store_true", help="print JSON lines")
    add("-q", "--quiet", action="store_true", help="no progress bar and no closing counts")
    add = parser.add_argument_group("answers").add_argument
    add("--top", type=int, default=1, metavar="N", help="give the N most probable labels")
    add("--labels", type=_labels, metavar="A,B", help="choose among these; 'romansh' is all six")
    add("--min-confidence", type=float, default=0, metavar="P", help="answer und below this")
    add("--keep", type=_labels, metavar="A,B", help="write only the rows with these labels")
    add("--explain", action="store_true", help="add the words that decided")
    add("--segment", action="store_true", help="add the spans of a mixed text")
    add("--model", metavar="FOLDER_OR_ID", help="another model, from a folder or the Hub")
    add("--revision", metavar="REV", help="that Hub model's branch, tag or commit")
    return parser


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    args = parser.parse_intermixed_args(argv)
    text = " ".join(args.text)
    names_file = suffix_of(Path(text)) in FORMATS and os.path.isfile(text)  # noqa: PTH113
    json_elsewhere = (
        args.json and args.output and FORMATS.get(suffix_of(args.output)) != "json_lines"
    )
    problems = {
        "give a text or --input, not both": args.text and args.input,
        f"{text} is a file: read it with --input": names_file,
        "give a text, --input FILE, or lines on standard input": (
            not args.text and not args.input and sys.stdin.isatty()
        ),
        "--column goes with --input": args.column and not args.input,
        "--sheet goes with an xlsx --input": args.sheet
        and ".xlsx" not in map(suffix_of, args.input or []),
        "--document reads whole text files, which have no --column": args.document and args.column,
        "--revision goes with --model": args.revision and not args.model,
        "--json prints; for a file, name it .jsonl": json_elsewhere,
        "--top must be 1 or more": args.top < 1,
        "--min-confidence must be from 0 to 1": not 0 <= args.min_confidence <= 1,
    }
    for problem, found in problems.items():
        if found:
            parser.error(problem)
    return args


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
        if is_gzip(args.output) and suffix in (".xlsx", ".parquet"):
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


def _run(args: argparse.Namespace) -> None:
    table, column = _table(args)
    suffix = _suffix(args, table)
    # The size is 0 where it is not known: for a pipe, whose lines must be answered as they come.
    size = len(" ".join(args.text)) or sum(path.stat().st_size for path in args.input or [])
    small = (bool(args.text) or size > 0) and size < _COMPILE_FROM
    small &= not any(is_gzip(p) or suffix_of(p) in (".xlsx", ".parquet") for p in args.input or [])
    model = Identifier.from_pretrained(args.model, args.revision, compiled=not small)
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
    args = _parse(argv)
    with reported():
        _run(args)
