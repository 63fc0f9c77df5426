"""`--document`: one answer for each file."""

from argparse import Namespace
from collections.abc import Iterator, Sequence

from romansh_id.cli.inputs import Input
from romansh_id.cli.output import refuse_to_write_into
from romansh_id.cli.rows import label_and_count
from romansh_id.files.base import Batch, Column, Table
from romansh_id.files.decoding import read_text
from romansh_id.files.source import Source

_TEXT = 1


class _Document(Batch):
    """Its text is a column that is read, and never written."""

    def columns(self) -> Sequence[Column]:
        return self.cells[:_TEXT]


class _Documents(Table):
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self.name, self.columns, self.suffix = "the documents", ["file"], ".tsv"

    def batches(self) -> Iterator[Batch]:
        for number, source in enumerate(self._sources, 1):
            self.progress = number / len(self._sources)
            yield _Document(source.name, [1], [[source.name], [read_text(source)]])


def run(args: Namespace) -> None:
    refuse_to_write_into(args.input or [], args.output)
    sources = [Source(path, args.encoding) for path in args.input or [None]]
    label_and_count(args, Input(_Documents(sources), _TEXT, None))
