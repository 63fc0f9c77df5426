"""Where bytes come from: a file, a compressed file, a named pipe or standard input."""

import gzip
import math
import os
import sys
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from romansh_id.errors import InputError, faults_named

_BLOCK_BYTES = 1 << 18
_PACKINGS = {b"\x1f\x8b\x08": ".gz", b"\x28\xb5\x2f": ".zst"}  # by their first bytes
_MOST_BROKEN = 100  # lines in a row. Then the fault is not theirs, but the whole file's.


def compression_of(path: Path) -> str:
    return path.suffix.lower() if path.suffix.lower() in _PACKINGS.values() else ""


def suffix_of(path: Path) -> str:
    """The extension that names the format: `.csv` for `Texts.CSV.gz`."""
    return (path.with_suffix("") if compression_of(path) else path).suffix.lower()


def packed(stream: IO[bytes], compression: str, mode: Any) -> Any:
    if compression == ".zst":
        from compression import zstd  # here, since Pyodide and some other builds lack it

        return zstd.open(stream, mode)
    return gzip.GzipFile("", mode, 1, stream, mtime=0) if compression else nullcontext(stream)


@dataclass(frozen=True)
class Reading:
    """What the user has said of a file."""

    columns: Sequence[str] = ()  # the names that the column of texts may have
    sheet: str | None = None
    header_row: int | None = None  # counted from 1, and 0 if there is none
    encoding: str | None = None
    in_folder: bool = False  # only its folder was named

    @property
    def text_names(self) -> Sequence[str]:
        return self.columns or ["text"]


@dataclass
class Remarks:
    """What could not be read, and what was not UTF-8."""

    is_strict: bool = False  # a broken line is an error
    problems: dict[tuple[str, int], str] = field(default_factory=dict)  # by file and line, or 0
    encodings: dict[str, str] = field(default_factory=dict)  # by file

    def about_encodings(self) -> Iterator[str]:
        files = defaultdict(list)
        for name, encoding in self.encodings.items():
            files[encoding].append(name)
        for encoding, (first, *others) in files.items():
            more = f" and {len(others):,} more" if others else ""
            yield f"Read as {encoding}: {first}{more}. If accents look wrong, use --encoding."


@dataclass
class InputFile:
    path: Path | None  # None is standard input
    reading: Reading = Reading()
    remarks: Remarks = field(default_factory=lambda: Remarks(is_strict=True))
    progress = 0.0  # the share that has been read, and 0 if that is unknown

    def __post_init__(self) -> None:
        self.name = str(self.path or "standard input")
        self.suffix = suffix_of(self.path) if self.path else ""
        self.compression = compression_of(self.path) if self.path else ""
        # A pipe can be read once only. Reading a file that is missing or shut will say so.
        self.is_pipe = not (self.path and os.path.isfile(self.path))  # noqa: PTH113
        unknown = 0 if self.reading.in_folder else math.inf
        self.size = self.path.stat().st_size if self.path and not self.is_pipe else unknown

    @cached_property
    def start(self) -> bytes:
        """Looking at the first bytes takes nothing from `blocks`, even in a pipe."""
        if not self.is_pipe:
            return next(self._read(), b"")[:2000]
        self._rest_of_pipe = self._read()
        return next(self._rest_of_pipe, b"")

    def blocks(self) -> Iterator[bytes]:
        """The unpacked bytes, as soon as they come in."""
        if self.is_pipe and self.start:
            yield self.start
        yield from self._rest_of_pipe if self.is_pipe else self._read()

    def on_disk(self) -> Path:
        """An ordinary file with the unpacked bytes: if need be, a copy that lasts as this does."""
        if self.is_pipe or self.compression or not self.path:
            handle, copy = tempfile.mkstemp(self.suffix)
            weakref.finalize(self, os.remove, copy)
            with os.fdopen(handle, "wb") as file:
                file.writelines(self.blocks())
            self.path, self.is_pipe, self.compression = Path(copy), False, ""
        return self.path

    @contextmanager
    def excused(self) -> Iterator[None]:
        """A fault within the block costs this file, and not the run."""
        try:
            with faults_named(self.name):
                yield
        except InputError as error:
            self.remarks.problems[self.name, 0] = str(error)

    def note_encoding(self, name: str | None) -> None:
        if name and not name.lower().startswith(("utf-8", "utf8", "ascii")):
            self.remarks.encodings[self.name] = name

    def skip_line(self, line: int, fault: str) -> None:
        problem = f"{self.name}, line {line} {fault}"
        if self.remarks.is_strict:
            raise InputError(problem)
        self.remarks.problems.setdefault((self.name, line), problem)
        if all((self.name, line - back) in self.remarks.problems for back in range(_MOST_BROKEN)):
            raise InputError(f"{self.name} has {_MOST_BROKEN} broken lines in a row")

    def _read(self) -> Iterator[bytes]:
        with (
            faults_named(self.name),
            self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer) as file,
            packed(file, self.compression, "rb") as stream,
        ):
            size = os.fstat(file.fileno()).st_size if file.seekable() else 0
            read = stream.read1 if self.is_pipe else stream.read
            block = read(_BLOCK_BYTES)
            if suffix := _PACKINGS.get(block[:3]):
                raise InputError(f"{self.name} is compressed: unpack it, or name it {suffix}")
            while block:
                if not block[-1:].isascii():
                    block += stream.read(3)  # the rest of a character that was cut
                self.progress = file.tell() / size if size else 0.0
                yield block
                block = read(_BLOCK_BYTES)
