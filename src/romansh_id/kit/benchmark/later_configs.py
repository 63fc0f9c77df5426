"""Which rows enter `wild`, `wikipedia` and `dialect`. Chosen last, they change no other config."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from romansh_id.kit.benchmark.cleaning import clean
from romansh_id.kit.benchmark.rows import Row
from romansh_id.kit.benchmark.selection import may_be_in_its_split
from romansh_id.tokens import text_key

_HELD_OUT_PER_KIND = 2500  # rows in each of validation and test, so that no kind decides a rate


def select_unranked(rows: Iterable[Row], others: Iterable[Row]) -> list[Row]:
    """The rows, cleaned, whose text has words and is new."""
    taken = {"", *(text_key(row.text) for row in others)}
    kept = []
    for row in sorted(rows, key=attrgetter("part.stage")):
        row.text = clean(row.text)
        row.set_id()
        if text_key(row.text) not in taken:
            taken.add(text_key(row.text))
            kept.append(row)
    return sorted(kept, key=attrgetter("part", "document", "id"))


def select_wild(rows: Iterable[Row], others: Iterable[Row]) -> tuple[list[Row], Counter[str]]:
    """The rows to keep, uncleaned, and how many were dropped for each reason."""
    candidates = list(rows)
    for row in candidates:
        row.set_id()
    candidates.sort(key=lambda row: (row.part.stage, row.id))

    taken = {text_key(row.text) for row in others}
    held_out: Counter[tuple[str, str]] = Counter()
    dropped: Counter[str] = Counter()
    kept = []
    for row in candidates:
        split = row.part.split
        key = text_key(row.text) or row.text.strip()  # a link has letters, and no words
        if not any(map(str.isalpha, row.text)):
            dropped["wild: no letters"] += 1
        elif not may_be_in_its_split(row):
            dropped["wild: language is held out of training"] += 1
        elif key in taken:
            dropped["wild: duplicate"] += 1
        elif split != "train" and held_out[split, row.kind] >= _HELD_OUT_PER_KIND:
            dropped["wild: beyond a kind's held-out share"] += 1
        else:
            taken.add(key)
            held_out[split, row.kind] += 1
            kept.append(row)
    return sorted(kept, key=attrgetter("part", "document", "id")), dropped
