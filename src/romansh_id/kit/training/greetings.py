"""Set phrases that people say all day and newspapers never print. The list is model-written."""

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import UNIT, VARIETY_COUNT, WIDTH
from romansh_id.engine.lookup import phrase_key
from romansh_id.engine.words import find_words

_GREETINGS = """
    allegra, tgau, chau, adia, bainvegni, beinvegni, bagnvegnia, bainvgnü, engraziel, grazcha,
    bun di, bien di, bun gi, bien gi, bun de, bung de, buna sera, buna saira, buna seira,
    buna notg, buna not, bun appetit, bien appetit, bun on, bun onn, bien onn, bun an, bun viadi,
    bien viadi, a revair, a reveir, a bainbod, sin seveser, sta bain, sta bein, stai bain,
    stai bein, per plaschair, per plascher, co vai, co vaja, co va
"""
_VOTE = 1.0  # against every foreign label: the SVM's margin


def greetings() -> tuple[Array, Array]:
    """The keys under which the engine looks for them in a short text, and a row for each."""
    phrases = [phrase.strip() for phrase in _GREETINGS.split(",")]
    words = find_words(phrases, compiled=False).words
    keys = []
    for first, end in zip(words.firsts[:-1], words.firsts[1:], strict=True):
        keys.append(phrase_key(int(words.keys[first]), int(words.keys[end - 1])))
    row = np.zeros(WIDTH, np.int16)
    row[VARIETY_COUNT:-1] = -_VOTE / UNIT
    return np.array(keys), np.tile(row, (len(keys), 1))
