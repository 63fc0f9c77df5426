"""The options of the `romansh-id` command, and which of them go together."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from romansh_id import __version__
from romansh_id.errors import InputError
from romansh_id.files import FORMATS
from romansh_id.files.base import suffix_of
from romansh_id.labels import NAMES, parse_labels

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


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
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
