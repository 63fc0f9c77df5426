"""The paper's recipe and its baselines: TF-IDF of words and character 1-4-grams."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.svm import LinearSVC

from romansh_id.kit.benchmark.sources.sentence_lists import COMMON_VOICE

HEADS: dict[str, Callable[[], Any]] = {
    "svm": lambda: LinearSVC(C=0.3, class_weight="balanced", random_state=0),
    "logistic-regression": lambda: LogisticRegression(
        alpha=0.1, class_weight="balanced", max_iter=300
    ),
    "naive-bayes": lambda: MultinomialNB(alpha=0.03, fit_prior=False),
    "majority": DummyClassifier,
}
_COMMON_VOICE_ROWS = 300  # per idiom: it has only two, and all of it pulls every answer to those
_ANALYSERS: dict[str, dict[str, Any]] = {
    "char": {"analyzer": "char_wb", "ngram_range": (1, 4)},
    # The default pattern drops words of one letter, which tell varieties apart.
    "word": {"token_pattern": r"\w{1,40}"},
}


def training_rows(rows: pd.DataFrame) -> pd.DataFrame:
    rank = rows.groupby(["source", "label"]).cumcount()
    return rows[(rows.source != COMMON_VOICE.name) | (rank < _COMMON_VOICE_ROWS)]


def pipeline(head: str = "svm", features: Collection[str] = ("char", "word")) -> Pipeline:
    vectorizers = [
        (name, TfidfVectorizer(sublinear_tf=True, dtype=np.float32, **_ANALYSERS[name]))
        for name in features
    ]
    return Pipeline([("features", FeatureUnion(vectorizers)), ("classifier", HEADS[head]())])


def fit(
    rows: pd.DataFrame, head: str = "svm", features: Collection[str] = ("char", "word")
) -> Pipeline:
    rows = training_rows(rows)
    return pipeline(head, features).fit(rows.text.tolist(), rows.label.to_numpy(str))


def compact(fitted: Pipeline) -> Pipeline:
    """Vocabularies as string arrays, which skops stores in a moment; a dict takes it minutes."""
    for _, vectorizer in fitted["features"].transformer_list:
        vectorizer.vocabulary = vectorizer.get_feature_names_out().astype(str)
        del vectorizer.vocabulary_
    return fitted
