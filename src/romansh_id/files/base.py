"""What every format's reader and writer have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import IO, Any, Self

from romansh_id.errors import InputError
from romansh_id.files.cells import same_name

Column = Sequence[Any]


@dataclass
class Batch:
    """Some rows. `lines` are their numbers in the file, and `raw` is each as the file has it."""

    file: str
    lines: Sequence[int]
    cells: Sequence[Column] = ()
    raw: Sequence[str] = ()

    def columns(self) -> Sequence[Column]:
        return self.cells

    def column(self, index: int) -> Column:
        return self.cells[index]

    def only(self, keep: list[bool]) -> "Batch":
        cells = [list(compress(column, keep)) for column in self.columns()]
        lines, raw = list(compress(self.lines, keep)), list(compress(self.raw, keep))
        return Batch(self.file, lines, cells, raw)


class Table(ABC):
    name: str
    columns: list[str]
    suffix: str  # the format in which it is written back
    title_rows = 0  # above the header, and no part of the table
    titles: Sequence[str] = ()  # the text of those rows
    typed = False  # cells may be other things than strings
    progress = 0.0  # the share of the file that `batches` has read
    hint = ""  # for someone who misses a column

    @abstractmethod
    def batches(self) -> Iterator[Batch]:
        """The rows from the top."""

    def is_for_excel(self) -> bool:
        """Whether a CSV made of this table should have the byte order mark that Excel needs."""
        return False

    def has(self, name: str) -> bool:
        return any(same_name(column, name) for column in self.columns)

    def unused(self, name: str, prefix: str) -> str:
        """A name for a new column."""
        return self.unused(prefix + name, prefix) if self.has(name) else name

    def find(self, *names: str) -> int:
        """The column with the first of these names that there is, in any letter case."""
        for name in names:
            exact = [i for i, column in enumerate(self.columns) if column == name]
            found = exact or [i for i, column in enumerate(self.columns) if same_name(column, name)]
            if len(found) > 1:
                raise InputError(f"{self.name} has {len(found)} columns named {name!r}: rename one")
            if found:
                return found[0]
        raise InputError(f"{self.name} has no column {names[0]!r}. {self.describe_columns()}")

    def text_column(self) -> int:
        """The column named text, or else the one with the most words in the first rows."""
        if self.has("text") or not (first := next(self.batches(), None)):
            return self.find("text", *self.columns)
        texts = [[cell for cell in column if isinstance(cell, str)] for column in first.columns()]
        words = [sum(map(str.isalpha, " ".join(column).split())) for column in texts]
        return words.index(max(words))

    def describe_columns(self) -> str:
        names = [repr(column[:40]) for column in self.columns if column]
        return f"Columns found: {', '.join(names[:50]) or 'none'}{self.hint}"


@dataclass
class BaseWriter(ABC):
    """Writes a table's rows, with columns added. `whole` says that no row will be left out."""

    stream: IO[bytes]
    suffix: str
    table: Table
    added: dict[str, type]
    whole: bool

    def __enter__(self) -> Self:
        return self

    @abstractmethod
    def write(self, batch: Batch, added: Sequence[Column]) -> None: ...

    def __exit__(self, failure: object, *_: object) -> None:  # noqa: B027
        """Finish the file."""
