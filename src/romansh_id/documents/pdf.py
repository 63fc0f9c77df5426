"""The text layer of a PDF. It has only lines, so paragraphs are found by the gaps between them."""

import ctypes
import math
import mmap
import re
import threading
import zlib
from collections import Counter
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from romansh_id.documents.limits import refuse_growth
from romansh_id.documents.prose import ends_sentence, joined_lines, tidied
from romansh_id.errors import InputError
from romansh_id.files.source import Source

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe in threads
_HYPHEN = "\ufffe"  # PDFium's mark for a hyphen that ends a line
_LINE = re.compile(rf"\S[^\r\n{_HYPHEN}]*{_HYPHEN}?")
_NUMBER = re.compile(r"\d+")
_STREAM = re.compile(rb">>\s*stream\r?\n")
_GAP = 1.2  # times the usual step from line to line
_SINGLE_SPACING, _WIDEST_SPACING = 1.2, 2.5  # times the size of the letters
_MARGIN_LINES = 2
_INTERRUPTIONS = 6  # paragraphs that may stand within a sentence


class _Line(NamedTuple):
    text: str
    baseline: float
    size: float


def read(source: Source) -> list[str]:
    path = source.as_file()
    try:
        with _ONE_AT_A_TIME, pypdfium2.PdfDocument(path) as document:
            _refuse_large_streams(path, source.name)
            pages = list(map(_lines, document))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{source.name} is encrypted: save it without its password") from error
        raise InputError(f"{source.name} is damaged: {error}") from error
    if not any(pages):
        raise InputError(f"{source.name} has no text layer: run OCR on it first")
    body, margins = _body_and_margins(pages)
    found = []
    for block in _blocks(body):
        found += joined_lines(block, may_be_wrapped=True)
    return tidied(_rejoined(found) + margins)


def _lines(page: pypdfium2.PdfPage) -> list[_Line]:
    lines = []
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    with closing(page):
        layer = page.get_textpage()
        for line in _LINE.finditer(layer.get_text_range(errors="surrogatepass")):
            # The middle of a line is seldom a bullet or a footnote's number.
            start = line.start() + line[0].rfind(" ", 0, len(line[0]) // 2) + 1
            character = max(0, raw.FPDFText_GetCharIndexFromTextIndex(layer, start))
            raw.FPDFText_GetCharOrigin(layer, character, x, y)
            raw.FPDFText_GetMatrix(layer, character, matrix)
            size = raw.FPDFText_GetFontSize(layer, character) * math.hypot(matrix.c, matrix.d)
            lines.append(_Line(line[0].replace(_HYPHEN, "-"), y.value, size))
    return lines


def _body_and_margins(pages: list[list[_Line]]) -> tuple[list[_Line], list[str]]:
    """Running heads and page numbers come back at the top or the foot, the same but for digits."""
    counts = Counter(place for page in pages for place in set(map(_place, page)))
    body, margins = [], []
    for page in pages:
        heights = sorted({round(line.baseline) for line in page})
        edges = heights[:_MARGIN_LINES] + heights[-_MARGIN_LINES:]
        for line in page:
            comes_back = counts[_place(line)] > max(1, len(pages) // 3)
            if comes_back and round(line.baseline) in edges:
                margins.append(line.text)
            else:
                body.append(line)
    return body, margins


def _place(line: _Line) -> tuple[str, int]:
    return _NUMBER.sub("", line.text), round(line.baseline)


def _blocks(lines: list[_Line]) -> list[list[str]]:
    """Lines, cut at each gap and where the letters change size."""
    steps = [upper.baseline - lower.baseline for upper, lower in pairwise(lines)]
    usual = median_low([step for step in steps if step > 1] or [0])
    blocks = [[line.text] for line in lines[:1]]
    for (upper, lower), step in zip(pairwise(lines), steps, strict=True):
        smaller, larger = sorted([upper.size, lower.size])
        if step > smaller / 2:
            expected = max(usual, _SINGLE_SPACING * larger)  # a heading's lines are further apart
            follows = step <= min(_GAP * expected, _WIDEST_SPACING * larger)
        else:  # the next cell, column or page
            follows = not ends_sentence(upper.text)
        if follows and larger <= _GAP * smaller:
            blocks[-1].append(lower.text)
        else:
            blocks.append([lower.text])
    return blocks


def _rejoined(paragraphs: list[str]) -> list[str]:
    """Mend the sentences that footnotes or a caption interrupt."""
    found: list[list[str]] = []
    for text in paragraphs:
        recent = found[-_INTERRUPTIONS:] if text[0].islower() else []
        unfinished = [pieces for pieces in recent if _is_unfinished(pieces[-1])]
        if unfinished:
            unfinished[-1].append(text)
        else:
            found.append([text])
    return list(map("\n".join, found))


def _is_unfinished(paragraph: str) -> bool:
    return paragraph.endswith("-") or ("\n" in paragraph and not ends_sentence(paragraph))


def _refuse_large_streams(path: Path, name: str) -> None:
    """PDFium unpacks a page however large it is. It leaves pictures alone."""
    unpacked = 0
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        for stream in _STREAM.finditer(data):
            head = data[max(0, stream.start() - 1000) : stream.start()].rpartition(b"obj")[2]
            if re.search(rb"/Subtype\s*/Image", head):
                continue
            unpacker, at = zlib.decompressobj(), stream.end()
            with suppress(zlib.error):  # packed in another way, or not at all
                while not unpacker.eof and at < len(data):
                    unpacked += len(unpacker.decompress(data[at : at + 8192]))
                    at += 8192
                    refuse_growth(name, len(data), unpacked)
