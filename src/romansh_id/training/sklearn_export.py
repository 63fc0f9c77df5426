"""Models as stock scikit-learn pipelines, in skops files that need no trust list."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile

import numpy as np
import skops.io
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.svm import LinearSVC

from romansh_id.engine.features import UNIT, Family
from romansh_id.engine.weights import Weights
from romansh_id.errors import InputError
from romansh_id.labels import CLASSES


def vectorizer(family: Family) -> HashingVectorizer:
    return HashingVectorizer(
        token_pattern=family.token_pattern,
        n_features=1 << family.bits,
        norm=None,
        alternate_sign=False,
        dtype=np.float32,
    )


def features(families: Sequence[Family]) -> FeatureUnion:
    return FeatureUnion([(family.name, vectorizer(family)) for family in families])


def to_pipeline(weights: Weights) -> Pipeline:
    """The same linear model, for people who have scikit-learn and not this package."""
    steps = np.repeat(
        [np.float32(family.step * UNIT) for family in weights.families],
        [1 << family.bits for family in weights.families],
    )
    svm = LinearSVC()
    svm.classes_ = np.array(CLASSES)
    svm.coef_ = (weights.table * steps[:, None]).T  # Fortran order: predict copies nothing
    svm.intercept_ = (weights.intercept * UNIT).astype(np.float32)
    svm.n_features_in_ = len(weights.table)
    svm.temperature_ = list(weights.temperature)
    return Pipeline([("features", features(weights.families)), ("svm", svm)])


def dump(pipeline: Pipeline, path: Path) -> None:
    skops.io.dump(pipeline, path, compression=ZIP_DEFLATED, compresslevel=9)


def load(path: Path) -> Pipeline:
    try:
        if not (unknown := skops.io.get_untrusted_types(file=path)):
            return skops.io.load(path)
    except (BadZipFile, KeyError, ValueError, TypeError) as error:
        raise InputError(f"{path} is not a readable skops file: {error}") from error
    raise InputError(f"{path} was not loaded: it holds untrusted types: {', '.join(unknown)}")
