"""Turning what was learned into what the engine reads: a row of scores per word."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import FINGERPRINT_BITS, KEY_BITS, NAME_MARK, UNIT, VARIETY_COUNT
from romansh_id.engine.weights import Temperature, Weights, as_store, distinct_rows
from romansh_id.kit.training import letters
from romansh_id.kit.training.channels import language_features
from romansh_id.kit.training.facts import Facts, Knowledge
from romansh_id.kit.training.greetings import greetings
from romansh_id.kit.training.letters import below_best
from romansh_id.kit.training.network import Network
from romansh_id.kit.training.questions import variety_scores
from romansh_id.kit.training.recipe import Recipe
from romansh_id.kit.training.svm import Learned

_ROMANSH_FIRST = 5
_RARE, _RARE_STEP = 2e-5, 96  # the language of a word below this rate is rounded further
_BLOCK = 50_000  # words scored at once
_STEP = 16  # units. Rounding to this makes most rows alike, and changes almost no answer


@dataclass(frozen=True)
class Store:
    """Joins the two questions, so that one sum over a text's words answers both.

    A variety's column is the score of Romansh, less what the variety trails by.
    """

    variety: Learned
    language: Network
    language_temperature: Temperature
    recipe: Recipe

    def known_words(
        self, knowledge: Knowledge, groups: sparse.csr_array, group_table: Array
    ) -> tuple[Array, Array]:
        """The numbers of the words to store, and their rows.

        The commonest come first, Romansh above all: where two words collide, the first one stays.
        """
        words, rows, rates, count = [], [], [], groups.shape[0]
        for start in range(0, count, _BLOCK):
            block = np.arange(start, min(start + _BLOCK, count))
            facts = knowledge.facts(block)
            known = facts.is_known[:, 0]
            words.append(block[known])
            reading = letters.read(groups[block], facts.letters, group_table, self.recipe)
            rows.append(self._rows(facts, reading.features)[known])
            anywhere = np.hstack(
                [_ROMANSH_FIRST * facts.in_varieties, facts.abroad, facts.in_best_other]
            )
            rates.append(anywhere.max(axis=1)[known])
        order = np.argsort(-np.concatenate(rates), kind="stable")
        return np.concatenate(words)[order], np.concatenate(rows)[order]

    def weights(self, keys: Array, rows: Array, group_table: Array) -> Weights:
        recipe, network, scales = self.recipe, self.language, letters.FEATURE_SCALES
        phrase_keys, phrase_rows = greetings()
        keys, rows = np.concatenate([keys, phrase_keys]), np.concatenate([rows, phrase_rows])
        short_keys, kept = np.unique(keys >> (FINGERPRINT_BITS - KEY_BITS), return_index=True)
        distinct, numbers = distinct_rows(rows[kept])
        priors = _by_class(network.priors)
        priors[:, :VARIETY_COUNT] += recipe.agreement * below_best(self.variety.priors)
        base, growth, _ = self.variety.temperature
        base = round(base * recipe.agreement, 4)
        return Weights(
            store=as_store(short_keys, numbers + 1),
            rows=np.vstack(
                [np.append(_in_units(_by_class(network.score_bias[None]))[0], 0), distinct],
                dtype=np.int16,
            ),
            families=letters.FAMILIES,
            groups=group_table,
            letter_damping=recipe.letter_damping,
            ignores_stress=True,
            into_hidden=np.vstack(
                [scales[:, None] * network.into_hidden[: len(scales)], network.hidden_bias]
            ),
            into_scores=np.ascontiguousarray(_by_class(network.into_scores) / UNIT),
            intercept=_in_units(priors),
            variety_temperature=Temperature(base, growth, recipe.least_variety_temperature),
            language_temperature=self.language_temperature._replace(
                least=recipe.least_language_temperature
            ),
        )

    def _rows(self, facts: Facts, letter_features: Array) -> Array:
        """Whole steps below each row's best class: only differences count, and zeros compress."""
        language = self.language.word_scores(language_features(facts, letter_features))
        is_rare = np.hstack([facts.in_varieties, facts.abroad]).max(axis=1, keepdims=True) < _RARE
        step = np.where(is_rare, _RARE_STEP, _STEP) * UNIT
        scores = _by_class(np.rint(below_best(language) / step) * step * ~facts.is_unit)
        scores[:, :VARIETY_COUNT] += variety_scores(facts, self.variety, self.recipe)
        steps = np.rint(scores / (_STEP * UNIT))
        marks = (
            facts.in_dictionary @ (1 << np.arange(VARIETY_COUNT)) + NAME_MARK * facts.is_name[:, 0]
        )
        return np.column_stack([_STEP * steps, marks]).astype(np.int16)


def _by_class(of_language: Array) -> Array:
    """With the column of Romansh once for each variety."""
    return of_language[:, [0] * (VARIETY_COUNT - 1) + list(range(of_language.shape[1]))]


def _in_units(scores: Array) -> Array:
    return np.rint(scores / UNIT).astype(np.int64)
