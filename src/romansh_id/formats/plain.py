"""Plain text: the lines of a file, or one text given directly."""

from collections.abc import Iterator, Sequence

from romansh_id.formats.cells import as_fields
from romansh_id.formats.decoding import is_plain_utf8, numbered_lines
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.table import Column, Rows, Table, TableWriter


class Lines(Table):
    def __init__(self, file: InputFile) -> None:
        super().__init__(file, ".txt", file.reading.text_names[:1])

    def is_for_excel(self) -> bool:
        return not self.file.is_pipe and not is_plain_utf8(self.file)

    def batches(self) -> Iterator[Rows]:
        for numbers, lines in numbered_lines(self.file):
            yield Rows(self.name, numbers, [lines])


class GivenText(Lines):
    def __init__(self, text: str) -> None:
        super().__init__(InputFile(None))
        self._text, self.name, self.file.progress = text, "text", 1.0

    def batches(self) -> Iterator[Rows]:
        yield Rows(self.name, [1], [[self._text]])


class PlainWriter(TableWriter):
    """The answer first, then the line it is about, with no header."""

    def write(self, rows: Rows, added: Sequence[Column]) -> None:
        fields = list(map(as_fields, added, self.added.values()))
        if not fields or not isinstance(self.table, GivenText):
            fields += [map(str, column) for column in rows.columns()]
        lines = [*map("\t".join, zip(*fields, strict=True)), ""]
        self.stream.write("\n".join(lines).encode(errors="surrogateescape"))
