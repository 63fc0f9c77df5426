"""A text file or standard input as lines, a block at a time."""

import codecs
import gzip
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from romansh_id.engine.inputs import BATCH_CHARACTERS, LONGEST_TEXT
from romansh_id.errors import InputError
from romansh_id.files.base import is_gzip

STANDARD_INPUT = "standard input"
_ENCODINGS = ["utf-8", "windows-1252", "utf-16le", "utf-16be"]
_UTF8_CHARACTER = re.compile(rb"[\xc2\xc3][\xa0-\xbf]|\xe2\x80[\x80-\xbf]")


class TextFile:
    """`path` None is standard input."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.name = str(path or STANDARD_INPUT)
        self.newline = ""
        self.for_excel = False  # saved in an encoding, or with a mark, that Excel relies on
        self.progress = 0.0
        self._lines = 0

    def blocks(self) -> Iterator[list[str]]:
        """Lists of lines without their `newline`. A CRLF line still ends in its CR."""
        pending: list[str] = []
        waiting = self._lines = 0
        for text in self._decoded():
            self.newline = self.newline or ("\n" if "\n" in text else "\r" * ("\r" in text[:-1]))
            first, *rest = text.split(self.newline or "\n")
            pending.append(first)
            if (waiting := waiting + len(first)) > LONGEST_TEXT:
                raise self._error(f"is longer than {LONGEST_TEXT:,} characters")
            if rest:
                lines = ["".join(pending), *rest[:-1]]
                pending, waiting = rest[-1:], len(rest[-1])
                self._lines += len(lines)
                yield lines
        if waiting:
            yield ["".join(pending)]

    def whole(self) -> str:
        pieces, length = [], 0
        for text in self._decoded():
            pieces.append(text)
            if (length := length + len(text)) > LONGEST_TEXT:
                raise InputError(f"{self.name} is longer than {LONGEST_TEXT:,} characters")
        return "".join(pieces)

    def _decoded(self) -> Iterator[str]:
        decoder, encoding, started = None, "", False
        for block in self._bytes():
            # ASCII reads alike in UTF-8 and Windows-1252, so the choice waits for another byte.
            if decoder is None and not block.isascii():
                encoding = _encoding(block)
                self.for_excel = encoding != "utf-8"
                decoder = (
                    codecs.getincrementaldecoder(encoding)() if encoding in _ENCODINGS else None
                )
            mixed = encoding == "windows-1252" and _UTF8_CHARACTER.search(block)
            if mixed or (encoding and not decoder):
                raise InputError(
                    f"{self.name} is not wholly in UTF-8, UTF-16 or Windows-1252: save it as UTF-8"
                )
            try:
                text = decoder.decode(block, not block) if decoder else block.decode()
            except UnicodeDecodeError as error:
                problem = f"is not {error.encoding} like the rest: save the file as UTF-8"
                raise self._error(problem, block[: error.start].count(b"\n")) from error
            if not started:
                if "\0" in text[:8]:
                    raise self._error("is not text, or is UTF-16 without its byte order mark")
                self.for_excel |= text.startswith("\ufeff")
                text, started = text.removeprefix("\ufeff"), True
            yield text

    def _bytes(self) -> Iterator[bytes]:
        """Blocks that end on a whole character, as they come in, and then an empty one."""
        with ExitStack() as stack:
            raw: Any = stack.enter_context(self.path.open("rb")) if self.path else sys.stdin.buffer
            stream = gzip.GzipFile(fileobj=raw) if self.path and is_gzip(self.path) else raw
            size = self.path.stat().st_size if self.path else 0
            try:
                while block := bytearray(stream.read1(BATCH_CHARACTERS)):
                    while block[-1] >= 0x80 and len(block) < 4 * BATCH_CHARACTERS:
                        if not (more := stream.read(2)):
                            break
                        block += more
                    self.progress = raw.tell() / size if size else 0.0
                    yield bytes(block)
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise InputError(f"{self.name} is not a whole gzip file: {error}") from error
        yield b""

    def _error(self, problem: str, further: int = 0) -> InputError:
        return InputError(f"{self.name}, line {self._lines + further + 1} {problem}")


def _encoding(block: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    return str(UnicodeDammit(block, user_encodings=_ENCODINGS[:2]).original_encoding)
