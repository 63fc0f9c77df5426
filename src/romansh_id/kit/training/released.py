"""The released model: two linear SVMs weigh what is known about each word.

The steps, a module each:

1. `counts` and `facts`: what the word lists and the text say about a word.
2. `channels`: those facts as a few dozen numbers per word and class. `letters` adds those for
   unknown words.
3. `examples` and `folds`: texts to learn from, each described by counts that never saw it.
4. `questions` and `svm`: a weight for each channel.
5. `store`: the weighted channels as one row of scores per word, which is all the engine needs.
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
from romansh_id.kit.training.svm import Learned
from romansh_id.kit.training.vocabulary import Vocabulary
from romansh_id.labels import VARIETIES


@dataclass(frozen=True)
class Trained:
    recipe: Recipe
    weights: Weights
    channel_weights: dict[str, dict[str, float]]  # by question, then by channel
    spellings: list[str]  # of the stored words, the most frequent first
    rows: Array  # theirs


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
        self._letter_groups = letters.letter_groups(self.vocabulary.spellings)

    def fit(self, recipe: Recipe) -> Trained:
        described = [self.describe(fold, recipe) for fold in self.folds]
        variety = learn_variety(described, recipe)
        language = learn_language(described, variety, recipe)

        all_rows = np.ones(len(self._rows), bool)
        counts = self._counts(recipe, all_rows, np.ones(len(self._counter.languages), bool))
        store = Store(variety, language, recipe)
        words, rows = store.known_words(Knowledge(counts, recipe), len(self.vocabulary.spellings))
        return Trained(
            recipe=recipe,
            weights=store.weights(self.vocabulary.keys[words], rows, self._groups(counts, recipe)),
            channel_weights={"variety": _rounded(variety), "language": _rounded(language)},
            spellings=[self.vocabulary.spellings[word] for word in words.tolist()],
            rows=rows,
        )

    def describe(self, fold: Fold, recipe: Recipe) -> Described:
        counts = self._counts(recipe, fold.counted_rows, fold.counted_languages)
        facts = Knowledge(counts, recipe).facts(fold.words)
        letter_evidence = self._letter_groups[fold.words] @ self._groups(counts, recipe)
        return Described(fold, facts, letter_evidence * ~facts.is_known)

    def _groups(self, counts: Counts, recipe: Recipe) -> Array:
        return letters.group_evidence(self._letter_groups, counts) * recipe.letter_groups

    def _counts(self, recipe: Recipe, rows: Array, languages: Array) -> Counts:
        """Counts of these rows and languages, from the sources that the recipe allows."""
        if not recipe.romansh_text:
            rows = rows & ~self._rows.language.isin(VARIETIES).to_numpy()
        if not recipe.wild_text:
            rows = rows & (self._rows.kind == "").to_numpy()
        counts = self._counter.counts(rows, languages)
        if not recipe.dictionaries:
            nothing = counts.dictionary * 0
            counts = replace(counts, dictionary=nothing, dictionary_lower_case=nothing)
        if not recipe.frequency_lists:
            nothing = counts.lists * 0
            counts = replace(counts, lists=nothing, lists_capitalised=nothing)
        return counts


def _rounded(learned: Learned) -> dict[str, float]:
    return {name: round(weight, 3) for name, weight in learned.weights.items()}
