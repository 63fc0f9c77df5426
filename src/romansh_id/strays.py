"""Words that slipped in from another variety."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from romansh_id import thresholds
from romansh_id.engine.arrays import Array
from romansh_id.engine.features import (
    DICTIONARY_MARKS,
    MARKS,
    NAME_MARK,
    UNIT,
    VARIETY_COUNT,
    dictionaries_in,
)
from romansh_id.engine.scoring import Scored
from romansh_id.engine.splitting import GAP_BITS
from romansh_id.labels import VARIETIES


class Stray(NamedTuple):
    """`varieties` are those whose dictionary has the word."""

    word: str
    start: int
    end: int
    varieties: tuple[str, ...]


def strays_of(
    texts: Sequence[str], scored: Scored, stored_rows: Array, variety: str
) -> list[list[Stray]]:
    """For each text, the words that only other varieties have, and that this one hardly uses."""
    own = VARIETIES.index(variety)
    marks = scored.rows[:, MARKS]
    in_another = marks & DICTIONARY_MARKS > 0
    suspects = np.flatnonzero(in_another & (marks & (1 << own | NAME_MARK) == 0))

    # A repeated word has no scores in its text, and is a stray all the same. A lone letter is not.
    words, rows = scored.words, scored.rows[suspects]
    is_repeat = (words.sizes[suspects] == 0) & (words.ends[suspects] - words.starts[suspects] > 1)
    rows[is_repeat] = stored_rows[scored.row_numbers[suspects[is_repeat]]]
    far_better_elsewhere = (
        rows[:, :VARIETY_COUNT].max(axis=1) - rows[:, own]
    ) * UNIT >= thresholds.STRAY_GAP
    first_words = scored.parts.first_words[: len(scored.probabilities)]
    parts = np.searchsorted(first_words, suspects, side="right") - 1
    is_foreign = scored.probabilities[parts, VARIETY_COUNT:].sum(axis=1) > 0.5
    strays = suspects[far_better_elsewhere & ~is_foreign]

    numbers = np.searchsorted(words.firsts, strays, side="right") - 1
    starts = words.starts[strays] - scored.text_starts[numbers]
    ends = words.ends[strays] - scored.text_starts[numbers]
    opens = (words.gaps[strays] & GAP_BITS > 0) | (strays == words.firsts[numbers])
    columns = np.column_stack([numbers, starts, ends, marks[strays], opens])
    found: list[list[Stray]] = [[] for _ in texts]
    capitals_tell = cache(lambda number: not (texts[number].isupper() or texts[number].istitle()))
    for number, start, end, mark, opens_sentence in columns.tolist():
        word = texts[number][start:end]
        is_name = word[0].isupper() and not opens_sentence and capitals_tell(number)
        if not is_name:
            found[number].append(Stray(word, start, end, dictionaries_in(mark)))
    return found
