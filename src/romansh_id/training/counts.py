"""What the lexicon and the training text know about each word, language by language."""

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import Family
from romansh_id.labels import NEIGHBOURS, VARIETIES
from romansh_id.text import without_accents, words
from romansh_id.training import sklearn_export

ROMANSH = len(VARIETIES)  # the first columns of every matrix; the neighbours follow
_FOREIGN_WORDS = 30_000  # per frequency list: rarer ones cost more in collisions than they add
_LEAST_TOKENS = 10_000  # a rate from less text than this is damped
_UNACCENTED_SHARE = 0.15


@dataclass(frozen=True)
class Counts:
    """Matrices with a row per word, or per hash bucket, and a column per language."""

    corpus: sparse.csr_array  # rates in the frequency lists
    text: sparse.csr_array  # rates in the training text
    dictionary: sparse.csr_array  # 1 where a dictionary has the word
    capitalised: sparse.csr_array  # the part of `corpus` that begins with a capital

    def moved(self, mapping: sparse.csr_array) -> "Counts":
        return Counts(*(sparse.csr_array(mapping @ matrix) for matrix in vars(self).values()))

    def plus(self, other: "Counts") -> "Counts":
        return Counts(*map(sparse.csr_array.__add__, vars(self).values(), vars(other).values()))


class Vocabulary:
    """Every word of the lexicon and of `rows`, tokenised and hashed once for all folds."""

    def __init__(
        self, rows: pd.DataFrame, lexicon: pd.DataFrame, whole: Family, parts: list[Family]
    ) -> None:
        known = [*VARIETIES, *NEIGHBOURS]
        self.languages = pd.Index([*known, *sorted({*rows.language, *lexicon.language} - {*known})])
        self._rows = rows
        self._buckets = 1 << whole.bits

        totals = lexicon.groupby("language")["count"].transform("sum").clip(lower=_LEAST_TOKENS)
        lexicon = lexicon.assign(rate=lexicon["count"] / totals)
        rank = lexicon.groupby("language")["count"].rank(method="first", ascending=False)
        romansh = lexicon.language.isin(VARIETIES)
        # A rare foreign word stays if Romansh has it too, lest it pass for Romansh alone.
        spelling = lexicon.word.str.lower()
        lexicon = lexicon[(rank <= _FOREIGN_WORDS) | spelling.isin(spelling[romansh].unique())]

        self._index: dict[str, int] = {}
        entries = self._bags(map(_entry_words, lexicon.word.tolist()))
        self._text_bags = self._bags(map(words, rows.text.tolist()))
        plain = self._twins({w: without_accents(w) for w in self._index if not w.isascii()})
        curly = self._twins({w: w[:-1] + "’" for w in self._index if w[-1] == "'"})
        self.words = list(self._index)
        for matrix in (entries, self._text_bags):
            matrix.resize((matrix.shape[0], len(self.words)))
        for matrix in (plain, curly):
            matrix.resize((len(self.words), len(self.words)))
        self._plain, self._curly = plain, curly

        def column(values: ArrayLike) -> sparse.csr_array:
            return self._by_language(entries, lexicon.language, values)

        self._corpus = column(lexicon.rate)
        self._capitalised = column(lexicon.rate * lexicon.word.str[0].str.isupper())
        self._dictionary = column(lexicon.in_dictionary)
        hasher = FeatureHasher(self._buckets, input_type="string", alternate_sign=False)
        self._bucket = hasher.transform([word] for word in self.words).indices
        self.parts = sklearn_export.features(parts).transform(self.words)

    def counts(self, rows: Array, languages: Array) -> Counts:
        """Counts per word from the chosen rows and languages alone (two boolean masks)."""
        keep = sparse.diags_array(languages.astype(np.float32))
        # A dictionary's entries are no running text, and say nothing about frequency.
        listed = (self._rows.domain == "dictionary").to_numpy()
        text, entries = (
            self._by_language(self._text_bags, self._rows.language, rows & mask)
            for mask in (~listed, listed)
        )
        text = text @ sparse.diags_array(1 / np.maximum(text.sum(axis=0), _LEAST_TOKENS))
        matrices = (self._corpus, text, (self._dictionary + entries).sign(), self._capitalised)
        return Counts(*(sparse.csr_array(matrix @ keep) for matrix in matrices))

    def with_unaccented(self, counts: Counts) -> Counts:
        """Give each word's accent-free spelling a share of its rate, and a dictionary entry."""
        twins = counts.moved(self._plain * _UNACCENTED_SHARE)
        free = sparse.diags_array((counts.dictionary.sum(axis=1) == 0).astype(np.float32))
        return counts.plus(replace(twins, dictionary=(free @ twins.dictionary).sign()))

    def hashed(self, counts: Counts) -> Counts:
        """Counts per bucket. Of the words that share a bucket, the most frequent has it alone."""
        rates = (counts.corpus + counts.text).tocsc()
        priority = 10 * rates[:, :ROMANSH].sum(axis=1) + rates[:, ROMANSH:].sum(axis=1)
        # The bare pipeline cannot fold apostrophes, so common elided words get a second spelling.
        curly = self._curly @ sparse.diags_array((priority > 0).astype(np.float32))
        counts = counts.plus(counts.moved(curly))
        priority += curly @ priority / 10 + 1e-6 * counts.dictionary.sum(axis=1)
        order = np.argsort(-priority, kind="stable")[: np.count_nonzero(priority)]
        buckets, first = np.unique(self._bucket[order], return_index=True)
        ones = np.ones(len(buckets), np.float32)
        shape = (self._buckets, len(self.words))
        return counts.moved(sparse.csr_array((ones, (buckets, order[first])), shape))

    def _ids(self, tokens: list[str]) -> list[int]:
        return [self._index.setdefault(token, len(self._index)) for token in tokens]

    def _bags(self, texts: "map[list[str]]") -> sparse.csr_array:
        ids = list(map(self._ids, texts))
        flat = np.fromiter(chain.from_iterable(ids), np.int32)
        ends = np.cumsum([0, *map(len, ids)])
        shape = (len(ids), len(self._index))
        return sparse.csr_array((np.ones(len(flat), np.float32), flat, ends), shape)

    def _twins(self, spellings: dict[str, str]) -> sparse.csr_array:
        """A matrix that moves each word's counts to its other spelling."""
        pairs = {word: twin for word, twin in spellings.items() if twin and twin != word}
        cells = (self._ids(list(pairs.values())), self._ids(list(pairs)))
        return sparse.csr_array((np.ones(len(pairs), np.float32), cells), (len(self._index),) * 2)

    def _by_language(
        self, bags: sparse.csr_array, languages: pd.Series, values: ArrayLike
    ) -> sparse.csr_array:
        cells = (np.arange(len(languages)), self.languages.get_indexer(languages))
        shape = (len(languages), len(self.languages))
        return sparse.csr_array(
            bags.T @ sparse.csr_array((np.asarray(values, np.float32), cells), shape)
        )


def _entry_words(entry: str) -> list[str]:
    """An entry such as `l'` is a word as it stands before another."""
    return words(entry + "a")[:-1] if entry.endswith("'") else words(entry)
