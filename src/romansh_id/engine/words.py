"""From strings to words: repair what needs it, then split."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from romansh_id.engine import characters
from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import loop
from romansh_id.engine.repair import repair
from romansh_id.engine.splitting import Words, split


class Batch(NamedTuple):
    """Texts laid end to end as code points, each followed by one space, and their words."""

    codes: Array
    text_starts: Array
    words: Words


def find_words(texts: Sequence[str], compiled: bool) -> Batch:
    lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + 1
    text_ends = lengths.cumsum()
    codes = _repaired_codes(texts, text_ends, compiled)
    # Room for a word per character. Only the pages that real words reach are ever touched.
    room = len(codes)
    words = Words(
        firsts=np.empty(len(texts) + 1, np.int64),
        starts=np.empty(room, np.int32),
        ends=np.empty(room, np.int32),
        keys=np.empty(room, np.int64),
        sizes=np.empty(room, np.int32),
        gaps=np.empty(room, np.uint8),
    )
    loop(split, compiled)(codes, text_ends, characters.ENTRIES, words)
    return Batch(codes, text_ends - lengths, words)


def _codes(texts: Sequence[str]) -> Array:
    joined = " ".join([*texts, ""])
    return np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)


def _unusual_places(codes: Array, compiled: bool) -> Array:
    """Where the characters stand that hint at damage. Those not met before are learned first."""
    places = np.empty(len(codes), np.int32)
    places = places[: loop(characters.find_unusual, compiled)(codes, characters.ORDINARY, places)]
    if len(places):
        characters.learn(codes[places])
        places = places[~characters.ORDINARY[codes[places]]]
    return places


def _repaired_codes(texts: Sequence[str], text_ends: Array, compiled: bool) -> Array:
    codes = _codes(texts)
    places = _unusual_places(codes, compiled)
    if not len(places):
        return codes
    repaired = list(texts)
    for text in set(np.searchsorted(text_ends, places, side="right").tolist()):
        repaired[text] = repair(texts[text])
    if repaired != texts:
        codes = _codes(repaired)
        _unusual_places(codes, compiled)
    return codes
