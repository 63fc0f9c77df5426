"""Documents as paragraphs of plain text."""

import re
from collections.abc import Iterator
from html import unescape
from importlib import import_module
from typing import Any

from romansh_id.errors import faults_named, needs_extra
from romansh_id.formats.documents.prose import has_tags, is_html, unwrapped
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.limits import refuse_bomb
from romansh_id.formats.plain import Lines
from romansh_id.formats.table import Rows

_ENTITY = re.compile(r"&#?\w+;")


class Paragraphs(Lines):
    """A document's rows, each on one line. `reader` is a module here, with a `read(file)`."""

    def __init__(self, file: InputFile, reader: str) -> None:
        super().__init__(file)
        self._reader = reader

    def is_for_excel(self) -> bool:
        return True

    def pages(self) -> list[tuple[int, list[str]]]:
        """Paragraphs, by the page on which they start. Only a PDF has other pages than 0."""
        with faults_named(self.name):
            refuse_bomb(self.file)
            found = _module(self._reader).read(self.file)
        return found if self._reader == "pdf" else [(0, found)]

    def batches(self) -> Iterator[Rows]:
        paragraphs, self.file.progress = [text for _, own in self.pages() for text in own], 1.0
        yield Rows(self.name, range(1, len(paragraphs) + 1), [paragraphs])


def paragraphs_of_text(text: str) -> list[str]:
    """Of a text file, which may mention tags without being a web page."""
    return _module("html").paragraphs_of_html(text) if is_html(text) else unwrapped(text)


def paragraphs_of_cell(text: str) -> list[str]:
    """Of a table's cell or a crawled record, which may hold a web page or some markup."""
    if has_tags(text) and not is_html(text):
        return unwrapped(_module("html").visible_text(text))
    if "&" in text and not is_html(text):
        return unwrapped(_ENTITY.sub(lambda entity: unescape(entity[0]), text))
    return paragraphs_of_text(text)


def _module(name: str) -> Any:
    with needs_extra("documents"):
        return import_module(f"{__name__}.{name}")
