"""The loop that gives each known word its row of scores from the store."""

from typing import NamedTuple

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, low_product, step, unsigned
from romansh_id.engine.features import FINGERPRINT_BITS, KEY_BITS, ROW_BITS, WIDTH

_SHELF_BITS = 20
_BLOCK = 1 << 14  # shelves filled at once, which keeps the memory for loading small
_SURE_STEPS = 2  # taken along a shelf without a branch; few shelves are longer


class Index(NamedTuple):
    """`Weights.store`, and where in it the keys with each prefix begin."""

    store: Array
    shelves: Array

    @classmethod
    def of(cls, store: Array) -> Index:
        shelves = np.empty(1 << _SHELF_BITS, np.uint32)
        for start in range(0, len(shelves), _BLOCK):
            prefixes = np.arange(start, start + _BLOCK, dtype=np.int64)
            lowest_items = prefixes << (KEY_BITS + ROW_BITS - _SHELF_BITS)
            shelves[start : start + _BLOCK] = np.searchsorted(store, lowest_items)
        return cls(store, shelves)


@step
def look_up(keys: Array, index: Index, stored_rows: Array) -> tuple[Array, Array]:
    """The number of each word's row, and a copy of that row. Row 0 is that of all unknown words.

    Three short loops let the processor fetch from memory for many words at once.
    """
    store, shelves = index
    numbers, rows = np.empty(len(keys), np.uint32), np.empty((len(keys), WIDTH), np.int16)
    for word in range(len(rows)):
        numbers[word] = shelves[_shelf(int(keys[word]))]
    for word in range(len(rows)):
        numbers[word] = _find_from(store, int(numbers[word]), int(keys[word]))
    source, target = stored_rows.view(np.int64), rows.view(np.int64)  # four scores at a time
    for word in range(len(rows)):
        for column in range(WIDTH // 4):
            target[word, column] = source[numbers[word], column]
    return numbers, rows


@inlined
def fingerprint(key: int, letter: int) -> int:
    """The key of a word with one more letter. Stored models depend on this."""
    return low_product(key + letter, 0x2545F4914F6CDD1D, (1 << FINGERPRINT_BITS) - 1)


@inlined
def phrase_key(first: int, last: int) -> int:
    """The key of a phrase of two words, or of one if both are the same."""
    return fingerprint(fingerprint(first, ord(" ")), last)


@inlined
def find(store: Array, shelves: Array, key: int) -> int:
    """The number of one word's row."""
    return _find_from(store, int(shelves[_shelf(key)]), key)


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
