"""Each mode chooses the units and their sinks, runs the pipeline, and returns its summary."""

import os
import sys
from argparse import Namespace
from contextlib import ExitStack
from functools import partial

from romansh_id import pipeline
from romansh_id.cli.expecting import Tally, print_findings
from romansh_id.cli.output import output_suffix, without_output, writes_json
from romansh_id.cli.reports import LabelCounts, progress_bar
from romansh_id.errors import InputError
from romansh_id.formats.input_file import InputFile, Reading, Remarks
from romansh_id.formats.plain import GivenText
from romansh_id.formats.table import Table
from romansh_id.identifier import Identifier
from romansh_id.labels import VARIETIES
from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.corpus import Corpus, file_name
from romansh_id.pipeline.inputs import Input, as_one_table, inputs_in
from romansh_id.pipeline.keep import Keep
from romansh_id.pipeline.passages import each_passage
from romansh_id.pipeline.rows import each_row
from romansh_id.pipeline.table_sink import writing
from romansh_id.pipeline.whole_files import each_file


def label(args: Namespace, remarks: Remarks) -> list[str]:
    """Rows or whole files, into a table. With --expect, a terminal gets findings in its place."""
    options = _options(args)
    table, units = _rows_or_files(args, options, remarks)
    as_linter = args.expect and sys.stdout.isatty() and not args.json and not args.bare
    counts = Tally(args.expect) if args.expect else LabelCounts()
    with ExitStack() as stack:
        sinks: list[pipeline.Sink] = [counts.add]
        if as_linter:
            sinks.append(partial(print_findings, args.expect, table.typed))
        if args.output or not as_linter:
            suffix, columns = output_suffix(args, table), {} if args.bare else options.columns()
            writer = writing(table, args.output, suffix, columns, is_whole=not args.keep)
            sinks.append(stack.enter_context(writer))
        prints_to_terminal = sys.stdout.isatty() and (args.expect or not args.output)
        if sys.stderr.isatty() and not args.quiet and not prints_to_terminal:
            sinks.append(stack.enter_context(progress_bar("rows")))
        if not pipeline.run(units, sinks) and (remarks.problems or args.document):
            raise InputError("nothing could be read")
    start = [f"The table starts at row {table.header_row}."] if table.header_row > 1 else []
    return [] if args.text and not args.expect else [*start, *counts.report()]


def _rows_or_files(
    args: Namespace, options: Options, remarks: Remarks
) -> tuple[Table, pipeline.Units]:
    inputs = [] if args.text else without_output(_inputs(args), args)
    if args.text:
        table: Table = GivenText(" ".join(args.text))
    elif args.document:
        return Table(InputFile(None), ".tsv", ["file"]), each_file(inputs, options, remarks)
    else:
        table = as_one_table(inputs, remarks, not args.bare, not args.output or writes_json(args))
    return table, each_row(table, options)


def sort(args: Namespace, remarks: Remarks) -> list[str]:
    """Passages, into a corpus. That may lie within an input folder, and is then no input."""
    with Corpus(args.sort_into, args.keep or VARIETIES) as corpus, ExitStack() as stack:
        own = {os.path.realpath(args.sort_into / name) for name in corpus.folder.files}
        for path in args.input:
            if not os.path.lexists(path):
                raise InputError(f"there is no file or folder {path}")
            if os.path.realpath(path) in own:
                raise InputError(f"{path} is an input: sort into another folder")
        inputs = [one for one in _inputs(args) if not own or os.path.realpath(one.name) not in own]
        sinks: list[pipeline.Sink] = [corpus.add_kept]
        if sys.stderr.isatty() and not args.quiet:
            sinks.append(stack.enter_context(progress_bar("passages")))
        if not pipeline.run(each_passage(inputs, _options(args), remarks), sinks):
            raise InputError("no text was read, so no corpus was written")
        written = corpus.save(unread={name for name, _ in remarks.problems})
    counts = {file_name(label): count for label, count in written.most_common()}
    counts["repeats"] = corpus.words_added - written.total()
    counts["not kept" if args.keep or args.min_confidence else "not Romansh"] = (
        corpus.words_left_out
    )
    return [f"{name:<18}{count:>12,} words" for name, count in counts.items()]


def _inputs(args: Namespace) -> list[Input]:
    columns = [args.column] if args.column else []
    return list(inputs_in(args.input, Reading(columns, args.sheet, args.header_row, args.encoding)))


def _options(args: Namespace) -> Options:
    """Sorting asks for the strict decision, unless a threshold takes its place."""
    strict = args.strict or bool(args.sort_into and args.min_confidence is None)
    keep = Keep(args.keep, args.min_confidence or 0, strict)
    load = partial(Identifier.from_pretrained, args.model, args.revision)
    more = [*args.more, "fits", "strays"] if args.expect else args.more
    return Options(load, args.labels, args.context, keep, args.top, more, args.expect)
