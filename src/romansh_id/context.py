"""Letting each row borrow evidence from the rows around it."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.chain import neighbours_odds
from romansh_id.engine.compiling import Loop
from romansh_id.engine.features import PROBABILITIES, SHARES, VARIETY_COUNT
from romansh_id.prediction import Predictions
from romansh_id.thresholds import Thresholds

# Rows are weighed in stretches at fixed places, so that the size of a batch changes no answer.
STRETCH, MARGIN = 16_384, 512

_COMPILE_FROM = 300  # rows: fewer are done before the compiler has loaded
_WORK_PER_ROW = 20  # as much as so many characters take to score
_CHAIN = Loop(neighbours_odds)

Ids = Sequence[Any] | None


def in_context(batches: Iterable[tuple[Predictions, Ids]]) -> Iterator[Predictions]:
    """Weigh rows that were scored alone, and yield them in the batches in which they came.

    Only rows with the same id inform each other. With no ids, all rows are one document.
    """
    sizes: deque[int] = deque()  # of the batches not yet yielded
    held: list[Predictions] = []
    ids: list[Any] = []
    done: list[Predictions] = []
    margin = 0  # how many of the held rows are done already

    def finished_batches() -> Iterator[Predictions]:
        rows, start = Predictions.joined(done), 0
        while sizes and start + sizes[0] <= len(rows):
            yield rows[start : start + sizes[0]]
            start += sizes.popleft()
        done[:] = [rows[start:]]

    for predictions, batch_ids in batches:
        sizes.append(len(predictions))
        held.append(predictions)
        ids += [""] * len(predictions) if batch_ids is None else batch_ids
        if len(ids) < margin + STRETCH + MARGIN:
            continue
        rows, start = Predictions.joined(held), 0
        while len(ids) - start >= margin + STRETCH + MARGIN:
            window = slice(start, start + margin + STRETCH + MARGIN)
            done.append(_weighed(rows[window], ids[window])[margin:-MARGIN])
            start, margin = window.stop - 2 * MARGIN, MARGIN
        held, ids = [rows[start:]], ids[start:]
        yield from finished_batches()
    if held:
        done.append(_weighed(Predictions.joined(held), ids)[margin:])
        yield from finished_batches()


def _weighed(rows: Predictions, ids: Sequence[Any]) -> Predictions:
    """The variety and the language each have a chain, so a variety carries across German rows."""
    documents = _document_numbers(ids)
    with_evidence = np.flatnonzero(rows.confidences)
    order = with_evidence[np.argsort(documents[with_evidence], kind="stable")]
    opens = np.diff(documents[order], prepend=-1) != 0

    alone, thresholds = rows.answers[order, PROBABILITIES], rows.thresholds
    varieties, foreign = alone[:, :VARIETY_COUNT], alone[:, VARIETY_COUNT:]
    # A foreign row fits every variety alike.
    any_variety = varieties + foreign.sum(axis=1, keepdims=True) / VARIETY_COUNT
    variety_odds = _odds(any_variety, opens, thresholds)
    # Romansh is as likely as its best variety. Settling the variety must not add to that.
    romansh = varieties.max(axis=1, keepdims=True)
    varieties = varieties * variety_odds
    varieties *= romansh / np.maximum(varieties.max(axis=1, keepdims=True), 1e-300)
    # A row that is Romansh on its own loses none of that, though fewer varieties now share it.
    is_romansh = romansh > foreign.max(axis=1, keepdims=True)
    before = alone[:, :VARIETY_COUNT].sum(axis=1, keepdims=True)
    after = np.maximum(varieties.sum(axis=1, keepdims=True), 1e-300)
    varieties *= np.where(is_romansh, before / after, 1)

    languages = np.hstack([romansh, foreign])
    # A foreign heading or title is common in any document, so neighbours count for less here.
    language_odds = _odds(languages, opens, thresholds) + thresholds.foreign_aside
    together = np.hstack([varieties * language_odds[:, :1], foreign * language_odds[:, 1:]])
    together /= together.sum(axis=1, keepdims=True)

    answers = rows.answers.copy()
    # A mixed row keeps its own shares.
    is_mixed = np.count_nonzero(answers[order, SHARES], axis=1) > 1
    is_lone = opens & np.append(opens[1:], True)[: len(opens)]
    changed = ~is_mixed & ~is_lone
    answers[order[changed], PROBABILITIES] = together[changed]
    answers[order[changed], SHARES] = 0
    return Predictions(rows.choices, thresholds, answers)


def _odds(likelihoods: Array, opens: Array, thresholds: Thresholds) -> Array:
    odds = np.empty_like(likelihoods)
    unordered = (likelihoods * _label_mix(likelihoods, opens, thresholds.evening)).sum(axis=1)
    is_quick = len(odds) < _COMPILE_FROM and "numba" not in sys.modules
    run = _CHAIN.plain if is_quick else _CHAIN.fastest(_WORK_PER_ROW * len(odds))
    habits = np.array(thresholds.habits)
    run(likelihoods, unordered, opens, habits, thresholds.new_habit, thresholds.aside, odds)
    return odds


def _label_mix(likelihoods: Array, opens: Array, evening: float) -> Array:
    """For each row, how common the labels are in its document.

    The counts are evened out a little, so that a document of one label still counts as agreeing.
    """
    counts = np.add.reduceat(likelihoods, np.flatnonzero(opens))
    counts += 1 + evening * counts.mean(axis=1, keepdims=True)
    return (counts / counts.sum(axis=1, keepdims=True))[opens.cumsum() - 1]


def _document_numbers(ids: Sequence[Any]) -> Array:
    """A number per row, the same for the same id. A row whose id is missing stands alone."""
    numbers = {id: number for number, id in enumerate(dict.fromkeys(ids))}
    found = np.fromiter(map(numbers.__getitem__, ids), np.int64, len(ids))
    missing = [number for id, number in numbers.items() if _is_missing(id)]
    return np.where(np.isin(found, missing), len(numbers) + np.arange(len(found)), found)


def _is_missing(id: Any) -> bool:
    return id is None or type(id).__name__ == "NAType" or id != id  # only NaN differs from itself
