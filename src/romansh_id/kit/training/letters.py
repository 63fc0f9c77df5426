"""Naive Bayes on groups of letters, which is all that can be said of an unknown word."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import (
    CLASS_COUNT,
    LONG_WORD,
    OTHER_COLUMN,
    RARITY,
    UNIT,
    VARIETY_COUNT,
    Family,
    Kind,
)
from romansh_id.engine.unknown import damped
from romansh_id.kit.training.counts import Counts
from romansh_id.kit.training.recipe import Recipe
from romansh_id.text import STRESS_MARKS

_STEP = 4  # units
FAMILIES = (
    Family(Kind.START, 2, 13, _STEP),
    Family(Kind.END, 2, 13, _STEP),
    Family(Kind.INSIDE, 3, 16, _STEP),
)
_LEAST_WORDS = 20_000  # a language with fewer has less say in `other`
_DICTIONARY_RATE = 5e-8  # what a dictionary's entry counts for
_RARITY_UNITS = 16  # for a group that is e times rarer
_DRAWN_WORDS = 20_000
_BORROWING, _LEAST_RATE = 0.03, 1e-6  # so that a group which a language lacks is not ruled out
# These bring the letter features, as the engine has them, to about the range from -1 to 1.
FEATURE_SCALES = np.array([*[-1 / 128] * 6, 1 / 32, 1 / 8], np.float32)


class LetterEvidence(NamedTuple):
    """What words' letters say, a row per word."""

    scores: Array  # per class
    features: Array  # for the network


def letter_groups(spellings: list[str]) -> sparse.csr_array:
    """A row per word, and a column for each bucket of each family."""
    letters = [spelling.removesuffix("'").translate(STRESS_MARKS) for spelling in spellings]
    blocks = []
    for family in FAMILIES:
        group = f"(.{{{family.size}}})"
        pattern = {Kind.START: f"^{group}", Kind.END: f"{group}$", Kind.INSIDE: f"(?={group})"}
        hashing = HashingVectorizer(
            token_pattern=pattern[Kind(family.kind)],
            lowercase=False,
            n_features=1 << family.bits,
            norm=None,
            alternate_sign=False,
            dtype=np.float32,
        )
        blocks.append(hashing.transform(letters))
    return sparse.csr_array(sparse.hstack(blocks))


def group_table(
    groups: sparse.csr_array, spellings: Array, counts: Counts, recipe: Recipe
) -> Array:
    """What each group says for each class, in steps below its best, and how rare it is."""
    written = sparse.csc_array(counts.lists + counts.text)
    listed = _DICTIONARY_RATE * counts.dictionary
    in_words = groups.T @ (written + listed).power(recipe.letter_power)
    rates = _as_rates(in_words) + recipe.run_together * _as_rates(_run_together(written, spellings))
    say = np.minimum(written.sign().sum(axis=0), _LEAST_WORDS)[OTHER_COLUMN:]
    other = rates[:, OTHER_COLUMN:] @ say / max(1, say.sum())
    rates = np.column_stack([rates[:, :OTHER_COLUMN], other + recipe.unseen_group_rate])
    logs = np.log(rates + _BORROWING * rates.mean(axis=1, keepdims=True) + _LEAST_RATE)
    scores = below_best(logs) * recipe.letter_weight / UNIT
    rarity = _RARITY_UNITS * (np.log(_LEAST_RATE) - logs.max(axis=1))
    return np.rint(np.column_stack([scores, rarity]) / _STEP).clip(-128, 0).astype(np.int8)


def _run_together(written: sparse.csc_array, spellings: Array) -> sparse.csc_array:
    """For each language, the groups of words drawn at random and written without spaces."""
    rng = np.random.default_rng(0)
    texts = []
    for start, end in pairwise(written.indptr):
        words, rates = written.indices[start:end], written.data[start:end].astype(float)
        drawn = rng.choice(words, _DRAWN_WORDS, p=rates / rates.sum()) if end > start else words
        texts.append("".join(spellings[drawn]))
    return letter_groups(texts).T


def _as_rates(seen: sparse.sparray) -> Array:
    return seen.toarray() / np.maximum(seen.sum(axis=0), 1e-12)


def read(groups: sparse.csr_array, letters: Array, table: Array, recipe: Recipe) -> LetterEvidence:
    """As `engine/unknown.py` reads words that have these groups, and so many letters."""
    totals, letters = groups @ table * _STEP, letters.clip(min=1)
    scores = damped(below_best(totals[:, :CLASS_COUNT]), letters, recipe.letter_damping)
    features = [
        scores[:, :VARIETY_COUNT].max(axis=1),
        scores[:, VARIETY_COUNT:],
        totals[:, [RARITY]] / letters,
        letters.clip(max=LONG_WORD),
    ]
    return LetterEvidence(scores * UNIT, np.column_stack(features) * FEATURE_SCALES)


def below_best(scores: Array) -> Array:
    return scores - scores.max(axis=1, keepdims=True)
