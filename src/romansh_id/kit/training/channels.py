"""Channels: the few dozen quantities per word and class that the SVMs learn to weigh.

A channel has one weight for all the classes that it covers, so a few thousand sentences are
enough to weigh what is known about a million words.
"""

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.kit.training.facts import Facts, top
from romansh_id.kit.training.recipe import Recipe
from romansh_id.labels import NEIGHBOURS, OTHER

Channels = dict[str, Array]  # by name; each has a row per word and a column per class

LANGUAGES = ("romansh", *NEIGHBOURS, OTHER)  # the classes of "which language?"
_COLUMNS = {"Romansh": slice(0, 1), "neighbours": slice(1, -1), "other": slice(-1, None)}
_FAR_COMMONER = 50
_LENDERS = [NEIGHBOURS.index("de"), NEIGHBOURS.index("en")]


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
        "far rarer": _far(rarer),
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


def language_channels(facts: Facts, recipe: Recipe) -> Channels:
    """For "which language?", with a column for each of LANGUAGES. A name speaks for none."""
    romansh = top(facts.in_varieties)
    rate = np.hstack([romansh, facts.abroad])
    best = top(rate)
    rarer = shortfall(rate, best, recipe.borrowing)
    high_frequency = np.maximum(frequency(rate) - 1, 0)
    is_loan = top(facts.abroad[:, _LENDERS]) >= best
    only_romansh = romansh > _FAR_COMMONER * top(facts.abroad)
    letters_beyond_six = np.clip(facts.letters - 6, 0, 4)
    best_of_any = np.maximum(best, facts.in_best_other)

    by_group = {
        "Romansh": {
            "rarer than in its favourite language": rarer,
            "far rarer": _far(rarer),
            "rarer, for a short word": rarer * (facts.letters <= 2),
            "rarer, for a word that is often capitalised": rarer * facts.capitalised,
            "rarer, for a German or English word": rarer * is_loan,
            "high frequency": high_frequency,
            "frequency, if a dictionary has it": frequency(rate) * top(facts.in_dictionary),
            "known": np.sign(rate),
            "hardly known elsewhere": only_romansh,
            "hardly known elsewhere, and long": only_romansh * letters_beyond_six,
            "known in many other languages": np.log1p(facts.other_languages),
            "known in any language": facts.is_known,
            "often capitalised": facts.capitalised,
            "in a list of names": facts.in_name_list,
        },
        "neighbours": {
            "rarer than in its favourite language": rarer,
            "rarer, for a word that is often capitalised": rarer * facts.capitalised,
            "frequency": frequency(rate),
        },
        "other": {
            "far rarer": _far(rarer),
            "rarer, by length": rarer * np.log1p(facts.letters),
            "rarer even in its best language": shortfall(
                facts.in_best_other, best_of_any, recipe.borrowing
            ),
            "frequency": frequency(rate),
            "high frequency": high_frequency,
            "known": np.sign(rate),
            "known in many of its languages": np.log1p(facts.other_languages),
            "frequency in the relatives of Romansh": frequency(facts.in_relatives),
            "known in those relatives": np.sign(facts.in_relatives),
            "frequency in Italian": frequency(facts.abroad[:, [NEIGHBOURS.index("it")]]),
            "an unknown word": ~facts.is_known,
        },
    }
    channels = {}
    for group, of_group in by_group.items():
        for name, values in of_group.items():
            channels[f"{group}: {name}"] = only_for(group, values * ~facts.is_name)
    return channels


def letter_channels(evidence: Array) -> Channels:
    """For unknown words, from what `letters.py` makes of their groups of letters."""
    return {
        "neighbours: letter groups of an unknown word": only_for("neighbours", evidence),
        "other: letter groups of an unknown word": only_for("other", evidence),
    }


def only_for(group: str, values: Array) -> Array:
    """A channel with these values in the columns of one group of LANGUAGES, and 0 elsewhere."""
    covered = np.zeros(len(LANGUAGES), np.float32)
    covered[_COLUMNS[group]] = 1
    return values.astype(np.float32) * covered


def frequency(rate: Array) -> Array:
    """0 for an unknown word, and 1 for one in ten thousand."""
    return np.log10(rate / 1e-7 + 1) / 3


def shortfall(rate: Array, best: Array, borrowing: float, floor: float = 2e-8) -> Array:
    """The log of `rate` over `best`, softened so that a rate of 0 is not infinitely bad."""
    borrowed = borrowing * best + floor
    return np.log((rate + borrowed) / (best + borrowed))


def _far(shortfall: Array) -> Array:
    """What goes beyond being seven times rarer."""
    return np.minimum(shortfall + 2, 0)
