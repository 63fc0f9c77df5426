"""Any input as running text: a whole document, a stretch of a text file, or a table's cell."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from romansh_id.formats import DOCUMENTS, open_tables
from romansh_id.formats.decoding import whole_lines
from romansh_id.formats.documents import Paragraphs, paragraphs_of_cell, paragraphs_of_text
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.limits import refuse_bomb
from romansh_id.formats.plain import Lines
from romansh_id.formats.table import Table
from romansh_id.pipeline.rows import documents_of

_CRAWLS = (".jsonl", ".parquet")  # each row is a document, and the columns' names are no text


class Excerpt(NamedTuple):
    source: str
    document: str  # excerpts of the same document inform each other
    content: Any
    cut: Callable[[Any], list[str]] = paragraphs_of_cell  # into paragraphs, which a worker does


def excerpts_of(file: InputFile, context: bool | str) -> Iterator[list[Excerpt]]:
    """A few at a time, so that a table or a text may be of any size. A fault is only noted."""
    with file.excused():
        if file.suffix not in DOCUMENTS:
            refuse_bomb(file)
        tables = open_tables(file, streamed=True)
        named = [table for table in tables if table.has(*file.reading.columns)]
        for table in named or tables:
            if isinstance(table, Paragraphs):
                yield [Excerpt(file.name, file.name, table.read(), list)]
            elif isinstance(table, Lines):
                for text in _stretches(file):
                    yield [Excerpt(file.name, file.name, text, paragraphs_of_text)]
            else:
                name = f"{file.name}:{table.sheet}" if len(named or tables) > 1 else file.name
                yield from _cells(table, name, context)


def _stretches(file: InputFile) -> Iterator[str]:
    """Pieces that end with a paragraph where they can."""
    rest = ""
    for piece in whole_lines(file):
        text = rest + piece.replace("\r\n", "\n")
        end = text.rfind("\n\n") + 1 or text.rfind(".\n") + 1
        if end <= len(rest):
            end = len(text)
        yield text[:end]
        rest = text[end:]
    yield rest


def _cells(table: Table, name: str, context: bool | str) -> Iterator[list[Excerpt]]:
    """Without a column of texts any may hold Romansh, and so may a first row that is no header."""
    is_named, is_crawl = table.file.reading.columns, table.suffix in _CRAWLS
    above = [] if is_named else [*table.titles]
    if is_named or table.has("text"):
        columns = [table.find(*table.file.reading.text_names)]
    else:
        columns = list(range(len(table.columns)))
        above += [table.columns] if table.header_row and not is_crawl else []
    yield [Excerpt(name, table.name, text) for text in _texts_in(above)]
    for rows in table.batches():
        sources = [f"{name}:{line}" for line in rows.lines]
        documents = sources if is_crawl and not context else documents_of(table, rows, context)
        yield [
            Excerpt(source, document, text)
            for index in columns
            for source, document, cell in zip(sources, documents, rows.column(index), strict=True)
            for text in _texts_in(cell)
        ]


def _texts_in(cell: object) -> Iterator[str]:
    """JSON and Parquet may nest them: a list of paragraphs, or a translation by language."""
    if isinstance(cell, str):
        yield cell
    elif isinstance(cell, dict | list | tuple):
        for inner in cell.values() if isinstance(cell, dict) else cell:
            yield from _texts_in(inner)
