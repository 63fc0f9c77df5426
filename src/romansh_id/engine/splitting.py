"""The loop that finds the words of texts.

A word is a run of Latin letters, with its apostrophe if it is elided, or a run of letters in
another script. Whatever stands between two spaces is left out whole if it shows a sign of code:
that one rule covers links, addresses, identifiers, placeholders, paths and "12km".
"""

from typing import NamedTuple

from romansh_id.engine import characters as kinds
from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, low_product, unsigned
from romansh_id.engine.features import FINGERPRINT_BITS

# What stands before a word. Each is a bit of its `gap`.
AFTER_STOP, AFTER_QUOTE, AFTER_LINE_BREAK = 1, 2, 4
GAP_BITS = 7
CAPITALISED = 8  # one more bit there, for the word itself
IN_OTHER_SCRIPT = -1  # the key of every such word

_APOSTROPHE, _FULL_STOP = ord("'"), ord(".")
_REPEAT_WITHIN = 3  # words
_LONGEST_REFRAIN = 16  # words


class Words(NamedTuple):
    """The words of several texts. Those of text `i` run from `firsts[i]` to `firsts[i + 1]`."""

    firsts: Array
    starts: Array
    ends: Array
    keys: Array  # a fingerprint of the folded spelling
    sizes: Array  # in letters; 0 for a word that is no evidence
    gaps: Array


@inlined
def fingerprint(key: int, letter: int) -> int:
    """The key of a word with one more letter. Stored models depend on this."""
    return low_product(key + letter, 0x2545F4914F6CDD1D, (1 << FINGERPRINT_BITS) - 1)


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
    return entry <= kinds.LINE_BREAK or entry == kinds.OTHER_SCRIPT


def split(codes: Array, text_ends: Array, entries: Array, words: Words) -> None:
    """Fill `words` from texts laid end to end, each followed by one space."""
    firsts, starts, ends, keys, sizes, gaps = words
    at = count = 0
    for text in range(len(text_ends)):
        firsts[text] = chunk_first = count
        gap = chunk_gap = 0
        before = kinds.SPACE
        text_end = int(text_ends[text])
        while at < text_end:
            start = at
            entry = int(entries[codes[unsigned(at)]])
            key = size = capital = 0
            if entry > kinds.INVISIBLE:
                before = entry
                capital = CAPITALISED * int(_is_capital(codes, entries, at))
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
                        at, key, size = following, fingerprint(key, _APOSTROPHE), size + 1
            elif entry == kinds.OTHER_SCRIPT:
                before, key = entry, IN_OTHER_SCRIPT
                while kinds.OTHER_SCRIPT <= entry <= kinds.INVISIBLE:
                    size += entry == kinds.OTHER_SCRIPT
                    at += 1
                    entry = int(entries[codes[unsigned(at)]])
                chunk_first, chunk_gap = count + 1, 0
            else:
                at += 1

            if size:
                word = unsigned(count)
                starts[word], ends[word], keys[word] = start, at, key
                sizes[word], gaps[word] = size, gap | capital
                count, gap = count + 1, 0
                if entry == kinds.SPACE:  # by far the commonest case, so it saves a round
                    at, before, chunk_first, chunk_gap = at + 1, entry, count, 0
            elif entry <= kinds.LINE_BREAK:
                if entry == kinds.LINE_BREAK:
                    gap |= AFTER_LINE_BREAK
                before, chunk_first, chunk_gap = entry, count, gap
            elif entry != kinds.INVISIBLE:
                after = int(entries[codes[_next_visible(codes, entries, at)]])
                if _is_sign_of_code(before, entry, after) and not _lacks_its_space(
                    codes, entries, start
                ):
                    count, gap = chunk_first, chunk_gap
                    while not _ends_chunk(entries[codes[unsigned(at)]]):
                        at += 1
                elif entry in (kinds.STOP, kinds.JOINT_OR_STOP):
                    gap |= AFTER_STOP
                elif entry in (kinds.QUOTE, kinds.APOSTROPHE):
                    gap |= AFTER_QUOTE
                before = entry
        _silence_repeats(keys, sizes, int(firsts[text]), count)
        _silence_refrain(keys, sizes, int(firsts[text]), count)
    firsts[len(text_ends)] = count


@inlined
def _silence_repeats(keys: Array, sizes: Array, first: int, end: int) -> None:
    """A word that was just said adds nothing. Three alike, or three lone letters, say nothing."""
    last = second_last = third_last = IN_OTHER_SCRIPT  # the keys of the words before
    lone_letters = 0
    for word in range(first, end):
        key, is_lone = keys[unsigned(word)], sizes[unsigned(word)] == 1
        is_latin = key != IN_OTHER_SCRIPT
        lone_letters = (lone_letters + 1) * int(is_lone & is_latin)
        if lone_letters >= 3:
            sizes[word] = sizes[word - 1] = sizes[word - 2] = 0
        if is_latin & ((key == last) | (key == second_last) | (key == third_last)):
            sizes[word] = 0
            if key == last == second_last:
                sizes[word - 2] = 0
        last, second_last, third_last = key, last, second_last


@inlined
def _silence_refrain(keys: Array, sizes: Array, first: int, end: int) -> None:
    """A text that is one phrase over and over, give or take a few words, says it only once."""
    middle = (first + end) // 2
    for period in range(_REPEAT_WITHIN + 1, min(_LONGEST_REFRAIN, middle - first) + 1):
        start = stop = middle  # of the words that repeat an earlier one
        while stop < end and keys[unsigned(stop)] == keys[unsigned(stop - period)]:
            stop += 1
        if stop == middle or keys[middle] == IN_OTHER_SCRIPT:
            continue
        while start > first + period and keys[start - 1] == keys[start - 1 - period]:
            start -= 1
        other_words = end - first - (stop - start) - period
        if stop - start >= period and other_words <= _REPEAT_WITHIN:
            for word in range(start, stop):
                sizes[word] = 0
            return
