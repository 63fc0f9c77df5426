"""What each character is to the word splitter, as a table by code point."""

import unicodedata

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import step, unsigned
from romansh_id.engine.repair import HINTS
from romansh_id.text import fold

# A character's entry is one of these kinds, or else its folded letters, LETTER_BITS each.
SPACE, BREAK, PUNCTUATION, STOP, QUOTE, APOSTROPHE = 1, 2, 3, 4, 5, 6
CODE = 7  # never in prose
SIGIL = 8  # code when a letter follows: %s, @anna, \alpha
JOINT = 9  # code between two letters or digits: temp_dir, a[i]
JOINT_OR_STOP = 10  # the same, and otherwise a stop: example.ch, range(n)
SLASH, DASH, HYPHEN = 11, 12, 13  # a break if a space comes before it
DIGIT = 14
OTHER_SCRIPT = 15  # a letter that is not Latin
INVISIBLE = 16  # a soft hyphen or an accent: part of the word around it
LETTER_BITS = 21
LETTER_MASK = (1 << LETTER_BITS) - 1

_KINDS = {
    "\n\r\v\f\x85\u2028\u2029\t|•": BREAK,
    "!?…;)": STOP,
    '«»‹›“”„‚"': QUOTE,
    "={}": CODE,
    "%@$\\": SIGIL,
    "_[*+<>": JOINT,
    ".:(": JOINT_OR_STOP,
    "/": SLASH,
    "–—·": DASH,
    "-‐¬": HYPHEN,
    "0123456789": DIGIT,
}

_A, _Z = ord("a"), ord("z")

# Both are filled in as characters are met: a zero means "not met yet".
ENTRIES = np.zeros(0x110000, np.int64)
ORDINARY = np.zeros(0x110000, np.bool_)  # met, and no hint that the text needs repair


def learn(codes: Array) -> None:
    """Fill in the tables for these code points."""
    for code in set(codes[ENTRIES[codes] == 0].tolist()):
        ENTRIES[code] = _entry(chr(code))
        ORDINARY[code] = not HINTS.match(chr(code))


@step
def find_unusual(codes: Array, ordinary: Array) -> Array:
    """Where the characters stand that are not ordinary."""
    places = np.empty(len(codes), np.int32)
    found = 0
    for at in range(len(codes)):
        code = codes[unsigned(at)]
        # The "â" of "pâte" is no mojibake, which has two odd characters in a row.
        if not ordinary[code] and not (0x80 <= code < 0x100 and _A <= codes[at + 1] <= _Z):
            places[found] = at
            found += 1
    return places[:found]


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
