"""Plain text: by line, as whole documents, or given directly."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from romansh_id.files.base import Added, BaseWriter, Batch, Table
from romansh_id.files.decoding import TextFile


class Lines(Table):
    def __init__(self, paths: Sequence[Path | None]) -> None:
        self._files = list(map(TextFile, paths))
        self.name, self.columns = self._files[0].name, ["text"]

    def batches(self) -> Iterator[Batch]:
        for number, file in enumerate(self._files):
            done = 0
            for lines in file.blocks():
                self.progress = (number + file.progress) / len(self._files)
                numbers = range(done + 1, (done := done + len(lines)) + 1)
                yield Batch([[line.removesuffix("\r")] for line in lines], numbers)


class _Document(Batch):
    """A row that shows a name in place of its text."""

    def __init__(self, text: str, name: str) -> None:
        super().__init__([[name]], [1])
        self._text = text

    def column(self, index: int) -> list[str]:
        return [self._text]


class Documents(Lines):
    """One row per file."""

    def __init__(self, paths: Sequence[Path | None]) -> None:
        super().__init__(paths)
        self.columns = ["file"]

    def batches(self) -> Iterator[Batch]:
        for number, file in enumerate(self._files, 1):
            self.progress = number / len(self._files)
            yield _Document(file.whole(), file.name)


class Given(Table):
    def __init__(self, text: str) -> None:
        self._text = text
        self.name, self.columns = "the text", ["text"]

    def batches(self) -> Iterator[Batch]:
        yield Batch([[self._text]], [1])


def read(path: Path, wanted: Sequence[str], sheet: str | None) -> Table:
    return Lines([path])


class Writer(BaseWriter):
    """The answer first, then the line it is about, with no header."""

    def write(self, batch: Batch, added: Added) -> None:
        fields = self.as_fields(added)
        if not isinstance(self.table, Given):
            fields.append(map("".join, batch.rows()))
        lines = [*map("\t".join, zip(*fields, strict=True)), ""]
        self.stream.write("\n".join(lines).encode(errors="surrogateescape"))
