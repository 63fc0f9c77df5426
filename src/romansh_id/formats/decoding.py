"""A file's bytes as text."""

import codecs
from collections.abc import Iterator
from itertools import chain

from romansh_id.engine.inputs import LONGEST_TEXT
from romansh_id.errors import InputError
from romansh_id.formats.input_file import InputFile

_WITHOUT_OPTION = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
_ADVICE = "name its encoding, as in --encoding mac-roman, cp850, utf-16-le or windows-1252"
_UNDECODED = "\udfff"  # no decoded text holds it
codecs.register_error("mark", lambda error: (_UNDECODED, getattr(error, "end", 0)))


def encoding_among(possible: list[str], data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=possible, max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"


def _encoding(block: bytes) -> str:
    """The first line with an accent decides, so that a damaged one further on garbles no other."""
    line = next(line for line in block.splitlines(keepends=True) if not line.isascii())
    return encoding_among(_WITHOUT_OPTION, line)


def is_plain_utf8(file: InputFile) -> bool:
    """False for a byte order mark or another encoding, as Excel's own files have."""
    telling = next((block for block in file.blocks() if not block.isascii()), None)
    return not telling or (file.reading.encoding or _encoding(telling)) == "utf-8"


def whole_lines(file: InputFile) -> Iterator[str]:
    """The text, in pieces that are cut after a line's end. A line that is no text is emptied."""
    first = 1
    for piece in _cut_at_line_ends(file):
        if _UNDECODED in piece:
            lines = piece.split("\n")
            for at, line in enumerate(lines):
                if _UNDECODED in line:
                    file.skip_line(first + at, f"is damaged, or in another encoding: {_ADVICE}")
                    lines[at] = ""
            piece = "\n".join(lines)
        yield piece
        first += piece.count("\n")


def numbered_lines(file: InputFile) -> Iterator[tuple[range, list[str]]]:
    """Blocks of lines without their ends. A lone CR ends a line only where there is no LF."""
    first = 1
    for piece in whole_lines(file):
        end = "\n" if "\n" in piece else "\r"
        lines = piece.replace("\r\n", "\n").removesuffix(end).split(end)
        yield range(first, first + len(lines)), lines
        first += len(lines)


def _cut_at_line_ends(file: InputFile) -> Iterator[str]:
    unfinished: list[str] = []
    length = 0
    for text in _decoded(file):
        end = text.rfind("\n") + 1 or text.rfind("\r", 0, -1) + 1  # a last CR may be half a CRLF
        if end:
            yield "".join([*unfinished, text[:end]])
            unfinished, length = [], 0
        unfinished.append(text[end:])
        length += len(text) - end
        if length > LONGEST_TEXT:
            raise InputError(f"{file.name} has a line of over {LONGEST_TEXT:,} characters")
    if length:
        yield "".join(unfinished)


def _decoded(file: InputFile) -> Iterator[str]:
    encoding = file.reading.encoding
    decoder = codecs.getincrementaldecoder(encoding or "ascii")("mark")
    for number, block in enumerate(chain(file.blocks(), [b""])):
        if not encoding and not block.isascii():  # ASCII reads alike in all of them
            encoding = _encoding(block)
            decoder = codecs.getincrementaldecoder(encoding)("mark")
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError as error:  # UTF-16 without its byte order mark
            raise InputError(f"{file.name} is not {encoding}: {_ADVICE}") from error
        if number == 0 and "\0" in text[:16]:
            raise InputError(f"{file.name} is no text file. If it is, {_ADVICE}")
        file.note_encoding(encoding)
        yield text if number else text.removeprefix("\ufeff")
