"""`--sort-into`: from documents to a corpus."""

import sys
from argparse import Namespace

from tqdm import tqdm

from romansh_id.cli.output import SOME_FILES_UNREAD
from romansh_id.cli.progress import progress_bar
from romansh_id.documents.entries import Reading
from romansh_id.documents.output import FILES
from romansh_id.documents.sorting import Report, sort_into
from romansh_id.identifier import Identifier


def run(args: Namespace) -> None:
    model = Identifier.from_pretrained(args.model, args.revision)
    with progress_bar(shown=not args.quiet and sys.stderr.isatty()) as update:
        report = sort_into(
            args.sort_into,
            args.input or [],
            model,
            Reading(args.encoding, args.column, args.sheet, args.context),
            on_problem=lambda problem: tqdm.write(f"skipped: {problem}", sys.stderr),
            on_progress=lambda share, words: update(share, f"{words:,} Romansh words"),
        )
    if not args.quiet:
        _print_words(report)
    if report.problems:
        print(f"Files that could not be read: {report.problems:,}", file=sys.stderr)
        sys.exit(SOME_FILES_UNREAD)


def _print_words(report: Report) -> None:
    counts = {FILES[label]: words for label, words in report.words.most_common()}
    counts["repeats"] = report.words_found - report.words.total()
    counts["not Romansh"] = report.words_left_out
    for name, words in counts.items():
        print(f"{name:<18}{words:>12,} words", file=sys.stderr)
