"""Documents as paragraphs of plain text, and sorting them into a corpus."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from romansh_id.documents.limits import refuse_bomb
from romansh_id.documents.prose import has_tags, is_html, unwrapped
from romansh_id.errors import InputError, needs_extra
from romansh_id.files import PLAIN, TABLES
from romansh_id.files.decoding import read_text
from romansh_id.files.source import Source

# Each module has `read(source)`.
_READERS = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".docx", ".odt"), "office"),
    ".pdf": "pdf",
    **dict.fromkeys((".srt", ".vtt"), "subtitles"),
    **dict.fromkeys((".xml", ".tei", ".tmx", ".xlf", ".xliff"), "xml"),
}
DOCUMENTS = tuple(_READERS)
# What follows the last dot names no format in "train.rm", "Brev 12.3.2020" or "Nr. 4 da mars".
_NO_FORMAT = re.compile(r"\.(?:(?:rm|roh|de|en|fr|it)(?:[-_]\w+)?|\d+|.* .*)")
_OFFICE_MEMBER = re.compile(rb"word/document\d*\.xml|application/vnd\.oasis\.opendocument\.text")


def paragraphs(source: Source) -> list[str]:
    """A document's or a text file's paragraphs, each on one line."""
    with faults_named(source.name):
        reader = _reader_of(source)
        if not reader and source.suffix in TABLES:
            raise InputError(f"{source.name} is a table, not a document: label its rows instead")
        if not reader and not is_plain_text(source):
            raise InputError(f"{source.name} is unsupported: {source.suffix} files are not read")
        refuse_bomb(source)
        return _module(reader).read(source) if reader else unwrapped(read_text(source))


@contextmanager
def faults_named(name: str) -> Iterator[None]:
    """Parsers fail on damaged files in more ways than can be listed."""
    try:
        yield
    except (InputError, ModuleNotFoundError):
        raise
    except Exception as error:
        raise InputError(f"{name} cannot be read: {str(error) or repr(error)}") from error


def paragraphs_of_text(text: str) -> list[str]:
    """Of a table's cell or a crawled record, which may be a whole web page."""
    if is_html(text) or ("\n" not in text and has_tags(text)):
        return list(_module("html").paragraphs_of_html(text))
    return unwrapped(text)


def is_plain_text(source: Source) -> bool:
    return _is_named_as_text(source) and not _reader_of(source)


def _is_named_as_text(source: Source) -> bool:
    return source.suffix in ("", *PLAIN) or bool(_NO_FORMAT.fullmatch(source.suffix))


def _reader_of(source: Source) -> str | None:
    """By the extension, or else by the first bytes: crawlers save pages as `index.php?id=7`."""
    if source.suffix in _READERS:
        return _READERS[source.suffix]
    start = source.first_block[:2000]
    if start.startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(b"PK\3\4") and source.suffix != ".zip":
        return "office" if _OFFICE_MEMBER.search(source.first_block) else None
    if is_html(start.decode(errors="ignore")):
        return "html"
    return "xml" if _is_named_as_text(source) and b"<?xml" in start[:8] else None


def _module(name: str) -> Any:
    with needs_extra("documents"):
        return import_module(f"{__name__}.{name}")
