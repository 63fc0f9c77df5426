"""Cross-fitting: each example is described by counts that have never seen its document.

A fold also hides a quarter of the `other` languages. So the model learns what new text looks
like, and what an unknown language does.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from romansh_id.engine.arrays import Array
from romansh_id.kit.benchmark.rows import hash_percentile
from romansh_id.kit.training.examples import examples
from romansh_id.kit.training.vocabulary import Vocabulary
from romansh_id.labels import NEIGHBOURS, VARIETIES

FOLDS = 4


class Fold(NamedTuple):
    examples: pd.DataFrame  # the columns of `Example`, and is_unseen and words
    words: Array  # the numbers of the words that they have
    bags: sparse.csr_array  # a row per example, a column for each of those words
    names: sparse.csr_array  # the part of that in which the word is a name
    counted_rows: Array  # True for each row that may describe them
    counted_languages: Array


def make_folds(
    rows: pd.DataFrame, lexicon: pd.DataFrame, languages: pd.Index, vocabulary: Vocabulary
) -> list[Fold]:
    fold_of_row = np.array([hash_percentile(document) % FOLDS for document in rows.document])
    others = [language for language in languages if language not in (*VARIETIES, *NEIGHBOURS)]
    folds = []
    for number in range(FOLDS):
        unseen = others[number::FOLDS]
        held_out = (fold_of_row == number) | rows.language.isin(unseen).to_numpy()
        sample = examples(rows[held_out & (rows.domain != "dictionary")], lexicon, seed=number)
        found = vocabulary.bags(sample.text.tolist())
        bags = found.in_any_case
        sample = sample.assign(is_unseen=sample.language.isin(unseen), words=bags.sum(axis=1))
        has_words = (sample.words > 0).to_numpy()
        words = np.unique(bags.indices)
        bags, names = bags[has_words][:, words], found.names[has_words][:, words]
        counted_languages = ~languages.isin(unseen)
        folds.append(Fold(sample[has_words], words, bags, names, ~held_out, counted_languages))
    return folds
