"""The facts about a word as the numbers that are weighed.

"Which variety?" has channels: a value per word and variety, with one weight for all six. So a few
thousand sentences are enough to weigh what is known about a million words.
"""

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.kit.training.facts import Facts, top
from romansh_id.kit.training.recipe import Recipe

Channels = dict[str, Array]  # by name; each has a row per word and a column per class


def variety_channels(facts: Facts, recipe: Recipe) -> Channels:
    """For "which variety?", with a column per variety."""
    rate, in_text = facts.in_varieties, facts.in_variety_text
    rarer = shortfall(rate, top(rate), recipe.borrowing)
    best_anywhere = np.maximum(top(rate), top(facts.abroad))
    commoner_abroad = shortfall(top(rate), best_anywhere, recipe.borrowing)
    unlisted = facts.in_dictionary - top(facts.in_dictionary)
    dictionaries = facts.in_dictionary.mean(axis=1, keepdims=True)
    return {
        "rarer than in its favourite variety": rarer,
        "far rarer": np.minimum(rarer + 2, 0),  # what goes beyond being seven times rarer
        "rarer, for a word that is commoner abroad": rarer * commoner_abroad,
        "rarer, for a name": rarer * facts.is_name,
        "rarer in running text": shortfall(in_text, top(in_text), 1e-2, recipe.text_floor),
        "only in other dictionaries": unlisted,
        "only in other dictionaries, and commoner abroad": unlisted * commoner_abroad,
        "only in other dictionaries, by their number": unlisted * dictionaries,
        "only in other dictionaries, by length": unlisted * np.log1p(facts.letters),
        "frequency": frequency(rate),
        "known": np.sign(rate),
    }


def language_features(facts: Facts, letter_features: Array) -> Array:
    """For "which language?", a row per word. An unknown word has only its letter features."""
    features = [
        facts.is_known,
        np.sign(top(facts.in_varieties)),
        frequency(top(facts.in_varieties)),
        frequency(facts.in_varieties.mean(axis=1, keepdims=True)),
        frequency(top(facts.in_variety_text)),
        top(facts.in_dictionary),
        facts.in_dictionary.mean(axis=1, keepdims=True),
        frequency(facts.abroad),
        frequency(facts.in_best_other),
        frequency(facts.in_relatives),
        np.log1p(facts.other_languages) / 2,
        facts.capitalised,
        facts.in_name_list,
        facts.is_name,
    ]
    return np.hstack([letter_features, 2 * np.hstack(features)], dtype=np.float32)


def frequency(rate: Array) -> Array:
    """0 for an unknown word, and 1 for one in ten thousand."""
    return np.log10(rate / 1e-7 + 1) / 3


def shortfall(rate: Array, best: Array, borrowing: float, floor: float = 2e-8) -> Array:
    """The log of `rate` over `best`, softened so that a rate of 0 is not infinitely bad."""
    borrowed = borrowing * best + floor
    return np.log((rate + borrowed) / (best + borrowed))
