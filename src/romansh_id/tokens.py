"""What the benchmark takes for a word, a sentence and a snippet.

These rules decide which rows a test set has, so they stay as they are when the model learns to
read text in another way.
"""

import re
import unicodedata

from romansh_id.text import APOSTROPHES, LETTER

# A run of letters. An elided word keeps its apostrophe: "l'aua" is "l'" and "aua".
WORD = rf"{LETTER}+(?:[{APOSTROPHES}](?={LETTER}))?"

_DOMAINS = "ch|com|org|net|edu|gov|info|swiss|io|li|at|de|fr|it|uk"  # "eu" is Vallader for "I"
_ADDRESS = rf"@\w|://|www\.\w|[^\s.]\.(?:[a-z]{{2,6}}/\w|(?:{_DOMAINS})(?![\w{APOSTROPHES}]))"
# The mask, and anything between spaces that is a link, an address or a mention.
NO_WORD = rf"(?<!\S)(?=\S*?(?:{_ADDRESS}))\S+|\$ne\$"

_WORD = re.compile(WORD)
_NO_WORD = re.compile(NO_WORD, re.IGNORECASE)
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
_NUMBER_SIGN = re.compile("[ªºℹ¹²³¼½¾⁰-₉⅐-ↂ™℃№]")  # NFKC would make letters of some
_COMBINING_ACCENT = re.compile("[\u0300-\u036f]")
_SENTENCE_END = re.compile(rf"(?:(?<={LETTER}{{2}})\.|[!?]|[)»”\"]\.)[.»”\"]*(\s+)(?=[«„“\"]?(\w))")


def words(text: str) -> list[str]:
    """The words in lower case, with plain apostrophes."""
    text = _NO_WORD.sub(" ", text)
    text = _NUMBER_SIGN.sub(" ", _APOSTROPHE.sub("'", text))
    text = unicodedata.normalize("NFKC", text).upper().casefold()  # upper case joins ı and i
    return _WORD.findall(_COMBINING_ACCENT.sub("", text))


def text_key(text: str) -> str:
    """Texts with the same key differ in case, punctuation, numbers or links at most."""
    return " ".join(words(text))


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
