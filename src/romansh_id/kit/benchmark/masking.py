"""Replacing names by `$NE$`. A masker sees texts alone, never their labels."""

import re
from collections.abc import Sequence

import pandas as pd

from romansh_id.labels import VARIETIES
from romansh_id.text import APOSTROPHES, MASK
from romansh_id.tokens import NO_WORD, WORD

Spans = list[tuple[int, int]]  # where the words of a text's names start and end, in order

_TOKEN = re.compile(f"{NO_WORD}|({WORD})", re.IGNORECASE)
_OPENS_SENTENCE = re.compile(r"[.!?…:«„“\"–—]")
_NAME_SHARE = 0.9


def masked(text: str, spans: Spans) -> str:
    """Names with only a space or hyphen between them become one mask."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        between = text[done:start]
        continues_a_name = pieces and not between.strip(" -")
        if not continues_a_name:
            pieces += [between, MASK]
        done = end
    return "".join([*pieces, text[done:]])


class LexiconMasker:
    """Romansh capitalises only names and sentence starts. At a start, the lexicon decides."""

    name = "capitalisation and the lexicon"

    def __init__(self, lexicon: pd.DataFrame) -> None:
        romansh = lexicon[lexicon.language.isin(VARIETIES)]
        spelling = romansh.word.str.lower()
        uses = romansh["count"] + romansh.in_dictionary
        in_lower_case = uses.where(spelling == romansh.word, 0).groupby(spelling).sum()
        capitalised = 1 - in_lower_case / uses.groupby(spelling).sum()
        self._ordinary = set(capitalised.index[capitalised < _NAME_SHARE].tolist())

    def mask(self, texts: Sequence[str]) -> list[str]:
        return [masked(text, self._names(text)) for text in texts]

    def _names(self, text: str) -> Spans:
        spans = []
        previous = 0
        for token in _TOKEN.finditer(text):
            if not (word := token[1]):
                continue
            if word[0].isupper() and len(word) > 1 and word[-1] not in APOSTROPHES:
                opening = not previous or _OPENS_SENTENCE.search(text, previous, token.start())
                capital_says_nothing = opening or word.isupper()
                if not (capital_says_nothing and word.lower() in self._ordinary):
                    spans.append(token.span())
            previous = token.end()
        return spans
