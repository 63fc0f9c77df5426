"""The released model: an SVM and a small network weigh what is known about each word.

The steps, a module each:

1. `counts` and `facts`: what the word lists and the text say about a word.
2. `channels`: those facts as a few dozen numbers. `letters` scores the words that have no facts.
3. `examples`, `damage` and `folds`: texts to learn from, described by counts that never saw it.
4. `questions`: `svm` learns "which variety?", and `network` learns "which language?".
5. `store`: their answers as one row of scores per word, which is all the engine needs.
   `greetings` adds a few set phrases.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from romansh_id.engine.arrays import Array
from romansh_id.engine.weights import Weights
from romansh_id.kit.benchmark.licences import is_non_commercial
from romansh_id.kit.benchmark.sources.sentence_lists import COMMON_VOICE
from romansh_id.kit.training import letters
from romansh_id.kit.training.counts import Counts, WordCounter
from romansh_id.kit.training.facts import Knowledge
from romansh_id.kit.training.folds import Fold, make_folds
from romansh_id.kit.training.questions import Described, learn_language, learn_variety
from romansh_id.kit.training.recipe import Recipe
from romansh_id.kit.training.store import Store
from romansh_id.kit.training.vocabulary import Vocabulary
from romansh_id.labels import VARIETIES


@dataclass(frozen=True)
class Trained:
    recipe: Recipe
    weights: Weights
    channel_weights: dict[str, float]
    spellings: list[str]  # of the stored words, the most frequent first
    rows: Array  # theirs
    typed_words: list[str]  # what stands between two spaces in the examples


def usable(rows: pd.DataFrame) -> pd.DataFrame:
    """The training rows that the released model may and should learn from.

    Common Voice has two idioms only, from the newspaper behind the frequency lists: it adds
    nothing on validation data, and tilts the counts.
    """
    restricted = rows.license.isin(list(filter(is_non_commercial, rows.license.unique())))
    redundant = (rows.source == COMMON_VOICE.name) & rows.language.isin(VARIETIES)
    return rows[~restricted & ~redundant].reset_index(drop=True)


class Trainer:
    """Reads the `usable` rows once, so that `fit` can be called for each recipe."""

    def __init__(self, rows: pd.DataFrame, lexicon: pd.DataFrame) -> None:
        self._rows = rows
        self.vocabulary = Vocabulary()
        self._counter = WordCounter(self.vocabulary, rows, lexicon)
        self.folds = make_folds(rows, lexicon, self._counter.languages, self.vocabulary)
        self._spellings = np.array(self.vocabulary.spellings, object)
        self._letter_groups = letters.letter_groups(self.vocabulary.spellings)

    def fit(self, recipe: Recipe) -> Trained:
        described = [self.describe(fold, recipe) for fold in self.folds]
        variety = learn_variety(described, recipe)
        store = Store(variety, *learn_language(described, variety, recipe), recipe)

        all_rows = np.ones(len(self._rows), bool)
        counts = self._counts(recipe, all_rows, np.ones(len(self._counter.languages), bool))
        table = letters.group_table(self._letter_groups, self._spellings, counts, recipe)
        words, rows = store.known_words(Knowledge(counts, recipe), self._letter_groups, table)
        examples = [text for fold in self.folds for text in fold.examples.text]
        return Trained(
            recipe=recipe,
            weights=store.weights(self.vocabulary.keys[words], rows, table),
            channel_weights={name: round(weight, 3) for name, weight in variety.weights.items()},
            spellings=self._spellings[words].tolist(),
            rows=rows,
            typed_words=sorted({word for text in examples for word in text.lower().split()}),
        )

    def describe(self, fold: Fold, recipe: Recipe) -> Described:
        counts = self._counts(recipe, fold.counted_rows, fold.counted_languages)
        facts = Knowledge(counts, recipe).facts(fold.words)
        table = letters.group_table(self._letter_groups, self._spellings, counts, recipe)
        groups = self._letter_groups[fold.words]
        return Described(fold, facts, letters.read(groups, facts.letters, table, recipe))

    def _counts(self, recipe: Recipe, rows: Array, languages: Array) -> Counts:
        """Counts of these rows and languages, from the sources that the recipe allows."""
        counts = self._counter.counts(rows, languages)
        if not recipe.dictionaries:
            nothing = counts.dictionary * 0
            counts = replace(counts, dictionary=nothing, dictionary_lower_case=nothing)
        if not recipe.frequency_lists:
            nothing = counts.lists * 0
            counts = replace(counts, lists=nothing, lists_capitalised=nothing)
        return counts
