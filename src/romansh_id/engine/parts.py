"""The loop that cuts texts into parts, each in one language or variety, and sums their words."""

from typing import NamedTuple

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, step, unsigned
from romansh_id.engine.features import CLASS_COUNT, MARKS, NAME_MARK, VARIETY_COUNT
from romansh_id.engine.splitting import SILENT, Words

RULED_OUT = -(1 << 50)  # the intercept of a label that the caller does not allow
_OF_LANGUAGE, _OF_VARIETY = 0, 1  # the columns of the costs
assert CLASS_COUNT <= 16, "`_best_path` keeps a bit per class in 16 bits"


class Choice(NamedTuple):
    """The labels that a caller allows, as a value per class."""

    intercept: Array  # RULED_OUT for the others
    may_be_part: Array  # a part whose label is ruled out is passed over
    is_of_varieties: bool  # then names count as words, since they do tell varieties apart


class Parts(NamedTuple):
    """The parts of several texts. Those of text `i` run from `firsts[i]` to `firsts[i + 1]`."""

    firsts: Array
    first_words: Array
    sums: Array  # a score per class
    words: Array  # that are evidence
    sizes: Array  # their characters, without the names that the store knows


@step
def find_parts(words: Words, rows: Array, choice: Choice, costs: Array) -> Parts:
    """A change of label must gain one of `costs[gap]` in score."""
    intercept, may_be_part = choice.intercept[0], choice.may_be_part
    room, gaps = len(rows), words.gaps
    parts = Parts(
        np.empty(len(words.firsts), np.int64),
        np.empty(room, np.int64),
        np.empty((room, CLASS_COUNT), np.int64),
        np.empty(room, np.int64),
        np.empty(room, np.int64),
    )
    uncounted = 0 if choice.is_of_varieties else NAME_MARK
    path, totals = np.empty(room, np.uint8), np.empty(CLASS_COUNT, np.int64)
    trail = np.empty((room, 3), np.uint16)
    count = 0
    for text in range(len(words.firsts) - 1):
        first, end = int(words.firsts[text]), int(words.firsts[text + 1])
        parts.firsts[text] = count
        if first == end:
            continue
        _sum_part(words, rows, uncounted, first, end, parts, count)
        # No word scores above 0, so changes of label can gain no more than the best label lost.
        best = RULED_OUT
        for label in range(CLASS_COUNT):
            if may_be_part[label]:
                best = max(best, int(parts.sums[count, label]))
        is_mixed = -best > _cheapest_change(gaps, costs, first, end) and _best_path(
            rows, gaps, costs, may_be_part, first, end, totals, path, trail
        )
        if not (is_mixed and _has_allowed_label(path, first, end, intercept)):
            count += 1
            continue
        for word in range(first + 1, end + 1):
            if word == end or path[word] != path[first]:
                _sum_part(words, rows, uncounted, first, word, parts, count)
                if intercept[path[first]] == RULED_OUT:
                    parts.sizes[count] = 0
                first, count = word, count + 1
    parts.firsts[len(words.firsts) - 1] = count
    return parts


@inlined
def _has_allowed_label(path: Array, first: int, end: int, intercept: Array) -> bool:
    found = False
    for word in range(first, end):
        found |= intercept[path[word]] != RULED_OUT
    return found


@inlined
def _cheapest_change(gaps: Array, costs: Array, first: int, end: int) -> int:
    all_gaps = 0
    for word in range(first + 1, end):
        all_gaps |= int(gaps[unsigned(word)])
    return int(costs[all_gaps, _OF_LANGUAGE])


@inlined
def _sum_part(
    words: Words, rows: Array, uncounted: int, first: int, end: int, parts: Parts, part: int
) -> None:
    """Make these words a part. Those with a mark of `uncounted` add nothing to its size."""
    sums = parts.sums
    for label in range(CLASS_COUNT):
        sums[part, label] = 0
    evidence = size = 0
    for number in range(first, end):
        word = unsigned(number)
        for label in range(CLASS_COUNT):
            sums[unsigned(part), label] += rows[word, label]
        if not words.roles[word] & SILENT:
            evidence += 1
            if not rows[word, MARKS] & uncounted:
                size += int(words.sizes[word]) + 1
    parts.first_words[part], parts.words[part], parts.sizes[part] = first, evidence, size


@inlined
def _best_path(
    rows: Array,
    gaps: Array,
    costs: Array,
    may_be_part: Array,
    first: int,
    end: int,
    totals: Array,
    path: Array,
    trail: Array,
) -> bool:
    """Viterbi: write the labels with the most score, less costs. Return whether they change.

    On the way there, `trail` gets three things per word: a bit for each label whose best way does
    not change here, and the label from which a variety, and another language, is best reached.
    """
    for label in range(CLASS_COUNT):
        totals[label] = 0 if may_be_part[label] else RULED_OUT
    for number in range(first, end):
        word = unsigned(number)
        variety, of_variety = _leader(totals, 0, VARIETY_COUNT)
        foreign, of_foreign = _leader(totals, VARIETY_COUNT, CLASS_COUNT)
        cost, variety_cost = costs[gaps[word], _OF_LANGUAGE], costs[gaps[word], _OF_VARIETY]
        into_variety = max(of_variety - variety_cost, of_foreign - cost)
        into_foreign = max(of_variety, of_foreign) - cost
        stays = 0
        for label in range(CLASS_COUNT):
            if may_be_part[label]:
                changed = into_variety if label < VARIETY_COUNT else into_foreign
                stays |= int(totals[label] >= changed) << label
                totals[label] = max(totals[label], changed) + rows[word, label]
        trail[word, 0] = stays
        trail[word, 1] = variety if into_variety == of_variety - variety_cost else foreign
        trail[word, 2] = variety if of_variety >= of_foreign else foreign
    label, _ = _leader(totals, 0, CLASS_COUNT)
    changes = False
    for number in range(end - 1, first - 1, -1):
        path[number] = label
        if not trail[number, 0] >> label & 1:
            label, changes = int(trail[number, 1 if label < VARIETY_COUNT else 2]), True
    return changes


@inlined
def _leader(totals: Array, start: int, end: int) -> tuple[int, int]:
    leader, best = start, int(totals[start])
    for label in range(start, end):
        if totals[label] > best:
            leader, best = label, int(totals[label])
    return leader, best
