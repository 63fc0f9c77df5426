"""The loop that gives each word its scores: from the store if it is there, else by its letters."""

from typing import NamedTuple

from romansh_id.engine import characters as kinds
from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, low_product, unsigned
from romansh_id.engine.features import (
    FINGERPRINT_BITS,
    KEY_BITS,
    MARKS,
    OTHER_SCRIPT_MARK,
    UNIT,
    WIDTH,
    Kind,
)
from romansh_id.engine.splitting import IN_OTHER_SCRIPT, Words, fingerprint

LONGEST_WORD = 120  # letters; any more are not looked at
SHELF_BITS = 18
RECENT_BITS = 16

_WHOLE, _START, _END = int(Kind.WHOLE), int(Kind.START), int(Kind.END)
_U32 = 0xFFFFFFFF
_LETTER_MASK = (1 << kinds.LETTER_BITS) - 1
_APOSTROPHE = ord("'")
_MOST_WORDS_IN_GREETING = 3
_LOWEST_SCORE = -30_000  # within 16 bits
_OTHER_SCRIPT_VOTE = round(0.4 / UNIT)  # for `other`, per letter


class Tables(NamedTuple):
    """`Weights` as the loop reads them. `shelves` says where the keys of each prefix begin."""

    shelves: Array
    keys: Array
    row_numbers: Array
    rows: Array
    families: Array
    groups: Array


class Scratch(NamedTuple):
    """One thread's working memory. A word met lately keeps its row in the slot of its key."""

    recent_keys: Array
    recent_rows: Array
    letters: Array
    utf8: Array
    bounds: Array  # letter i is utf8[bounds[i]:bounds[i + 1]]
    total: Array


def score_words(
    codes: Array, entries: Array, words: Words, tables: Tables, scratch: Scratch, rows: Array
) -> None:
    """Fill a row per word: its score for each class, the best being 0, and then its marks."""
    keys, sizes = words.keys, words.sizes
    recent_keys, recent_rows = scratch.recent_keys, scratch.recent_rows
    for number in range(len(rows)):
        word = unsigned(number)
        key = int(keys[word])
        if key == IN_OTHER_SCRIPT:
            rows[word, :] = max(_LOWEST_SCORE, -_OTHER_SCRIPT_VOTE * int(sizes[word]))
            rows[word, MARKS - 1] = 0
            rows[word, MARKS] = OTHER_SCRIPT_MARK
            continue
        slot = unsigned(key >> FINGERPRINT_BITS - RECENT_BITS)
        if recent_keys[slot] != key:
            stored = _find(tables.shelves, tables.keys, tables.row_numbers, key)
            if stored:
                for column in range(WIDTH):
                    recent_rows[slot, column] = tables.rows[stored, column]
            else:
                spelling = codes[words.starts[word] : words.ends[word]]
                _score_unknown(spelling, entries, tables, scratch, recent_rows[slot])
            recent_keys[slot] = key
        for column in range(WIDTH):
            rows[word, column] = recent_rows[slot, column]
        if not sizes[word]:
            for column in range(MARKS):
                rows[word, column] = 0
    _add_greetings(words, tables, rows)


@inlined
def phrase_key(first: int, last: int) -> int:
    """The key of a phrase of two words, or of one if both are the same."""
    return fingerprint(fingerprint(first, ord(" ")), last)


@inlined
def _add_greetings(words: Words, tables: Tables, rows: Array) -> None:
    """In a very short text, a set phrase says more than its words do."""
    for text in range(len(words.firsts) - 1):
        first, end = int(words.firsts[text]), int(words.firsts[text + 1])
        if end - first > _MOST_WORDS_IN_GREETING:
            continue
        for word in range(first, end):
            for last in range(word, min(word + 2, end)):
                if words.sizes[word] and words.sizes[last]:
                    key = phrase_key(int(words.keys[word]), int(words.keys[last]))
                    stored = _find(tables.shelves, tables.keys, tables.row_numbers, key)
                    for column in range(MARKS if stored else 0):
                        rows[word, column] += tables.rows[stored, column]


@inlined
def _find(shelves: Array, keys: Array, row_numbers: Array, key: int) -> int:
    """The number of a word's row. Row 0 is that of all unknown words."""
    short_key = key >> FINGERPRINT_BITS - KEY_BITS
    shelf = short_key >> KEY_BITS - SHELF_BITS
    for at in range(shelves[shelf], shelves[shelf + 1]):
        if keys[unsigned(at)] == short_key:
            return int(row_numbers[at])
    return 0


@inlined
def _score_unknown(
    codes: Array, entries: Array, tables: Tables, scratch: Scratch, row: Array
) -> None:
    letters, total = scratch.letters, scratch.total
    stored = length = 0
    for kept in (2, 1):  # "bellllla" may be "bella", and "bellaaaa" may be too
        length, shortened = _spell(codes, entries, letters, kept)
        if not shortened:
            break
        key = 0
        for at in range(length):
            key = fingerprint(key, int(letters[at]))
        stored = _find(tables.shelves, tables.keys, tables.row_numbers, key) or stored
    for column in range(WIDTH):
        total[column] = tables.rows[stored, column]
    if not stored:
        _add_letter_groups(length, tables, scratch)
    best = total[0]
    for column in range(MARKS):
        best = max(best, total[column])
    for column in range(MARKS):
        row[column] = max(_LOWEST_SCORE, total[column] - best)
    row[MARKS] = total[MARKS]


@inlined
def _spell(codes: Array, entries: Array, letters: Array, kept: int) -> tuple[int, bool]:
    """Write a word's letters, with `kept` of any three or more alike in a row.

    Return how many were written, and whether any were left out.
    """
    length = alike = 0
    shortened = False
    for code in codes:
        entry = int(entries[code])
        if entry == kinds.APOSTROPHE:
            entry = _APOSTROPHE
        while entry > kinds.INVISIBLE and length < LONGEST_WORD:
            letter = entry & _LETTER_MASK
            entry >>= kinds.LETTER_BITS
            alike = alike + 1 if length and letters[length - 1] == letter else 1
            if alike < 3:
                letters[length] = letter
                length += 1
            elif alike == 3:
                length -= 2 - kept
                shortened = True
    return length, shortened


@inlined
def _add_letter_groups(length: int, tables: Tables, scratch: Scratch) -> None:
    families, groups = tables.families, tables.groups
    utf8, bounds, total = scratch.utf8, scratch.bounds, scratch.total
    for at in range(length):
        bounds[at + 1] = _append_utf8(utf8, int(bounds[at]), int(scratch.letters[at]))
    end = int(bounds[length])
    if scratch.letters[length - 1] == _APOSTROPHE:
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
                bucket = _murmur(utf8, int(bounds[unsigned(at)]), stop) & buckets - 1
                for column in range(MARKS):
                    total[column] += int(groups[unsigned(base + bucket), column]) * step
        base += buckets


@inlined
def _append_utf8(utf8: Array, at: int, letter: int) -> int:
    if letter < 0x80:
        utf8[unsigned(at)] = letter
        return at + 1
    more = 1 if letter < 0x800 else 2 if letter < 0x10000 else 3
    utf8[at] = (0xFF80 >> more | letter >> 6 * more) & 0xFF
    for byte in range(1, more + 1):
        utf8[at + byte] = 0x80 | letter >> 6 * (more - byte) & 0x3F
    return at + more + 1


@inlined
def _scramble(block: int) -> int:
    block = low_product(block, 0xCC9E2D51, _U32)
    return low_product(block << 15 | block >> 17, 0x1B873593, _U32)


@inlined
def _murmur(utf8: Array, start: int, end: int) -> int:
    """The absolute value of MurmurHash3, as scikit-learn's HashingVectorizer takes it."""
    state = block = shift = 0
    for at in range(start, end):
        block |= int(utf8[unsigned(at)]) << shift
        shift += 8
        if shift == 32:
            state ^= _scramble(block)
            state = (((state << 13 | state >> 19) & _U32) * 5 + 0xE6546B64) & _U32
            block = shift = 0
    state ^= _scramble(block) ^ (end - start)
    state = low_product(state ^ state >> 16, 0x85EBCA6B, _U32)
    state = low_product(state ^ state >> 13, 0xC2B2AE35, _U32)
    state ^= state >> 16
    return min(state, _U32 + 1 - state)
