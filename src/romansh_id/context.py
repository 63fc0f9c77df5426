"""Letting each row borrow evidence from the rows around it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from romansh_id import thresholds
from romansh_id.engine.arrays import Array
from romansh_id.engine.chain import neighbours_odds
from romansh_id.engine.compiling import compiler_is_loaded, loop
from romansh_id.engine.features import VARIETY_COUNT
from romansh_id.engine.probabilities import PROBABILITIES, SHARES
from romansh_id.prediction import Predictions

# Rows are weighed in stretches at fixed places, so that the size of a batch changes no answer.
STRETCH, MARGIN = 16_384, 512

_COMPILE_FROM = 300  # rows: fewer are done before the compiler has loaded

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

    alone = rows.answers[order, PROBABILITIES]
    varieties, foreign = alone[:, :VARIETY_COUNT], alone[:, VARIETY_COUNT:]
    # A foreign row fits every variety alike.
    variety_odds = _odds(varieties + foreign.sum(axis=1, keepdims=True) / VARIETY_COUNT, opens)
    romansh = varieties.sum(axis=1, keepdims=True)
    # A foreign heading or title is common in any document, so neighbours count for less here.
    language_odds = _odds(np.hstack([romansh, foreign]), opens) + thresholds.FOREIGN_ASIDE

    varieties = varieties * variety_odds
    varieties *= romansh / np.maximum(varieties.sum(axis=1, keepdims=True), 1e-300)
    together = np.hstack([varieties * language_odds[:, :1], foreign * language_odds[:, 1:]])
    together /= together.sum(axis=1, keepdims=True)

    answers = rows.answers.copy()
    # A mixed row keeps its own shares.
    is_mixed = np.count_nonzero(answers[order, SHARES], axis=1) > 1
    is_lone = opens & np.append(opens[1:], True)[: len(opens)]
    changed = ~is_mixed & ~is_lone
    answers[order[changed], PROBABILITIES] = together[changed]
    answers[order[changed], SHARES] = 0
    return Predictions(rows.choices, answers, rows.has_words)


def _odds(likelihoods: Array, opens: Array) -> Array:
    odds = np.empty_like(likelihoods)
    unordered = (likelihoods * _label_mix(likelihoods, opens)).sum(axis=1)
    habits = np.array(thresholds.HABITS)
    run = loop(neighbours_odds, len(likelihoods) >= _COMPILE_FROM or compiler_is_loaded())
    run(likelihoods, unordered, opens, habits, thresholds.NEW_HABIT, thresholds.ASIDE, odds)
    return odds


def _label_mix(likelihoods: Array, opens: Array) -> Array:
    """For each row, how common the labels are in its document.

    The counts are evened out a little, so that a document of one label still counts as agreeing.
    """
    counts = np.add.reduceat(likelihoods, np.flatnonzero(opens))
    counts += 1 + thresholds.EVENING * counts.mean(axis=1, keepdims=True)
    return (counts / counts.sum(axis=1, keepdims=True))[opens.cumsum() - 1]


def _document_numbers(ids: Sequence[Any]) -> Array:
    """A number per row, the same for the same id. A row whose id is missing stands alone."""
    numbers = {id: number for number, id in enumerate(dict.fromkeys(ids))}
    found = np.fromiter(map(numbers.__getitem__, ids), np.int64, len(ids))
    missing = [number for id, number in numbers.items() if _is_missing(id)]
    return np.where(np.isin(found, missing), len(numbers) + np.arange(len(found)), found)


def _is_missing(id: Any) -> bool:
    return id is None or type(id).__name__ == "NAType" or id != id  # only NaN differs from itself
