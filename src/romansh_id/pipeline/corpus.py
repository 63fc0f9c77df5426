"""The corpus folder: a JSON Lines file per variety and a card, written whole or not at all."""

import fnmatch
import hashlib
import json
import os
import re
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Self

from romansh_id.errors import InputError
from romansh_id.formats.cells import as_utf8
from romansh_id.labels import VARIETIES
from romansh_id.pipeline import Answered, card
from romansh_id.pipeline.passages import KEPT, LEFT_OUT, OPEN, Passage, count_words
from romansh_id.storage.owned import OwnedFolder

CARD = "README.md"
# Beside a card that was edited come the new one, and its configs, which `datasets` prefers.
NEW_CARD, _CONFIGS = "README.new.md", ".huggingface.yaml"
DOUBTFUL_FILE = "doubtful.ndjson"  # so that *.jsonl is the corpus, and nothing else

_quoted = json.JSONEncoder(ensure_ascii=False).encode  # far quicker on strings than on a dict
_BETWEEN_NAMES = re.compile(r"[/\\:]")
_ORIGIN = re.compile(r"https?://[^/]*|.*(?=:\d+$)|.*", re.DOTALL)  # a site, a table or a file
# A repeat is dropped, unless it settles a doubt or a variety that was open.
_ADD = """
    INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (digest) DO UPDATE
    SET doubt = excluded.doubt, file = excluded.file, origin = excluded.origin, line = excluded.line
    WHERE excluded.doubt < doubt"""
_COUNT = "SELECT {0}, count(), sum(words) FROM passages WHERE {1} GROUP BY 1 ORDER BY 3 DESC"


class Corpus:
    """Rows wait in a nameless database on disk, so memory stays flat and no end leaves litter."""

    def __init__(self, folder: Path, labels: Collection[str] = VARIETIES) -> None:
        self.folder = OwnedFolder.recorded(folder, "corpus")
        names = [f"{label}.jsonl" for label in (*labels, OPEN)]
        self.folder.check([*names, DOUBTFUL_FILE, NEW_CARD, _CONFIGS])
        self.words_added = self.words_left_out = 0
        self._models: set[str] = set()
        self._checksum = hashlib.sha256()
        self._database = sqlite3.connect("")
        self._database.execute(
            "CREATE TABLE passages (digest UNIQUE, doubt, file, origin, words, line)"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, failure: BaseException | None, trace: object) -> None:
        self._database.close()
        if isinstance(failure, sqlite3.OperationalError):
            raise OSError(f"the temporary folder cannot hold the corpus: {failure}") from failure

    def holds(self, path: Path) -> bool:
        """Whether this is a file of the corpus, or its card, even if that was edited."""
        own = self.folder.path / path.name
        is_card = path.name == CARD and own.is_file() and b"config_name" in own.read_bytes()
        return (is_card or path.name in self.folder.files) and path.samefile(own)

    def add(self, passage: Passage) -> None:
        text, source, confidence, variety, page, paragraph, url, fate, model = passage
        if fate == LEFT_OUT:
            self.words_left_out += count_words(text)
            return
        source = as_utf8(source)
        line = (
            f'{{"text": {_quoted(text)}, "source": {_quoted(source)}, "confidence": {confidence}, '
            f'"variety": "{variety}", "page": {page}, "paragraph": {paragraph}, '
            f'"url": {_quoted(as_utf8(url))}}}\n'
        ).encode()
        doubt, file = (variety == OPEN, f"{variety}.jsonl") if fate == KEPT else (2, DOUBTFUL_FILE)
        digest = int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
        self.words_added += (words := count_words(text))
        self._models.add(model)
        self._checksum.update(file.encode() + line)
        self._database.execute(_ADD, (digest, doubt, file, _ORIGIN.findall(source)[0], words, line))

    def add_all(self, batches: Iterable[Answered]) -> None:
        for answered in batches:
            for passage in answered.answers["passage"]:
                self.add(passage)

    def save(self, unread: Collection[str] = (), problems: Collection[str] = ()) -> dict[str, int]:
        """Replace any earlier corpus, unless that loses what the `unread` files gave it.

        The card lists the `problems`. Return the words in each file, the largest first.
        """
        self.folder = OwnedFolder.recorded(self.folder.path, "corpus")  # it may have been edited
        files = self._database.execute(_COUNT.format("file", "true")).fetchall()
        words = {name: count for name, _, count in files}
        kept = fnmatch.filter(words, "*.jsonl")
        earlier = fnmatch.filter(self.folder.files, "*.jsonl")
        stays = f"so the corpus in {self.folder.path} stays as it was"
        if unread and (lost := self._lost_sources(unread, earlier, kept)):
            raise InputError(
                f"{min(lost)} gave it passages and cannot be read now, {stays}. "
                "Mend or remove that input, or sort into another folder"
            )
        if earlier and not kept:
            raise InputError(f"no passage was kept, {stays}")

        sources = self._database.execute(_COUNT.format("origin", "doubt < 2"))
        configs = card.configs(kept, self._checksum.hexdigest())
        text = card.text(configs, files, sources, self._models, problems)
        is_edited = CARD not in self.folder.files and os.path.lexists(self.folder.path / CARD)
        cards = {NEW_CARD: text, _CONFIGS: configs} if is_edited else {CARD: text}
        contents: dict[str, Iterable[bytes]] = {name: self._lines(name) for name in words}
        self.folder.replace(contents | {name: [cards[name].encode()] for name in cards})
        return words

    def _lines(self, file: str) -> Iterator[bytes]:
        query = "SELECT line FROM passages WHERE file = ? ORDER BY rowid"
        return (line for (line,) in self._database.execute(query, [file]))

    def _lost_sources(self, unread: Collection[str], old: list[str], new: list[str]) -> list[str]:
        """Those that give fewer passages now. Paths can be spelt in many ways, so names count."""
        names = {_BETWEEN_NAMES.split(as_utf8(name))[-1] for name in unread}
        lost: Counter[str] = Counter()
        for file in old:
            with (self.folder.path / file).open("rb") as earlier:
                sources = (json.loads(line)["source"] for line in earlier)
                lost.update(one for one in sources if names.intersection(_BETWEEN_NAMES.split(one)))
        for file in new if lost else []:
            lost.subtract(json.loads(line)["source"] for line in self._lines(file))
        return [source for source, count in lost.items() if count > 0]
