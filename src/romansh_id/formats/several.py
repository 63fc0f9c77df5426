"""Several tables as one."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from romansh_id.formats.cells import as_utf8, distinct
from romansh_id.formats.table import Rows, Table


class Several(Table):
    """It has the columns of them all, matched by name in any letter case, below all their titles.

    With `located`, each row starts with its file and line.
    """

    typed = True

    def __init__(self, tables: Sequence[Table], located: bool) -> None:
        suffix = next((table.suffix for table in tables if table.suffix != ".txt"), ".txt")
        super().__init__(copy(tables[0].file), suffix)  # a copy, for the progress of them all
        self.name, self.tables, self._located = "the inputs", tables, located
        self.titles = [title for table in tables for title in table.titles]
        self._spellings: dict[str, str] = {}
        for table in tables:
            for key, name in zip(_keys(table), table.columns, strict=True):
                self._spellings.setdefault(key, name)
        self.columns = list(self._spellings.values())
        if located:
            self.columns[:0] = [self.unused("file", "input_"), self.unused("line", "input_")]
        self.text_column = self.find(*self.file.reading.text_names)

    def is_for_excel(self) -> bool:
        return any(table.is_for_excel() for table in self.tables)

    def other_sheets(self) -> Iterator[Any]:
        return (sheet for table in self.tables for sheet in table.other_sheets())

    def batches(self) -> Iterator[Rows]:
        for done, table in enumerate(self.tables):
            with table.file.excused():
                for rows in table.batches():
                    own = dict(zip(_keys(table), rows.columns(), strict=True))
                    count = len(rows.lines)
                    cells = [own.get(key, [None] * count) for key in self._spellings]
                    if self._located:
                        cells = [[as_utf8(rows.file)] * count, rows.lines, *cells]
                    self.file.progress = (done + table.file.progress) / len(self.tables)
                    yield Rows(rows.file, rows.lines, cells, rows.raw)


def _keys(table: Table) -> list[str]:
    return distinct([name.strip().casefold() for name in table.columns])
