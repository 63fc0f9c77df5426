"""Whether `check` finds words planted from a parallel translation, and leaves clean text alone."""

import itertools
import re
from collections.abc import Iterator
from difflib import SequenceMatcher

import pandas as pd

from romansh_id.identifier import Identifier
from romansh_id.kit.evaluation.probes.answers import Figures
from romansh_id.tokens import WORD, words

_LEAST_LETTERS = 3
_LEAST_LIKENESS = 0.5  # of the spellings, so that the two are forms of one word
_PER_PAIR = 200

Words = list[re.Match[str]]


def with_strays(romansh: pd.DataFrame, lexicon: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """A planted form is surely wrong only if the donor's dictionary has it, and not the row's."""
    plants = planted(romansh)
    entries = lexicon[lexicon.in_dictionary & lexicon.word.isin(set(plants.word))]
    known = set(zip(entries.language, entries.word, strict=True))
    is_wrong = [
        (plant.donor, plant.word) in known and (plant.label, plant.word) not in known
        for plant in plants.itertuples()
    ]
    return {
        "nothing planted": romansh.assign(donor=None, start=-1),
        "any form": plants,
        "wrong by the dictionaries": plants.loc[is_wrong],
    }


def planted(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows in which one `word`, at `start`, is the form that the `donor`'s translation has there.

    `rows` are Romansh, in reading order. A form that the row's own variety uses anywhere in them
    is not planted, and neither is a capitalised one.
    """
    documents: dict[str, dict[str, Words]] = {}
    used: set[tuple[str, str]] = set()
    for row in rows.itertuples():
        found = list(re.finditer(WORD, row.text))
        documents.setdefault(row.document, {}).setdefault(row.label, []).extend(found)
        used.update((row.label, word[0].lower()) for word in found)

    plants = []
    for versions in documents.values():
        for label, donor in itertools.permutations(versions, 2):
            for own, form in _counterparts(versions[label], versions[donor]):
                if (label, form) not in used and _are_forms_of_one_word(own[0], form):
                    text = own.string[: own.start()] + form + own.string[own.end() :]
                    plants.append((text, label, donor, form, own.start()))
    table = pd.DataFrame(plants, columns=["text", "label", "donor", "word", "start"])
    return table.sample(frac=1, random_state=0).groupby(["label", "donor"]).head(_PER_PAIR)


def _counterparts(own: Words, donors: Words) -> Iterator[tuple[re.Match[str], str]]:
    """The words that stand in the same place between words that both translations share."""
    ours, theirs = [word[0] for word in own], [word[0] for word in donors]
    changes = SequenceMatcher(None, ours, theirs).get_opcodes()
    for change, start, end, their_start, their_end in changes:
        if change == "replace" and end - start == their_end - their_start:
            yield from zip(own[start:end], theirs[their_start:their_end], strict=True)


def _are_forms_of_one_word(one: str, other: str) -> bool:
    are_plain = all(w.isalpha() and w.islower() and len(w) >= _LEAST_LETTERS for w in (one, other))
    return are_plain and SequenceMatcher(None, one, other).ratio() >= _LEAST_LIKENESS


def measure(model: Identifier, rows: pd.DataFrame) -> Figures:
    is_found, reports = [], 0
    for row in rows.itertuples():
        strays = model.check(row.text, row.label)
        is_found.append(any(stray.start <= row.start < stray.end for stray in strays))
        reports += len(strays)
    by_pair = rows.assign(is_found=is_found).groupby(["label", "donor"]).is_found.mean()
    all_words = sum(len(words(text)) for text in rows.text)
    return {
        "Planted words found": 100 * by_pair.mean(),
        "Found in the hardest pair": 100 * by_pair.min(),
        "Alarms in 1,000 words": 1000 * (reports - sum(is_found)) / all_words,
    }
