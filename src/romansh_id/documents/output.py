"""The corpus folder: one JSON Lines file per variety, written whole or not at all."""

import hashlib
import json
import os
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Container, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Self

from romansh_id.documents.splitting import OPEN, count_words
from romansh_id.errors import InputError
from romansh_id.labels import VARIETIES
from romansh_id.storage.atomic import write_json
from romansh_id.storage.checksum import sha256_of
from romansh_id.storage.versioned import read_versioned

FORMAT = 1
FILES = {label: f"{label}.jsonl" for label in (*VARIETIES, OPEN)}
MANIFEST = ".romansh-id.json"  # the checksums by which a later run knows the files as its own

_quoted = json.JSONEncoder(ensure_ascii=False).encode  # far quicker on strings than on a dict
# A repeat is dropped, unless it settles a variety that was open.
_ADD = f"""
    INSERT INTO passages VALUES (?, ?, ?, ?)
    ON CONFLICT (digest) DO UPDATE SET label = excluded.label, line = excluded.line
    WHERE label = '{OPEN}' AND excluded.label != '{OPEN}'"""


class Row(NamedTuple):
    digest: int
    label: str
    words: int
    line: bytes


def row_of(text: str, source: str, label: str, confidence: float) -> Row:
    digest = int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
    source = source.encode(errors="backslashreplace").decode()  # a file's name may not be UTF-8
    line = f'{{"text": {_quoted(text)}, "source": {_quoted(source)}, "confidence": {confidence}}}'
    return Row(digest, label, count_words(text), f"{line}\n".encode())


class Corpus:
    """Rows wait in a nameless database on disk, so memory stays flat and no end leaves litter."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._own_checksums()
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE passages (digest UNIQUE, label, words, line)")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, failure: BaseException | None, trace: object) -> None:
        self._database.close()
        if isinstance(failure, sqlite3.OperationalError):
            raise OSError(f"the temporary folder cannot hold the corpus: {failure}") from failure

    def add(self, rows: Iterable[Row]) -> None:
        self._database.executemany(_ADD, rows)

    def save(self) -> Counter[str]:
        """Replace any earlier corpus. Return the words in each file, by label."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=self.folder) as name:
            drafts = Path(name)
            words = self._write(drafts)
            new = list(map(sha256_of, drafts.iterdir()))
            # The old files stay listed, in case this run is killed before it has replaced them.
            manifest = {"format": FORMAT, "sha256": sorted({*self._own_checksums(), *new})}
            write_json(self.folder / MANIFEST, manifest)
            try:
                self._move_in(drafts, words)
            except KeyboardInterrupt:  # too late to go back
                self._move_in(drafts, words)
                raise
        write_json(self.folder / MANIFEST, {"format": FORMAT, "sha256": sorted(new)})
        return words

    def _write(self, drafts: Path) -> Counter[str]:
        words: Counter[str] = Counter()
        with ExitStack() as stack:
            files = {}
            rows = self._database.execute("SELECT label, words, line FROM passages ORDER BY rowid")
            for label, count, line in rows:
                if label not in files:  # `load_dataset` stops at an empty file
                    files[label] = stack.enter_context((drafts / FILES[label]).open("wb"))
                files[label].write(line)
                words[label] += count
            for file in files.values():  # so that moving them in takes no time
                file.flush()
                os.fsync(file.fileno())
        return words

    def _move_in(self, drafts: Path, labels: Container[str]) -> None:
        for label, name in FILES.items():
            if label not in labels:
                (self.folder / name).unlink(missing_ok=True)
            elif (drafts / name).exists():
                (drafts / name).replace(self.folder / name)

    def _own_checksums(self) -> list[str]:
        """Of the corpus that is in the folder now. Refuse a folder where it would harm a file."""
        nearest = next(path for path in [self.folder, *self.folder.parents] if path.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise InputError(f"{nearest} is no folder that can be written to")
        written = []
        if (self.folder / MANIFEST).exists():
            manifest = read_versioned(self.folder / MANIFEST, FORMAT, "a corpus's list of files")
            written = manifest.get("sha256", [])
        found = []
        for path in (self.folder / name for name in FILES.values()):
            if os.path.lexists(path):
                found.append(sha256_of(path) if path.is_file() else "")
                if found[-1] not in written:
                    raise InputError(
                        f"{path} was not written by romansh-id, or has been changed since: "
                        "move it away, or sort into another folder"
                    )
        return found
