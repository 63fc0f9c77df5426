"""Each mode chooses the units and their sinks, runs the pipeline, and returns its summary."""

import os
import sys
from argparse import Namespace
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import starmap
from pathlib import Path

from romansh_id import pipeline
from romansh_id.cli.expecting import print_findings, summary
from romansh_id.cli.output import is_output, output_suffix, writes_json
from romansh_id.cli.progress import progress_bar
from romansh_id.errors import InputError
from romansh_id.formats.cells import as_utf8
from romansh_id.formats.input_file import InputFile, Reading, Remarks
from romansh_id.formats.plain import GivenText
from romansh_id.formats.table import Table
from romansh_id.identifier import Identifier
from romansh_id.labels import VARIETIES
from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.files import each_file, each_passage
from romansh_id.pipeline.inputs import as_one_table, files_in
from romansh_id.pipeline.keep import Keep
from romansh_id.pipeline.rows import each_row
from romansh_id.pipeline.table_output import write_table
from romansh_id.report import VarietyReport
from romansh_id.storage.atomic import write_json


def label(args: Namespace, remarks: Remarks) -> list[str]:
    """Rows or whole files, into a table. With --expect, a terminal gets findings in its place."""
    options, path = _options(args), args.output
    files = [] if args.text else [file for file in _files(args) if not is_output(file, args)]
    if args.document and not args.text:
        table, units = Table(InputFile(None), ".tsv", ["file"]), each_file(files, options, remarks)
    else:
        files = [replace(file, remarks=remarks) for file in files]
        streamed, text = not args.output or writes_json(args), " ".join(args.text)
        table = GivenText(text) if args.text else as_one_table(files, not args.bare, streamed)
        units = each_row(table, options)
    labels: Counter[str] = Counter()
    reports = {name: VarietyReport() for name in [file.name for file in files] or [table.name]}

    def count(answered: pipeline.Answered) -> None:
        labels.update(answered.answers["label"])
        reports[answered.rows.file].rows.update(answered.answers.get("judged"))

    watchers: list[pipeline.Watcher] = [count]
    if options.checks and sys.stdout.isatty() and not args.json and not args.bare:
        watchers.append(partial(print_findings, table.typed))
        path = path or Path(os.devnull)
    prints_to_terminal = sys.stdout.isatty() and (options.checks or not args.output)
    destination = partial(write_table, table, path, output_suffix(args, table), options)
    with progress_bar("rows", is_wanted=not args.quiet and not prints_to_terminal) as bar:
        pipeline.run(units, [*watchers, bar], destination, remarks)
    reports = {name: reports[name] for name in reports if (name, 0) not in remarks.problems}
    if args.report:
        figures = {as_utf8(name): report.as_dict() for name, report in reports.items()}
        about = {"model": options.model(0).version, "expected": args.expect}
        unread = list(map(as_utf8, remarks.problems.values()))
        write_json(args.report, about | {"files": figures, "unread": unread})
    start = [f"The table starts at row {table.header_row}."] if table.header_row > 1 else []
    if options.checks:
        return [*start, *starmap(summary, reports.items())]
    counts = [*labels.most_common(), ("total", labels.total())]
    return [] if args.text else [*start, *(f"{name:<12}{n:>12,}" for name, n in counts)]


def sort(args: Namespace, remarks: Remarks) -> list[str]:
    """Passages, into a corpus. That may lie within an input folder, and is then no input."""
    from romansh_id.pipeline.corpus import NEW_CARD, Corpus  # other modes start sooner without it

    with Corpus(args.sort_into, args.keep or VARIETIES) as corpus:
        for path in args.input:
            if not os.path.lexists(path):
                raise InputError(f"there is no file or folder {path}")
            if corpus.holds(Path(os.path.realpath(path))):
                raise InputError(f"{path} is an input: sort into another folder")
        files = [file for file in _files(args) if not (file.path and corpus.holds(file.path))]
        passages = each_passage(files, _options(args), remarks)
        with progress_bar("passages", is_wanted=not args.quiet) as bar:
            pipeline.run(passages, [bar], corpus.add_all, remarks)
        if not corpus.words_added and not corpus.words_left_out:
            raise InputError("no text was read, so no corpus was written")
        empty = [file.name for file in files if not file.size]  # as a crash leaves them
        unread = {*empty, *(name for name, _ in remarks.problems)}
        counts = corpus.save(unread, remarks.problems.values())
    rest = "left out" if args.keep or args.min_confidence else "not Romansh"
    counts |= {"repeats": corpus.words_added - sum(counts.values()), rest: corpus.words_left_out}
    lines = [f"{name:<18}{count:>12,} words" for name, count in counts.items()]
    if NEW_CARD in corpus.folder.files:
        lines.append(f"Your README.md stays as it is. The card with the new counts is {NEW_CARD}.")
    return lines


def _files(args: Namespace) -> list[InputFile]:
    columns = [args.column or "text"] if args.column or args.expect_column else []
    reading = Reading(columns, args.sheet, args.header_row, args.encoding)
    if files := list(files_in(args.input, reading)):
        return files
    raise InputError("no text was read: there is no file to read")


def _options(args: Namespace) -> Options:
    """Sorting asks for the strict decision, unless a threshold takes its place."""
    strict = args.strict or bool(args.sort_into and args.min_confidence is None)
    keep = Keep(args.keep, args.min_confidence or 0, strict)
    load = partial(Identifier.from_pretrained, args.model, args.revision)
    columns = args.bare, args.top, args.more, args.expect, args.expect_column
    return Options(load, args.labels, args.context, keep, *columns)
