"""The corpus folder: one JSON Lines file per variety, written whole or not at all."""

import hashlib
import json
import re
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Self

from romansh_id.errors import InputError
from romansh_id.formats.cells import as_utf8
from romansh_id.labels import VARIETIES
from romansh_id.pipeline import Answered
from romansh_id.pipeline.passages import OPEN, count_words
from romansh_id.storage.owned import OwnedFolder

_quoted = json.JSONEncoder(ensure_ascii=False).encode  # far quicker on strings than on a dict
_BETWEEN_NAMES = re.compile(r"[/\\:]")
# A repeat is dropped, unless it settles a variety that was open.
_ADD = f"""
    INSERT INTO passages VALUES (?, ?, ?, ?)
    ON CONFLICT (digest) DO UPDATE SET label = excluded.label, line = excluded.line
    WHERE label = '{OPEN}' AND excluded.label != '{OPEN}'"""


def file_name(label: str) -> str:
    return f"{label}.jsonl"


class Corpus:
    """Rows wait in a nameless database on disk, so memory stays flat and no end leaves litter."""

    def __init__(self, folder: Path, labels: Collection[str] = VARIETIES) -> None:
        self.folder = OwnedFolder.recorded(folder, "corpus")
        self.folder.check(map(file_name, [*labels, OPEN]))
        self.words_added = self.words_left_out = 0
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE passages (digest UNIQUE, label, words, line)")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, failure: BaseException | None, trace: object) -> None:
        self._database.close()
        if isinstance(failure, sqlite3.OperationalError):
            raise OSError(f"the temporary folder cannot hold the corpus: {failure}") from failure

    def holds(self, path: Path) -> bool:
        return path.name in self.folder.files and path.samefile(self.folder.path / path.name)

    def add(self, text: str, source: str, label: str, confidence: float) -> None:
        digest = int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
        members = f'"text": {_quoted(text)}, "source": {_quoted(as_utf8(source))}'
        line = f'{{{members}, "confidence": {confidence}}}\n'.encode()
        self.words_added += (words := count_words(text))
        self._database.execute(_ADD, (digest, label, words, line))

    def add_kept(self, passages: Iterable[Answered]) -> None:
        for rows, texts, answers, _ in passages:
            for at, (text, source) in enumerate(zip(texts, rows.column(0), strict=True)):
                if answers["kept"][at]:
                    self.add(text, source, answers["label"][at], answers["confidence"][at])
                else:
                    self.words_left_out += count_words(text)

    def save(self, unread: Collection[str] = ()) -> Counter[str]:
        """Replace any earlier corpus, unless that loses what the `unread` files gave it.

        Return the words in each file, by label.
        """
        self.folder = OwnedFolder.recorded(self.folder.path, "corpus")  # it may have been edited
        counts = self._database.execute("SELECT label, sum(words) FROM passages GROUP BY label")
        words = Counter(dict(counts.fetchall()))
        stays = f"so the corpus in {self.folder.path} stays as it was"
        if unread and (lost := self._lost_sources(unread, words)):
            raise InputError(
                f"{min(lost)} gave it passages and cannot be read now, {stays}. "
                "Mend or remove that input, or sort into another folder"
            )
        if self.folder.files and not words:
            raise InputError(f"no passage was kept, {stays}")
        self.folder.replace({file_name(label): self._lines(label) for label in words})
        return words

    def _lines(self, label: str) -> Iterator[bytes]:
        query = "SELECT line FROM passages WHERE label = ? ORDER BY rowid"
        return (line for (line,) in self._database.execute(query, [label]))

    def _lost_sources(self, unread: Collection[str], labels: Collection[str]) -> set[str]:
        """Files and folders are matched by their own names, as paths can be spelt in many ways."""
        names = {_BETWEEN_NAMES.split(as_utf8(name))[-1] for name in unread}
        lost: set[str] = set()
        for name in self.folder.files:
            with (self.folder.path / name).open("rb") as earlier:
                sources = (json.loads(line)["source"] for line in earlier)
                lost.update(one for one in sources if names.intersection(_BETWEEN_NAMES.split(one)))
        for label in labels if lost else []:
            lost.difference_update(json.loads(line)["source"] for line in self._lines(label))
        return lost
