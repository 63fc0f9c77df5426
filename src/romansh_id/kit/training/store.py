"""Turning what the SVMs learned into what the engine reads: a row of scores per word."""

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import FINGERPRINT_BITS, KEY_BITS, NAME_MARK, UNIT, VARIETY_COUNT
from romansh_id.engine.weights import Temperature, Weights, as_store
from romansh_id.kit.training import letters
from romansh_id.kit.training.channels import language_channels, letter_channels, variety_channels
from romansh_id.kit.training.facts import Facts, Knowledge
from romansh_id.kit.training.greetings import greetings
from romansh_id.kit.training.questions import AGREEMENT, below_best
from romansh_id.kit.training.recipe import Recipe
from romansh_id.kit.training.svm import Learned

_BLOCK = 50_000  # words scored at once
_STEP = 16  # units. Rounding to this makes most rows alike, and changes almost no answer
_LEAST_AGREEMENT = 0.1  # a tiny corpus may teach less, and the varieties would merge


class Store:
    """Joins the two SVMs, so that one sum over a text's words answers both questions.

    A variety's column is the score of Romansh, less what the variety trails by times the weight of
    AGREEMENT. The best variety's sum is then exactly what the language SVM gives Romansh. The
    varieties keep their order, and their temperature is scaled by the same weight.
    """

    def __init__(self, variety: Learned, language: Learned, recipe: Recipe) -> None:
        self._variety, self._language, self._recipe = variety, language, recipe
        self._agreement = max(language.weights[AGREEMENT], _LEAST_AGREEMENT)

    def known_words(self, knowledge: Knowledge, count: int) -> tuple[Array, Array]:
        """The numbers of the words to store, and their rows.

        Those that Romansh uses most come first: where two words collide, the first one stays.
        """
        words, rows, rates = [], [], []
        for start in range(0, count, _BLOCK):
            block = np.arange(start, min(start + _BLOCK, count))
            facts = knowledge.facts(block)
            known = facts.is_known[:, 0]
            words.append(block[known])
            rows.append(self._rows(facts)[known])
            rate = facts.in_varieties.max(axis=1) + 1e-3 * facts.abroad.max(axis=1)
            rates.append(rate[known])
        order = np.argsort(-np.concatenate(rates), kind="stable")
        return np.concatenate(words)[order], np.concatenate(rows)[order]

    def weights(self, keys: Array, rows: Array, group_evidence: Array) -> Weights:
        phrase_keys, phrase_rows = greetings()
        keys, rows = np.concatenate([keys, phrase_keys]), np.concatenate([rows, phrase_rows])
        short_keys, kept = np.unique(keys >> (FINGERPRINT_BITS - KEY_BITS), return_index=True)
        distinct, numbers = _distinct(rows[kept])

        of_groups = self._language.scores(letter_channels(group_evidence))
        of_groups = self._by_class(np.zeros((1, VARIETY_COUNT)), of_groups)
        priors = self._by_class(self._variety.priors, self._language.priors)[0]
        base, growth, _ = self._variety.temperature
        base = round(base * self._agreement, 4)
        return Weights(
            store=as_store(short_keys, numbers + 1),
            rows=np.vstack([self._rows(Facts.of_unknown_word()), distinct]),
            families=letters.FAMILIES,
            groups=_in_steps(of_groups, letters.STEP).clip(-128, 0).astype(np.int8),
            intercept=np.rint(priors / UNIT).astype(np.int64),
            variety_temperature=Temperature(base, growth, self._recipe.least_variety_temperature),
            language_temperature=self._language.temperature._replace(
                least=self._recipe.least_language_temperature
            ),
        )

    def _rows(self, facts: Facts) -> Array:
        scores = self._by_class(
            self._variety.scores(variety_channels(facts, self._recipe)),
            self._language.scores(language_channels(facts, self._recipe)),
        )
        marks = (
            facts.in_dictionary @ (1 << np.arange(VARIETY_COUNT)) + NAME_MARK * facts.is_name[:, 0]
        )
        return np.column_stack([_STEP * _in_steps(scores, _STEP), marks]).astype(np.int16)

    def _by_class(self, of_variety: Array, of_language: Array) -> Array:
        varieties = of_language[:, :1] + self._agreement * below_best(of_variety)
        return np.hstack([varieties, of_language[:, 1:]])


def _in_steps(scores: Array, step: int) -> Array:
    """Whole steps below each row's best class: only differences count, and zeros compress."""
    return np.rint(below_best(scores) / (step * UNIT))


def _distinct(rows: Array) -> tuple[Array, Array]:
    """The different rows, and each row's place among them. Common ones come first, to compress."""
    as_bytes = np.ascontiguousarray(rows).view(np.dtype((np.void, rows[0].nbytes))).ravel()
    _, firsts, places, uses = np.unique(
        as_bytes, return_index=True, return_inverse=True, return_counts=True
    )
    by_use = np.argsort(-uses, kind="stable")
    return rows[firsts[by_use]], np.argsort(by_use)[places]
