"""The options of the `romansh-id` command, and which of them go together."""

import argparse
import codecs
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from romansh_id import __version__
from romansh_id.cli.output import writes_json
from romansh_id.errors import InputError
from romansh_id.formats import DOCUMENTS, PLAIN, TABLES, UNSUPPORTED, WORKBOOKS
from romansh_id.formats.input_file import suffix_of
from romansh_id.labels import NAMES, parse_labels, parse_variety

_EPILOG = f"""\
examples:
  romansh-id "Jeu sun cuntents che ti eis cheu."
  romansh-id < lines.txt
  romansh-id --input in.csv --column text --output out.xlsx
  romansh-id --input film.txt --context
  romansh-id --input translation.txt --expect puter
  romansh-id --input crawl.jsonl.gz --keep romansh --output romansh.jsonl.gz
  romansh-id --input documents/ --sort-into corpus/
  romansh-id --input rows.csv --learn-into my-model/
  romansh-id --serve --port 8000

labels: {", ".join(NAMES)}
tables: {" ".join(TABLES)}
prose:  {" ".join(DOCUMENTS)}
        other files are lines of text; any may be .gz or .zst
exit:   0 done, 1 unusable input, 2 wrong options, 3 done but for unreadable files or lines,
        130 interrupted, 141 output closed
"""
_FILE_SUFFIXES = (*TABLES, *PLAIN, *DOCUMENTS, *UNSUPPORTED)
_MOST_WORDS_IN_A_FILE_NAME = 3
_MORE_COLUMNS = {
    "--romansh-probability": ("romansh_probability", "that it is Romansh, of any variety"),
    "--shares": ("shares", "how much of a mixed text each label has"),
    "--candidates": ("candidates", "the labels that cannot be ruled out"),
    "--explain": ("evidence", "the words that decided"),
    "--segment": ("spans", "the spans of a mixed text"),
}
_NOT_FOR_SORTING = ("text", "document", "expect", "top", "output", "json", "bare")
_NOT_FOR_LEARNING = ("sort_into", "labels", "context", "min_confidence", "strict", "keep")


def _parsed(parse: Callable[[str], object], value: str) -> object:
    """argparse shows the message of its own kind of error only."""
    try:
        return parse(value)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


_labels, _variety = partial(_parsed, parse_labels), partial(_parsed, parse_variety)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError as error:
        known = "utf-8, utf-16, windows-1252, mac-roman, cp850 or another that Python knows"
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}: use {known}") from error
    return codecs.lookup(name).name  # one spelling for UTF8, utf_8 and the like


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="romansh-id",
        description="Tell which variety of Romansh a text is written in, if any.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "text", nargs="*", default=[], help="one text; with none, standard input is read"
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")

    add = parser.add_argument_group("input").add_argument
    add("-i", "--input", type=Path, nargs="+", action="extend", default=[], help="files or folders")
    add("-c", "--column", metavar="NAME", help="the table's column of texts (default: text)")
    add("--sheet", metavar="NAME", help="the workbook's sheet, if several have the column")
    add("--header-row", type=int, metavar="N", help="the row of column names; 0 if there is none")
    add("--encoding", type=_encoding, metavar="NAME", help="if not UTF-8, UTF-16 or Windows-1252")

    add = parser.add_argument_group("modes").add_argument
    add("--document", action="store_true", help="one answer per file")
    add("--expect", type=_variety, metavar="VARIETY", help="check rows, and find stray words")
    add("--sort-into", type=Path, metavar="FOLDER", help="write the Romansh, a file per variety")
    add("--learn-into", type=Path, metavar="FOLDER", help="teach a model your rows or words")
    add("--serve", action="store_true", help="answer other programs over HTTP")
    add("--host", default="127.0.0.1", help="with --serve (default: this machine only)")
    add("--port", type=int, default=8000, help="with --serve (default: %(default)s)")

    add = parser.add_argument_group("answers").add_argument
    add("--labels", type=_labels, metavar="A,B", help="choose among these; 'romansh' is all six")
    add(
        "--context",
        nargs="?",
        const=True,
        default=False,
        metavar="COLUMN",
        help="let neighbouring rows inform each other; with COLUMN, only those that agree in it",
    )
    add("--min-confidence", type=float, metavar="P", help="answer und below this")
    add("--strict", action="store_true", help="answer und for Romansh that is not beyond doubt")
    add("--model", metavar="FOLDER_OR_ID", help="another model, from a folder or the Hub")
    add("--revision", metavar="REV", help="that Hub model's branch, tag or commit")

    add = parser.add_argument_group("more columns").add_argument
    add("--top", type=int, default=1, metavar="N", help="the N most probable labels")
    for option, (column, meaning) in _MORE_COLUMNS.items():
        add(option, action="append_const", dest="more", const=column, default=[], help=meaning)

    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="its extension sets the format")
    add("--json", action="store_true", help="print JSON lines")
    add("--keep", type=_labels, metavar="A,B", help="write only the rows with these labels")
    add("--bare", action="store_true", help="write the kept rows alone, without our columns")
    add("-q", "--quiet", action="store_true", help="no progress bar and no closing counts")
    return parser


def _names_a_file(argument: str) -> bool:
    is_short = len(argument.split()) <= _MOST_WORDS_IN_A_FILE_NAME and "://" not in argument
    looks_so = suffix_of(Path(argument)) in _FILE_SUFFIXES or argument.endswith(os.sep)
    return (is_short and looks_so) or os.path.exists(argument)  # noqa: PTH110


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    args = parser.parse_intermixed_args(argv)
    text = " ".join(args.text)
    names_files = args.text and (_names_a_file(text) or all(map(_names_a_file, args.text)))
    has_workbook = any(suffix_of(path) in WORKBOOKS or path.is_dir() for path in args.input)
    foreign = _NOT_FOR_SORTING + (_NOT_FOR_LEARNING if args.learn_into else ())
    given = [f"--{n}" for n in foreign if getattr(args, n) != parser.get_default(n)]
    given += [option for option, (column, _) in _MORE_COLUMNS.items() if column in args.more]
    unused = ", ".join(given).replace("--text", "a text").replace("_", "-")
    changed = {name for name, value in vars(args).items() if value != parser.get_default(name)}
    problems = {
        "--serve goes with --host, --port and --model; the rest belongs in a request": (
            args.serve and changed - {"serve", "host", "port", "model", "revision", "quiet"}
        ),
        "--host and --port go with --serve": changed & {"host", "port"} and not args.serve,
        "--port must be from 0 to 65535": not 0 <= args.port <= 65535,
        "give a text or --input, not both": args.text and args.input,
        f"{text} looks like a file or folder: read it with --input": names_files,
        "give a text, --input FILE, or lines on standard input": (
            not args.text and not args.input and not args.serve and sys.stdin.isatty()
        ),
        "--column goes with a table, not with a text": args.text and args.column,
        "--sheet goes with a workbook as --input": args.sheet and not has_workbook,
        "--header-row must be 0 or more": (args.header_row or 0) < 0,
        "to read standard input, leave out --input": Path("-") in args.input,
        "--context is for rows, not for one text or --document": (
            args.context and (args.text or args.document)
        ),
        "--labels must include the variety of --expect": (
            args.expect and args.labels and args.expect not in args.labels
        ),
        "--revision goes with --model": args.revision and not args.model,
        "--json prints; for a file, name it .jsonl": args.json and not writes_json(args),
        "--bare goes with --keep": args.bare and not args.keep,
        f"--learn-into does not go with {unused}": args.learn_into and unused,
        f"--sort-into does not go with {unused}": args.sort_into and unused,
        "--top must be 1 or more": args.top < 1,
        "--min-confidence must be from 0 to 1": not 0 <= (args.min_confidence or 0) <= 1,
    }
    for problem, found in problems.items():
        if found:
            parser.error(problem)
    return args
