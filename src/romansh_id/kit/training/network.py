"""A small neural network from a word's facts to its scores. It is trained on whole texts.

A text's score is the sum of its words', and the loss is that of an SVM: the right class must beat
each rival by a margin.
"""

from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse
from threadpoolctl import threadpool_limits

from romansh_id.engine.arrays import Array
from romansh_id.kit.training.svm import Targets

_HIDDEN = 24
_STEPS = 300  # more fit the folds better, and give more false hits on validation rows


class Texts(NamedTuple):
    features: Array  # a row per word
    bags: sparse.csr_array  # how much each word counts in each text
    lengths: sparse.csr_array  # a 1 in the column of each text's length
    given: Array  # what each text scores for each class before the network has its say


class Network(NamedTuple):
    into_hidden: Array
    hidden_bias: Array
    into_scores: Array
    score_bias: Array
    priors: Array  # a row per length of text

    def hidden(self, features: Array) -> Array:
        return np.maximum(features @ self.into_hidden + self.hidden_bias, 0)

    def word_scores(self, features: Array) -> Array:
        return self.hidden(features) @ self.into_scores + self.score_bias

    def text_scores(self, texts: Texts) -> Array:
        return (
            texts.bags @ self.word_scores(texts.features)
            + texts.given
            + texts.lengths @ self.priors
        )


def learn(texts: Texts, targets: Targets, decay: float) -> Network:
    """`decay` is what the squares of the weights cost."""
    rng = np.random.default_rng(0)
    features, classes = texts.features.shape[1], texts.given.shape[1]
    start = Network(
        into_hidden=rng.normal(0, 0.3, (features, _HIDDEN)),
        hidden_bias=np.zeros(_HIDDEN),
        into_scores=rng.normal(0, 0.03, (_HIDDEN, classes)),
        score_bias=np.zeros(classes),
        priors=np.zeros((texts.lengths.shape[1], classes)),
    )

    def as_network(weights: Array) -> Network:
        pieces = np.split(weights.astype(np.float32), np.cumsum([layer.size for layer in start]))
        return Network(
            *(piece.reshape(old.shape) for piece, old in zip(pieces, start, strict=False))
        )

    def loss_and_gradient(weights: Array) -> tuple[float, Array]:
        loss, gradient = _loss_and_gradient(as_network(weights), texts, targets)
        return loss + decay * float(weights @ weights), _flat(gradient) + 2 * decay * weights

    with threadpool_limits(1):  # the number of threads would change the last digits, and they grow
        found = optimize.minimize(
            loss_and_gradient,
            _flat(start),
            jac=True,
            method="L-BFGS-B",
            options={"maxiter": _STEPS, "maxcor": 50},
        )
    return as_network(found.x)


def _flat(network: Network) -> Array:
    return np.concatenate([layer.ravel() for layer in network], dtype=np.float64)


def _loss_and_gradient(network: Network, texts: Texts, targets: Targets) -> tuple[float, Network]:
    """The squared hinge loss, and its slope by each weight."""
    scores = network.text_scores(texts)
    right = (np.arange(len(scores)), targets.truth)
    missing = np.maximum(1 - scores[right][:, None] + scores, 0) * targets.rivals
    by_text = 2 * targets.weight[:, None] * missing
    loss = float((by_text * missing).sum(dtype=np.float64) / 2)
    by_text[right] = -by_text.sum(axis=1)

    hidden = network.hidden(texts.features)
    by_word = texts.bags.T @ by_text
    by_hidden = (by_word @ network.into_scores.T) * (hidden > 0)
    return loss, Network(
        into_hidden=texts.features.T @ by_hidden,
        hidden_bias=by_hidden.sum(axis=0),
        into_scores=hidden.T @ by_word,
        score_bias=by_word.sum(axis=0),
        priors=texts.lengths.T @ by_text,
    )
