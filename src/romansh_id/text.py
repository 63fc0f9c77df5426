"""Which ways of typing a letter count as the same."""

import re
import unicodedata
from functools import cache

LETTER = r"[^\W\d_]"
APOSTROPHES = "'’´`‘ʼ′"
MASK = "$NE$"
MOST_LETTERS = 3  # that one character folds to

_UNDERDOT = "\u0323"
# These accents mark stress or length, which each orthography does in its own way.
STRESS_MARKS = str.maketrans("àáâèéêìíîòóôùúû", "aaaeeeiiiooouuu")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})


def without_underdots(text: str) -> str:
    """NFC text without the dots that dictionaries put under stressed vowels."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).replace(_UNDERDOT, ""))


def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def without_umlauts(text: str) -> str:
    """As typed on a keyboard without them: `ue` for `ü`."""
    return text.translate(_UMLAUTS)


@cache
def fold(character: str) -> str:
    """A character as the model sees it: up to three letters, an apostrophe, a space or nothing."""
    category = unicodedata.category(character)
    if character in APOSTROPHES:
        return "'"
    if category[0] == "M" or category == "Cf":
        return ""
    if category[0] != "L" or character in "ªºℹ":  # number signs and an emoji, filed under letters
        return " "
    plain = unicodedata.normalize("NFKC", character).upper().casefold().lower()
    return "".join(c for c in without_underdots(plain) if c.isalpha() and c != "ʼ")[:MOST_LETTERS]


def folded(text: str) -> str:
    """Lower-case letters, plain apostrophes and spaces."""
    return "".join(map(fold, text))
