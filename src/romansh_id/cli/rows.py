"""The usual mode: an answer for each line, each row of a table, or one text."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path

from romansh_id.cli.inputs import Input, read_input
from romansh_id.cli.output import output_suffix
from romansh_id.cli.progress import progress_bar
from romansh_id.files.answers import Options
from romansh_id.files.labelling import Answered, answering, writing
from romansh_id.identifier import Identifier

_COMPILE_FROM = 10_000  # characters: fewer are done before the compiler has loaded
PARALLEL_FROM = 16_000_000  # below this, workers cost more than they save
_SLOW_ANSWERS = 8  # how much sooner they pay for words, spans and strays


def run(args: Namespace) -> None:
    label_and_count(args, read_input(args))


def label_and_count(args: Namespace, given: Input) -> None:
    counts: Counter[str] = Counter()
    with labelled(args, given) as answered:
        for _, answers in answered:
            counts.update(answers["label"])
    if args.quiet or args.text:
        return
    if given.table.title_rows:
        print(f"The table starts at row {given.table.title_rows + 1}.", file=sys.stderr)
    for label, count in [*counts.most_common(), ("total", counts.total())]:
        print(f"{label:<12}{count:>12,}", file=sys.stderr)


@contextmanager
def labelled(args: Namespace, given: Input, prints_rows: bool = True) -> Iterator[Answered]:
    """Each batch with its answers, once it is written."""
    table, column, size = given
    suffix = output_suffix(args, table)
    options = Options(**{field.name: getattr(args, field.name) for field in fields(Options)})
    compiled = size is None or size >= _COMPILE_FROM
    effort = _SLOW_ANSWERS if args.explain or args.segment or args.expect else 1
    parallel = size is not None and size * effort >= PARALLEL_FROM
    model = Identifier.from_pretrained(args.model, args.revision, compiled=compiled)
    prints_to_terminal = sys.stdout.isatty() and (args.expect or not args.output)
    shows_bar = sys.stderr.isatty() and not args.quiet and not prints_to_terminal
    output = args.output or (None if prints_rows else Path(os.devnull))

    def written() -> Answered:
        rows = 0
        for batch, answers in answered:
            write(batch, answers)
            rows += len(batch.lines)
            show_progress(table.progress, f"{rows:,} rows")
            yield batch, answers

    with (
        answering(model, table, column, options, parallel) as answered,
        writing(table, output, suffix, options) as write,
        progress_bar(shows_bar) as show_progress,
    ):
        yield written()
