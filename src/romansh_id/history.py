"""What a model learned from, kept as counts and as fingerprints from which no text can be read."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.weights import read_config
from romansh_id.errors import faults_named
from romansh_id.tokens import text_key

LEARNED = "learned.npy"
TAUGHT = "taught"  # in the config of a model that `save_pretrained` wrote
_INHERITED = ("signature", "sources", TAUGHT)


class History(NamedTuple):
    facts: dict[str, Any]  # for its config
    learned: Array  # the fingerprints of its rows; the package's own model comes without them

    @classmethod
    def load(cls, folder: Path) -> History:
        facts = {key: value for key, value in read_config(folder).items() if key in _INHERITED}
        with faults_named(str(path := folder / LEARNED)):
            return cls(facts, np.load(path) if path.is_file() else NO_HISTORY.learned)

    @property
    def taught(self) -> dict[str, int]:
        return self.facts.get(TAUGHT, {"rows": 0, "words": 0})

    def after(self, learned: Array, words: int) -> History:
        taught = {"rows": self.taught["rows"] + len(learned), "words": self.taught["words"] + words}
        return History(self.facts | {TAUGHT: taught}, np.union1d(self.learned, learned))


NO_HISTORY = History({}, np.empty(0, "<u8"))


def fingerprints(texts: Iterable[str], labels: Iterable[str]) -> Array:
    """The same for rows with one label that differ in case, punctuation or numbers at most."""
    digests = [
        hashlib.blake2b(f"{label} {text_key(text) or text}".encode(errors="replace"), digest_size=8)
        for text, label in zip(texts, labels, strict=True)
    ]
    return np.frombuffer(b"".join(digest.digest() for digest in digests), "<u8")
