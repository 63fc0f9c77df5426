"""Any input as entries: a whole document, a stretch of a text file, or a table's row."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from romansh_id.documents import is_plain_text, paragraphs, paragraphs_of_text
from romansh_id.documents.limits import refuse_bomb
from romansh_id.files import JSON_LINES, TABLES, read_table, sheet_names
from romansh_id.files.base import Table
from romansh_id.files.cells import as_string
from romansh_id.files.decoding import whole_lines
from romansh_id.files.json_lines import starts_with_object
from romansh_id.files.source import Source

_CRAWLS = (*JSON_LINES, ".parquet")


class Entry(NamedTuple):
    source: str
    document: str  # entries of the same document inform each other
    content: str | list[str]  # a text as it came, or its paragraphs

    def paragraphs(self) -> list[str]:
        return paragraphs_of_text(self.content) if isinstance(self.content, str) else self.content


@dataclass(frozen=True)
class Reading:
    """What the user has said of the inputs."""

    encoding: str | None = None
    column: str | None = None
    sheet: str | None = None
    context: bool | str = False  # a table is one document; or the column that names its documents


def comes_in_pieces(source: Source) -> bool:
    return source.suffix in TABLES or is_plain_text(source)


def entries_of(source: Source, reading: Reading) -> Iterator[list[Entry]]:
    """A few entries at a time, so that a table or a text file may be of any size."""
    if not comes_in_pieces(source):
        yield [Entry(source.name, source.name, paragraphs(source))]
        return
    refuse_bomb(source)
    is_unnamed_table = not source.suffix and (reading.column or starts_with_object(source))
    if source.suffix in TABLES or is_unnamed_table:
        yield from _tables(source, reading)
    else:
        yield from ([Entry(source.name, source.name, text)] for text in _stretches(source))


def _stretches(source: Source) -> Iterator[str]:
    """Pieces that end with a paragraph where they can."""
    rest = ""
    for piece in whole_lines(source):
        text = rest + piece.replace("\r\n", "\n")
        end = text.rfind("\n\n") + 1 or text.rfind(".\n") + 1
        if end <= len(rest):
            end = len(text)
        yield text[:end]
        rest = text[end:]
    yield rest


def _tables(source: Source, reading: Reading) -> Iterator[list[Entry]]:
    """Every sheet of a workbook, unless the user has chosen."""
    sheets = [] if reading.column or reading.sheet else sheet_names(source)
    wanted = [reading.column or "text"]
    if len(sheets) > 1:
        for sheet in sheets:
            yield from _rows(read_table(source, wanted, sheet), f"{source.name}:{sheet}", reading)
    else:
        table = read_table(source, wanted, reading.sheet, streamed=True)
        yield from _rows(table, source.name, reading)


def _rows(table: Table, name: str, reading: Reading) -> Iterator[list[Entry]]:
    if not reading.column:
        yield [Entry(name, name, title) for title in table.titles]
    if reading.column or table.has("text"):
        columns = [table.find(reading.column or "text")]
    else:  # any column may hold Romansh, and so may a first row that is no header
        columns = list(range(len(table.columns)))
        yield [Entry(name, name, title) for title in table.columns if table.suffix not in _CRAWLS]
    for batch in table.batches():
        sources = [f"{name}:{line}" for line in batch.lines]
        if isinstance(reading.context, str):
            ids = map(as_string, batch.column(table.find(reading.context)))
            documents = [
                f"{name}#{id}" if id else own for id, own in zip(ids, sources, strict=True)
            ]
        elif reading.context or table.suffix not in _CRAWLS:
            documents = [name] * len(sources)
        else:  # a crawl has a document in each row
            documents = sources
        yield [
            Entry(source, document, text)
            for index in columns
            for source, document, cell in zip(sources, documents, batch.column(index), strict=True)
            for text in _texts_in(cell)
        ]


def _texts_in(cell: object) -> Iterator[str]:
    """JSON and Parquet may nest them: a list of paragraphs, or a translation by language."""
    if isinstance(cell, str):
        yield cell
    elif isinstance(cell, dict | list | tuple):
        for inner in cell.values() if isinstance(cell, dict) else cell:
            yield from _texts_in(inner)
