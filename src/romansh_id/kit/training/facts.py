"""From raw counts to what is known of a word: its rates, its dictionaries, whether it is a name."""

from itertools import permutations
from typing import NamedTuple

import numpy as np
from scipy import sparse

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import VARIETY_COUNT
from romansh_id.kit.training.counts import Counts
from romansh_id.kit.training.recipe import Recipe
from romansh_id.labels import CLASSES, OTHER

_FIRST_OTHER = CLASSES.index(OTHER)  # in the counts, a column per language follows from here
_COMMON = 1e-4
_LEAST_LEFT = 0.05  # of a rate, once the misfiled text is taken off
_NAME_LIST_RATE = 1e-5  # what an entry in a list of names counts for


class Facts(NamedTuple):
    """Each has a row per word, and one column unless it says otherwise."""

    is_known: Array  # if not, all but `letters` is 0, and the word is not stored
    letters: Array  # for an unknown word too
    in_varieties: Array  # a rate per variety
    in_variety_text: Array  # the same from the training text alone
    in_dictionary: (
        Array  # per variety: 1 if its dictionary has the word, or the word that it is a twin of
    )
    abroad: Array  # a rate per neighbour, and the mean rate of the `other` languages
    in_best_other: Array  # the highest rate in any one of those
    in_relatives: Array  # the mean rate in those that are closest to Romansh
    other_languages: Array  # how many `other` languages have the word
    capitalised: Array  # the share of its uses that have a capital, German nouns aside
    in_name_list: Array
    is_unit: Array
    is_name: Array  # or a unit


class Knowledge:
    """Gives the `Facts` of any words, from one set of counts."""

    def __init__(self, counts: Counts, recipe: Recipe) -> None:
        self._counts, self._recipe = counts, recipe
        self._misfiled = misfiled_shares(counts)
        self._has_list = counts.lists.sum(axis=0) > 0
        is_counted = self._has_list | (counts.text.sum(axis=0) > 0)
        self._other_languages = max(1, int(is_counted[_FIRST_OTHER:].sum()))

    def facts(self, words: Array) -> Facts:
        counts, recipe = self._counts, self._recipe
        lists, text = self._of(words, counts.lists), self._of(words, counts.text)
        entries = np.minimum(self._of(words, counts.dictionary)[:, :VARIETY_COUNT], 1)
        in_varieties = self._in_varieties(
            lists[:, :VARIETY_COUNT], text[:, :VARIETY_COUNT], entries
        )
        rates = self._mixed(lists, text)
        others = rates[:, _FIRST_OTHER:]
        relatives = rates[:, counts.is_relative]
        mean_of_others = others.sum(axis=1) / self._other_languages

        as_name, as_word = self._uses_by_case(words, lists, entries)
        capitalised = as_name / np.maximum(as_name + as_word, 1e-12)
        is_german_noun = top(rates[:, counts.capitalises_nouns]) > 2 * as_name
        is_unit, in_name_list = counts.is_unit[words, None], counts.in_name_list[words, None]
        is_common_enough = top(rates) > recipe.least_foreign_rate
        is_known = (top(in_varieties) > 0) | is_common_enough | in_name_list | is_unit

        facts = Facts(
            is_known=is_known,
            letters=counts.letters[words, None],
            in_varieties=in_varieties,
            in_variety_text=text[:, :VARIETY_COUNT],
            in_dictionary=np.sign(entries),
            abroad=np.column_stack([rates[:, VARIETY_COUNT:_FIRST_OTHER], mean_of_others]),
            in_best_other=top(others),
            in_relatives=relatives.sum(axis=1, keepdims=True) / max(1, relatives.shape[1]),
            other_languages=np.sign(others).sum(axis=1, keepdims=True),
            capitalised=capitalised,
            in_name_list=in_name_list,
            is_unit=is_unit,
            is_name=((capitalised > recipe.name_share) & ~is_german_noun) | is_unit,
        )
        return Facts(*(values * is_known for values in facts))._replace(letters=facts.letters)

    def _of(self, words: Array, matrix: sparse.csr_array) -> Array:
        """The words' rows, and a share of the rows of those that they are twins of."""
        from_twins = self._counts.twins[words] @ matrix
        return (matrix[words] + self._recipe.twin_share * from_twins).toarray()

    def _mixed(self, lists: Array, text: Array) -> Array:
        """One rate per language, from its frequency list, if it has one, and its text."""
        weight = self._recipe.text_weight
        return np.where(self._has_list, (1 - weight) * lists + weight * text, text)

    def _in_varieties(self, lists: Array, text: Array, entries: Array) -> Array:
        """A program sorted the Romansh lists, so each holds some text of other varieties."""
        recipe = self._recipe
        misfiled = recipe.misfiled_margin * lists @ self._misfiled
        cleaned = np.maximum(lists - misfiled, _LEAST_LEFT * lists)
        cleaned *= np.where(entries > 0, 1, recipe.unlisted_factor)
        rates = (1 - recipe.text_weight) * cleaned + recipe.text_weight * text
        return rates + recipe.dictionary_rate * entries

    def _uses_by_case(self, words: Array, lists: Array, entries: Array) -> tuple[Array, Array]:
        """The highest rate with a capital, outside German, and the highest rate without one."""
        counts, per_entry = self._counts, self._recipe.dictionary_rate
        lists_upper = self._of(words, counts.lists_capitalised)
        upper = self._mixed(lists_upper, self._of(words, counts.text_capitalised))
        lower = self._mixed(lists - lists_upper, self._of(words, counts.text_lower_case))
        lower_entry = top(np.minimum(self._of(words, counts.dictionary_lower_case), 1))
        upper_entry = (top(entries) > 0) & (lower_entry == 0)
        lower[:, :VARIETY_COUNT] += per_entry * lower_entry
        upper[:, :VARIETY_COUNT] += per_entry * upper_entry
        upper[:, counts.capitalises_nouns] = 0
        return top(upper) + _NAME_LIST_RATE * counts.in_name_list[words, None], top(lower)


def misfiled_shares(counts: Counts) -> Array:
    """Row a, column b: how much of variety b's frequency list is really text in variety a.

    Common words that b's dictionary lacks show it.
    """
    rates = counts.lists[:, :VARIETY_COUNT]
    common = np.flatnonzero(rates.sum(axis=1) > _COMMON)
    rates = rates[common].toarray()
    in_dictionary = counts.dictionary[common][:, :VARIETY_COUNT].toarray() > 0
    in_few_dictionaries = in_dictionary.sum(axis=1) <= 2
    shares = np.zeros((VARIETY_COUNT, VARIETY_COUNT), np.float32)
    for a, b in permutations(range(VARIETY_COUNT), 2):
        typical_of_a = (rates.argmax(axis=1) == a) & (rates[:, a] > _COMMON) & in_few_dictionaries
        telling = typical_of_a & in_dictionary[:, a] & ~in_dictionary[:, b]
        if telling.any():
            shares[a, b] = np.median(rates[telling, b] / rates[telling, a])
    return shares


def top(values: Array) -> Array:
    """The highest value of each row, as a column."""
    return values.max(axis=1, keepdims=True, initial=0)
