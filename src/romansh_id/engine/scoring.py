"""Running a model's loops in order: split, look up, cut into parts, weigh."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from romansh_id import thresholds
from romansh_id.engine import characters, lookup, splitting, unknown
from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import loop
from romansh_id.engine.features import CLASS_COUNT, UNIT, WIDTH
from romansh_id.engine.parts import RULED_OUT, Choice, Parts, find_parts
from romansh_id.engine.probabilities import fill_probabilities, join_parts
from romansh_id.engine.splitting import Words
from romansh_id.engine.weights import Weights
from romansh_id.engine.words import find_words
from romansh_id.labels import CLASSES, VARIETIES


class Costs(NamedTuple):
    """What a change of label must gain in SVM score, by what stands between the two words."""

    in_clause: float
    at_stop: float
    at_quote: float
    at_line_break: float


class Scored(NamedTuple):
    """Several texts' words and parts. Offsets count from the start of the first text."""

    text_starts: Array
    words: Words
    rows: Array  # per word: a score for each class, then its marks
    row_numbers: Array  # per word, in the stored rows
    parts: Parts
    probabilities: Array  # per part

    @property
    def has_words(self) -> Array:
        return self.words.firsts[1:] > self.words.firsts[:-1]


class Scorer:
    def __init__(self, weights: Weights, compiled: bool) -> None:
        self._compiled = compiled
        self._intercept = weights.intercept
        self._choices: dict[tuple[str, ...], Choice] = {}
        self._temperatures = np.array([weights.variety_temperature, weights.language_temperature])
        self._index = lookup.Index.of(weights.store)
        families = np.array(weights.families, np.int64).reshape(-1, 4)
        self._tables = unknown.Tables(weights.rows, families, weights.groups)

    def score(self, texts: Sequence[str], labels: tuple[str, ...], costs: Costs) -> Scored:
        """Score texts, choosing among `labels`."""
        codes, text_starts, words = find_words(texts, self._compiled)
        count = int(words.firsts[-1])
        rows, numbers = np.empty((count, WIDTH), np.int16), np.empty(count, np.uint32)
        loop(lookup.look_up, self._compiled)(
            words.keys, self._index, self._tables.rows.view(np.int64), numbers, rows.view(np.int64)
        )  # the views let it copy four scores at a time
        loop(unknown.complete_rows, self._compiled)(
            codes, characters.ENTRIES, words, self._index, self._tables, numbers, rows
        )

        choice = self._choice_among(labels)
        parts = Parts(
            firsts=np.empty(len(texts) + 1, np.int64),
            first_words=np.empty(count, np.int64),
            sums=np.empty((count, CLASS_COUNT), np.int64),
            words=np.empty(count, np.int64),
            sizes=np.empty(count, np.int64),
        )
        least_lead = round(thresholds.LEAD_OVER_NAMES / UNIT)
        loop(find_parts, self._compiled)(
            words, rows, choice, _cost_by_gap(costs), least_lead, parts
        )

        probabilities = np.zeros((parts.firsts[-1], CLASS_COUNT))
        # Names do tell varieties apart, so they count if the text is known to be Romansh.
        names_count = _are_varieties(labels)
        loop(fill_probabilities, self._compiled)(
            parts, choice.intercept, self._temperatures, names_count, probabilities
        )
        return Scored(text_starts, words, rows, numbers, parts, probabilities)

    def answers(self, scored: Scored) -> Array:
        """Per text, a row of probabilities and a row of shares."""
        answers = np.zeros((len(scored.text_starts), 2, CLASS_COUNT))
        loop(join_parts, self._compiled)(scored.parts, scored.probabilities, answers)
        return answers

    def _choice_among(self, labels: tuple[str, ...]) -> Choice:
        if labels not in self._choices:
            allowed = np.isin(CLASSES, labels)
            may_be_part = allowed.copy()
            if _are_varieties(labels):  # a German passage says nothing about the variety
                may_be_part[len(VARIETIES) :] = True
            self._choices[labels] = Choice(
                np.where(allowed, self._intercept, RULED_OUT), may_be_part
            )
        return self._choices[labels]


def _are_varieties(labels: tuple[str, ...]) -> bool:
    return labels[-1] in VARIETIES


@lru_cache
def _cost_by_gap(costs: Costs) -> Array:
    """The lowest cost that applies, for each combination of a gap's bits."""
    at_bit = {
        splitting.AFTER_STOP: costs.at_stop,
        splitting.AFTER_QUOTE: costs.at_quote,
        splitting.AFTER_LINE_BREAK: costs.at_line_break,
    }
    lowest = []
    for gap in range(splitting.GAP_BITS + splitting.CAPITALISED + 1):
        lowest.append(min([costs.in_clause, *(cost for bit, cost in at_bit.items() if gap & bit)]))
    return np.rint(np.array(lowest) / UNIT).astype(np.int64)
