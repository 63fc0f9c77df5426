"""Plain text: the lines of a file, or one text given directly."""

from collections.abc import Iterator, Sequence

from romansh_id.files.base import BaseWriter, Batch, Column, Table
from romansh_id.files.cells import as_fields
from romansh_id.files.decoding import is_plain_utf8, numbered_lines
from romansh_id.files.source import Source


class Lines(Table):
    def __init__(self, source: Source) -> None:
        self.source, self.name, self.columns, self.suffix = source, source.name, ["text"], ".txt"

    def is_for_excel(self) -> bool:
        return not self.source.is_pipe and not is_plain_utf8(self.source)

    def batches(self) -> Iterator[Batch]:
        for numbers, lines in numbered_lines(self.source):
            self.progress = self.source.progress
            yield Batch(self.name, numbers, [lines])


class Given(Table):
    def __init__(self, text: str) -> None:
        self._text, self.name, self.columns, self.suffix = text, "text", ["text"], ".txt"

    def batches(self) -> Iterator[Batch]:
        yield Batch(self.name, [1], [[self._text]])


class Writer(BaseWriter):
    """The answer first, then the line it is about, with no header."""

    def write(self, batch: Batch, added: Sequence[Column]) -> None:
        fields = list(map(as_fields, added, self.added.values()))
        if not fields or not isinstance(self.table, Given):
            fields += [map(str, column) for column in batch.columns()]
        lines = [*map("\t".join, zip(*fields, strict=True)), ""]
        self.stream.write("\n".join(lines).encode(errors="surrogateescape"))
