"""Several inputs as one table."""

from collections.abc import Iterator, Sequence

from romansh_id.files.base import Batch, Table
from romansh_id.files.cells import distinct


class Several(Table):
    """It has the columns of them all, matched by name in any letter case.

    With `located`, each row starts with its file and line.
    """

    typed = True

    def __init__(self, tables: Sequence[Table], located: bool) -> None:
        self._tables, self._located = tables, located
        self.name = "the inputs"
        self.suffix = next((table.suffix for table in tables if table.suffix != ".txt"), ".txt")
        self._spellings: dict[str, str] = {}
        for table in tables:
            for key, name in zip(_keys(table), table.columns, strict=True):
                self._spellings.setdefault(key, name)
        self.columns = list(self._spellings.values())
        if located:
            self.columns[:0] = [self.unused("file", "input_"), self.unused("line", "input_")]

    def is_for_excel(self) -> bool:
        return any(table.is_for_excel() for table in self._tables)

    def batches(self) -> Iterator[Batch]:
        for done, table in enumerate(self._tables):
            for batch in table.batches():
                own = dict(zip(_keys(table), batch.columns(), strict=True))
                count = len(batch.lines)
                cells = [own.get(key, [None] * count) for key in self._spellings]
                if self._located:
                    cells = [[batch.file] * count, batch.lines, *cells]
                self.progress = (done + table.progress) / len(self._tables)
                yield Batch(batch.file, batch.lines, cells, batch.raw)


def _keys(table: Table) -> list[str]:
    return distinct([name.strip().casefold() for name in table.columns])
