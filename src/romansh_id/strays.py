"""Words that slipped in from another variety."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from romansh_id import thresholds
from romansh_id.engine.features import (
    DICTIONARY_MARKS,
    MARKS,
    NAME_MARK,
    ROMANSH,
    UNIT,
    dictionaries_in,
)
from romansh_id.engine.scoring import Scored
from romansh_id.labels import VARIETIES


class Stray(NamedTuple):
    """`varieties` are those whose dictionary has the word."""

    word: str
    start: int
    end: int
    varieties: tuple[str, ...]


def strays_of(texts: Sequence[str], scored: Scored, variety: str) -> list[list[Stray]]:
    """For each text, the words that only other varieties have, and that this one hardly uses."""
    own = VARIETIES.index(variety)
    marks = scored.rows[:, MARKS]
    in_another = marks & DICTIONARY_MARKS > 0
    suspects = np.flatnonzero(in_another & (marks & (1 << own | NAME_MARK) == 0))

    rows = scored.rows[suspects]
    far_better_elsewhere = (
        rows[:, :ROMANSH].max(axis=1) - rows[:, own]
    ) * UNIT >= thresholds.STRAY_GAP
    first_words = scored.parts.first_words[: len(scored.probabilities)]
    parts = np.searchsorted(first_words, suspects, side="right") - 1
    is_foreign = scored.probabilities[parts, ROMANSH:].sum(axis=1) > 0.5
    strays = suspects[far_better_elsewhere & ~is_foreign]

    numbers = np.searchsorted(scored.words.firsts, strays, side="right") - 1
    starts = scored.words.starts[strays] - scored.text_starts[numbers]
    ends = scored.words.ends[strays] - scored.text_starts[numbers]
    found: list[list[Stray]] = [[] for _ in texts]
    for number, start, end, mark in np.column_stack(
        [numbers, starts, ends, marks[strays]]
    ).tolist():
        found[number].append(Stray(texts[number][start:end], start, end, dictionaries_in(mark)))
    return found
