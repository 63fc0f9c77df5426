"""Every format that is read or written. Each file opens as tables: a document's has paragraphs."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any

from romansh_id.errors import InputError, needs_extra
from romansh_id.formats.delimited import Delimited
from romansh_id.formats.documents import Paragraphs
from romansh_id.formats.documents.prose import PAGE_START
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.json_lines import JsonLines
from romansh_id.formats.plain import Lines
from romansh_id.formats.table import Batches, Output, Table

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON_LINES = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", *JSON_LINES, ".parquet", *WORKBOOKS)
PLAIN = (".txt", ".text", ".log")
UNSUPPORTED = (".doc", ".rtf")
DOCUMENTS = {  # with the module in `documents` that reads them
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".docx", ".odt"), "office"),
    ".pdf": "pdf",
    **dict.fromkeys((".srt", ".vtt"), "subtitles"),
    **dict.fromkeys((".xml", ".tei", ".tmx", ".xlf", ".xliff"), "xml"),
}
_WRITERS = {  # each of these modules has a `write`
    ".txt": "plain",
    **dict.fromkeys((".csv", ".tsv"), "delimited"),
    **dict.fromkeys((".jsonl", ".ndjson"), "json_lines"),
    ".parquet": "parquet",
    ".xlsx": "excel",
}
# What follows the last dot names no format in "train.rm", "Brev 12.3.2020" or "Nr. 4 da mars".
_NO_FORMAT = re.compile(r"|\.(?:(?:rm|roh|de|en|fr|it)(?:[-_]\w+)?|\d+|.* .*)")
_JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"[^"\n]*"\s*:')
_OFFICE_MEMBER = re.compile(rb"word/document\d*\.xml|application/vnd\.oasis\.opendocument\.text")


def open_table(file: InputFile, streamed: bool = False) -> Table:
    """Of a workbook, the one sheet that holds the texts. `streamed` is explained at `JsonLines`."""
    tables = open_tables(file, streamed)
    table = tables[0] if len(tables) == 1 else _module("workbook").choose_sheet(tables)
    table.text_column = table.find(*file.reading.text_names)
    return table


def open_tables(file: InputFile, streamed: bool = False) -> list[Table]:
    """Only a workbook has several."""
    suffix, reading = file.suffix, file.reading
    if suffix in WORKBOOKS:
        return _module("workbook").read_sheets(file)
    if suffix == ".parquet":
        return [_module("parquet").Parquet(file)]
    if suffix in TABLES:
        return [JsonLines(file, streamed) if suffix in JSON_LINES else Delimited(file)]
    if reader := DOCUMENTS.get(suffix) or _reader_by_start(file):
        return [Paragraphs(file, reader)]
    if suffix in UNSUPPORTED:
        raise InputError(f"{file.name} is unsupported: save it as .docx")
    if reading.in_folder and not _is_named_as_text(file):
        raise InputError(f"{file.name} is unsupported. If it is text, name it as an input")
    has_columns = (reading.columns or reading.header_row) and not reading.in_folder
    if (has_columns or suffix not in PLAIN) and _JSON_OBJECT.match(file.start):
        return [JsonLines(file, streamed)]
    return [Delimited(file) if has_columns else Lines(file)]


def _reader_by_start(file: InputFile) -> str | None:
    """Crawlers save pages as `index.php?id=7`, and downloads with no extension."""
    if file.start.startswith(b"%PDF-"):
        return "pdf"
    if file.start.startswith(b"PK\3\4") and file.suffix != ".zip":
        return "office" if _OFFICE_MEMBER.search(next(file.blocks())) else None
    if PAGE_START.match(file.start[:2000].decode(errors="ignore")):
        return "html"
    return "xml" if _is_named_as_text(file) and b"<?xml" in file.start[:8] else None


def _is_named_as_text(file: InputFile) -> bool:
    return file.suffix in PLAIN or bool(_NO_FORMAT.fullmatch(file.suffix))


def writer_for(suffix: str) -> Callable[[Output, Batches], None]:
    if suffix not in _WRITERS:
        raise InputError(f"{suffix} files cannot be written: use {', '.join(_WRITERS)}")
    return _module(_WRITERS[suffix]).write


def _module(name: str) -> Any:
    """Formats that need the `files` extra are imported when they are met."""
    with needs_extra("files"):
        return import_module(f"{__name__}.{name}")
