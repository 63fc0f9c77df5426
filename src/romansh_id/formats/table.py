"""What every format's reader and writer have in common."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import IO, Any, NamedTuple

from romansh_id.errors import InputError
from romansh_id.formats.cells import as_string, same_name
from romansh_id.formats.decoding import is_plain_utf8
from romansh_id.formats.input_file import InputFile

Column = Sequence[Any]


@dataclass
class Rows:
    """`lines` are their numbers in the file, and `raw` is each as the file has it."""

    file: str
    lines: Sequence[int]
    cells: Sequence[Column] = ()
    raw: Sequence[str] = ()

    def columns(self) -> Sequence[Column]:
        return self.cells

    def column(self, index: int) -> Column:
        return self.cells[index]

    def only(self, keep: list[bool]) -> Rows:
        cells = [list(compress(column, keep)) for column in self.cells]
        lines, raw = list(compress(self.lines, keep)), list(compress(self.raw, keep))
        return replace(self, lines=lines, cells=cells, raw=raw)


class Table:
    header_row = 1  # 0 if the file has none, and then none is written
    titles: Sequence[Sequence[Any]] = ()  # the rows above the header
    sheet = ""  # its name in a workbook
    is_visible = True  # a sheet may be hidden
    has_rows = False  # is known of sheets only
    text_column = 0
    typed = False  # cells may be other things than strings
    hint = ""  # for someone who misses a column

    def __init__(self, file: InputFile, suffix: str, columns: Sequence[str] = ()) -> None:
        """`suffix` is the format in which it is written back."""
        self.file, self.name, self.suffix, self.columns = file, file.name, suffix, list(columns)

    def batches(self) -> Iterator[Rows]:
        """The rows from the top."""
        raise InputError(f"{self.name} gave no rows{self.hint}")

    def other_sheets(self) -> Iterable[tuple[Table, list[Sequence[Any]]]]:
        """The rest of its workbook, each with all its rows."""
        return []

    def is_for_excel(self) -> bool:
        """Whether a CSV made of this table should have the byte order mark that Excel needs."""
        is_text = self.suffix in (".txt", ".csv", ".tsv") and not self.file.is_pipe
        return self.suffix == ".xlsx" or (is_text and not is_plain_utf8(self.file))

    def has(self, *names: str) -> bool:
        return any(same_name(column, name) for column in self.columns for name in names)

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

    def describe_columns(self) -> str:
        names = [repr(column[:40]) for column in self.columns if column]
        return f"Columns found: {', '.join(names[:50]) or 'none'}{self.hint}"

    def name_columns(self, header: Sequence[Any], header_row: int) -> None:
        """Without a header, columns go by their numbers, and a lone one holds the texts."""
        self.header_row, self.columns = header_row, list(map(as_string, header))
        if header_row:
            self.hint += f" (in row {header_row}: put the header first, or give its --header-row)"
        elif len(header) == 1:
            self.columns = [self.file.reading.text_names[0]]
        else:
            self.columns = [str(number + 1) for number in range(len(header))]


Batches = Iterable[tuple[Rows, Sequence[Column]]]  # rows, and the columns that are added to them


class Output(NamedTuple):
    """What a format's `write` is told before it gets the rows."""

    stream: IO[bytes]
    suffix: str
    table: Table
    added: dict[str, type]  # `list` stands for a listing
    is_whole: bool  # no row is filtered out, and so neither is a title or a sheet

    def top_rows(self) -> list[Sequence[Any]]:
        header = [[*self.table.columns, *self.added]] if self.table.header_row else []
        return [*self.table.titles, *header] if self.is_whole else [*header]
