"""The loop that gives each known word its row of scores from the store."""

from typing import NamedTuple

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, unsigned
from romansh_id.engine.features import FINGERPRINT_BITS, KEY_BITS, ROW_BITS
from romansh_id.engine.splitting import fingerprint

_SHELF_BITS = 19
_SURE_STEPS = 4  # taken along a shelf without a branch; few shelves are longer


class Index(NamedTuple):
    """`Weights.store`, and where in it the keys with each prefix begin."""

    store: Array
    shelves: Array

    @classmethod
    def of(cls, store: Array) -> "Index":
        prefixes = np.arange(1 << _SHELF_BITS, dtype=np.int64)
        shelves = np.searchsorted(store, prefixes << KEY_BITS + ROW_BITS - _SHELF_BITS)
        return cls(store, shelves.astype(np.uint32))


def look_up(keys: Array, index: Index, stored_rows: Array, numbers: Array, rows: Array) -> None:
    """Fill in each word's row and its number. Row 0 is that of all unknown words.

    Three short loops let the processor fetch from memory for many words at once.
    """
    store, shelves = index
    for word in range(len(rows)):
        numbers[word] = shelves[_shelf(int(keys[word]))]
    for word in range(len(rows)):
        numbers[word] = _find_from(store, int(numbers[word]), int(keys[word]))
    for word in range(len(rows)):
        for column in range(rows.shape[1]):
            rows[word, column] = stored_rows[numbers[word], column]


@inlined
def find(store: Array, shelves: Array, key: int) -> int:
    """The number of one word's row."""
    return _find_from(store, int(shelves[_shelf(key)]), key)


@inlined
def phrase_key(first: int, last: int) -> int:
    """The key of a phrase of two words, or of one if both are the same."""
    return fingerprint(fingerprint(first, ord(" ")), last)


@inlined
def _shelf(key: int) -> np.uint64:
    return unsigned(key >> FINGERPRINT_BITS - _SHELF_BITS & (1 << _SHELF_BITS) - 1)


@inlined
def _find_from(store: Array, place: int, key: int) -> int:
    short_key = key >> FINGERPRINT_BITS - KEY_BITS
    lowest = short_key << ROW_BITS
    for _ in range(_SURE_STEPS):
        place += int(store[unsigned(place)] < lowest)
    while store[unsigned(place)] < lowest:
        place += 1
    item = int(store[unsigned(place)])
    return item - lowest if item >> ROW_BITS == short_key else 0
