"""The two questions that an SVM is trained on: "which variety?" and "which language?"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from romansh_id.engine.arrays import Array
from romansh_id.kit.benchmark.rows import NO_LANGUAGE
from romansh_id.kit.training import svm
from romansh_id.kit.training.channels import (
    LANGUAGES,
    Channels,
    language_channels,
    letter_channels,
    only_for,
    variety_channels,
)
from romansh_id.kit.training.facts import Facts
from romansh_id.kit.training.folds import Fold
from romansh_id.kit.training.recipe import RELATIVES, Recipe
from romansh_id.labels import VARIETIES, label_of

AGREEMENT = "Romansh: its words agree on a variety"


class Described(NamedTuple):
    """A fold, and what its counts know of its words."""

    fold: Fold
    facts: Facts
    letter_evidence: Array  # 0 for known words


def learn_variety(folds: Sequence[Described], recipe: Recipe) -> svm.Learned:
    sample = pd.concat([described.fold.examples for described in folds])
    chosen = sample.shows_variety.to_numpy()
    sample = sample[chosen]
    channels = _summed(folds, [variety_channels(facts, recipe) for _, facts, _ in folds])
    channels = {name: values[chosen] for name, values in channels.items()}
    truth = pd.Index(VARIETIES).get_indexer(sample.language)
    rivals = np.arange(len(VARIETIES)) != truth[:, None]
    targets = svm.Targets(truth, rivals, sample.weight.to_numpy(), sample.words.to_numpy())
    return svm.learn(channels, VARIETIES, targets, recipe.c)


def learn_language(folds: Sequence[Described], variety: svm.Learned, recipe: Recipe) -> svm.Learned:
    of_words = [
        language_channels(facts, recipe) | letter_channels(letter_evidence)
        for _, facts, letter_evidence in folds
    ]
    channels = _summed(folds, of_words)
    agreement = np.concatenate([_agreement(described, variety, recipe) for described in folds])
    channels[AGREEMENT] = only_for("Romansh", agreement)

    sample = pd.concat([described.fold.examples for described in folds])
    is_romansh = sample.language.isin(VARIETIES).to_numpy()
    languages = np.where(is_romansh, "romansh", sample.language.map(label_of))
    truth = pd.Index(LANGUAGES).get_indexer(languages)
    rivals = np.arange(len(LANGUAGES)) != truth[:, None]
    # For code and names any label but Romansh will do, so that is their only rival.
    has_no_language = (sample.language == NO_LANGUAGE).to_numpy()
    rivals[has_no_language] = np.equal(LANGUAGES, "romansh")

    is_long_relative = sample.language.isin(RELATIVES) & (sample.words >= recipe.relative_words)
    weight = sample.weight.to_numpy() * np.where(is_romansh, recipe.romansh_weight, 1)
    weight *= np.where(sample.is_unseen, recipe.unseen_weight, 1)
    weight *= np.where(is_long_relative, recipe.relative_weight, 1)
    weight *= np.concatenate([_has_more_than_names(described) for described in folds])
    targets = svm.Targets(truth, rivals, weight, sample.words.to_numpy())
    return svm.learn(channels, LANGUAGES, targets, recipe.c)


def below_best(scores: Array) -> Array:
    return scores - scores.max(axis=1, keepdims=True)


def _has_more_than_names(described: Described) -> Array:
    """An example of names alone teaches nothing: it is `und`, whatever the SVM says."""
    is_plain_word = ~described.facts.is_name[:, 0]
    return described.fold.bags @ is_plain_word > 0


def _agreement(described: Described, variety: svm.Learned, recipe: Recipe) -> Array:
    """0 if one variety is the favourite of all words. A related language has words from several."""
    of_words = below_best(variety.scores(variety_channels(described.facts, recipe)))
    of_examples = described.fold.bags @ of_words + below_best(variety.priors)
    return of_examples.max(axis=1, keepdims=True)


def _summed(folds: Sequence[Described], of_words: Sequence[Channels]) -> Channels:
    """The channels of all examples: each is the sum over its words."""
    summed = {}
    for name in of_words[0]:
        pairs = zip(folds, of_words, strict=True)
        summed[name] = np.concatenate([fold.bags @ words[name] for (fold, _, _), words in pairs])
    return summed
