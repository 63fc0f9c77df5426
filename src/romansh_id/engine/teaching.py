"""Changing the stored rows of a user's words.

Priors, letters and all other words stay as they are, so only texts with taught words can change.
The constants were chosen on the validation splits, as they are and respelled.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import (
    ANSWER,
    CLASS_COUNT,
    DICTIONARY_MARKS,
    FINGERPRINT_BITS,
    KEY_BITS,
    MARKS,
    NAME_MARK,
    PROBABILITIES,
    UNIT,
    VARIETY_COUNT,
)
from romansh_id.engine.inputs import batches
from romansh_id.engine.scoring import Scorer
from romansh_id.engine.splitting import IN_OTHER_SCRIPT, NAME, SILENT
from romansh_id.engine.weights import Weights
from romansh_id.labels import CLASSES
from romansh_id.thresholds import RELEASED_THRESHOLDS

_LEAD = 3.0 / UNIT  # the most by which teaching puts a label ahead in one word
_LISTED_LEAD = 1.5 / UNIT  # of a new word in a list: about that of a dictionary's own words
_PER_LOG_RATE = 0.3 / UNIT  # what a label trails by if it uses a word e times less than another
_NAME_USE = 0.1  # what the use of a name counts for
_NEW_HALFWAY, _KNOWN_HALFWAY = 0.3, 1.5  # the uses that move a word half of the way
_DICTIONARY_SHARE = 0.7  # of that way, a word of a Romansh dictionary goes no more
# A known word of no such dictionary may go further, by its letters: short ones are common abroad.
_LEAD_PER_LETTER = 0.5 / UNIT

_ODDS = 1.2  # a row needs no mending once its label is this much more probable than any other
_STEP = 0.1 / UNIT  # by which the freest word of a row moves at a time
_NEW_FREEDOM, _OUTSIDER_FREEDOM, _DICTIONARY_FREEDOM = 1.0, 0.3, 0.1
_LITTLE_FREEDOM = 0.02  # below it, even the freest word moves slowly: the label may be a slip
_PASSES, _STEPS = 6, 60  # at most


class Uses(NamedTuple):
    """Each use of a word that is evidence in some texts."""

    texts: Array  # the number of its text
    keys: Array
    sizes: Array
    roles: Array
    row_numbers: Array
    rows: Array


class Lesson:
    """The different words of some texts, and what a model makes of them."""

    def __init__(self, weights: Weights, texts: Sequence[str]) -> None:
        names_in_full = RELEASED_THRESHOLDS._replace(name_weight=1)
        self.uses, self.probabilities = _read(Scorer(weights, names_in_full, True), texts)
        self.keys, firsts, self.word_of_use = np.unique(
            self.uses.keys, return_index=True, return_inverse=True
        )
        numbers, self.sizes = self.uses.row_numbers[firsts], self.uses.sizes[firsts]
        self.is_new = numbers == 0
        self.rows = np.where(self.is_new[:, None], self.uses.rows[firsts], weights.rows[numbers])
        self.in_dictionary = self.rows[:, MARKS] & DICTIONARY_MARKS > 0

    def counts(self, labels: Array, per_text: Array) -> Array:
        """For each word and label, the sum of `per_text` over its uses."""
        texts, counts = self.uses.texts, np.zeros((len(self.keys), CLASS_COUNT))
        worth = np.where(self.uses.roles & NAME, _NAME_USE, 1)
        np.add.at(counts, (self.word_of_use, labels[texts]), worth * per_text[texts])
        return counts


def with_listed_words(weights: Weights, entries: Sequence[str], variety: int) -> Weights:
    """Enter words in a variety's dictionary. Those that it has already stay as they are."""
    lesson = Lesson(weights, entries)
    rows = lesson.rows
    is_added = rows[:, MARKS] & 1 << variety == 0
    rows[lesson.is_new, :CLASS_COUNT] = -_LISTED_LEAD
    rows[:, variety] = np.where(lesson.in_dictionary, rows[:, :VARIETY_COUNT].max(axis=1), 0)
    rows[:, MARKS] |= 1 << variety
    return weights.with_rows(lesson.keys[is_added], rows[is_added])


def with_labelled_texts(weights: Weights, texts: Sequence[str], labels: Array) -> Weights:
    """Learn what carries over to other texts, then mend the rows that are still wrong.

    `labels` are numbers of classes.
    """
    lesson = Lesson(weights, texts)
    counts = lesson.counts(labels, np.ones(len(texts)))
    doubted = lesson.counts(labels, 1 - lesson.probabilities[np.arange(len(texts)), labels])
    _move_towards_rates(lesson, counts, doubted)
    taught = weights.with_rows(lesson.keys, lesson.rows)

    # A word is the freer to move, the less other texts depend on it.
    freedom = np.where(lesson.in_dictionary, _DICTIONARY_FREEDOM, _OUTSIDER_FREEDOM)
    freedom[lesson.is_new] = _NEW_FREEDOM
    under_other_labels = counts.sum(axis=1, keepdims=True) - counts
    _mend(taught, texts, labels, freedom[:, None] / (1 + under_other_labels))
    return taught


def _move_towards_rates(lesson: Lesson, counts: Array, doubted: Array) -> None:
    """A new word takes the scores that its rates under the user's labels call for.

    A known word is also evidence in texts that the user does not have. So it only rises for the
    labels that use it, and only as far as the model doubted their rows.
    """
    scores, uses = lesson.rows[:, :CLASS_COUNT], counts.sum(axis=1, keepdims=True)
    rates = counts / np.maximum(counts.sum(axis=0), 1)
    with np.errstate(divide="ignore"):
        wanted = _PER_LOG_RATE * np.log(rates / rates.max(axis=1, keepdims=True))
    as_new = (np.maximum(wanted, -_LEAD) - scores) * uses / (uses + _NEW_HALFWAY)
    further = np.minimum(_LEAD_PER_LETTER * (lesson.sizes - 1), _LEAD)
    wanted += np.where(lesson.in_dictionary, 0, further)[:, None]
    as_known = np.maximum(wanted - scores, 0) * doubted / (doubted + _KNOWN_HALFWAY)
    as_known[lesson.in_dictionary] *= _DICTIONARY_SHARE
    scores[:] = _below_best(scores + np.where(lesson.is_new[:, None], as_new, as_known))


def _mend(taught: Weights, texts: Sequence[str], labels: Array, freedom: Array) -> None:
    """Move the words of each wrong row towards its label, step by step, until it is right.

    This changes the last rows of `taught` in place. `freedom` has a row for each of them.
    """
    scorer = Scorer(taught, RELEASED_THRESHOLDS, True)
    first = len(taught.rows) - len(freedom)
    rows: Array = taught.rows[first:]
    for _ in range(_PASSES):  # mending one row can spoil another
        waiting = np.arange(len(texts))
        for step in range(_STEPS):
            uses, probabilities = _read(scorer, [texts[number] for number in waiting.tolist()])
            own, best_rival = _own_and_best_rival(probabilities, labels[waiting])
            is_wrong = own <= _ODDS * best_rival
            is_to_move = is_wrong[uses.texts] & (uses.row_numbers >= first)
            if not is_to_move.any():
                if step == 0:
                    return
                break
            text, word = uses.texts[is_to_move], uses.row_numbers[is_to_move] - first
            is_unanswered = probabilities.sum(axis=1) == 0  # as a row of nothing but names is
            rows[word[is_unanswered[text]], MARKS] &= ~NAME_MARK
            _take_step(rows, text, word, labels[waiting][text], freedom)
            waiting = waiting[is_wrong]


def _take_step(rows: Array, text: Array, word: Array, label: Array, freedom: Array) -> None:
    """`text`, `word` and `label` have an item per use. A word that leads by enough stays."""
    own, best_rival = _own_and_best_rival(rows[word, :CLASS_COUNT], label)
    may_move = own - best_rival < _LEAD
    text, word, label = text[may_move], word[may_move], label[may_move]
    freest = np.full(text.max(initial=0) + 1, _LITTLE_FREEDOM)
    np.maximum.at(freest, text, freedom[word, label])
    moved, places = np.unique(word, return_inverse=True)
    steps = np.zeros((len(moved), CLASS_COUNT))
    np.maximum.at(steps, (places, label), _STEP * freedom[word, label] / freest[text])
    rows[moved, :CLASS_COUNT] = _below_best(rows[moved, :CLASS_COUNT] + steps)


def _own_and_best_rival(by_class: Array, labels: Array) -> tuple[Array, Array]:
    is_own = np.arange(CLASS_COUNT) == labels[:, None]
    return by_class[is_own], np.where(is_own, -np.inf, by_class).max(axis=1)


def _below_best(scores: Array) -> Array:
    return np.rint(scores - scores.max(axis=1, keepdims=True))


def _read(scorer: Scorer, texts: Sequence[str]) -> tuple[Uses, Array]:
    """The texts' words, and each text's probabilities."""
    answers, pieces, done = np.zeros((len(texts), ANSWER)), [], 0
    for batch in batches(texts):
        end = done + len(batch)
        scored = scorer.score(batch, CLASSES, answers[done:end], in_detail=True)
        assert scored
        words = scored.words
        numbers = np.repeat(np.arange(done, end), np.diff(words.firsts))
        keys = words.keys >> FINGERPRINT_BITS - KEY_BITS
        is_evidence = (words.roles & SILENT == 0) & (words.keys != IN_OTHER_SCRIPT)
        columns = numbers, keys, words.sizes, words.roles, scored.row_numbers, scored.rows
        pieces.append([column[is_evidence] for column in columns])
        done = end
    return Uses(*map(np.concatenate, zip(*pieces, strict=True))), answers[:, PROBABILITIES]
