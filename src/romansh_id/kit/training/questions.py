"""The two questions that the model is trained on: "which variety?" and "which language?"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import LENGTH_STEP, VARIETY_COUNT
from romansh_id.engine.weights import Temperature
from romansh_id.kit.benchmark.rows import NO_LANGUAGE, RELATIVES
from romansh_id.kit.training import network, svm
from romansh_id.kit.training.channels import language_features, variety_channels
from romansh_id.kit.training.facts import Facts
from romansh_id.kit.training.folds import Fold
from romansh_id.kit.training.letters import LetterEvidence, below_best
from romansh_id.kit.training.recipe import Recipe
from romansh_id.labels import NEIGHBOURS, OTHER, VARIETIES, label_of
from romansh_id.thresholds import RELEASED_THRESHOLDS

LANGUAGES = ("romansh", *NEIGHBOURS, OTHER)  # the classes of "which language?"
_LENGTHS = 9  # that have a prior of their own


class Described(NamedTuple):
    """A fold, and what its counts know of its words."""

    fold: Fold
    facts: Facts
    letters: LetterEvidence


def learn_variety(folds: Sequence[Described], recipe: Recipe) -> svm.Learned:
    sample = pd.concat([described.fold.examples for described in folds])
    chosen = sample.shows_variety.to_numpy()
    sample = sample[chosen]
    of_words = [variety_channels(facts, recipe) for _, facts, _ in folds]
    channels = {}
    for name in of_words[0]:  # an example's channel is the sum over its words
        sums = [
            fold.bags @ words[name] for (fold, _, _), words in zip(folds, of_words, strict=True)
        ]
        channels[name] = np.concatenate(sums)[chosen]
    truth = pd.Index(VARIETIES).get_indexer(sample.language)
    rivals = np.arange(len(VARIETIES)) != truth[:, None]
    targets = svm.Targets(truth, rivals, sample.weight.to_numpy(), sample.words.to_numpy())
    return svm.learn(channels, VARIETIES, targets, recipe.c)


def learn_language(
    folds: Sequence[Described], variety: svm.Learned, recipe: Recipe
) -> tuple[network.Network, Temperature]:
    features, bags, sizes, given = [], [], [], []
    for fold, facts, reading in folds:
        features.append(language_features(facts, reading.features))
        bags.append(_weighed_by_role(fold, facts))
        sizes.append(fold.bags @ ((facts.letters + 1) * ~facts.is_name)[:, 0])
        given.append(_given(Described(fold, facts, reading), variety, recipe))
    size = np.concatenate(sizes).astype(int)
    lengths = np.minimum(size // LENGTH_STEP, _LENGTHS - 1)
    texts = network.Texts(
        features=np.concatenate(features),
        bags=sparse.block_diag(bags, "csr", np.float32),
        lengths=sparse.eye_array(_LENGTHS, dtype=np.float32, format="csr")[lengths],
        given=np.concatenate(given, dtype=np.float32),
    )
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
    weight *= np.where(sample.is_respelled & is_romansh, recipe.respelled_weight, 1)
    weight *= size > 0  # names alone are `und`, whatever the network says
    targets = svm.Targets(truth, rivals, weight.astype(np.float32), sample.words.to_numpy())
    learned = network.learn(texts, targets, recipe.decay)
    return learned, svm.fit_temperature(learned.text_scores(texts), targets)


def variety_scores(facts: Facts, variety: svm.Learned, recipe: Recipe) -> Array:
    """What each variety trails the word's favourite by. It counts against Romansh as a whole, too,
    if the words of a text do not agree on one: a related language has words from several."""
    return recipe.agreement * below_best(variety.scores(variety_channels(facts, recipe)))


def _weighed_by_role(fold: Fold, facts: Facts) -> sparse.csr_array:
    """What each word counts for in the language of each example, as in the engine."""
    names = fold.names.maximum(fold.bags * facts.is_name[:, 0])
    return (fold.bags - (1 - RELEASED_THRESHOLDS.name_weight) * names) * ~facts.is_unit[:, 0]


def _given(described: Described, variety: svm.Learned, recipe: Recipe) -> Array:
    """What each example scores for each of LANGUAGES by its letters and its varieties."""
    fold, facts, reading = described
    letters = reading.scores * ~facts.is_known
    romansh = letters[:, :VARIETY_COUNT].max(axis=1, keepdims=True)
    given = _weighed_by_role(fold, facts) @ np.hstack([romansh, letters[:, VARIETY_COUNT:]])
    of_words = variety_scores(facts, variety, recipe) + below_best(letters[:, :VARIETY_COUNT])
    of_examples = fold.bags @ of_words + recipe.agreement * below_best(variety.priors)
    given[:, 0] += of_examples.max(axis=1)
    return given
