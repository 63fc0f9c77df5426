"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, tee
from typing import Any, Self

from romansh_id.engine.inputs import BATCH_CHARACTERS, LONGEST_TEXT
from romansh_id.errors import InputError
from romansh_id.files.base import BaseWriter, Batch, Column, Table
from romansh_id.files.cells import as_fields, as_string
from romansh_id.files.decoding import is_plain_utf8, whole_lines
from romansh_id.files.header import header_hint
from romansh_id.files.separator import ONE_COLUMN, find_layout
from romansh_id.files.source import Source

_SAMPLE_LINES = 1000
_NO_ROW = ("", "```")  # the second ends a table that was copied from Markdown
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?[\d.,]+")


class Delimited(Table):
    def __init__(self, source: Source) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_TEXT))  # csv has no limit per file
        if source.is_pipe:
            source.as_file()
        self.source, self.name = source, source.name
        sample = list(islice(self._lines(), _SAMPLE_LINES))
        self._layout = find_layout(sample, self.name)
        self.separator, self.title_rows = self._layout.separator, self._layout.title_rows
        self.hint = header_hint(self.title_rows)
        self.line_end = "\r\n" if sample and sample[0].endswith("\r\n") else "\n"
        may_be_unquoted = self.separator in ("\t", ONE_COLUMN)
        usual_suffix = ".tsv" if may_be_unquoted else ".csv"
        self.suffix = source.suffix if source.suffix in (".csv", ".tsv") else usual_suffix
        self.quoted = not (may_be_unquoted and self._quotes_are_text())
        records = self._records(self.quoted)
        self.titles = [" ".join(cells) for _, cells, _ in islice(records, self.title_rows)]
        header = next(records, None)
        self.columns = header[1] if header else []

    def is_for_excel(self) -> bool:
        return not is_plain_utf8(self.source)

    def batches(self) -> Iterator[Batch]:
        width = len(self.columns)
        numbers, rows, raws, size = [], [], [], 0
        for number, row, raw in islice(self._records(self.quoted), self.title_rows + 1, None):
            if len(row) != width:
                if width > 1 and len(row) <= 1 and raw.strip() in _NO_ROW:
                    continue
                if any(cell.strip() for cell in row[width:]):
                    raise InputError(
                        f"{self.name}, line {number} has {len(row)} cells and the header has "
                        f"{width}: put a cell that holds {self.separator!r} in double quotes"
                    )
                row = (row + [""] * width)[:width]
                raw = self.joined(row)
            numbers.append(number)
            rows.append(row)
            raws.append(raw)
            size += len(raw) + width
            if size >= 2 * BATCH_CHARACTERS:
                self.progress = self.source.progress
                yield Batch(self.name, numbers, list(zip(*rows, strict=True)), raws)
                numbers, rows, raws, size = [], [], [], 0
        if rows:
            yield Batch(self.name, numbers, list(zip(*rows, strict=True)), raws)

    def joined(self, row: Iterable[str]) -> str:
        if not self.quoted:
            return self.separator.join(row)
        return _as_csv([row], self.separator).removesuffix("\r\n")

    def _quotes_are_text(self) -> bool:
        """Spreadsheets quote tab-separated files, and most programs do not.

        That shows as a broken record, or as a quotation that swallows a whole row.
        """
        if not any(b'"' in block for block in self.source.blocks()):
            return False
        tabs = self._layout.width - 1
        try:
            for _, _, raw in self._records(quoted=True):
                if tabs and "\n" in raw and '""' not in raw:
                    whole_rows = sum(line.count("\t") >= tabs for line in raw.split("\n"))
                    if whole_rows > 1:
                        return True
        except InputError:
            return True
        return False

    def _lines(self) -> Iterator[str]:
        return chain.from_iterable(io.StringIO(piece, "") for piece in whole_lines(self.source))

    def _records(self, quoted: bool) -> Iterator[tuple[int, list[str], str]]:
        """Each record's first line, cells and text."""
        lines, same_lines = tee(self._lines())
        quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        spaced = self._layout.is_spaced
        reader = csv.reader(
            lines, delimiter=self.separator, quoting=quoting, skipinitialspace=spaced, strict=True
        )
        number = 1
        try:
            for row, raw in zip(reader, same_lines, strict=False):
                if reader.line_num > number:
                    raw += "".join(islice(same_lines, reader.line_num - number))
                yield number, row, raw.rstrip("\r\n")
                number = reader.line_num + 1
        except csv.Error as error:
            problem = f"line {number} is broken ({error}): check its quotes"
            raise InputError(f"{self.name}, {problem}") from error


def _as_csv(rows: Iterable[Iterable[str]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def _inert(cell: object) -> str:
    """An apostrophe before text that a spreadsheet program would run as a formula."""
    if not isinstance(cell, str):
        return as_string(cell)
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


class Writer(BaseWriter):
    """Rows that were delimited text already keep their cells, and if possible their bytes."""

    def __enter__(self) -> Self:
        table = self.table
        self._separator = "\t" if self.suffix == ".tsv" else ","
        self._spelt = as_string if isinstance(table, Delimited) else _inert
        self._copied = None
        names = [*map(self._spelt, table.columns), *self.added]
        header = _as_csv([names], self._separator)
        same_format = table.suffix == self.suffix
        if isinstance(table, Delimited) and same_format and table.separator != ONE_COLUMN:
            self._copied, header = table, table.joined(names) + table.line_end
        self.stream.write(header.encode("utf-8-sig" if table.is_for_excel() else "utf-8"))
        return self

    def write(self, batch: Batch, added: Sequence[Column]) -> None:
        fields = [
            map(_inert, as_fields(column, kind)) if kind is list else as_fields(column, kind)
            for column, kind in zip(added, self.added.values(), strict=True)
        ]
        if table := self._copied:
            if table.quoted and list in self.added.values():  # only listings may need quotes
                fields = [_as_csv(zip(*fields, strict=True), table.separator).split("\r\n")[:-1]]
            lines = map(table.separator.join, zip(batch.raw, *fields, strict=True))
            text = table.line_end.join([*lines, ""])
        else:
            own = [map(self._spelt, column) for column in batch.columns()]
            text = _as_csv(zip(*own, *fields, strict=True), self._separator)
        self.stream.write(text.encode(errors="backslashreplace"))
