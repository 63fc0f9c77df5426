"""Models as stock scikit-learn pipelines, in skops files that need no trust list."""

import random
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile

import numpy as np
import skops.io
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.svm import LinearSVC

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import ANSWER, CLASS_COUNT, OTHER_COLUMN, UNIT
from romansh_id.engine.inputs import batches
from romansh_id.engine.scoring import Scorer
from romansh_id.engine.weights import Weights
from romansh_id.errors import InputError
from romansh_id.kit.training.released import Trained
from romansh_id.labels import CLASSES
from romansh_id.thresholds import RELEASED_THRESHOLDS
from romansh_id.tokens import NO_WORD, WORD

_WORDS = 400_000  # the commonest, which get weights of their own
_BUCKETS_PER_WORD = 7  # more mean fewer collisions, and more memory
_SAMPLE = 150_000  # of the stored words, and twice as many of the examples' words
_NOT_LATIN = r"[^\W\d_\x00-\u024f\u02bc\u1e00-\u1eff]"
_RIDGE_PENALTY = 10
_CAUTION = 0.1  # what an unknown word adds to `other`
_OTHER_SCRIPT = 0.5  # and a letter that is not Latin
_TYPICAL_LENGTH = 3  # the package has a prior for each length of text, and the file only this one


def to_pipeline(trained: Trained) -> Pipeline:
    """A linear model over words and character n-grams that imitates the package.

    The n-grams' weights are fitted to the package's scores by ridge regression. A common word's
    weight is what its n-grams leave unexplained.
    """
    weights = trained.weights
    common = trained.spellings[:_WORDS]
    common += [word.replace("'", "’") for word in common if "'" in word]
    # What is no word matches as the empty token, which falls into bucket 0 and weighs nothing.
    words = _hashing(_BUCKETS_PER_WORD * len(common), token_pattern=f"{NO_WORD}|({WORD})")
    ngrams = _hashing(max(1 << 12, len(common) // 2), analyzer="char_wb", ngram_range=(3, 4))
    script = _hashing(1, token_pattern=_NOT_LATIN)

    rng = random.Random(0)
    sample = rng.sample(trained.spellings, min(_SAMPLE, len(trained.spellings)))
    sample += rng.sample(trained.typed_words, min(2 * _SAMPLE, len(trained.typed_words)))
    ridge = Ridge(_RIDGE_PENALTY, fit_intercept=False, solver="lsqr", max_iter=30)
    ridge.fit(ngrams.transform(sample), _centred(_package_scores(weights, sample)))
    of_ngrams = _rounded(ridge.coef_.T, 1 / 128)

    for_other = np.eye(CLASS_COUNT, dtype=np.float32)[[OTHER_COLUMN]]
    of_words = np.tile(_CAUTION * for_other, (words.n_features, 1))
    as_it_stands = _hashing(words.n_features, token_pattern=".+")
    buckets, kept = np.unique(as_it_stands.transform(common).indices, return_index=True)
    rows = trained.rows[:_WORDS, :CLASS_COUNT]
    rows = np.vstack([rows, rows[["'" in word for word in trained.spellings[:_WORDS]]]]) * UNIT
    of_words[buckets] = _rounded(_centred(rows - ngrams.transform(common) @ of_ngrams), 1 / 32)[
        kept
    ]
    of_words[0] = 0

    svm = LinearSVC(C=trained.recipe.c)
    svm.classes_ = np.array(CLASSES)
    svm.coef_ = np.vstack(
        [of_words, of_ngrams, _OTHER_SCRIPT * for_other]
    ).T  # as predict wants it in memory
    svm.intercept_ = (weights.intercept[_TYPICAL_LENGTH] * UNIT).astype(np.float32)
    svm.n_features_in_ = svm.coef_.shape[1]
    svm.temperature_ = [weights.variety_temperature.base, weights.variety_temperature.growth]
    features = FeatureUnion([("whole", words), ("ngrams", ngrams), ("script", script)])
    return Pipeline([("features", features), ("svm", svm)])


def _hashing(buckets: int, **options: object) -> HashingVectorizer:
    return HashingVectorizer(
        n_features=buckets, norm=None, alternate_sign=False, dtype=np.float32, **options
    )


def _package_scores(weights: Weights, texts: list[str]) -> Array:
    scorer, found = Scorer(weights, RELEASED_THRESHOLDS, compiled=True), []
    for batch in batches(texts):
        scored = scorer.score(batch, CLASSES, np.zeros((len(batch), ANSWER)), in_detail=True)
        assert scored
        sums = np.vstack([np.zeros(CLASS_COUNT), scored.rows[:, :CLASS_COUNT].cumsum(axis=0)])
        found.append(np.diff(sums[scored.words.firsts], axis=0) * UNIT)
    return np.concatenate(found, dtype=np.float32)


def _centred(scores: Array) -> Array:
    """Only the differences between the classes count."""
    return scores - scores.mean(axis=1, keepdims=True)


def _rounded(scores: Array, step: float) -> Array:
    """So that the file compresses."""
    return (np.rint(scores / step) * step + 0.0).astype(np.float32)


def dump(pipeline: Pipeline, path: Path) -> None:
    skops.io.dump(pipeline, path, compression=ZIP_DEFLATED, compresslevel=9)


def load(path: Path) -> Pipeline:
    try:
        if not (unknown := skops.io.get_untrusted_types(file=path)):
            return skops.io.load(path)
    except (BadZipFile, KeyError, ValueError, TypeError) as error:
        raise InputError(f"{path} is not a readable skops file: {error}") from error
    raise InputError(f"{path} was not loaded: it holds untrusted types: {', '.join(unknown)}")
