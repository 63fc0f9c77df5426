"""What each character is to the word splitter, as a table by code point."""

import unicodedata

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import unsigned
from romansh_id.engine.repair import HINTS
from romansh_id.text import fold

# A character's entry is one of these kinds, or else its folded letters, LETTER_BITS each.
SPACE, LINE_BREAK, PUNCTUATION, STOP, QUOTE, APOSTROPHE = 1, 2, 3, 4, 5, 6
CODE = 7  # never in prose
SIGIL = 8  # code when a letter follows: %s, @anna, \alpha
JOINT = 9  # code between two letters or digits: temp_dir, a[i]
JOINT_OR_STOP = 10  # the same, and otherwise a stop: example.ch, range(n)
SLASH = 11
DIGIT = 12
OTHER_SCRIPT = 13  # a letter that is not Latin
INVISIBLE = 14  # a soft hyphen or an accent: part of the word around it
LETTER_BITS = 21
LETTER_MASK = (1 << LETTER_BITS) - 1

_KINDS = {
    "\n\r\v\f\x85\u2028\u2029": LINE_BREAK,
    "!?…;)–—": STOP,
    '«»‹›“”„‚"': QUOTE,
    "={}": CODE,
    "%@$\\": SIGIL,
    "_[*+<>": JOINT,
    ".:(": JOINT_OR_STOP,
    "/": SLASH,
    "0123456789": DIGIT,
}

# Both are filled in as characters are met: a zero means "not met yet".
ENTRIES = np.zeros(0x110000, np.int64)
ORDINARY = np.zeros(0x110000, np.bool_)  # met, and no hint that the text needs repair


def learn(codes: Array) -> None:
    """Fill in the tables for these code points."""
    for code in set(codes[ENTRIES[codes] == 0].tolist()):
        ENTRIES[code] = _entry(chr(code))
        ORDINARY[code] = not HINTS.match(chr(code))


def find_unusual(codes: Array, ordinary: Array, places: Array) -> int:
    """Write where the characters stand that are not ordinary, and return how many there are."""
    found = 0
    for at in range(len(codes)):
        if not ordinary[codes[unsigned(at)]]:
            places[found] = at
            found += 1
    return found


def _entry(character: str) -> int:
    for characters, kind in _KINDS.items():
        if character in characters:
            return kind
    folded = fold(character)
    if folded == " ":
        return SPACE if character.isspace() else PUNCTUATION
    if folded == "'":
        return APOSTROPHE
    if not folded:
        return INVISIBLE
    if not unicodedata.name(folded[0], "").startswith("LATIN"):
        return OTHER_SCRIPT
    entry = 0
    for letter in reversed(folded):
        entry = entry << LETTER_BITS | ord(letter)
    return entry


learn(np.arange(0x100))  # nearly all of any text
