"""A source's bytes as text."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain

from romansh_id.engine.inputs import LONGEST_TEXT
from romansh_id.errors import InputError
from romansh_id.files.source import Source

_WITHOUT_OPTION = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
_ADVICE = "name its encoding, as in --encoding mac-roman, cp850, utf-16-le or windows-1252"
# Any bytes pass for Windows-1252, and no library tells it from Mac Roman or DOS in a short file.
# This is how their accents and quotation marks then come out, and those of UTF-8.
_GARBLED = re.compile(r"[ˆ˜ŸŽšÕÐ‡]|[a-z][ŠÈÓÉ•‚„]|^[^„“\n]*[a-z]“|[ÂÃ][^\0-~À-ÿ]|â€", re.MULTILINE)


def _encoding(block: bytes) -> str:
    import chardet

    found = chardet.detect(block, include_encodings=_WITHOUT_OPTION, max_bytes=len(block))
    return codecs.lookup(found["encoding"] or "utf-8").name


def is_plain_utf8(source: Source) -> bool:
    """False for a byte order mark or another encoding, as Excel's own files have."""
    telling = next((block for block in source.blocks() if not block.isascii()), None)
    return not telling or (source.encoding or _encoding(telling)) == "utf-8"


def read_text(source: Source) -> str:
    pieces, length = [], 0
    for piece in _decoded(source):
        pieces.append(piece)
        length += len(piece)
        if length > LONGEST_TEXT:
            raise InputError(f"{source.name} is longer than {LONGEST_TEXT:,} characters")
    return "".join(pieces)


def whole_lines(source: Source) -> Iterator[str]:
    """The text, in pieces that are cut after a line's end."""
    unfinished: list[str] = []
    length = 0
    for text in _decoded(source):
        end = text.rfind("\n") + 1 or text.rfind("\r", 0, -1) + 1  # a last CR may be half a CRLF
        if end:
            yield "".join([*unfinished, text[:end]])
            unfinished, length = [], 0
        unfinished.append(text[end:])
        length += len(text) - end
        if length > LONGEST_TEXT:
            raise InputError(f"{source.name} has a line of over {LONGEST_TEXT:,} characters")
    if length:
        yield "".join(unfinished)


def numbered_lines(source: Source) -> Iterator[tuple[range, list[str]]]:
    """Blocks of lines without their ends. A lone CR ends a line only where there is no LF."""
    first = 1
    for piece in whole_lines(source):
        end = "\n" if "\n" in piece else "\r"
        lines = piece.replace("\r\n", "\n").removesuffix(end).split(end)
        yield range(first, first + len(lines)), lines
        first += len(lines)


def _decoded(source: Source) -> Iterator[str]:
    encoding, line = source.encoding, 1
    decoder = codecs.getincrementaldecoder(encoding or "ascii")()
    for number, block in enumerate(chain(source.blocks(), [b""])):
        if not encoding and not block.isascii():  # ASCII reads alike in all of them
            encoding = _encoding(block)
            decoder = codecs.getincrementaldecoder(encoding)()
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError as error:
            line += block.count(b"\n", 0, getattr(error, "start", 0))
            problem = f"line {line} is not {encoding}. If this is a text file, {_ADVICE}"
            raise InputError(f"{source.name}, {problem}") from error
        if number == 0 and "\0" in text[:8]:
            raise InputError(f"{source.name} is no text file. If it is, {_ADVICE}")
        if encoding == "cp1252" and not source.encoding and (odd := _GARBLED.search(text)):
            passage = text[max(0, odd.end() - 12) : odd.end() + 10]
            raise InputError(f"{source.name} reads {passage!r} as Windows-1252: {_ADVICE}")
        yield text if number else text.removeprefix("\ufeff")
        line += text.count("\n")
