"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, tee
from typing import Any

from romansh_id.engine.inputs import BATCH_CHARACTERS, LONGEST_TEXT
from romansh_id.errors import InputError
from romansh_id.formats.cells import as_fields, as_string
from romansh_id.formats.decoding import whole_lines
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.separator import EXCELS_HINT, ONE_COLUMN, find_layout
from romansh_id.formats.table import Batches, Output, Rows, Table

_SAMPLE_LINES = 1000
_MOST_READINGS = 10  # of each line, as all that an open quote swallowed is read again
_NO_ROW = ("", "```")  # the second ends a table that was copied from Markdown
_NO_TITLE = re.compile(rf"```.*|{EXCELS_HINT.pattern}")
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?[\d.,]+")


class Delimited(Table):
    def __init__(self, file: InputFile) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_TEXT))  # csv has no limit per file
        super().__init__(file, file.suffix)
        if file.is_pipe:
            file.on_disk()
        sample = list(islice(self._lines(), _SAMPLE_LINES + (file.reading.header_row or 0)))
        self._layout = find_layout(sample, file)
        self.separator, header_row = self._layout.separator, self._layout.header_row
        self.line_end = "\r\n" if sample and sample[0].endswith("\r\n") else "\n"
        may_be_unquoted = self.separator in ("\t", ONE_COLUMN)
        if self.suffix not in (".csv", ".tsv"):
            self.suffix = ".tsv" if may_be_unquoted else ".csv"
        self.quoted = not (may_be_unquoted and self._quotes_are_text())
        records = self._records(self.quoted, file.skip_line)
        above = islice(records, max(header_row - 1, 0))
        self.titles = [row for _, row, raw in above if not _NO_TITLE.fullmatch(raw)]
        self.name_columns(next((row for _, row, _ in records if row or header_row), []), header_row)

    def batches(self) -> Iterator[Rows]:
        width = len(self.columns)
        numbers, rows, raws, size = [], [], [], 0
        records = self._records(self.quoted, self.file.skip_line)
        for number, row, raw in islice(records, self.header_row, None):
            if len(row) != width:
                if width > 1 and len(row) <= 1 and raw.strip() in _NO_ROW:
                    continue
                if any(cell.strip() for cell in row[width:]):
                    advice = f"put a cell that holds {self.separator!r} in double quotes"
                    self.file.skip_line(number, f"has {len(row)} cells and not {width}: {advice}")
                    continue
                row = (row + [""] * width)[:width]
                raw = self.joined(row)
            numbers.append(number)
            rows.append(row)
            raws.append(raw)
            size += len(raw) + width
            if size >= 2 * BATCH_CHARACTERS:
                yield Rows(self.name, numbers, list(zip(*rows, strict=True)), raws)
                numbers, rows, raws, size = [], [], [], 0
        if rows:
            yield Rows(self.name, numbers, list(zip(*rows, strict=True)), raws)

    def joined(self, row: Iterable[str]) -> str:
        if not self.quoted:
            return self.separator.join(row)
        return _as_csv([row], self.separator, line_end="")

    def _quotes_are_text(self) -> bool:
        """Spreadsheets quote tab-separated files, and most programs do not.

        That shows as a broken record, or as a quotation that swallows a whole row.
        """
        if not any(b'"' in block for block in self.file.blocks()):
            return False
        tabs = self._layout.width - 1
        broken: dict[int, str] = {}
        for _, _, raw in self._records(True, broken.__setitem__):
            may_swallow = tabs and "\n" in raw and '""' not in raw
            lines = raw.split("\n") if may_swallow else []
            if broken or sum(line.count("\t") >= tabs for line in lines) > 1:
                return True
        return False

    def _lines(self) -> Iterator[str]:
        return chain.from_iterable(io.StringIO(piece, "") for piece in whole_lines(self.file))

    def _records(
        self, quoted: bool, on_broken: Callable[[int, str], None]
    ) -> Iterator[tuple[int, list[str], str]]:
        """Each record's first line, cells and text. A line with broken quotes comes out empty."""
        quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        dialect: Any = {"delimiter": self.separator, "skipinitialspace": self._layout.is_spaced}
        unread, number, read_again = self._lines(), 1, 0
        while True:
            lines, unread = tee(unread)
            reader, start = csv.reader(lines, quoting=quoting, strict=True, **dialect), number
            try:
                for row, raw in zip(reader, unread, strict=False):
                    following = start + reader.line_num
                    if following > number + 1:
                        raw += "".join(islice(unread, following - number - 1))
                    yield number, row, raw.rstrip("\r\n")
                    number = following
                return
            except csv.Error as error:
                reached = start + reader.line_num
                if (read_again := read_again + reached - number) > _MOST_READINGS * reached:
                    raise InputError(f"{self.name} has open quotes in too many lines") from error
                on_broken(number, f"is broken ({error}): check its quotes")
                yield number, [], ""
                next(unread)
                number += 1


def _as_csv(rows: Iterable[Iterable[str]], separator: str, line_end: str = "\r\n") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def _inert(cell: object) -> str:
    """An apostrophe before text that a spreadsheet program would run as a formula."""
    if not isinstance(cell, str):
        return as_string(cell)
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def write(output: Output, batches: Batches) -> None:
    """Rows that were delimited text already keep their cells, and if possible their bytes."""
    table, kinds = output.table, list(output.added.values())
    dialect = ("\t", "\n") if output.suffix == ".tsv" else (",", "\r\n")
    spelt = as_string if isinstance(table, Delimited) else _inert
    top = [list(map(spelt, row)) for row in output.top_rows()]
    text, copied, is_same_format = _as_csv(top, *dialect), None, table.suffix == output.suffix
    if isinstance(table, Delimited) and table.separator != ONE_COLUMN and is_same_format:
        text, copied = "".join(table.joined(row) + table.line_end for row in top), table
    output.stream.write(text.encode("utf-8-sig" if table.is_for_excel() else "utf-8"))
    for rows, added in batches:
        fields = [
            map(_inert, column) if kind is list else as_fields(column, kind)
            for column, kind in zip(added, kinds, strict=True)
        ]
        if copied:
            if copied.quoted and list in kinds:  # only listings may need quotes
                fields = [_as_csv(zip(*fields, strict=True), copied.separator).split("\r\n")[:-1]]
            lines = map(copied.separator.join, zip(rows.raw, *fields, strict=True))
            text = copied.line_end.join([*lines, ""])
        else:
            own = [map(spelt, column) for column in rows.columns()]
            text = _as_csv(zip(*own, *fields, strict=True), *dialect)
        output.stream.write(text.encode(errors="backslashreplace"))
