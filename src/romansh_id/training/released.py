"""The released model: a linear SVM over evidence channels, folded back onto hashed counts."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from scipy import optimize, sparse, special
from sklearn.svm import LinearSVC

from romansh_id.corpus.licences import is_non_commercial
from romansh_id.corpus.rows import hash_percentile
from romansh_id.corpus.sources.sentence_lists import COMMON_VOICE
from romansh_id.engine.arrays import Array
from romansh_id.engine.features import UNIT, Family, Kind
from romansh_id.engine.weights import Weights
from romansh_id.labels import CLASSES, VARIETIES
from romansh_id.text import normalise
from romansh_id.training import sklearn_export
from romansh_id.training.channels import part_channels, stray_shares, word_channels
from romansh_id.training.counts import Vocabulary
from romansh_id.training.examples import examples

PARTS = [Family(Kind.START, 2, 14, 2), Family(Kind.END, 2, 14, 2), Family(Kind.INSIDE, 3, 17, 2)]
INITIAL = Family(Kind.START, 1, 16, 8)
_MOST_BITS = 23  # more buckets mean fewer collisions, but each doubling doubles the memory
_WORD_STEP = 16
_FOLDS = 4
_C = 0.1
_FOREIGN_SCRIPT = 1.0  # what a word in another script scores for `other`: the SVM's margin
_LATIN = [*range(0x2B0), *range(0x1E00, 0x1F00)]


def usable(rows: pd.DataFrame) -> pd.DataFrame:
    """The training rows that the released model may and should learn from.

    Common Voice has two idioms only, from the newspaper behind the frequency lists: it adds
    nothing on validation data, and tilts the counts.
    """
    restricted = rows.license.isin(list(filter(is_non_commercial, rows.license.unique())))
    redundant = (rows.source == COMMON_VOICE.name) & rows.language.isin(VARIETIES)
    return rows[~restricted & ~redundant].reset_index(drop=True)


class Trainer:
    """Tokenises the `usable` rows once, so that `fit` can be called for each ablation."""

    def __init__(self, rows: pd.DataFrame, lexicon: pd.DataFrame) -> None:
        self._rows = rows
        bits = min(_MOST_BITS, (len(rows) + len(lexicon)).bit_length() + 5)
        self._whole = Family(Kind.WHOLE, 0, bits, _WORD_STEP)
        self._vocabulary = Vocabulary(rows, lexicon, self._whole, PARTS)
        self._fold = np.array([hash_percentile(document) % _FOLDS for document in rows.document])

    def fit(self, without: Collection[str] = ()) -> Weights:
        """Train, leaving out the named ingredients."""
        folds = (self._held_out(fold, without) for fold in range(_FOLDS))
        evidence, truth, weight, lengths = map(np.concatenate, zip(*folds, strict=True))
        coefficients = _fit_svm(evidence, truth, weight)
        temperature = _fit_temperature(evidence @ coefficients, truth, weight, lengths)

        of_bucket, parts = self._knowledge(np.ones(len(self._rows), bool), set(), without)
        of_words, of_parts, intercept = np.split(
            coefficients, [-parts.shape[2] - len(CLASSES), -len(CLASSES)]
        )
        blocks = np.array_split(np.arange(1 << self._whole.bits), 64)
        scores = (of_bucket(block) @ of_words for block in blocks)
        part_scores = np.split(parts @ of_parts, np.cumsum([1 << part.bits for part in PARTS[:-1]]))
        families = (self._whole, *PARTS, INITIAL)
        table = np.concatenate(
            [
                _quantised(scores, self._whole),
                *(_quantised([rows], part) for rows, part in zip(part_scores, PARTS, strict=True)),
                _quantised([_initials()], INITIAL),
            ]
        )
        return Weights(families, table, np.rint(intercept / UNIT).astype(np.int64), temperature)

    def _knowledge(
        self, rows: Array, unseen: set[str], without: Collection[str]
    ) -> tuple[Callable[[Array], Array], Array]:
        """The channels of any word buckets, and of all letter groups, from these rows."""
        vocabulary = self._vocabulary
        if "text" in without:
            rows = rows & ~self._rows.language.isin(VARIETIES).to_numpy()
        counts = vocabulary.counts(rows, ~vocabulary.languages.isin(unseen))
        if "dictionaries" in without:
            counts = replace(counts, dictionary=counts.dictionary * 0)
        if "frequencies" in without:
            counts = replace(counts, corpus=counts.corpus * 0, capitalised=counts.capitalised * 0)
        parts = part_channels(vocabulary.parts, counts) * ("letters" not in without)
        strays = stray_shares(counts) * ("strays" not in without)
        if "unaccented" not in without:
            counts = vocabulary.with_unaccented(counts)
        return partial(word_channels, vocabulary.hashed(counts), strays, without=without), parts

    def _held_out(self, fold: int, without: Collection[str]) -> tuple[Array, Array, Array, Array]:
        """Evidence for one fold's texts, from counts that saw neither them nor some languages."""
        others = self._vocabulary.languages[len(CLASSES) - 1 :]
        unseen = set() if "unseen" in without else set(others[fold::_FOLDS])
        of_bucket, parts = self._knowledge(self._fold != fold, unseen, without)
        rows = self._rows[(self._fold == fold) | self._rows.language.isin(unseen)]
        sample = examples(rows[rows.domain != "dictionary"], unseen, seed=fold)

        texts = [normalise(text) for text in sample.text]
        bags = sklearn_export.vectorizer(self._whole).transform(texts)
        used = np.unique(bags.indices)
        evidence = [
            _summed(bags[:, used], of_bucket(used)),
            _summed(sklearn_export.features(PARTS).transform(texts), parts),
            np.tile(np.eye(len(CLASSES), dtype=np.float32), (len(texts), 1, 1)),
        ]
        truth = pd.Index(CLASSES).get_indexer(sample.label)
        return np.concatenate(evidence, 2), truth, sample.weight.to_numpy(), bags.sum(axis=1).A1


def _summed(bags: sparse.csr_matrix, channels: Array) -> Array:
    return (bags @ channels.reshape(len(channels), -1)).reshape(-1, *channels.shape[1:])


def _fit_svm(evidence: Array, truth: Array, weight: Array) -> Array:
    """A multi-class SVM with tied weights: the true class must beat each other one by a margin."""
    wrong = np.arange(len(CLASSES)) != truth[:, None]
    margins = (evidence[np.arange(len(truth)), truth][:, None] - evidence)[wrong]
    spread = margins.std(axis=0, dtype=np.float64) + 1e-6
    # LinearSVC wants two classes, so every other pair is stated the other way round.
    sign = np.resize([1, -1], len(margins))
    margins = margins * sign[:, None]
    margins /= spread
    svm = LinearSVC(C=_C, fit_intercept=False, dual=False, tol=1e-6)
    svm.fit(margins, sign, np.repeat(weight, len(CLASSES) - 1))
    return svm.coef_[0] / spread


def _fit_temperature(
    scores: Array, truth: Array, weight: Array, words: Array
) -> tuple[float, float]:
    def loss(settings: Array) -> float:
        temperature = np.exp(settings[0]) * np.maximum(words, 1) ** settings[1]
        log_p = special.log_softmax(scores / temperature[:, None], axis=1)
        return -np.average(log_p[np.arange(len(truth)), truth], weights=weight)

    log_scale, growth = optimize.minimize(loss, [-1, 0], bounds=[(-3, 2), (0, 1)]).x
    return round(float(np.exp(log_scale)), 3), round(float(growth), 3)


def _initials() -> Array:
    """Rows for a word's first letter: all but the Latin letters vote for `other`."""
    scores = np.zeros((1 << INITIAL.bits, len(CLASSES)))
    scores[:, -1] = _FOREIGN_SCRIPT
    scores[sklearn_export.vectorizer(INITIAL).transform(map(chr, _LATIN)).indices] = 0
    return scores


def _quantised(blocks: Iterable[Array], family: Family) -> Array:
    """Whole steps below each row's best class: only differences count, and zeros compress."""
    steps = ((scores - scores.max(axis=1)[:, None]) / (family.step * UNIT) for scores in blocks)
    rows = np.concatenate([np.rint(block).clip(-128, 0).astype(np.int8) for block in steps])
    rows[0] = 0  # where the empty token that stands for noise falls
    return rows
