"""The loop that scores the words that the store lacks, by their letters."""

from typing import Any, NamedTuple

import numpy as np

from romansh_id.engine import characters as kinds
from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, step, unsigned
from romansh_id.engine.features import (
    CLASS_COUNT,
    LETTER_FEATURES,
    LONG_WORD,
    MARKS,
    OTHER_COLUMN,
    OTHER_SCRIPT_MARK,
    RARITY,
    UNIT,
    VARIETY_COUNT,
    WIDTH,
    Kind,
)
from romansh_id.engine.lookup import Index, find, fingerprint
from romansh_id.engine.murmur import append_utf8, murmur
from romansh_id.engine.splitting import IN_OTHER_SCRIPT, Words
from romansh_id.text import STRESS_MARKS

_LONGEST_WORD = 120  # letters; any more are not looked at
_WHOLE, _START, _END = int(Kind.WHOLE), int(Kind.START), int(Kind.END)
_APOSTROPHE = ord("'")
_UNSTRESSED = np.array([STRESS_MARKS.get(code, code) for code in range(0x100)])
_LOWEST_SCORE = -30_000  # within 16 bits
_OTHER_SCRIPT_VOTE = round(0.4 / UNIT)  # for `other`, per letter


class Tables(NamedTuple):
    """The parts of `Weights` that score a word."""

    rows: Array
    families: Array
    groups: Array
    letter_damping: float
    ignores_stress: bool
    into_hidden: Array
    into_scores: Array


@step
def score_unknown_words(
    codes: Array,
    entries: Array,
    words: Words,
    index: Index,
    tables: Tables,
    numbers: Array,
    rows: Array,
) -> None:
    """Complete the rows whose number is 0."""
    starts, ends, keys, sizes = words.starts, words.ends, words.keys, words.sizes
    store, shelves = index
    stored_rows, families, groups, damping, ignores_stress, into_hidden, into_scores = tables
    letters = np.empty(_LONGEST_WORD, np.int64)
    utf8 = np.zeros(4 * _LONGEST_WORD + 4, np.uint8)
    bounds = np.zeros(_LONGEST_WORD + 1, np.int64)  # letter i is utf8[bounds[i]:bounds[i + 1]]
    total = np.empty(WIDTH, np.int32)
    features, hidden = np.empty(LETTER_FEATURES, np.float32), np.empty(len(into_scores), np.float32)

    for word in range(len(rows)):
        if keys[word] == IN_OTHER_SCRIPT:
            for column in range(OTHER_COLUMN):
                rows[word, column] = max(_LOWEST_SCORE, -_OTHER_SCRIPT_VOTE * int(sizes[word]))
            rows[word, OTHER_COLUMN], rows[word, MARKS] = 0, OTHER_SCRIPT_MARK
        elif not numbers[word]:
            number = length = 0
            for kept in range(2, 0, -1):  # "bellllo" may be "bello", and "belloooo" may be too
                length, shortened = _spell(codes, starts[word], ends[word], entries, kept, letters)
                if not shortened:
                    break
                number = find(store, shelves, _key_of(letters, length)) or number
            for column in range(WIDTH):
                total[column] = 0
            if not number:
                unstressed = 0
                if ignores_stress and _remove_stress_marks(letters, length):
                    unstressed = find(store, shelves, _key_of(letters, length))
                _add_letter_groups(letters, length, families, groups, utf8, bounds, total)
                _keep_below_best(total)
                for column in range(CLASS_COUNT):
                    total[column] = damped(total[column], length, damping)
                _describe_letters(total, length, features)
                _add_network(features, into_hidden, hidden, into_scores, total)
                if unstressed:  # "chàsa" scores as "chasa" does too, but is in no dictionary
                    for column in range(CLASS_COUNT):
                        total[column] += stored_rows[unstressed, column]
            for column in range(CLASS_COUNT):
                total[column] += stored_rows[number, column]
            _keep_below_best(total)
            for column in range(CLASS_COUNT):
                rows[word, column] = max(_LOWEST_SCORE, total[column])
            numbers[word], rows[word, MARKS] = number, stored_rows[number, MARKS]


@inlined
def damped(score: Any, letters: Any, damping: float) -> Any:
    """A word's letters can speak against a class only so much: by 1 / `damping` each, at most."""
    return score * letters / (letters - score * (damping * UNIT))


@inlined
def _spell(
    codes: Array, start: int, end: int, entries: Array, kept: int, letters: Array
) -> tuple[int, bool]:
    """Write a word's letters, with `kept` of any three or more alike in a row.

    Return how many were written, and whether any were left out.
    """
    length = alike = before = 0
    shortened = False
    for at in range(start, end):
        entry = int(entries[codes[unsigned(at)]])
        if entry == kinds.APOSTROPHE:
            entry = _APOSTROPHE
        while entry > kinds.INVISIBLE and length < _LONGEST_WORD:
            letter = entry & kinds.LETTER_MASK
            entry >>= kinds.LETTER_BITS
            alike, before = alike + 1 if letter == before else 1, letter
            if alike < 3:
                letters[unsigned(length)] = letter
                length += 1
            elif alike == 3:
                length -= 2 - kept
                shortened = True
    return length, shortened


@inlined
def _remove_stress_marks(letters: Array, length: int) -> bool:
    """Return whether there were any."""
    removed = False
    for at in range(length):
        if letters[at] < len(_UNSTRESSED) and _UNSTRESSED[letters[at]] != letters[at]:
            letters[at], removed = _UNSTRESSED[letters[at]], True
    return removed


@inlined
def _key_of(letters: Array, length: int) -> int:
    key = 0
    for at in range(length):
        key = fingerprint(key, int(letters[at]))
    return key


@inlined
def _add_letter_groups(
    letters: Array,
    length: int,
    families: Array,
    groups: Array,
    utf8: Array,
    bounds: Array,
    total: Array,
) -> None:
    for at in range(length):
        bounds[at + 1] = append_utf8(utf8, int(bounds[at]), int(letters[at]))
    end = int(bounds[length])
    if letters[length - 1] == _APOSTROPHE:
        length -= 1
    base = 0
    for family in range(len(families)):
        kind, size = families[family, 0], int(families[family, 1])
        buckets, step = 1 << int(families[family, 2]), int(families[family, 3])
        if size <= length:
            first = length - size if kind == _END else 0
            last = 0 if kind in (_WHOLE, _START) else length - size
            for at in range(first, last + 1):
                stop = end if kind == _WHOLE else int(bounds[unsigned(at + size)])
                bucket = murmur(utf8, int(bounds[unsigned(at)]), stop) & buckets - 1
                for column in range(WIDTH):
                    total[column] += int(groups[unsigned(base + bucket), column]) * step
        base += buckets


@inlined
def _describe_letters(total: Array, length: int, features: Array) -> None:
    features[0] = total[0]
    for column in range(VARIETY_COUNT):
        features[0] = max(features[0], total[column])
    for column in range(VARIETY_COUNT, CLASS_COUNT):
        features[1 + column - VARIETY_COUNT] = total[column]
    features[-3], features[-2], features[-1] = total[RARITY] / length, min(length, LONG_WORD), 1


@inlined
def _add_network(
    features: Array, into_hidden: Array, hidden: Array, into_scores: Array, total: Array
) -> None:
    for unit in range(len(hidden)):
        value = np.float32(0)
        for feature in range(LETTER_FEATURES):
            value += features[feature] * into_hidden[feature, unit]
        hidden[unit] = max(value, np.float32(0))
    for column in range(CLASS_COUNT):
        value = np.float32(0)
        for unit in range(len(hidden)):
            value += hidden[unit] * into_scores[unit, column]
        total[column] += int(value)


@inlined
def _keep_below_best(total: Array) -> None:
    """Scores are kept as distances below the word's best."""
    best = total[0]
    for column in range(CLASS_COUNT):
        best = max(best, total[column])
    for column in range(CLASS_COUNT):
        total[column] -= best
