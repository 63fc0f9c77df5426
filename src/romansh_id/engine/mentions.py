"""Words that a text mentions and is not written in: another script, or Romansh names."""

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, unsigned
from romansh_id.engine.features import MARKS, NAME_MARK, OTHER_SCRIPT_MARK, ROMANSH
from romansh_id.engine.splitting import CAPITALISED

_MOST_QUOTED_WORDS, _MOST_QUOTED_LETTERS = 8, 64


@inlined
def silence_quoted_script(
    rows: Array, sizes: Array, first: int, end: int, intercept: Array, totals: Array
) -> None:
    """A few words in another script are a quotation, if the rest is longer or is Romansh."""
    quoted_words = quoted_letters = own_letters = 0
    for label in range(MARKS):
        totals[label] = intercept[label]
    for word in range(first, end):
        if rows[word, MARKS] & OTHER_SCRIPT_MARK:
            quoted_words += 1
            quoted_letters += int(sizes[word])
        elif not rows[word, MARKS] & NAME_MARK:
            own_letters += int(sizes[word])
            for label in range(MARKS):
                totals[label] += rows[word, label]
    if quoted_words > _MOST_QUOTED_WORDS or quoted_letters > _MOST_QUOTED_LETTERS:
        return
    if own_letters > quoted_letters or (own_letters and totals.argmax() < ROMANSH):
        for word in range(first, end):
            if rows[word, MARKS] & OTHER_SCRIPT_MARK:
                sizes[word] = 0
                rows[word, :MARKS] = 0


@inlined
def silence_romansh_names(
    rows: Array, gaps: Array, first: int, end: int, least_lead: int, totals: Array
) -> bool:
    """Many names are Romansh words: "Konzert in der Chasa Cumünala" is German all the same.

    `totals` are the text's scores. If only capitalised words inside its sentences make it
    Romansh, mark them as names and return True. This is the one place where capitals count.
    """
    if _foreign_lead(totals) >= 0:
        return False
    has_lower_case = False
    for word in range(first + 1, end):
        has_lower_case |= not gaps[unsigned(word)] & CAPITALISED
        if _may_be_romansh_name(rows, gaps, word):
            for label in range(ROMANSH, MARKS):
                totals[label] -= rows[word, label]
    if not has_lower_case or _foreign_lead(totals) < least_lead:
        return False
    for word in range(first + 1, end):
        if _may_be_romansh_name(rows, gaps, word):
            for label in range(ROMANSH, MARKS):
                rows[word, label] = 0
            rows[word, MARKS] |= NAME_MARK
    return True


@inlined
def _may_be_romansh_name(rows: Array, gaps: Array, word: int) -> bool:
    if gaps[unsigned(word)] != CAPITALISED:  # in lower case, or it opens a sentence
        return False
    favours_romansh = False
    for label in range(ROMANSH):
        favours_romansh |= rows[word, label] == 0
    return favours_romansh


@inlined
def _foreign_lead(totals: Array) -> int:
    romansh, foreign = totals[0], totals[ROMANSH]
    for label in range(ROMANSH):
        romansh = max(romansh, totals[label])
    for label in range(ROMANSH, MARKS):
        foreign = max(foreign, totals[label])
    return int(foreign - romansh)
