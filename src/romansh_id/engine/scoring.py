"""From strings to summed weights."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from romansh_id.engine import kernel
from romansh_id.engine.arrays import Array
from romansh_id.engine.weights import Weights
from romansh_id.labels import CLASSES
from romansh_id.text import MOST_LETTERS, fold, tidy

_NO_OFFSETS = np.empty((0, 2), np.int64)


class Words(NamedTuple):
    """One row per word of a text: its start and end, and its score for each class."""

    offsets: Array
    scores: Array


def _entry(code: int) -> int:
    folded = fold(chr(code))
    special = {" ": kernel.BREAK, "'": kernel.APOSTROPHE, "": kernel.SKIP}
    return special.get(folded) or sum(
        ord(letter) << kernel.LETTER_BITS * place for place, letter in enumerate(folded)
    )


# `text.fold` as a table. Beyond Latin-1, a character is filled in when it is first met.
_FOLDS = np.zeros(0x110000, np.int64)
_FOLDS[:0x100] = [_entry(code) for code in range(0x100)]


def _codes(texts: Sequence[str]) -> Array:
    joined = tidy(" ".join([*texts, ""]))
    codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
    if len(high := codes[codes > 0xFF]):
        for code in set(high[_FOLDS[high] == 0].tolist()):
            _FOLDS[code] = _entry(code)
    return codes


class _Recent(threading.local):
    """Each thread's own cache of word scores: 6 MB at most, a newcomer replacing an old word."""

    def __init__(self) -> None:
        self.rows = np.full((1 << 16, len(CLASSES) + 1), -1, np.int64)


class Scorer:
    def __init__(self, weights: Weights, compiled: bool) -> None:
        self._table = weights.table
        self._families = np.array(weights.families, np.int64)
        self._recent = _Recent()
        self._scan = kernel.jit(kernel.scan) if compiled else kernel.scan

    def texts(self, texts: Sequence[str]) -> tuple[Array, Array]:
        """Each text's summed word scores, and its number of words."""
        sizes = np.array(list(map(len, texts)), np.int64) + 1
        return self._run(_codes(texts), sizes, _NO_OFFSETS)

    def words(self, text: str) -> Words:
        codes, sizes = _codes([text]), np.array([len(text) + 1], np.int64)
        count = self._run(codes, sizes, _NO_OFFSETS)[1][0]
        offsets = np.empty((count, 2), np.int64)
        return Words(offsets, self._run(codes, sizes, offsets)[0][:count])

    def _run(self, codes: Array, sizes: Array, offsets: Array) -> tuple[Array, Array]:
        scores = np.zeros((len(offsets) or len(sizes), len(CLASSES)), np.int64)
        counts = np.zeros(len(sizes), np.int64)
        # Room for a text that is one word. Only the pages that real words reach are ever touched.
        letters = MOST_LETTERS * int(sizes[sizes.argmax()])
        data, bounds = np.empty(4 * letters, np.uint8), np.empty(letters, np.uint32)
        model, scratch = (_FOLDS, self._families, self._table), (data, bounds, self._recent.rows)
        self._scan(codes, sizes.cumsum(), *model, *scratch, scores, counts, offsets)
        return scores, counts
