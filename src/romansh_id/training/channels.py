"""Evidence channels: the few dozen quantities per word and class that the SVM learns to weigh.

A channel has one weight, shared by all six varieties (or by all four neighbours), so a few
thousand sentences are enough to weigh what is known about a million words.
"""

from collections.abc import Collection
from itertools import permutations
from typing import Any

import numpy as np
from scipy import sparse

from romansh_id.engine.arrays import Array
from romansh_id.labels import CLASSES
from romansh_id.training.counts import ROMANSH, Counts

_VARIETY, _NEIGHBOUR, _OTHER = slice(0, ROMANSH), slice(ROMANSH, -1), slice(-1, None)
_NAMED = len(CLASSES) - 1  # the languages that are a class of their own
_LENDERS = [CLASSES.index(language) - ROMANSH for language in ("de", "en")]

_NOT_IN_DICTIONARY = 0.2  # what is left of a corpus rate: the lists hold strays from other idioms
_DICTIONARY_RATE = 2e-6
_STRAY_MARGIN = 2  # strays come in bursts, so twice their expected rate is taken off
_LEAST_LEFT = 0.05
_COMMON = 1e-4
_NAME_SHARE = 0.9  # a word that is capitalised this often is taken for a name


def stray_shares(counts: Counts) -> Array:
    """Row a, column b: how much of variety b's frequency list is really text in variety a.

    The lists were sorted by a program. Common words that b's dictionary lacks show its mistakes.
    """
    rates = counts.corpus[:, _VARIETY]
    common = np.flatnonzero(rates.sum(axis=1) > _COMMON)
    rates, listed = rates[common].toarray(), counts.dictionary[common][:, _VARIETY].toarray() > 0
    shares = np.zeros((ROMANSH, ROMANSH), np.float32)
    for a, b in permutations(range(ROMANSH), 2):
        own = (rates.argmax(axis=1) == a) & (rates[:, a] > _COMMON) & (listed.sum(axis=1) <= 2)
        if (marks := own & listed[:, a] & ~listed[:, b]).any():
            shares[a, b] = np.median(rates[marks, b] / rates[marks, a])
    return shares


def word_channels(counts: Counts, strays: Array, buckets: Array, without: Collection[str]) -> Array:
    """An array of bucket by class by channel."""
    corpus, text, listed, capitalised = (m[buckets].toarray() for m in vars(counts).values())
    has_corpus = counts.corpus.sum(axis=0) > 0
    present = has_corpus | (counts.text.sum(axis=0) > 0)
    foreign = _by_class(np.where(has_corpus, (corpus + text) / 2, text), present)[:, ROMANSH:]
    corpus, text, listed = corpus[:, _VARIETY], text[:, _VARIETY], listed[:, _VARIETY]
    name = capitalised[:, _VARIETY].sum(axis=1) > _NAME_SHARE * corpus.sum(axis=1)
    name = name[:, None] & ("names" not in without)
    corpus = np.maximum(corpus - _STRAY_MARGIN * corpus @ strays, _LEAST_LEFT * corpus)
    rate = (corpus * np.where(listed, 1, _NOT_IN_DICTIONARY) + text) / 2 + _DICTIONARY_RATE * listed

    best = np.maximum(_top(rate), _top(foreign))
    variety = _shortfall(rate, _top(rate))  # how much rarer here than in its favourite variety
    romansh = _shortfall(_top(rate), best)  # how much rarer in Romansh than in any language
    abroad = _shortfall(foreign, best)
    unlisted = listed - _top(listed)
    common = _frequency(best)
    loan = (_top(foreign[:, _LENDERS]) >= best) & ("loanwords" not in without)

    of_variety = [
        variety,
        variety * romansh,
        variety * name,
        _shortfall(corpus, _top(corpus), 1e-2, 1e-6),
        _shortfall(text, _top(text), 1e-2, 5e-4),
        unlisted,
        unlisted * romansh,
        romansh,
        np.minimum(romansh + 2, 0),
        romansh * common,
        romansh * name,
        romansh * loan,
        *(np.maximum(_frequency(r) - knee, 0) for r in (rate, _top(rate)) for knee in (0, 1)),
        rate > 0,
        _top(rate) > 0,
        _top(listed),
        name,
        best > 0,
        np.ones_like(best),
    ]
    of_foreign = [abroad, np.minimum(abroad + 2, 0), abroad * common, abroad * name]
    return _stack(
        [(_VARIETY, channel) for channel in of_variety]
        + [(_NEIGHBOUR, channel[:, :-1]) for channel in of_foreign]
        + [(_OTHER, channel[:, -1:]) for channel in [*of_foreign, np.ones_like(best)]]
    )


def part_channels(parts: sparse.csr_array, counts: Counts) -> Array:
    """Naive Bayes over letter groups, counted once per distinct word and not per occurrence."""

    def rates(words: sparse.csr_array) -> tuple[Array, Array]:
        seen = (parts.T @ words.sign()).toarray()
        return seen / np.maximum(seen.sum(axis=0), 1), seen.sum(axis=0)

    pooled, totals = rates(counts.corpus + counts.text + counts.dictionary)
    pooled = _by_class(pooled, totals > 0)
    pooled[:, -1] += 1e-6  # a group that no language has speaks for an unknown one
    evidence = _log_ratios(pooled, 1e-7)
    # Between varieties each source has its own say: the dictionaries would drown the others.
    apart = (rates(m[:, _VARIETY]) for m in (counts.corpus, counts.text, counts.dictionary))
    return _stack(
        [
            *((_VARIETY, _log_ratios(rate, 0.5 / max(n.mean(), 1))) for rate, n in apart),
            (_VARIETY, evidence[:, _VARIETY].mean(axis=1, keepdims=True)),
            (_NEIGHBOUR, evidence[:, _NEIGHBOUR]),
            (_OTHER, evidence[:, _OTHER]),
        ]
    )


def _log_ratios(rates: Array, floor: float) -> Array:
    logs = np.log(rates + 0.03 * rates.mean(axis=1, keepdims=True) + floor)
    return logs - logs.mean(axis=1, keepdims=True)


def _frequency(rate: Array) -> Array:
    """0 for an unknown word, and 1 for one in ten thousand."""
    return np.log10(rate / 1e-7 + 1) / 3


def _by_class(rates: Array, present: Array) -> Array:
    """Rates per language as rates per class: `other` is the mean of its languages."""
    others = rates[:, _NAMED:].sum(axis=1) / max(present[_NAMED:].sum(), 1)
    return np.column_stack([rates[:, :_NAMED], others])


def _top(values: Array) -> Array:
    return values.max(axis=1, keepdims=True)


def _shortfall(rate: Array, best: Array, share: float = 1e-3, floor: float = 2e-8) -> Array:
    """Log of `rate` over `best`. Any word may turn up anywhere, at a `share` of its best rate."""
    return np.log((rate + share * best + floor) / (best + share * best + floor))


def _stack(channels: list[tuple[slice, Any]]) -> Array:
    stacked = np.zeros((len(channels[0][1]), len(CLASSES), len(channels)), np.float32)
    for number, (classes, values) in enumerate(channels):
        stacked[:, classes, number] = values
    return stacked
