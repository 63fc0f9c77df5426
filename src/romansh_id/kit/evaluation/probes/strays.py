"""Whether `check` finds words planted from a parallel translation, and leaves clean text alone."""

import itertools
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

import pandas as pd

from romansh_id.identifier import Identifier
from romansh_id.tokens import WORD, words

_WORD = re.compile(WORD)
_LEAST_LETTERS = 3
_LEAST_LIKENESS = 0.5  # of the spellings, so that the two are forms of one word
_PER_PAIR = 200


class _Word(NamedTuple):
    spelling: str
    text: str
    start: int


def planted(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows in which one `word`, at `start`, is the form that the `donor`'s translation has there.

    `rows` are Romansh, in reading order. A form that the row's own variety uses anywhere in them
    is not planted, and neither is a capitalised one.
    """
    documents: dict[str, dict[str, list[_Word]]] = {}
    used: set[tuple[str, str]] = set()
    for text, label, document in zip(rows.text, rows.label, rows.document, strict=True):
        found = [_Word(word[0], text, word.start()) for word in _WORD.finditer(text)]
        documents.setdefault(document, {}).setdefault(label, []).extend(found)
        used.update((label, word.spelling.lower()) for word in found)

    plants = []
    for versions in documents.values():
        for label, donor in itertools.permutations(versions, 2):
            for own, form in _counterparts(versions[label], versions[donor]):
                if (label, form) not in used:
                    text = own.text[: own.start] + form + own.text[own.start + len(own.spelling) :]
                    plants.append((text, label, donor, form, own.start))
    table = pd.DataFrame(plants, columns=["text", "label", "donor", "word", "start"])
    return table.sample(frac=1, random_state=0).groupby(["label", "donor"]).head(_PER_PAIR)


def _counterparts(own: list[_Word], donors: list[_Word]) -> Iterator[tuple[_Word, str]]:
    """Similar words that stand in the same place between words that both translations share."""
    ours, theirs = [word.spelling for word in own], [word.spelling for word in donors]
    for change, start, end, their_start, their_end in SequenceMatcher(
        None, ours, theirs
    ).get_opcodes():
        if change == "replace" and end - start == their_end - their_start:
            for word, form in zip(own[start:end], theirs[their_start:their_end], strict=True):
                if _is_plain(word.spelling) and _is_plain(form) and _are_alike(word.spelling, form):
                    yield word, form


def _is_plain(word: str) -> bool:
    return word.isalpha() and word.islower() and len(word) >= _LEAST_LETTERS


def _are_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= _LEAST_LIKENESS


def wrong_by_the_dictionaries(plants: pd.DataFrame, lexicon: pd.DataFrame) -> pd.DataFrame:
    """The plants that the donor's dictionary has and the row's own lacks. Others may be right."""
    entries = lexicon[lexicon.in_dictionary & lexicon.word.isin(set(plants.word))]
    known = set(zip(entries.language, entries.word, strict=True))
    is_wrong = [
        (donor, word) in known and (label, word) not in known
        for label, donor, word in zip(plants.label, plants.donor, plants.word, strict=True)
    ]
    return plants.loc[is_wrong]


def found_by_pair(model: Identifier, plants: pd.DataFrame) -> pd.Series:
    """The share of planted words that `check` reports, by the row's variety and the donor."""
    shares = {}
    for (label, donor), group in plants.groupby(["label", "donor"]):
        found = 0
        for start, strays in zip(group.start, model.check_many(group.text, label), strict=True):
            found += any(stray.start <= start < stray.end for stray in strays)
        shares[label, donor] = found / len(group)
    return pd.Series(shares, dtype=float)


def alarms_per_1000_words(model: Identifier, rows: pd.DataFrame) -> float:
    """On Romansh rows as their translators wrote them."""
    alarms = 0
    for label, texts in rows.text.groupby(rows.label.to_numpy()):
        alarms += sum(len(strays) for strays in model.check_many(texts, label))
    return 1000 * alarms / sum(len(words(text)) for text in rows.text)
