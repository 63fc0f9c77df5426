"""Words that a text mentions and is not written in: another script, or Romansh names."""

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, unsigned
from romansh_id.engine.features import (
    CLASS_COUNT,
    MARKS,
    NAME_MARK,
    OTHER_SCRIPT_MARK,
    VARIETY_COUNT,
)
from romansh_id.engine.splitting import AFTER_STOP, CAPITALISED

_MOST_QUOTED_WORDS, _MOST_QUOTED_LETTERS = 8, 64
_MOST_WORDS_OF_LONGER_QUOTATION = 5


@inlined
def silence_quoted_script(
    rows: Array, sizes: Array, gaps: Array, first: int, end: int, intercept: Array, totals: Array
) -> None:
    """A few words in another script are a quotation, if the rest is longer.

    One short run of them is a quotation also if the rest is Romansh. Names are not of the rest.
    """
    quoted_words = quoted_letters = runs = own_letters = 0
    for label in range(CLASS_COUNT):
        totals[label] = intercept[label]
    for word in range(first, end):
        if rows[word, MARKS] & OTHER_SCRIPT_MARK:
            quoted_words += 1
            quoted_letters += int(sizes[word])
            runs += int(word == first or not rows[word - 1, MARKS] & OTHER_SCRIPT_MARK)
        elif not (rows[word, MARKS] & NAME_MARK or _is_capitalised_inside(gaps, first, word)):
            own_letters += int(sizes[word])
            for label in range(CLASS_COUNT):
                totals[label] += rows[word, label]
    if quoted_words > _MOST_QUOTED_WORDS or quoted_letters > _MOST_QUOTED_LETTERS:
        return
    is_short_run = runs == 1 and quoted_words <= _MOST_WORDS_OF_LONGER_QUOTATION
    rest_is_romansh = own_letters > 0 and _foreign_lead(totals) < 0
    if own_letters > quoted_letters or (is_short_run and rest_is_romansh):
        for word in range(first, end):
            if rows[word, MARKS] & OTHER_SCRIPT_MARK:
                sizes[word] = 0
                rows[word, :CLASS_COUNT] = 0


@inlined
def silence_romansh_names(
    rows: Array, gaps: Array, first: int, end: int, least_lead: int, totals: Array
) -> bool:
    """Many names are Romansh words: "Konzert in der Chasa Cumünala" is German all the same.

    `totals` are the text's scores. If only capitalised words inside its sentences make it
    Romansh, mark them as names and return True.
    """
    if _foreign_lead(totals) >= 0:
        return False
    has_lower_case = False
    for word in range(first + 1, end):
        has_lower_case |= not gaps[unsigned(word)] & CAPITALISED
        if _is_capitalised_inside(gaps, first, word) and _favours_romansh(rows, word):
            for label in range(VARIETY_COUNT, CLASS_COUNT):
                totals[label] -= rows[word, label]
    if not has_lower_case or _foreign_lead(totals) < least_lead:
        return False
    for word in range(first + 1, end):
        if _is_capitalised_inside(gaps, first, word) and _favours_romansh(rows, word):
            for label in range(VARIETY_COUNT, CLASS_COUNT):
                rows[word, label] = 0
            rows[word, MARKS] |= NAME_MARK
    return True


@inlined
def _is_capitalised_inside(gaps: Array, first: int, word: int) -> bool:
    """It has a capital, and opens no sentence."""
    return word != first and gaps[unsigned(word)] & (CAPITALISED | AFTER_STOP) == CAPITALISED


@inlined
def _favours_romansh(rows: Array, word: int) -> bool:
    favours = False
    for label in range(VARIETY_COUNT):
        favours |= rows[word, label] == 0
    return favours


@inlined
def _foreign_lead(totals: Array) -> int:
    romansh, foreign = totals[0], totals[VARIETY_COUNT]
    for label in range(VARIETY_COUNT):
        romansh = max(romansh, totals[label])
    for label in range(VARIETY_COUNT, CLASS_COUNT):
        foreign = max(foreign, totals[label])
    return int(foreign - romansh)
