"""The loop that cuts texts into parts, each in one language or variety, and sums their words."""

import math
from typing import NamedTuple

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, unsigned
from romansh_id.engine.features import (
    CLASS_COUNT,
    MARKS,
    NAME_MARK,
    OTHER_SCRIPT_MARK,
)
from romansh_id.engine.mentions import silence_quoted_script, silence_romansh_names
from romansh_id.engine.splitting import Words

RULED_OUT = -(1 << 50)  # the intercept of a label that the caller does not allow


class Choice(NamedTuple):
    """The labels that a caller allows, as a value per class."""

    intercept: Array  # RULED_OUT for the others
    may_be_part: Array  # a part whose label is ruled out is passed over


class Parts(NamedTuple):
    """The parts of several texts. Those of text `i` run from `firsts[i]` to `firsts[i + 1]`."""

    firsts: Array
    first_words: Array
    sums: Array  # a score per class
    words: Array  # that are evidence
    sizes: Array  # its weight in the shares: about its characters, and 0 for names alone


def find_parts(
    words: Words, rows: Array, choice: Choice, costs: Array, least_lead: int, parts: Parts
) -> None:
    """Fill `parts`. A change of label must gain `costs[gap]` in score."""
    intercept, may_be_part = choice
    sizes, gaps = words.sizes, words.gaps
    path = np.empty(len(rows), np.uint8)
    stays = np.empty(len(rows), np.uint16)
    totals = np.empty(CLASS_COUNT, np.int64)
    count = 0
    for text in range(len(words.firsts) - 1):
        first, end = int(words.firsts[text]), int(words.firsts[text + 1])
        parts.firsts[text] = count
        if first == end:
            continue
        if _sum_part(rows, sizes, first, end, parts, count) & OTHER_SCRIPT_MARK:
            silence_quoted_script(rows, sizes, gaps, first, end, intercept, totals)
            _sum_part(rows, sizes, first, end, parts, count)
        for label in range(CLASS_COUNT):
            totals[label] = parts.sums[count, label] + intercept[label]
        if silence_romansh_names(rows, gaps, first, end, least_lead, totals):
            _sum_part(rows, sizes, first, end, parts, count)
        # No word scores above 0, so changes of label can gain no more than the best label lost.
        best = RULED_OUT
        for label in range(CLASS_COUNT):
            if may_be_part[label]:
                best = max(best, int(parts.sums[count, label]))
        is_mixed = -best > _cheapest_change(gaps, costs, first, end) and _best_path(
            rows, gaps, costs, may_be_part, first, end, totals, path, stays
        )
        if not (is_mixed and _has_allowed_label(path, first, end, intercept)):
            count += 1
            continue
        for word in range(first + 1, end + 1):
            if word == end or path[word] != path[first]:
                _sum_part(rows, sizes, first, word, parts, count)
                if intercept[path[first]] == RULED_OUT:
                    parts.words[count] = parts.sizes[count] = 0
                first, count = word, count + 1
    parts.firsts[len(words.firsts) - 1] = count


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
    return int(costs[all_gaps])


@inlined
def _sum_part(rows: Array, sizes: Array, first: int, end: int, parts: Parts, part: int) -> int:
    """Make these words a part. Return all the marks that they have."""
    sums = parts.sums
    for label in range(CLASS_COUNT):
        sums[part, label] = 0
    all_marks = evidence = plain_size = name_size = 0
    for word in range(first, end):
        letters, marks = int(sizes[unsigned(word)]), int(rows[unsigned(word), MARKS])
        for label in range(CLASS_COUNT):
            sums[unsigned(part), label] += rows[unsigned(word), label]
        all_marks |= marks
        if letters:
            evidence += 1
            if marks & NAME_MARK:
                name_size += letters + 1
            else:
                plain_size += letters + 1
    parts.first_words[part], parts.words[part] = first, evidence
    # A list of names does not outweigh the sentence that it follows.
    size = plain_size + name_size
    if name_size > plain_size:
        size = math.ceil(size * (plain_size / name_size) ** 2)
    parts.sizes[part] = size
    return all_marks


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
    stays: Array,
) -> bool:
    """Viterbi: write the labels with the most score, less costs. Return whether they change.

    On the way there, `path[word]` is the best label for the word before.
    Bit `label` of `stays[word]` says that the best way to that label had it for the word before.
    """
    for label in range(CLASS_COUNT):
        totals[label] = 0
    leader = best = 0
    for number in range(first, end):
        word = unsigned(number)
        path[word] = leader
        changed = best - int(costs[gaps[word]])
        best, staying = RULED_OUT, 0
        for label in range(CLASS_COUNT):
            if may_be_part[label]:
                staying |= int(totals[label] >= changed) << label
                total = max(int(totals[label]), changed) + int(rows[word, label])
                totals[label] = total
                if total > best:
                    leader, best = label, total
        stays[word] = staying
    changes = False
    for number in range(end - 1, first - 1, -1):
        before = int(path[number])
        path[number] = leader
        if not stays[number] >> leader & 1:
            leader, changes = before, True
    return changes
