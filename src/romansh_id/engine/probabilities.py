"""The loops that turn summed scores into probabilities, and a text's parts into its shares."""

import math

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined
from romansh_id.engine.features import CLASS_COUNT, UNIT, VARIETY_COUNT
from romansh_id.engine.parts import Parts

PROBABILITIES, SHARES = 0, 1  # the two rows of a text's answer


def fill_probabilities(
    parts: Parts, intercept: Array, temperatures: Array, names_count: bool, probabilities: Array
) -> None:
    """A row per part, left at zero where there is no evidence.

    This is a softmax with two temperatures: one between the varieties, and one between the best
    of them and the other languages.
    """
    scores = np.empty(CLASS_COUNT, np.float64)
    for part in range(len(probabilities)):
        words = float(parts.words[part])
        if not (parts.sizes[part] or (names_count and words)):
            continue
        of_variety = temperature_at(words, temperatures[0])
        of_language = temperature_at(words, temperatures[1])
        for label in range(CLASS_COUNT):
            scores[label] = (parts.sums[part, label] + intercept[label]) * UNIT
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


@inlined
def temperature_at(words: float, temperature: Array) -> float:
    """`temperature` holds the fields of a `Temperature`."""
    return max(temperature[0] * words ** temperature[1], temperature[2])


def join_parts(parts: Parts, of_parts: Array, answers: Array) -> None:
    """Fill in each text's probabilities, and its shares if it is mixed."""
    for text in range(len(answers)):
        first, end = parts.firsts[text], parts.firsts[text + 1]
        if end - first == 1:
            for label in range(CLASS_COUNT):
                answers[text, PROBABILITIES, label] = of_parts[first, label]
        elif end > first:
            probabilities, shares = answers[text, PROBABILITIES], answers[text, SHARES]
            _mix(parts.sizes[first:end], of_parts[first:end], probabilities, shares)


@inlined
def _mix(sizes: Array, of_parts: Array, probabilities: Array, shares: Array) -> None:
    """Make the majority's label the most probable one, and no more probable than its share.

    Each part spreads its share over the labels as its own probabilities say. But a minority's part
    gives nothing to the majority's label, which keeps that within its share.
    """
    if not of_parts.any():
        return
    if not sizes.any():  # names alone
        sizes = np.ones_like(sizes)
    whole = sizes.sum()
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

    # Doubt about the majority's variety must not hand the text to a minority.
    if probabilities.argmax() != majority and majority < VARIETY_COUNT:
        for variety in range(VARIETY_COUNT):
            if variety != majority:
                room = shares[majority] - probabilities[majority]
                doubt = max(0.0, min(room, probabilities[variety] - shares[variety]))
                probabilities[variety] -= doubt
                probabilities[majority] += doubt
    probabilities[majority] = min(probabilities[majority], shares[majority])  # against rounding
    if probabilities.argmax() != majority:  # even its language is in doubt, so it has no parts
        shares[:] = 0
