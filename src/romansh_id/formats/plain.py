"""Plain text: the lines of a file, or one text given directly."""

from collections.abc import Iterator

from romansh_id.formats.cells import as_fields
from romansh_id.formats.decoding import numbered_lines
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.table import Batches, Output, Rows, Table


class Lines(Table):
    def __init__(self, file: InputFile) -> None:
        super().__init__(file, ".txt", file.reading.text_names[:1])

    def batches(self) -> Iterator[Rows]:
        for numbers, lines in numbered_lines(self.file):
            yield Rows(self.name, numbers, [lines])


class GivenText(Lines):
    def __init__(self, text: str) -> None:
        super().__init__(InputFile(None))
        self._text, self.name, self.file.progress = text, "text", 1.0

    def batches(self) -> Iterator[Rows]:
        yield Rows(self.name, [1], [[self._text]])


def write(output: Output, batches: Batches) -> None:
    """The answer first, then the line it is about, with no header."""
    for rows, added in batches:
        fields = list(map(as_fields, added, output.added.values(), strict=True))
        if not fields or not isinstance(output.table, GivenText):
            fields += [map(str, column) for column in rows.columns()]
        lines = [*map("\t".join, zip(*fields, strict=True)), ""]
        output.stream.write("\n".join(lines).encode(errors="surrogateescape"))
