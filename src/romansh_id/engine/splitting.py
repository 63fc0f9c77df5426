"""The loop that finds the words of texts.

A word is a run of Latin letters, with its apostrophe if it is elided, or a run of letters in
another script. Whatever stands between two spaces is left out whole if it shows a sign of code:
that one rule covers links, addresses, identifiers, placeholders, paths and "12km".
"""

from typing import NamedTuple

import numpy as np

from romansh_id.engine import characters as kinds
from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, step, unsigned
from romansh_id.engine.lookup import Index, find, fingerprint

# What stands before a word. Each is a bit of its `gap`. A break is a line's end or a separator.
AFTER_STOP, AFTER_QUOTE, AFTER_BREAK = 1, 2, 4
AFTER_COMMA = 8  # or any other punctuation
GAP_BITS = 15
# What a word is to its text, if it is not just a word. Each is a bit of its `role`.
NAME = 1  # it says little about the language
REPEAT = 2  # it was just said, and adds nothing
ASIDE = 4  # a spaced-out letter, or a quotation in another script
SILENT = REPEAT | ASIDE
IN_OTHER_SCRIPT = -1  # the key of every such word

_APOSTROPHE, _FULL_STOP, _SPACE = ord("'"), ord("."), ord(" ")
_SOFT_HYPHEN, _S, _C = 0xAD, ord("s"), ord("c")
_LONGEST_JOINED = 40  # letters


class Words(NamedTuple):
    """The words of several texts. Those of text `i` run from `firsts[i]` to `firsts[i + 1]`."""

    firsts: Array
    starts: Array
    ends: Array
    keys: Array  # a fingerprint of the folded spelling
    sizes: Array  # in letters
    gaps: Array
    roles: Array


@inlined
def _next_visible(codes: Array, entries: Array, at: int) -> int:
    while entries[codes[unsigned(at)]] == kinds.INVISIBLE:
        at += 1
    return at


@inlined
def _is_capital(codes: Array, entries: Array, at: int) -> bool:
    """Whether a letter stands here that comes before its folded form, as "A" does before "a"."""
    code = codes[unsigned(at)]
    return bool(entries[code] > kinds.INVISIBLE and code < entries[code] & kinds.LETTER_MASK)


@inlined
def _is_name(codes: Array, entries: Array, start: int, gap: int) -> bool:
    """It has a capital, opens no sentence or line, and is not in capitals throughout."""
    if gap & (AFTER_STOP | AFTER_BREAK) or not _is_capital(codes, entries, start):
        return False
    return not _is_capital(codes, entries, _next_visible(codes, entries, start + 1))


@inlined
def _lacks_its_space(codes: Array, entries: Array, at: int) -> bool:
    """A full stop between a small letter and a capital ends a sentence: "cheu.Ti"."""
    if codes[at] != _FULL_STOP or entries[codes[at - 1]] <= kinds.INVISIBLE:
        return False
    return not _is_capital(codes, entries, at - 1) and _is_capital(codes, entries, at + 1)


@inlined
def _is_letter_or_digit(entry: int) -> bool:
    return entry > kinds.INVISIBLE or entry == kinds.DIGIT


@inlined
def _is_sign_of_code(before: int, entry: int, after: int) -> bool:
    if entry == kinds.DIGIT:
        return before > kinds.INVISIBLE or after > kinds.INVISIBLE
    if entry == kinds.SIGIL:
        return after > kinds.INVISIBLE or (after == kinds.JOINT_OR_STOP and before != kinds.DIGIT)
    if entry == kinds.JOINT or entry == kinds.JOINT_OR_STOP:
        return _is_letter_or_digit(before) and _is_letter_or_digit(after)
    if entry == kinds.SLASH:  # "el/ella" is prose
        return not _is_letter_or_digit(before) and after > kinds.INVISIBLE
    return entry == kinds.CODE


@inlined
def _ends_chunk(entry: int) -> bool:
    return entry <= kinds.BREAK or entry == kinds.OTHER_SCRIPT


@inlined
def _gap_of(before: int, entry: int) -> int:
    if entry == kinds.STOP or entry == kinds.JOINT_OR_STOP:
        return AFTER_STOP
    if entry == kinds.QUOTE or entry == kinds.APOSTROPHE:
        return AFTER_QUOTE
    if entry == kinds.PUNCTUATION:
        return AFTER_COMMA
    is_separator = kinds.SLASH <= entry <= kinds.HYPHEN and before <= kinds.BREAK
    return AFTER_BREAK if is_separator else 0


@inlined
def _read_latin(codes: Array, entries: Array, at: int, key: int, size: int) -> tuple[int, int, int]:
    """The end, the key and the size of a word, after reading on from here."""
    entry = int(entries[codes[unsigned(at)]])
    while entry >= kinds.INVISIBLE:
        while entry > kinds.INVISIBLE:
            key = fingerprint(key, entry & kinds.LETTER_MASK)
            size += 1
            entry >>= kinds.LETTER_BITS
        at += 1
        entry = int(entries[codes[unsigned(at)]])
    if entry == kinds.APOSTROPHE:
        following = _next_visible(codes, entries, at + 1)
        if entries[codes[following]] > kinds.INVISIBLE:
            return following, fingerprint(key, _APOSTROPHE), size + 1
    return at, key, size


@step
def _read_across_hyphens(
    codes: Array, entries: Array, index: Index, text_end: int, word: tuple[int, int, int]
) -> tuple[int, int, int]:
    """Read on if that gives a known word, as it does at a line's end or under a song's notes."""
    at, key, size = word
    while size < _LONGEST_JOINED:
        last = entries[codes[at - 1]]
        if entries[codes[at]] == kinds.HYPHEN:
            at += 1
        elif codes[at - 1] != _SOFT_HYPHEN:
            break
        while at < text_end - 1 and entries[codes[at]] <= kinds.BREAK:
            at += 1
        first = entries[codes[at]]
        if first <= kinds.INVISIBLE or (last == _S and first == _C):  # "s-ch" is a spelling
            break
        at, key, size = _read_latin(codes, entries, at, key, size)
        if find(index.store, index.shelves, key):
            word = (at, key, size)
    return word


@inlined
def _read_other_script(codes: Array, entries: Array, at: int) -> tuple[int, int, int]:
    size = 0
    while kinds.OTHER_SCRIPT <= entries[codes[at]] <= kinds.INVISIBLE:
        size += int(entries[codes[at]] == kinds.OTHER_SCRIPT)
        at += 1
    return at, IN_OTHER_SCRIPT, size


@step
def split(codes: Array, lengths: Array, entries: Array, index: Index) -> Words:
    """The words of texts of these lengths, laid end to end, each followed by one space."""
    room = len(codes)  # a word per character: only the pages that real words reach are touched
    firsts, keys = np.empty(len(lengths) + 1, np.int64), np.empty(room, np.int64)
    starts, ends, sizes = (
        np.empty(room, np.int32),
        np.empty(room, np.int32),
        np.empty(room, np.int32),
    )
    gaps, roles = np.empty(room, np.uint8), np.empty(room, np.uint8)
    at = count = 0
    for text in range(len(lengths)):
        # A chunk is what stands between two spaces. If it is code, we go back to where it began.
        firsts[text] = chunk_first = count
        gap = chunk_gap = AFTER_STOP
        before = kinds.SPACE
        text_end = at + int(lengths[text]) + 1
        while at < text_end:
            start, entry = at, int(entries[codes[unsigned(at)]])
            if entry > kinds.INVISIBLE or entry == kinds.OTHER_SCRIPT:
                word = unsigned(count)
                count += 1
                if entry == kinds.OTHER_SCRIPT:
                    at, keys[word], sizes[word] = _read_other_script(codes, entries, at)
                    chunk_first, chunk_gap = count, 0
                else:
                    read = _read_latin(codes, entries, at, 0, 0)
                    if entries[codes[unsigned(read[0])]] in (kinds.HYPHEN, kinds.BREAK):
                        read = _read_across_hyphens(codes, entries, index, text_end, read)
                    at, keys[word], sizes[word] = read
                starts[word], ends[word], gaps[word] = start, at, gap
                roles[word] = NAME * int(_is_name(codes, entries, start, gap))
                before, gap = entry, 0
                if codes[unsigned(at)] == _SPACE:  # by far the commonest case, so it saves a round
                    at, before, chunk_first, chunk_gap = at + 1, kinds.SPACE, count, 0
                continue
            at += 1
            if entry <= kinds.BREAK:
                gap |= AFTER_BREAK * int(entry == kinds.BREAK)
                before, chunk_first, chunk_gap = entry, count, gap
            elif entry != kinds.INVISIBLE:
                after = int(entries[codes[_next_visible(codes, entries, at)]])
                if _is_sign_of_code(before, entry, after) and not _lacks_its_space(
                    codes, entries, start
                ):
                    count, gap = chunk_first, chunk_gap
                    while not _ends_chunk(entries[codes[unsigned(at)]]):
                        at += 1
                else:
                    gap |= _gap_of(before, entry)
                before = entry
        _mark_repeats(keys, sizes, roles, int(firsts[text]), count)
    firsts[len(lengths)] = count
    return Words(
        firsts,
        starts[:count],
        ends[:count],
        keys[:count],
        sizes[:count],
        gaps[:count],
        roles[:count],
    )


@inlined
def _mark_repeats(keys: Array, sizes: Array, roles: Array, first: int, end: int) -> None:
    """A word that was just said adds nothing. Three alike, or three lone letters, say nothing."""
    last = second_last = third_last = IN_OTHER_SCRIPT  # the keys of the words before
    lone_letters = 0
    for word in range(first, end):
        key, is_lone = keys[unsigned(word)], sizes[unsigned(word)] == 1
        is_latin = key != IN_OTHER_SCRIPT
        lone_letters = (lone_letters + 1) * int(is_lone & is_latin)
        if lone_letters >= 3:
            roles[word] = roles[word - 1] = roles[word - 2] = ASIDE
        if is_latin & ((key == last) | (key == second_last) | (key == third_last)):
            roles[word] |= REPEAT
            if key == last == second_last:
                roles[word - 2] |= REPEAT
        last, second_last, third_last = key, last, second_last
