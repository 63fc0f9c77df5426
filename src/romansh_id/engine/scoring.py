"""Running a model's loops in order: split, look up, weigh by role, cut into parts, weigh those."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from romansh_id.engine import splitting
from romansh_id.engine.arrays import Array
from romansh_id.engine.characters import ENTRIES, ORDINARY, find_unusual
from romansh_id.engine.codes import codes_of, lengths_of, repaired
from romansh_id.engine.compiling import Loop
from romansh_id.engine.features import UNIT, VARIETY_COUNT
from romansh_id.engine.lookup import Index, look_up
from romansh_id.engine.parts import RULED_OUT, Choice, Parts, find_parts
from romansh_id.engine.probabilities import join_parts, weigh_parts
from romansh_id.engine.roles import add_greetings, weigh_by_role
from romansh_id.engine.splitting import Words, split
from romansh_id.engine.unknown import Tables, score_unknown_words
from romansh_id.engine.weights import Weights
from romansh_id.labels import CLASSES, VARIETIES
from romansh_id.thresholds import Thresholds


class Setup(NamedTuple):
    """All that the loops need to know of the model, its thresholds and the caller's labels."""

    entries: Array
    ordinary: Array
    stored: Index
    tables: Tables
    choice: Choice
    costs: Array
    temperatures: Array
    name_weight: float


class Scored(NamedTuple):
    """Several texts' words and parts. Offsets count from the start of the first text."""

    text_starts: Array
    words: Words
    rows: Array  # per word: what it counts for each class, then its marks
    row_numbers: Array  # per word, in the stored rows
    parts: Parts
    probabilities: Array  # per part


def _score(
    codes: Array, lengths: Array, setup: Setup, answers: Array, is_repaired: bool, in_detail: bool
) -> tuple[Array | None, Scored | None]:
    """Return the places that call for repair, or else fill `answers`.

    All steps are behind one call, since a call takes longer than scoring a sentence does.
    """
    if not is_repaired:
        unusual = find_unusual(codes, setup.ordinary)
        if len(unusual):
            return unusual, None
    words = split(codes, lengths, setup.entries, setup.stored)
    numbers, rows = look_up(words.keys, setup.stored, setup.tables.rows)
    score_unknown_words(codes, setup.entries, words, setup.stored, setup.tables, numbers, rows)
    add_greetings(words, setup.stored, setup.tables.rows, rows)
    weigh_by_role(words, rows, setup.choice.intercept[0], setup.name_weight)
    parts = find_parts(words, rows, setup.choice, setup.costs)
    probabilities = weigh_parts(parts, setup.choice.intercept, setup.temperatures)
    join_parts(parts, probabilities, answers)
    if not in_detail:
        return None, None
    text_starts = (lengths + 1).cumsum() - lengths - 1
    return None, Scored(text_starts, words, rows, numbers, parts, probabilities)


_SCORE = Loop(_score)


class Scorer:
    def __init__(self, weights: Weights, thresholds: Thresholds, compiled: bool) -> None:
        self._weights, self._thresholds, self._compiled = weights, thresholds, compiled
        self._index = Index.of(weights.store)
        self._setups: dict[tuple[str, ...], Setup] = {}

    def score(
        self, texts: Sequence[str], labels: tuple[str, ...], answers: Array, in_detail: bool
    ) -> Scored | None:
        """Write each text's answer into the zeros of `answers`, choosing among `labels`."""
        if labels not in self._setups:
            self._setups[labels] = self._setup(labels)
        setup, codes, lengths = self._setups[labels], codes_of(texts), lengths_of(texts)
        run = _SCORE.fastest(len(codes)) if self._compiled else _SCORE.plain
        unusual, scored = run(codes, lengths, setup, answers, False, in_detail)
        if unusual is not None:
            codes = repaired(texts, lengths, codes, unusual)
            _, scored = run(codes, lengths, setup, answers, True, in_detail)
        return scored

    def _setup(self, labels: tuple[str, ...]) -> Setup:
        weights, allowed = self._weights, np.isin(CLASSES, labels)
        is_of_varieties = labels[-1] in VARIETIES
        may_be_part = allowed.copy()
        may_be_part[VARIETY_COUNT:] |= is_of_varieties  # a German passage says nothing about those
        families = np.array(weights.families, np.int64).reshape(-1, 4)
        return Setup(
            entries=ENTRIES,
            ordinary=ORDINARY,
            stored=self._index,
            tables=Tables(
                weights.rows,
                families,
                weights.groups,
                weights.letter_damping,
                weights.ignores_stress,
                weights.into_hidden,
                weights.into_scores,
            ),
            choice=Choice(
                np.where(allowed, weights.intercept, RULED_OUT), may_be_part, is_of_varieties
            ),
            costs=_cost_by_gap(self._thresholds),
            temperatures=np.array([weights.variety_temperature, weights.language_temperature]),
            name_weight=float(self._thresholds.name_weight),
        )


def _cost_by_gap(thresholds: Thresholds) -> Array:
    """For each combination of a gap's bits, what a change of language costs, and one of variety."""
    at_bit = {
        splitting.AFTER_STOP: thresholds.change_at_stop,
        splitting.AFTER_QUOTE: thresholds.change_at_quote,
        splitting.AFTER_BREAK: thresholds.change_at_break,
    }
    lowest = []
    for gap in range(splitting.GAP_BITS + 1):
        costs = [cost for bit, cost in at_bit.items() if gap & bit]
        if gap & splitting.AFTER_QUOTE and gap & (splitting.AFTER_STOP | splitting.AFTER_COMMA):
            costs.append(thresholds.change_at_speech)
        lowest.append(min([thresholds.change_in_clause, *costs]))
    of_variety = np.maximum(lowest, thresholds.change_of_variety)
    return np.rint(np.column_stack([lowest, of_variety]) / UNIT).astype(np.int64)
