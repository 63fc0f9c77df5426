"""The inner loops, in the subset of Python that Numba compiles.

They run unchanged without Numba, which suits a process that has one short text to look at.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import Kind
from romansh_id.labels import CLASSES

# A character's entry in `folds`: its letters, LETTER_BITS each, or one of these.
BREAK, APOSTROPHE, SKIP = 1, 2, 3
LETTER_BITS = 21

_CLASSES = len(CLASSES)
_WHOLE, _START, _END = int(Kind.WHOLE), int(Kind.START), int(Kind.END)
_U32 = 0xFFFFFFFF


def _scramble(block: int) -> int:
    block = block * 0xCC9E2D51 & _U32
    return ((block << 15 | block >> 17) & _U32) * 0x1B873593 & _U32


def _bucket(data: Array, start: int, end: int) -> int:
    """The absolute value of MurmurHash3, as scikit-learn's HashingVectorizer takes it."""
    state = block = shift = 0
    for at in range(start, end):
        block |= int(data[np.uint64(at)]) << shift
        shift += 8
        if shift == 32:
            state ^= _scramble(block)
            state = (((state << 13 | state >> 19) & _U32) * 5 + 0xE6546B64) & _U32
            block = shift = 0
    state ^= _scramble(block) ^ (end - start)
    state = (state ^ state >> 16) * 0x85EBCA6B & _U32
    state = (state ^ state >> 13) * 0xC2B2AE35 & _U32
    state ^= state >> 16
    return min(state, _U32 + 1 - state)


def _fingerprint(key: int, entry: int) -> int:
    return (key + entry) * 0x2545F4914F6CDD1D & 0x7FFFFFFFFFFFFFFF


def _append_utf8(data: Array, at: int, letter: int) -> int:
    if letter < 0x80:
        data[np.uint64(at)] = letter
        return at + 1
    more = 1 if letter < 0x800 else 2 if letter < 0x10000 else 3
    data[at] = (0xFF80 >> more | letter >> 6 * more) & 0xFF
    for byte in range(1, more + 1):
        data[at + byte] = 0x80 | letter >> 6 * (more - byte) & 0x3F
    return at + more + 1


def _spell(codes: Array, folds: Array, data: Array, bounds: Array) -> tuple[int, int]:
    """Write one word into `data` as UTF-8. Return its numbers of letters and of bytes."""
    bounds[0] = letters = filled = 0
    for at in range(len(codes)):
        entry = int(folds[codes[at]])
        if entry == APOSTROPHE:
            filled = _append_utf8(data, filled, ord("'"))
        while entry > SKIP:
            filled = _append_utf8(data, filled, entry & (1 << LETTER_BITS) - 1)
            letters += 1
            bounds[np.uint64(letters)] = filled
            entry >>= LETTER_BITS
    return letters, filled


def _score_word(
    data: Array, bounds: Array, letters: int, end: int, families: Array, table: Array, total: Array
) -> None:
    """Sum the rows of a word's features in `total`. Letter i is data[bounds[i]:bounds[i + 1]]."""
    for column in range(_CLASSES):
        total[column] = 0
    base = 0
    for family in range(len(families)):
        kind, size = families[family, 0], int(families[family, 1])
        rows, step = 1 << int(families[family, 2]), int(families[family, 3])
        if size <= letters:
            first = letters - size if kind == _END else 0
            last = 0 if kind in (_WHOLE, _START) else letters - size
            for at in range(first, last + 1):
                stop = end if kind == _WHOLE else int(bounds[np.uint64(at + size)])
                row = np.uint64(base + (_bucket(data, int(bounds[np.uint64(at)]), stop) & rows - 1))
                for column in range(_CLASSES):
                    total[column] += int(table[row, column]) * step
        base += rows


def scan(
    codes: Array,
    ends: Array,
    folds: Array,
    families: Array,
    table: Array,
    data: Array,
    bounds: Array,
    recent: Array,
    scores: Array,
    counts: Array,
    offsets: Array,
) -> None:
    """Score the words of texts laid end to end, each followed by one space.

    Scores are summed per text, or kept per word if `offsets` has room for each word's position.
    A row of `recent` holds the scores of a word met before, and then the word's fingerprint.
    """
    at = words = 0
    for text in range(len(ends)):
        end = int(ends[text])
        while at < end:
            entry = int(folds[codes[np.uint64(at)]])
            if entry <= SKIP:
                at += 1
                continue
            begin, key = at, 0
            while entry >= SKIP:
                key = key if entry == SKIP else _fingerprint(key, entry)
                at += 1
                entry = int(folds[codes[np.uint64(at)]])
            if entry == APOSTROPHE:  # part of the word if a letter follows
                after = at + 1
                while folds[codes[after]] == SKIP:
                    after += 1
                if folds[codes[after]] > SKIP:
                    at, key = after, _fingerprint(key, entry)

            known = recent[np.uint64(key >> 47 & len(recent) - 1)]
            if known[_CLASSES] != key:
                letters, filled = _spell(codes[begin:at], folds, data, bounds)
                _score_word(data, bounds, letters, filled, families, table, known)
                known[_CLASSES] = key
            row = text
            if len(offsets):
                row = words
                offsets[row, 0], offsets[row, 1] = begin, at
            for column in range(_CLASSES):
                scores[np.uint64(row), column] += known[column]
            counts[text] += 1
            words += 1


def best_path(scores: Array, costs: Array, path: Array, stays: Array) -> None:
    """Viterbi: label each word so that the scores, less `costs[i]` for a change at i, are most."""
    totals = np.zeros(scores.shape[1], np.int64)
    for word in range(len(scores)):
        path[word] = totals.argmax()
        changed = totals[path[word]] - costs[word]
        for column in range(len(totals)):
            stays[word, column] = totals[column] >= changed
            totals[column] = max(totals[column], changed) + scores[word, column]
    label = totals.argmax()
    for word in range(len(scores) - 1, -1, -1):
        before = label if stays[word, label] else path[word]
        path[word] = label
        label = before


@cache
def jit(function: Callable[..., None]) -> Callable[..., None]:
    """The compiled form of a function above. It releases the GIL and is cached on disk."""
    numba = _numba()
    try:
        return numba.njit(function, nogil=True, cache=True)
    except RuntimeError:  # no folder to keep compiled code in, as in a read-only container
        return numba.njit(function, nogil=True)


@cache
def _numba() -> Any:
    import numba.extending

    for helper in (_scramble, _bucket, _fingerprint, _append_utf8, _spell, _score_word):
        numba.extending.register_jitable(forceinline=True, _nrt=False)(helper)
    return numba
