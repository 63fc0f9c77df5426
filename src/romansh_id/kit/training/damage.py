"""Text as typists, scanners, typesetters and other centuries leave it. The rules are model-written.

They know no language, and are applied to all alike, so that damage is no sign of Romansh.
"""

import random
import re
import string

from romansh_id.text import LETTER

_WORD = re.compile(f"{LETTER}+")
_LONG_WORD = 5  # letters
_LOOK_ALIKES = ("e c", "e o", "n u", "m rn", "m in", "l i", "l t", "h b", "s f", "d cl", "ü ii")
# Ways to write one sound, or sounds that dialects exchange. The first is replaced by another.
_SPELLINGS = """
    a e à á ä aa o, e a è é ee æ i ea ai, i ì í y j ij e ie, o ò ó u oa ou uo, u ù ú o ü v uo,
    ü u i y ue, ö e o oe, à a á ò, è e é ä, ai ei ae a e, ei ai ej e é, au o aun ou a,
    c k ck q g cc, ch k c tg chi tch gi, tg ch tj tch tsch, g gh gi j c, gl lg lj gli l,
    gn ng nj ngi n, qu cu ku c, sch sc sh s š ş, s ss z sch ß, z tz c ts zz, t tt th d, d t dd,
    f ff ph v, v w u f b, p pp b, l ll, m mm n, n nn m ng, r rr, ss s, ll l, tt t, nn n, j i y gi
"""
_RULES = (5, 15)  # the fewest and the most that make one spelling
_PLACES = ("{}", "{}", r"{}\b", r"\b{}", r"\B{}\B")  # where in a word a rule applies


def with_typos(text: str, rng: random.Random) -> str:
    """Three long words in ten have a letter left out, added, replaced or swapped with the next."""

    def mistyped(match: re.Match[str]) -> str:
        word = match[0]
        if len(word) < _LONG_WORD or rng.random() >= 0.3:
            return word
        at, key = rng.randrange(1, len(word) - 1), rng.choice(string.ascii_lowercase)
        this, following = word[at], word[at + 1]
        typed = rng.choice([following, key + this + following, key + following, following + this])
        return word[:at] + typed + word[at + 2 :]

    return _WORD.sub(mistyped, text)


def misread(text: str, rng: random.Random) -> str:
    """A scanner takes one in ten of the letters that have a look-alike for that."""
    readings: dict[str, list[str]] = {}
    for letter, reading in map(str.split, _LOOK_ALIKES):
        readings.setdefault(letter, []).append(reading)
    read = []
    for letter in text:
        is_misread = letter in readings and rng.random() < 0.1
        read.append(rng.choice(readings[letter]) if is_misread else letter)
    return "".join(read)


def with_spaces_lost(text: str, rng: random.Random) -> str:
    """Three spaces in ten."""
    return re.sub(" ", lambda _: "" if rng.random() < 0.3 else " ", text)


def hyphenated(text: str, rng: random.Random) -> str:
    """As in a narrow column: three long words in ten are broken at the end of a line."""

    def broken(match: re.Match[str]) -> str:
        word = match[0]
        if len(word) < _LONG_WORD or rng.random() >= 0.3:
            return word
        at = rng.randrange(2, len(word) - 1)
        return f"{word[:at]}-\n{word[at:]}"

    return _WORD.sub(broken, text)


def respelled(text: str, rng: random.Random) -> str:
    """In a made-up orthography: a few regular changes, each made wherever it applies."""
    changes = {}
    for spellings in rng.sample(_SPELLINGS.split(","), rng.randint(*_RULES)):
        usual, *others = spellings.split()
        changes[rng.choice(_PLACES).format(usual)] = rng.choice(others)
    written = list(changes.values())
    any_rule = "|".join(f"({rule})" for rule in changes)
    return re.sub(any_rule, lambda match: written[match.groups().index(match[0])], text)
