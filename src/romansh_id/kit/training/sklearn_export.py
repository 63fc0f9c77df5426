"""Models as stock scikit-learn pipelines, in skops files that need no trust list."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile

import numpy as np
import skops.io
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.svm import LinearSVC

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import CLASS_COUNT, UNIT
from romansh_id.errors import InputError
from romansh_id.kit.benchmark.wording import NO_WORD, WORD
from romansh_id.kit.training.released import Trained
from romansh_id.labels import CLASSES

_MOST_BITS = 22  # more buckets mean fewer collisions, but each doubling doubles the memory


def to_pipeline(trained: Trained) -> Pipeline:
    """The words' scores in a hash table, for people who have scikit-learn and not this package.

    It is coarser than the package: words can share a bucket, and all unknown words are alike.
    """
    weights = trained.weights
    buckets = 1 << min(_MOST_BITS, len(trained.spellings).bit_length() + 4)
    # What is no word matches as the empty token, which falls into bucket 0 and weighs nothing.
    whole = HashingVectorizer(
        token_pattern=f"{NO_WORD}|({WORD})",
        n_features=buckets,
        norm=None,
        alternate_sign=False,
        dtype=np.float32,
    )
    spellings, rows = _with_curly_apostrophes(trained.spellings, trained.rows)
    taken, first = np.unique(_buckets_of(spellings, whole), return_index=True)
    table = np.tile(weights.rows[0, :CLASS_COUNT].astype(np.float32), (buckets, 1))
    table[taken] = rows[first, :CLASS_COUNT]
    table[0] = 0
    table *= UNIT

    svm = LinearSVC(C=trained.recipe.c)
    svm.classes_ = np.array(CLASSES)
    svm.coef_ = table.T  # Fortran order: predict copies nothing
    svm.intercept_ = (weights.intercept * UNIT).astype(np.float32)
    svm.n_features_in_ = buckets
    svm.temperature_ = [weights.variety_temperature.base, weights.variety_temperature.growth]
    return Pipeline([("features", FeatureUnion([("whole", whole)])), ("svm", svm)])


def _with_curly_apostrophes(spellings: Sequence[str], rows: Array) -> tuple[list[str], Array]:
    """An elided word is entered twice, since the pipeline cannot straighten its apostrophe."""
    entered, numbers = [], []
    for number, spelling in enumerate(spellings):
        for typed in dict.fromkeys([spelling, spelling.replace("'", "’")]):
            entered.append(typed)
            numbers.append(number)
    return entered, rows[numbers]


def _buckets_of(spellings: list[str], whole: HashingVectorizer) -> Array:
    as_it_stands = HashingVectorizer(**whole.get_params() | {"token_pattern": ".+"})
    return as_it_stands.transform(spellings).indices


def dump(pipeline: Pipeline, path: Path) -> None:
    skops.io.dump(pipeline, path, compression=ZIP_DEFLATED, compresslevel=9)


def load(path: Path) -> Pipeline:
    try:
        if not (unknown := skops.io.get_untrusted_types(file=path)):
            return skops.io.load(path)
    except (BadZipFile, KeyError, ValueError, TypeError) as error:
        raise InputError(f"{path} is not a readable skops file: {error}") from error
    raise InputError(f"{path} was not loaded: it holds untrusted types: {', '.join(unknown)}")
