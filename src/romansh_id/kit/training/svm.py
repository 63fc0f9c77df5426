"""Learning the channels' weights, and the temperature that turns scores into probabilities."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, special
from sklearn.svm import LinearSVC

from romansh_id.engine.arrays import Array
from romansh_id.engine.weights import Temperature
from romansh_id.kit.training.channels import Channels


class Targets(NamedTuple):
    """Each has a row per example."""

    truth: Array  # the number of the right class
    rivals: Array  # True for each class that the right one must beat
    weight: Array
    words: Array


class Learned(NamedTuple):
    weights: dict[str, float]  # by channel
    priors: Array  # one row, with a score per class
    temperature: Temperature

    def scores(self, channels: Channels) -> Array:
        """The score of each row for each class, without the priors."""
        return np.sum([self.weights[name] * values for name, values in channels.items()], axis=0)


def learn(channels: Channels, classes: Sequence[str], targets: Targets, c: float) -> Learned:
    """Each channel has a row per example and a column per class."""
    constant = {}  # a class's prior is the weight of a channel that is always 1 for it
    for name, row in zip(classes, np.eye(len(classes)), strict=True):
        constant[name] = np.broadcast_to(row, targets.rivals.shape)
    weights = fit_weights(channels | constant, targets, c)
    priors = np.array([[weights.pop(name) for name in classes]])
    learned = Learned(weights, priors, Temperature(1.0, 0.0))
    return learned._replace(temperature=fit_temperature(learned.scores(channels) + priors, targets))


def fit_weights(channels: Channels, targets: Targets, c: float) -> dict[str, float]:
    """A multi-class SVM with tied weights: the right class must beat each rival by a margin."""
    examples, rivals = np.nonzero(targets.rivals)
    truth = targets.truth[examples]
    leads = np.empty((len(examples), len(channels)))
    for column, values in enumerate(channels.values()):
        leads[:, column] = values[examples, truth] - values[examples, rivals]
    spread = np.sqrt(np.mean(leads**2, axis=0)) + 1e-6
    # LinearSVC wants two classes, so every other pair is stated the other way round.
    sign = np.resize([1, -1], len(leads))
    leads *= sign[:, None]
    leads /= spread
    svm = LinearSVC(C=c, fit_intercept=False, dual=False, tol=1e-7)
    svm.fit(leads, sign, targets.weight[examples])
    return dict(zip(channels, (svm.coef_[0] / spread).tolist(), strict=True))


def fit_temperature(scores: Array, targets: Targets) -> Temperature:
    """The one under which the right classes are most probable. Each example counts once."""

    def loss(settings: Array) -> float:
        log_base, growth = settings
        temperature = np.exp(log_base) * targets.words**growth
        probabilities = special.softmax(scores / temperature[:, None], axis=1)
        right = (probabilities * ~targets.rivals).sum(axis=1)
        return -np.average(np.log(right + 1e-12), weights=targets.weight > 0)

    log_base, growth = optimize.minimize(loss, [-1, 0.1], bounds=[(-3, 2), (0, 1)]).x
    return Temperature(round(float(np.exp(log_base)), 3), round(float(growth), 3))
