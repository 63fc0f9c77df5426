"""Set phrases that people say all day and newspapers never print. The list is model-written."""

from functools import reduce

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import UNIT, VARIETY_COUNT, WIDTH
from romansh_id.engine.lookup import fingerprint, phrase_key

_GREETINGS = """
    allegra, tgau, chau, adia, bainvegni, beinvegni, bagnvegnia, bainvgnü, engraziel, grazcha,
    bun di, bien di, bun gi, bien gi, bun de, bung de, buna sera, buna saira, buna seira,
    buna notg, buna not, bun appetit, bien appetit, bun on, bun onn, bien onn, bun an, bun viadi,
    bien viadi, a revair, a reveir, a bainbod, sin seveser, sta bain, sta bein, stai bain,
    stai bein, per plaschair, per plascher, co vai, co vaja, co va
"""
_VOTE = 1.5  # against every foreign label: about what a very telling word has


def greetings() -> tuple[Array, Array]:
    """The keys under which the engine looks for them at a text's start, and a row for each."""
    keys = []
    for phrase in _GREETINGS.split(","):
        words = [reduce(fingerprint, map(ord, word), 0) for word in phrase.split()]
        keys.append(phrase_key(words[0], words[-1]))
    row = np.zeros(WIDTH, np.int16)
    row[VARIETY_COUNT:-1] = -_VOTE / UNIT
    return np.array(keys), np.tile(row, (len(keys), 1))
