"""What the lexicon and the training text know about each word, language by language."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from romansh_id.engine.arrays import Array
from romansh_id.kit.benchmark.rows import NO_LANGUAGE, RELATIVES
from romansh_id.kit.training.vocabulary import Vocabulary
from romansh_id.labels import NEIGHBOURS, VARIETIES
from romansh_id.text import without_accents, without_umlauts

_LEAST_TOKENS = 10_000  # a rate from less text than this is damped
_GERMAN = ("de", "gsw")
_NAME_KINDS = ("person", "place", "grisons-place")
# Model-written. A sign that is also a common Romansh word, such as "ha", is left out.
_UNITS = """
    mm cm dm m km mg g kg t ml cl dl l hl h s ms sec min kmh mph rpm hz khz mhz ghz w kw mw kwh mwh
    gwh v kv mah db kb mb gb tb kbit mbit px pt dpi kcal kj ppm oz lb lbs ft fr sfr chf rp eur usd
    gbp mio mrd nr tel fax
"""


@dataclass(frozen=True)
class Counts:
    """The matrices have a row per word and a column per language, the six varieties first."""

    lists: sparse.csr_array  # rates in the frequency lists
    lists_capitalised: sparse.csr_array  # the part of that which begins with a capital
    text: sparse.csr_array  # rates in the training text
    text_capitalised: sparse.csr_array  # as a name
    text_lower_case: sparse.csr_array
    dictionary: sparse.csr_array  # 1 where a dictionary has the word
    dictionary_lower_case: sparse.csr_array  # 1 where it has it without a capital
    # A value per language.
    capitalises_nouns: Array
    is_relative: Array
    # A value per word.
    letters: Array
    in_name_list: Array
    is_unit: Array
    # Row t, column w is 1 if t is how word w is typed without accents, or with ue for ü.
    twins: sparse.csr_array


class WordCounter:
    """Reads the lexicon and the rows once, and then counts any selection of them."""

    def __init__(self, vocabulary: Vocabulary, rows: pd.DataFrame, lexicon: pd.DataFrame) -> None:
        rows = rows.assign(language=rows.language.mask(rows.kind == "code", "code"))
        labelled = [*VARIETIES, *NEIGHBOURS]
        others = {*rows.language, *lexicon.language} - {*labelled, NO_LANGUAGE}
        self.languages = pd.Index([*labelled, *sorted(others)])
        self._vocabulary, self._rows, self._lexicon = vocabulary, rows, lexicon
        self._entries = vocabulary.bags(lexicon.word.tolist())
        self._texts = vocabulary.bags(rows.text.tolist())
        self._units = vocabulary.bags(_UNITS.split()).in_any_case
        self._originals, twins = self._twins_of_written_words()
        self._twin_bags = vocabulary.bags(twins).in_any_case

    def counts(self, rows: Array, languages: Array) -> Counts:
        """Counts from the chosen rows and languages alone (two boolean masks)."""
        lexicon, entries, texts = self._lexicon, self._entries, self._texts

        def of_lexicon(bags: sparse.csr_array, values: ArrayLike) -> sparse.csr_array:
            return self._by_language(bags, lexicon.language, values, languages)

        def of_rows(bags: sparse.csr_array, values: ArrayLike) -> sparse.csr_array:
            return self._by_language(bags, self._rows.language, values, languages)

        tokens = lexicon.groupby("language")["count"].transform("sum").clip(lower=_LEAST_TOKENS)
        rates = lexicon["count"] / tokens
        # A dictionary's entries are no running text, and say nothing about frequency.
        is_entry = (self._rows.domain == "dictionary").to_numpy()
        text = of_rows(texts.in_any_case, rows & ~is_entry)
        as_rates = sparse.diags_array(1 / np.maximum(text.sum(axis=0), _LEAST_TOKENS))
        listed = of_lexicon(entries.in_any_case, lexicon.in_dictionary)
        listed += of_rows(texts.in_any_case, rows & is_entry)
        listed_lower = of_lexicon(entries.lower_case, lexicon.in_dictionary)
        listed_lower += of_rows(texts.lower_case, rows & is_entry)
        is_name = rows & self._rows.kind.isin(_NAME_KINDS).to_numpy()
        return Counts(
            lists=of_lexicon(entries.in_any_case, rates),
            lists_capitalised=of_lexicon(entries.capitalised, rates),
            text=text @ as_rates,
            text_capitalised=of_rows(texts.names, rows & ~is_entry) @ as_rates,
            text_lower_case=of_rows(texts.lower_case, rows & ~is_entry) @ as_rates,
            dictionary=listed.sign(),
            dictionary_lower_case=listed_lower.sign(),
            capitalises_nouns=self.languages.isin(_GERMAN),
            is_relative=self.languages.isin(RELATIVES) & languages,
            letters=self._letters,
            in_name_list=self._vocabulary.widened(texts.capitalised)[is_name].sum(axis=0) > 0,
            is_unit=self._vocabulary.widened(self._units).sum(axis=0) > 0,
            twins=self._twins,
        )

    def _twins_of_written_words(self) -> tuple[list[int], list[str]]:
        """Only words that someone has been seen to write get twins: dictionaries are too big."""
        in_lists = self._entries.in_any_case[(self._lexicon["count"] > 0).to_numpy()].indices
        originals, twins = [], []
        for word in np.union1d(in_lists, self._texts.in_any_case.indices).tolist():
            spelling = self._vocabulary.spellings[word]
            if spelling.isascii():
                continue
            for twin in sorted({without_accents(spelling), without_umlauts(spelling)} - {spelling}):
                originals.append(word)
                twins.append(twin)
        return originals, twins

    # These two are made at the first count, when the vocabulary is complete.
    @cached_property
    def _letters(self) -> Array:
        return np.array([len(word) for word in self._vocabulary.spellings], np.float32)

    @cached_property
    def _twins(self) -> sparse.csr_array:
        pairs = len(self._originals)
        cells = (np.arange(pairs), self._originals)
        shape = (pairs, len(self._vocabulary.spellings))
        originals = sparse.csr_array((np.ones(pairs, np.float32), cells), shape)
        return sparse.csr_array(self._vocabulary.widened(self._twin_bags).T @ originals)

    def _by_language(
        self, bags: sparse.csr_array, of_bags: pd.Series, values: ArrayLike, languages: Array
    ) -> sparse.csr_array:
        """Sum each bag, times its value, into the column of its language."""
        columns = self.languages.get_indexer(of_bags)
        values = np.asarray(values, np.float32)
        used = np.flatnonzero((columns >= 0) & languages[columns] & (values > 0))
        shape = (len(columns), len(self.languages))
        into_columns = sparse.csr_array((values[used], (used, columns[used])), shape)
        return sparse.csr_array(self._vocabulary.widened(bags).T @ into_columns)
