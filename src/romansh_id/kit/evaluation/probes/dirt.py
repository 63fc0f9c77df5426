"""What it costs when text comes as it does from web pages, chats, scanners and archives."""

import random
import re
from collections.abc import Callable
from html.entities import codepoint2name
from typing import NamedTuple

import numpy as np
import pandas as pd

from romansh_id.engine.arrays import Array
from romansh_id.identifier import Identifier
from romansh_id.kit.evaluation.probes.answers import accuracy, called_romansh
from romansh_id.kit.training import damage
from romansh_id.text import without_accents, without_umlauts

Dirt = Callable[[str, random.Random], str]

_TAGS = (
    ("<b>", "</b>"),
    ('<a href="/news/index.html" title="read more">', "</a>"),
    ('<span style="font-weight: bold; color: red">', "</span>"),
)
_ALPHABETS = ("αβγδεζηθικλμνξοπρστυφχψω", "абвгдежзиклмнопрстуфхцчшыэюя")
_QUOTED_WORDS = 4
_LAST_VOWEL = re.compile(r"[aeiouàèìòùéöü](?=[^aeiouàèìòùéöü]*$)")


def _entities(text: str, rng: random.Random) -> str:
    """`&nbsp;` between the words, and an entity for every letter outside ASCII."""
    characters = []
    for character in text.replace(" ", "\N{NO-BREAK SPACE}"):
        name = codepoint2name.get(ord(character), f"#{ord(character)}")
        characters.append(character if character.isascii() else f"&{name};")
    return "".join(characters)


def _tags(text: str, rng: random.Random) -> str:
    """A paragraph in a page, with a tag around one word in four."""
    words = []
    for word in text.split():
        opening, closing = rng.choice(_TAGS) if rng.random() < 0.25 else ("", "")
        words.append(opening + word + closing)
    return f'<div class="main content"><p>{" ".join(words)}</p></div>'


def _mojibake(text: str, rng: random.Random) -> str:
    """UTF-8 read as Windows-1252. Browsers read the bytes that it lacks as Latin-1."""
    return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in text.encode())


def _quoted_script(text: str, rng: random.Random) -> str:
    """Four words of random Greek or Cyrillic letters, in brackets."""
    alphabet = rng.choice(_ALPHABETS)
    quoted = ["".join(rng.choices(alphabet, k=rng.randint(3, 9))) for _ in range(_QUOTED_WORDS)]
    words = text.split()
    words.insert(rng.randint(0, len(words)), f"({' '.join(quoted)})")
    return " ".join(words)


def _lengthened(text: str, rng: random.Random) -> str:
    """The last vowel of one word in three is typed three to five times."""
    words = []
    for word in text.split():
        times = rng.randint(3, 5) if rng.random() < 1 / 3 else 1
        words.append(_LAST_VOWEL.sub(r"\g<0>" * times, word))
    return " ".join(words)


DIRT: dict[str, Dirt] = {
    "HTML entities": _entities,
    "HTML tags": _tags,
    "mojibake": _mojibake,
    "quoted Greek or Cyrillic": _quoted_script,
    "lengthened letters": _lengthened,
    "ue for ü": lambda text, _: without_umlauts(text),
    "accents left out": lambda text, _: without_accents(text),
    "capitals": lambda text, _: text.upper(),
    "typos": damage.with_typos,
    "OCR confusions": damage.misread,
    "lost spaces": damage.with_spaces_lost,
    "line-end hyphens": damage.hyphenated,
    "regular changes of spelling": damage.respelled,
}


class Loss(NamedTuple):
    """Each is the share on the clean rows less that on the dirty ones."""

    accuracy: float
    among_the_six: float
    called_romansh: float


def dirtied(rows: pd.DataFrame, name: str) -> pd.DataFrame:
    rng = random.Random(name)
    return rows.assign(text=[DIRT[name](text, rng) for text in rows.text])


def losses(model: Identifier, rows: pd.DataFrame) -> dict[str, Loss]:
    """For each kind of dirt."""

    def shares(rows: pd.DataFrame) -> Array:
        among_the_six = accuracy(model, rows, "romansh")
        return np.array([accuracy(model, rows), among_the_six, called_romansh(model, rows)])

    clean = shares(rows)
    return {name: Loss(*(clean - shares(dirtied(rows, name)))) for name in DIRT}
