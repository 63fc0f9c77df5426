"""Any input as running text: a whole document, a stretch of a text file, or a table's cell."""

import io
import re
from collections.abc import Callable, Iterator
from html import unescape
from itertools import chain, repeat
from typing import Any, NamedTuple

from romansh_id.engine.inputs import LONGEST_TEXT
from romansh_id.errors import InputError
from romansh_id.formats import DOCUMENTS, open_tables
from romansh_id.formats.cells import as_string
from romansh_id.formats.decoding import whole_lines
from romansh_id.formats.documents import Paragraphs, paragraphs_of_cell, paragraphs_of_text
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.limits import refuse_bomb
from romansh_id.formats.plain import Lines
from romansh_id.formats.table import Table
from romansh_id.pipeline.rows import documents_of

_STRETCH = 200_000  # characters
_CRAWLS = (".jsonl", ".parquet")  # each row is a document, and the columns' names are no text
_ARTICLE_MARK = re.compile(
    r'^(?:<doc (?:[^<\n]*?\burl="([^"\n]*)")?[^<\n]*>|</doc>) *$', re.MULTILINE
)


class Excerpt(NamedTuple):
    source: str
    document: str  # excerpts of the same document inform each other
    content: Any
    cut: Callable[[Any], list[str]] = paragraphs_of_cell  # into paragraphs, which a worker does
    page: int = 0
    url: str = ""


def excerpts_of(file: InputFile, context: bool | str) -> Iterator[list[Excerpt]]:
    """A few at a time, so that a table or a text file may be of any size."""
    if file.suffix not in DOCUMENTS:
        refuse_bomb(file)
    tables = open_tables(file, streamed=True)
    tables = [table for table in tables if table.has(*file.reading.columns)] or tables
    for table in tables:
        if isinstance(table, Paragraphs):
            yield [
                Excerpt(file.name, file.name, texts, list, page) for page, texts in table.pages()
            ]
        elif isinstance(table, Lines):
            yield from _articles(file)
        else:
            name = f"{file.name}:{table.sheet}" if len(tables) > 1 else file.name
            yield from _cells(table, name, context)


def text_of(file: InputFile) -> str:
    text = io.StringIO()
    for excerpt in chain.from_iterable(excerpts_of(file, context=False)):
        text.write("\n".join([*excerpt.cut(excerpt.content), ""]))
        if text.tell() > LONGEST_TEXT:
            raise InputError(f"{file.name} is longer than {LONGEST_TEXT:,} characters")
    return text.getvalue().removesuffix("\n")


def _articles(file: InputFile) -> Iterator[list[Excerpt]]:
    """A text file is one document, unless WikiExtractor's lines cut it into several."""
    url = ""
    for stretch in _stretches(file):
        parts = _ARTICLE_MARK.split(stretch)
        excerpts, urls = [], [url, *(unescape(found or "") for found in parts[1::2])]
        for url, text in zip(urls, parts[::2], strict=True):
            cut = paragraphs_of_cell if url else paragraphs_of_text
            excerpts.append(Excerpt(file.name, file.name + url, text, cut, url=url))
        yield excerpts


def _stretches(file: InputFile) -> Iterator[str]:
    """Pieces that end with a paragraph where they can."""
    text = ""
    for piece in whole_lines(file):
        text += piece.replace("\r\n", "\n")
        if len(text) > _STRETCH:
            half = len(text) // 2
            end = text.rfind("\n\n", half) + 1 or text.rfind(".\n", half) + 1 or len(text)
            yield text[:end]
            text = text[end:]
    yield text


def _cells(table: Table, name: str, context: bool | str) -> Iterator[list[Excerpt]]:
    """Without a column of texts any may hold Romansh, and so may a first row that is no header."""
    is_named, is_crawl = table.file.reading.columns, table.suffix in _CRAWLS
    above = [] if is_named else [*table.titles]
    if is_named or table.has("text"):
        columns = [table.find(*table.file.reading.text_names)]
    else:
        columns = list(range(len(table.columns)))
        above += [table.columns] if table.header_row and not is_crawl else []
    yield [
        Excerpt(f"{name}:{line}", table.name, text)
        for line, row in enumerate(above, table.header_row - len(table.titles))
        for text in _texts_in(row)
    ]
    for rows in table.batches():
        sources = [f"{name}:{line}" for line in rows.lines]
        documents = sources if is_crawl and not context else documents_of(table, rows, context)
        urls = rows.column(table.find("url")) if is_crawl and table.has("url") else repeat("")
        places = list(zip(sources, documents, map(as_string, urls), strict=False))
        yield [
            Excerpt(source, document, text, url=url)
            for index in columns
            for (source, document, url), cell in zip(places, rows.column(index), strict=True)
            for text in _texts_in(cell)
        ]


def _texts_in(cell: object) -> Iterator[str]:
    """JSON and Parquet may nest them: a list of paragraphs, or a translation by language."""
    if isinstance(cell, str):
        yield cell
    elif isinstance(cell, dict | list | tuple):
        for inner in cell.values() if isinstance(cell, dict) else cell:
            yield from _texts_in(inner)
