"""Where bytes come from: a file, a compressed file, a named pipe or standard input."""

import gzip
import os
import sys
import tempfile
import weakref
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from romansh_id.errors import InputError, needs_extra

STANDARD_INPUT = "standard input"
_BLOCK_BYTES = 1 << 18
_PACKINGS = {b"\x1f\x8b\x08": ".gz", b"\x28\xb5\x2f": ".zst"}  # by their first bytes


def compression_of(path: Path) -> str:
    return path.suffix.lower() if path.suffix.lower() in (".gz", ".zst") else ""


def suffix_of(path: Path) -> str:
    """The extension that names the format: `.csv` for `Texts.CSV.gz`."""
    return Path(path.name.lower().removesuffix(compression_of(path))).suffix


def zstd() -> Any:
    with needs_extra("files"):
        return import_module(
            "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
        )


class Source:
    """`path` None is standard input. `encoding` is the one that the user named, if any."""

    def __init__(self, path: Path | None, encoding: str | None = None) -> None:
        if path and (path.is_dir() or not path.exists()):
            raise InputError(f"there is no file {path}")
        self.path, self.encoding, self.progress = path, encoding, 0.0
        self.name = str(path or STANDARD_INPUT)
        self.suffix = suffix_of(path) if path else ""
        self.compression = compression_of(path) if path else ""
        self.is_pipe = not (path and path.is_file())  # and so can be read once only

    @cached_property
    def first_block(self) -> bytes:
        """Looking at the first bytes takes nothing from `blocks`, even in a pipe."""
        blocks = self._read()
        self._rest_of_pipe = blocks if self.is_pipe else iter(())
        return next(blocks, b"")

    def blocks(self) -> Iterator[bytes]:
        """The unpacked bytes, as soon as they come in."""
        if not self.is_pipe:
            yield from self._read()
        elif self.first_block:
            yield self.first_block
            yield from self._rest_of_pipe

    def as_file(self) -> Path:
        """An ordinary file with the unpacked bytes: if need be, a copy that lasts as this does."""
        if self.is_pipe or self.compression or not self.path:
            handle, copy = tempfile.mkstemp(self.suffix)
            weakref.finalize(self, os.remove, copy)
            with os.fdopen(handle, "wb") as file:
                file.writelines(self.blocks())
            self.path, self.is_pipe, self.compression = Path(copy), False, ""
        return self.path

    def _read(self) -> Iterator[bytes]:
        with self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer) as file:
            size = self.path.stat().st_size if self.path and not self.is_pipe else 0
            stream: Any = file
            faults: tuple[type[Exception], ...] = (gzip.BadGzipFile, zlib.error, EOFError)
            if self.compression == ".gz":
                stream = gzip.open(file)  # noqa: SIM115
            elif self.compression == ".zst":
                stream, faults = zstd().open(file), (zstd().ZstdError, EOFError)
            read = stream.read1 if self.is_pipe else stream.read
            try:
                is_first = True
                while block := read(_BLOCK_BYTES):
                    if is_first and (packing := _PACKINGS.get(block[:3])):
                        raise InputError(
                            f"{self.name} is compressed: unpack it, or end its name in {packing}"
                        )
                    is_first = False
                    if not block[-1:].isascii():
                        block += stream.read(3)  # the rest of a character that was cut
                    self.progress = file.tell() / size if size else 0.0
                    yield block
            except faults as error:
                problem = f"is not a whole {self.compression} file: {error}"
                raise InputError(f"{self.name} {problem}") from error
