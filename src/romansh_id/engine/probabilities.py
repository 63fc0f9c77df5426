"""The loops that turn summed scores into probabilities, and a text's parts into its shares."""

import math

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, step
from romansh_id.engine.features import CLASS_COUNT, HAS_WORDS, LENGTH_STEP, UNIT, VARIETY_COUNT
from romansh_id.engine.parts import Parts

_STEPS_OF_DOUBT = 10


@step
def weigh_parts(parts: Parts, intercept: Array, temperatures: Array) -> Array:
    """A row of probabilities per part, left at zero where there is no evidence.

    This is a softmax with two temperatures: one between the varieties, and one between the best
    of them and the other languages.
    """
    probabilities = np.zeros((parts.firsts[-1], CLASS_COUNT))
    scores = np.empty(CLASS_COUNT, np.float64)
    for part in range(len(probabilities)):
        if not parts.sizes[part]:
            continue
        words = float(parts.words[part])
        length = min(parts.sizes[part] // LENGTH_STEP, len(intercept) - 1)
        of_variety = temperature_at(words, temperatures[0])
        of_language = temperature_at(words, temperatures[1])
        for label in range(CLASS_COUNT):
            scores[label] = (parts.sums[part, label] + intercept[length, label]) * UNIT
        best_variety = scores[0]
        for label in range(VARIETY_COUNT):
            best_variety = max(best_variety, scores[label])
        best = best_variety
        for label in range(VARIETY_COUNT, CLASS_COUNT):
            best = max(best, scores[label])

        total = 0.0
        for label in range(CLASS_COUNT):
            if label < VARIETY_COUNT:
                log_odds = (best_variety - best) / of_language
                log_odds += (scores[label] - best_variety) / of_variety
            else:
                log_odds = (scores[label] - best) / of_language
            probabilities[part, label] = math.exp(log_odds)
            total += probabilities[part, label]
        for label in range(CLASS_COUNT):
            probabilities[part, label] /= total
    return probabilities


@inlined
def temperature_at(words: float, temperature: Array) -> float:
    """`temperature` holds the fields of a `Temperature`."""
    return max(temperature[0] * words ** temperature[1], temperature[2])


@step
def join_parts(parts: Parts, of_parts: Array, answers: Array) -> None:
    """Fill in each text's probabilities, and its shares if it is mixed."""
    for text in range(len(answers)):
        first, end = parts.firsts[text], parts.firsts[text + 1]
        answers[text, HAS_WORDS] = end > first
        if end - first == 1:
            for label in range(CLASS_COUNT):
                answers[text, label] = of_parts[first, label]
        elif end > first:
            probabilities, shares = (
                answers[text, :CLASS_COUNT],
                answers[text, CLASS_COUNT:HAS_WORDS],
            )
            _mix(parts.sizes[first:end], of_parts[first:end], probabilities, shares)


@step
def _mix(sizes: Array, of_parts: Array, probabilities: Array, shares: Array) -> None:
    """Make the majority's label the most probable one, and no more probable than its share.

    Each part spreads its share over the labels as its own probabilities say, but a minority's part
    gives nothing to the majority's label.
    """
    whole = sizes.sum()
    if not whole:
        return
    for part in range(len(sizes)):
        shares[of_parts[part].argmax()] += sizes[part]
    for label in range(CLASS_COUNT):
        shares[label] /= whole
    majority = shares.argmax()
    for part in range(len(sizes)):
        is_minority = of_parts[part].argmax() != majority
        total = 1 - of_parts[part, majority] if is_minority else 1.0
        for label in range(CLASS_COUNT):
            if not (is_minority and label == majority):
                probabilities[label] += sizes[part] / whole * of_parts[part, label] / total
    probabilities[majority] = min(probabilities[majority], shares[majority])  # against rounding

    # Doubt about the majority must not hand the text to a minority, so as much as would is dropped.
    doubt = probabilities - shares
    for kept in range(_STEPS_OF_DOUBT - 1, -1, -1):
        if probabilities.argmax() != majority:
            for label in range(CLASS_COUNT):
                probabilities[label] = shares[label] + doubt[label] * kept / _STEPS_OF_DOUBT
