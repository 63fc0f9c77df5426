"""The loops that weigh each word by its role: a greeting, a name, a repeat, an aside."""

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, step, unsigned
from romansh_id.engine.features import (
    CLASS_COUNT,
    MARKS,
    NAME_MARK,
    OTHER_SCRIPT_MARK,
    VARIETY_COUNT,
)
from romansh_id.engine.lookup import Index, find, phrase_key
from romansh_id.engine.splitting import ASIDE, NAME, SILENT, Words

_MOST_QUOTED_WORDS, _MOST_QUOTED_LETTERS = 8, 64
_MOST_WORDS_OF_LONGER_QUOTATION = 5


@step
def add_greetings(words: Words, index: Index, stored_rows: Array, rows: Array) -> None:
    """A text's first two words, or its only one, may be a phrase that says more than they do."""
    for text in range(len(words.firsts) - 1):
        first, end = int(words.firsts[text]), int(words.firsts[text + 1])
        if end > first:
            key = phrase_key(int(words.keys[first]), int(words.keys[min(first + 1, end - 1)]))
            number = find(index.store, index.shelves, key)
            if number:
                for label in range(CLASS_COUNT):
                    rows[first, label] += stored_rows[number, label]


@step
def weigh_by_role(words: Words, rows: Array, intercept: Array, name_weight: float) -> None:
    """Add the roles that the splitter cannot see, and leave in `rows` what each word counts for."""
    roles = words.roles
    for text in range(len(words.firsts) - 1):
        first, end = int(words.firsts[text]), int(words.firsts[text + 1])
        all_marks = 0
        for number in range(first, end):
            word = unsigned(number)
            all_marks |= int(rows[word, MARKS])
            if rows[word, MARKS] & NAME_MARK:
                roles[word] |= NAME
            if roles[word] & SILENT:
                for label in range(CLASS_COUNT):
                    rows[word, label] = 0
            elif roles[word] & NAME:
                _weigh_as_name(rows, number, name_weight)
        if all_marks & OTHER_SCRIPT_MARK and _only_quotes_other_script(
            words, rows, intercept, text
        ):
            for number in range(first, end):
                if rows[number, MARKS] & OTHER_SCRIPT_MARK:
                    roles[number] = ASIDE
                    rows[number, :CLASS_COUNT] = 0


@inlined
def _weigh_as_name(rows: Array, word: int, weight: float) -> None:
    """Many names are Romansh words: "Konzert in der Chasa Cumünala" is German all the same.

    The languages move closer together. The varieties stay as far apart as they were.
    """
    romansh = int(rows[word, 0])
    for label in range(VARIETY_COUNT):
        romansh = max(romansh, int(rows[word, label]))
    for label in range(VARIETY_COUNT):
        rows[word, label] += int(romansh * weight) - romansh
    for label in range(VARIETY_COUNT, CLASS_COUNT):
        rows[word, label] = int(rows[word, label] * weight)


@step
def _only_quotes_other_script(words: Words, rows: Array, intercept: Array, text: int) -> bool:
    """A few words in another script are a quotation, if the rest is longer.

    One short run of them is a quotation also if the rest is Romansh. Names are not of the rest.
    """
    quoted_words = quoted_letters = runs = own_letters = 0
    totals = np.copy(intercept)
    first = words.firsts[text]
    for word in range(first, words.firsts[text + 1]):
        if rows[word, MARKS] & OTHER_SCRIPT_MARK:
            quoted_words += 1
            quoted_letters += int(words.sizes[word])
            runs += int(word == first or not rows[word - 1, MARKS] & OTHER_SCRIPT_MARK)
        elif not words.roles[word]:
            own_letters += int(words.sizes[word])
            for label in range(CLASS_COUNT):
                totals[label] += rows[word, label]
    if quoted_words > _MOST_QUOTED_WORDS or quoted_letters > _MOST_QUOTED_LETTERS:
        return False
    is_short_run = runs == 1 and quoted_words <= _MOST_WORDS_OF_LONGER_QUOTATION
    rest_is_romansh = own_letters > 0 and totals.argmax() < VARIETY_COUNT
    return bool(own_letters > quoted_letters or (is_short_run and rest_is_romansh))
