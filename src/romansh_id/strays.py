"""Words that slipped in from another variety."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from romansh_id import tokens
from romansh_id.engine.arrays import Array
from romansh_id.engine.features import (
    DICTIONARY_MARKS,
    MARKS,
    UNIT,
    VARIETY_COUNT,
    dictionaries_in,
)
from romansh_id.engine.scoring import Scored
from romansh_id.engine.splitting import ASIDE, NAME
from romansh_id.labels import VARIETIES

_HASHTAG = re.compile(r"#\w+")


class Stray(NamedTuple):
    """`varieties` are those whose dictionary has the word."""

    word: str
    start: int
    end: int
    varieties: tuple[str, ...]


class Checked(NamedTuple):
    """A text that was checked against `variety`."""

    variety: str
    words: int  # 0 for a text of hashtags, which has nothing to translate
    strays: list[Stray]
    strays_from_best: int  # how many it has when checked against its most probable variety


def checks_of(
    texts: Sequence[str],
    varieties: Sequence[str],
    best: Array,
    scored: Scored,
    stored_rows: Array,
    least_gap: float,
) -> Iterator[Checked]:
    """`best` is the column of each text's most probable variety."""
    words = scored.words
    own = np.fromiter(map(VARIETIES.index, varieties), np.int64)
    sizes = np.diff(words.firsts)
    text_of_word = np.arange(len(texts)).repeat(sizes)
    strays = _strays(own[text_of_word], scored, stored_rows, least_gap)
    from_best = _strays(best[text_of_word], scored, stored_rows, least_gap)
    counts = np.bincount(text_of_word[from_best], minlength=len(texts))

    numbers = text_of_word[strays]
    starts = words.starts[strays] - scored.text_starts[numbers]
    ends = words.ends[strays] - scored.text_starts[numbers]
    found: list[list[Stray]] = [[] for _ in texts]
    marks = scored.rows[strays, MARKS]
    for number, start, end, mark in np.column_stack([numbers, starts, ends, marks]).tolist():
        found[number].append(Stray(texts[number][start:end], start, end, dictionaries_in(mark)))
    sizes[[number for number, text in enumerate(texts) if _is_only_hashtags(text)]] = 0
    return map(Checked, varieties, sizes.tolist(), found, counts.tolist(), strict=True)


def _is_only_hashtags(text: str) -> bool:
    return "#" in text and not tokens.words(_HASHTAG.sub(" ", text))


def _strays(own: Array, scored: Scored, stored_rows: Array, least_gap: float) -> Array:
    """The words that only other varieties have, and that their `own` one hardly uses."""
    marks, roles = scored.rows[: len(own), MARKS], scored.words.roles[: len(own)]
    only_in_others = (marks & DICTIONARY_MARKS > 0) & (marks & 1 << own == 0)
    suspects = np.flatnonzero(only_in_others & (roles & (NAME | ASIDE) == 0))
    rows = stored_rows[scored.row_numbers[suspects], :VARIETY_COUNT]
    gaps = rows.max(axis=1) - rows[np.arange(len(rows)), own[suspects]]
    first_words = scored.parts.first_words[: len(scored.probabilities)]
    parts = np.searchsorted(first_words, suspects, side="right") - 1
    is_foreign = scored.probabilities[parts, VARIETY_COUNT:].sum(axis=1) > 0.5
    return suspects[(gaps * UNIT >= least_gap) & ~is_foreign]
