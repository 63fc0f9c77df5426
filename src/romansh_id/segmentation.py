"""Finding where a mixed text changes language or variety."""

import re
from typing import NamedTuple

import numpy as np

from romansh_id.engine import kernel
from romansh_id.engine.arrays import Array
from romansh_id.engine.features import UNIT
from romansh_id.engine.scoring import Words

# What a change of label must gain in SVM score, by what stands between the two words.
_COST_IN_CLAUSE = 5.0
_COST_AT = (
    (re.compile(r"[.!?…:;()–—]"), 1.5),
    (re.compile(r"[\n\r\u2028\u2029]"), 1.2),
    (re.compile(r"[«»“”„\"]"), 0.9),
)
_OPENING = re.compile(r"(?<=\s)[^\w\s]*$")


class Span(NamedTuple):
    start: int
    end: int
    label: str
    confidence: float


def first_words(text: str, words: Words, columns: list[int] | slice, compiled: bool) -> Array:
    """The index of the first word of each span."""
    costs = np.full(len(words.offsets) + 1, _COST_IN_CLAUSE / UNIT, np.int64)
    for pattern, cost in _COST_AT:
        marks = np.fromiter((mark.start() for mark in pattern.finditer(text)), np.int64)
        costs[np.searchsorted(words.offsets[:, 0], marks)] = cost / UNIT
    scores = np.ascontiguousarray(words.scores[:, columns])
    path, stays = np.empty(len(scores), np.int64), np.empty(scores.shape, np.bool_)
    (kernel.jit(kernel.best_path) if compiled else kernel.best_path)(scores, costs, path, stays)
    return np.flatnonzero(np.diff(path, prepend=-1))


def boundaries(text: str, words: Words, firsts: Array) -> list[int]:
    """Where spans meet: before a first word, and before any bracket or quote that opens it."""
    cuts = [0]
    for first in firsts[1:].tolist():
        gap_start, gap_end = int(words.offsets[first - 1, 1]), int(words.offsets[first, 0])
        line_end = text.rfind("\n", gap_start, gap_end)
        opening = _OPENING.search(text, gap_start, gap_end)
        cuts.append(line_end + 1 if line_end >= 0 else opening.start() if opening else gap_end)
    return [*cuts, len(text)]
