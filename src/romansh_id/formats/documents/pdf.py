"""The text layer of a PDF. pdfminer finds its words, lines and boxes, and we its paragraphs."""

import logging
import math
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from mmap import ACCESS_READ, mmap
from statistics import median
from typing import Any, NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTFigure, LTLayoutContainer, LTTextBox
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from romansh_id.errors import InputError
from romansh_id.formats.documents.prose import ends_sentence, joined_lines, tidied
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.limits import MOST_GROWTH, refuse_large

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # it warns of every odd font and colour
_NUMBER = re.compile(r"\d+")
_INITIAL = re.compile(r"\W?[A-ZÀ-Ý]\s*")
_UNKNOWN_GLYPH = re.compile(r"\(cid:\d+\)")
_STREAM = re.compile(rb">>\s*stream\r?\n")
_ALIKE = 0.8  # the least ratio of two sizes, or of two widths, that count as the same


class _Line(NamedTuple):
    text: str
    page: int
    place: tuple[str, int]  # the same on every page for a running head or a page number
    size: float
    width: float
    is_set_off: bool  # by an indent, or as the first of its box


def read(file: InputFile) -> list[tuple[int, list[str]]]:
    _refuse_large_streams(file)
    resources, pages = PDFResourceManager(), []
    device = PDFPageAggregator(resources)
    try:
        with file.on_disk().open("rb") as stream:
            for number, page in enumerate(PDFPage.get_pages(stream), 1):
                PDFPageInterpreter(resources, device).process_page(page)
                pages.append(list(_lines(_boxes(device.get_result()), number)))
    except PDFEncryptionError as error:
        raise InputError(f"{file.name} is encrypted: save it without its password") from error
    if not (lines := [line for page in pages for line in page]):
        raise InputError(f"{file.name} has no text layer: run OCR on it first")
    counts, seldom = Counter(line.place for line in lines), max(1, len(pages) // 3)
    body = [line for line in lines if counts[line.place] <= seldom]
    margins = [line for line in lines if counts[line.place] > seldom]
    return [*_paragraphs(body), *_paragraphs(margins)]


def _boxes(page: Any) -> list[Any]:
    """In the order in which they are stored. Text that runs up or down is turned upright."""
    order = {letter: number for number, letter in enumerate(_letters(page))}
    by_direction = defaultdict(list)
    for letter in order:
        quarters = round(math.atan2(letter.matrix[1], letter.matrix[0]) / (math.pi / 2)) % 4
        for _ in range(quarters):
            letter.set_bbox((letter.y0, -letter.x1, letter.y1, -letter.x0))
        by_direction[quarters].append(letter)
    boxes: list[Any] = []
    reach = max(page.x1, page.y1)
    for letters in by_direction.values():
        layout = LTLayoutContainer((-reach, -reach, reach, reach))
        layout.extend(letters)
        layout.analyze(LAParams(boxes_flow=None))
        boxes += [box for box in layout if isinstance(box, LTTextBox)]
    return sorted(boxes, key=lambda box: min(order[next(iter(line))] for line in box))


def _letters(container: Any) -> Iterator[LTChar]:
    for part in container:
        if isinstance(part, LTFigure):
            yield from _letters(part)
        elif isinstance(part, LTChar):
            yield part


def _lines(boxes: list[Any], page: int) -> Iterator[_Line]:
    drop_caps = _drop_caps([line for box in boxes for line in box])
    for box in boxes:
        left = -math.inf
        for line in (line for line in box if line not in drop_caps.values()):
            letters = list(_letters(line))
            size, foot = median(c.height for c in letters), median(c.y0 for c in letters)
            raised = [c for c in letters if c.height < _ALIKE * size and c.y0 > foot + size / 5]
            marks = {letter for letter in raised if not letter.get_text().isalpha()}  # of footnotes
            text = "".join(part.get_text() for part in line if part not in marks)
            if text.endswith(" -\n") and "".join(c.get_text() for c in letters[-2:]) != " -":
                text = text[:-3] + "-"  # a hyphen that was only set a little apart
            if line in drop_caps:
                text = drop_caps[line].get_text().strip() + text
            if text := _UNKNOWN_GLYPH.sub("", text).replace("\n", " ").strip():
                place = (_NUMBER.sub("", text), round(foot))
                yield _Line(text, page, place, size, line.width, line.x0 > left + size / 2)
                left = line.x0


def _drop_caps(lines: list[Any]) -> dict[Any, Any]:
    """By the line that each belongs to: the highest of the smaller ones at its right edge."""
    found = {}
    for cap in (line for line in lines if _INITIAL.fullmatch(line.get_text())):
        near = [line for line in lines if abs(line.x0 - cap.x1) < line.height < cap.height / 1.5]
        if beside := [line for line in near if cap.is_voverlap(line)]:
            found[max(beside, key=lambda line: line.y1)] = cap
    return found


def _paragraphs(lines: list[_Line]) -> Iterator[tuple[int, list[str]]]:
    blocks = [lines[:1]]
    for upper, lower in pairwise(lines):
        is_alike = min(upper.size, lower.size) >= _ALIKE * max(upper.size, lower.size)
        is_full = upper.width >= _ALIKE * lower.width and upper.text.count(" ") > 2
        # From box to box, only a sentence goes on: from a full line, or in small letters.
        goes_on = (is_full or lower.text[0].islower()) and not ends_sentence(upper.text)
        if is_alike and (goes_on or not lower.is_set_off):
            blocks[-1].append(lower)
        else:
            blocks.append([lower])
    for block in blocks:
        first = 0
        for text in joined_lines([line.text for line in block], may_be_wrapped=True):
            yield block[first].page, tidied([text])
            first += text.count("\n") + 1


def _refuse_large_streams(file: InputFile) -> None:
    """pdfminer unpacks a page however large it is. It leaves pictures alone."""
    unpacked = 0
    with file.on_disk().open("rb") as pdf, mmap(pdf.fileno(), 0, access=ACCESS_READ) as data:
        for stream in _STREAM.finditer(data):
            head = data[max(0, stream.start() - 1000) : stream.start()].rpartition(b"obj")[2]
            if re.search(rb"/Subtype\s*/Image", head):
                continue
            unpacker, at = zlib.decompressobj(), stream.end()
            with suppress(zlib.error):  # packed in another way, or not at all
                while not unpacker.eof and at < len(data):
                    unpacked += len(unpacker.decompress(data[at : at + 8192]))
                    at += 8192
                    refuse_large(file.name, unpacked, MOST_GROWTH * len(data))
