"""Naive Bayes on groups of letters, which is all that can be said of an unknown word."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import OTHER_COLUMN, VARIETY_COUNT, Family, Kind
from romansh_id.kit.training.counts import Counts

STEP = 2  # units
FAMILIES = (
    Family(Kind.START, 2, 13, STEP),
    Family(Kind.END, 2, 13, STEP),
    Family(Kind.INSIDE, 3, 16, STEP),
)


def letter_groups(spellings: list[str]) -> sparse.csr_array:
    """A row per word, and a column for each bucket of each family."""
    letters = [spelling.removesuffix("'") for spelling in spellings]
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


def group_evidence(groups: sparse.csr_array, counts: Counts) -> Array:
    """How much each group speaks for Romansh, each neighbour and `other`.

    A word counts once however common it is, since unknown words are like rare ones.
    """
    written = (counts.lists + counts.text).sign()
    seen = (groups.T @ written).toarray()
    rates = seen / np.maximum(seen.sum(axis=0), 1)
    others = rates[:, OTHER_COLUMN:]
    mean_of_others = others.sum(axis=1) / max(1, others.any(axis=0).sum())
    # A group that no language has speaks for an unknown one.
    rates = np.column_stack(
        [
            rates[:, :VARIETY_COUNT].mean(axis=1),
            rates[:, VARIETY_COUNT:OTHER_COLUMN],
            mean_of_others + 1e-6,
        ]
    )
    logs = np.log(rates + 0.03 * rates.mean(axis=1, keepdims=True) + 1e-7)
    return logs - logs.mean(axis=1, keepdims=True)
