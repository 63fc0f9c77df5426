"""Several tables as one."""

from collections.abc import Iterator, Sequence

from romansh_id.formats.cells import as_utf8, distinct
from romansh_id.formats.input_file import Remarks
from romansh_id.formats.table import Rows, Table


class Several(Table):
    """It has the columns of them all, matched by name in any letter case, below all their titles.

    With `located`, each row starts with its file and line.
    """

    typed = True
    progress = 0.0

    def __init__(self, tables: Sequence[Table], located: bool, remarks: Remarks) -> None:
        suffix = next((table.suffix for table in tables if table.suffix != ".txt"), ".txt")
        super().__init__(tables[0].file, suffix)
        self.name, self.tables = "the inputs", tables
        self._located, self._remarks = located, remarks
        self.titles = [title for table in tables for title in table.titles]
        self._spellings: dict[str, str] = {}
        for table in tables:
            for key, name in zip(_keys(table), table.columns, strict=True):
                self._spellings.setdefault(key, name)
        self.columns = list(self._spellings.values())
        if located:
            self.columns[:0] = [self.unused("file", "input_"), self.unused("line", "input_")]

    def is_for_excel(self) -> bool:
        return any(table.is_for_excel() for table in self.tables)

    def batches(self) -> Iterator[Rows]:
        for done, table in enumerate(self.tables):
            with self._remarks.excusing(table.name):
                for rows in table.batches():
                    own = dict(zip(_keys(table), rows.columns(), strict=True))
                    count = len(rows.lines)
                    cells = [own.get(key, [None] * count) for key in self._spellings]
                    if self._located:
                        cells = [[as_utf8(rows.file)] * count, rows.lines, *cells]
                    self.progress = (done + table.progress) / len(self.tables)
                    yield Rows(rows.file, rows.lines, cells, rows.raw)


def _keys(table: Table) -> list[str]:
    return distinct([name.strip().casefold() for name in table.columns])
