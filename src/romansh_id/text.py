"""What counts as a word, and which ways of typing it count as the same."""

import re
import unicodedata
from collections.abc import Callable

LETTER = r"[^\W\d_]"
APOSTROPHES = "'’´`‘ʼ′"
MASK = "$NE$"
MOST_LETTERS = 3  # that one character folds to

# A run of letters. An elided word keeps its apostrophe: "l'aua" is "l'" and "aua".
WORD = rf"{LETTER}+(?:[{APOSTROPHES}](?={LETTER}))?"

# What is no evidence: the mask, and anything between spaces that is a link, address or mention.
_DOMAINS = (
    "ch|com|org|net|edu|gov|info|swiss|io|li|at|de|fr|it|uk"  # not eu: it is Vallader for "I"
)
_WORD_GOES_ON = rf"[\w{APOSTROPHES}\u00ad\u0300-\u036f]"
_ADDRESS = rf"@\w|://|www\.\w|[^\s.]\.(?:[a-z]{{2,6}}/\w|(?:{_DOMAINS})(?!{_WORD_GOES_ON}))"
NOISE = rf"(?<!\S)(?=\S*?(?:{_ADDRESS}))\S+|\$ne\$"

_UNDERDOT = "\u0323"
_SOFT_HYPHEN = "\u00ad"
_WORD = re.compile(WORD)
_NOISE = re.compile(NOISE, re.IGNORECASE)
_ACCENTED = re.compile(r"[^\u0300-\u036f][\u0300-\u036f]{1,8}")
# All noise holds one of these marks, which are found many times faster than the noise itself.
_NOISE_HINTS = {mark: re.compile(rf"{re.escape(mark)}[\w/]\S*") for mark in ".:@$"}
_ACCENT_HINT = re.compile(r"[\u0300-\u036f]\S*")
_SENTENCE_END = re.compile(rf"(?:(?<={LETTER}{{2}})\.|[!?]|[)»”\"]\.)[.»”\"]*(\s+)(?=[«„“\"]?(\w))")


def without_underdots(text: str) -> str:
    """NFC text without the dots that dictionaries put under stressed vowels."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).replace(_UNDERDOT, ""))


def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def tidy(text: str) -> str:
    """Blank out noise and attach combining accents to their letters. Offsets do not move."""
    for mark, hint in _NOISE_HINTS.items():
        if mark in text:
            text = _near(hint, _NOISE, lambda noise: " " * len(noise[0]), text)
    utf8 = text.encode(errors="surrogatepass")
    has_accents = b"\xcc" in utf8 or b"\xcd" in utf8  # how every combining accent begins
    return _near(_ACCENT_HINT, _ACCENTED, _composed, text) if has_accents else text


def _near(
    hints: re.Pattern[str], pattern: re.Pattern[str], new: Callable[[re.Match[str]], str], text: str
) -> str:
    """`pattern.sub(new, text)`, looking only at the space-separated pieces that hold a hint."""
    pieces = []
    done = 0
    for hint in hints.finditer(text):
        start = max(done, text.rfind(" ", done, hint.start()))
        pieces += [text[done:start], pattern.sub(new, text[start : hint.end()])]
        done = hint.end()
    return "".join([*pieces, text[done:]])


def _composed(match: re.Match[str]) -> str:
    return without_underdots(match[0])[: len(match[0])].ljust(len(match[0]), _SOFT_HYPHEN)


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


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = fold(chr(code))
        return self[code]


_FOLDS = _Folds()


def normalise(text: str) -> str:
    """The text as the model sees it: lower-case letters, plain apostrophes and spaces."""
    return tidy(text).translate(_FOLDS)


def words(text: str) -> list[str]:
    """The normalised words of a text."""
    return _WORD.findall(normalise(text))


def sentences(text: str) -> list[str]:
    """Cut before each capital that follows a sentence's end. Initials and ordinals end none."""
    found = []
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if end[2].isupper():
            found.append(text[start : end.start(1)])
            start = end.end(1)
    return [*found, text[start:]]


def snippets(text: str, length: int) -> list[str]:
    """The text cut into runs of exactly `length` space-separated words."""
    chunks = [chunk for chunk in text.split() if words(chunk)]
    starts = range(0, len(chunks) - length + 1, length)
    return [" ".join(chunks[start : start + length]) for start in starts]
