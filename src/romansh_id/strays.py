"""Words that slipped in from another variety."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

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


class Stray(NamedTuple):
    """`varieties` are those whose dictionary has the word."""

    word: str
    start: int
    end: int
    varieties: tuple[str, ...]


def strays_of(
    texts: Sequence[str], scored: Scored, stored_rows: Array, variety: str, least_gap: float
) -> list[list[Stray]]:
    """For each text, the words that only other varieties have, and that this one hardly uses."""
    own = VARIETIES.index(variety)
    words, marks = scored.words, scored.rows[:, MARKS]
    only_in_others = (marks & DICTIONARY_MARKS > 0) & (marks & 1 << own == 0)
    suspects = np.flatnonzero(only_in_others & (words.roles & (NAME | ASIDE) == 0))
    rows = stored_rows[scored.row_numbers[suspects], :VARIETY_COUNT]
    far_better_elsewhere = (rows.max(axis=1) - rows[:, own]) * UNIT >= least_gap
    first_words = scored.parts.first_words[: len(scored.probabilities)]
    parts = np.searchsorted(first_words, suspects, side="right") - 1
    is_foreign = scored.probabilities[parts, VARIETY_COUNT:].sum(axis=1) > 0.5
    strays = suspects[far_better_elsewhere & ~is_foreign]

    numbers = np.searchsorted(words.firsts, strays, side="right") - 1
    starts = words.starts[strays] - scored.text_starts[numbers]
    ends = words.ends[strays] - scored.text_starts[numbers]
    found: list[list[Stray]] = [[] for _ in texts]
    for number, start, end, mark in np.column_stack(
        [numbers, starts, ends, marks[strays]]
    ).tolist():
        found[number].append(Stray(texts[number][start:end], start, end, dictionaries_in(mark)))
    return found
