"""From strings to the code points that the loops read, repaired where they need it."""

from collections.abc import Sequence

import numpy as np

from romansh_id.engine import characters
from romansh_id.engine.arrays import Array
from romansh_id.engine.repair import repair


def lengths_of(texts: Sequence[str]) -> Array:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def codes_of(texts: Sequence[str]) -> Array:
    """The texts laid end to end, each followed by one space."""
    joined = " ".join([*texts, ""])
    return np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)


def repaired(texts: Sequence[str], lengths: Array, codes: Array, unusual: Array) -> Array:
    """`codes` again, after repairing the texts that have a character at an `unusual` place."""
    characters.learn(codes[unusual])
    unusual = unusual[~characters.ORDINARY[codes[unusual]]]
    ends = (lengths + 1).cumsum()
    mended = codes.copy()
    for number in np.unique(np.searchsorted(ends, unusual, side="right")).tolist():
        text = repair(texts[number])
        if text != texts[number]:
            own = codes_of([text])
            characters.learn(own)
            mended[ends[number] - len(own) : ends[number]] = own
    mended.flags.writeable = False  # like `codes`, or the loops would be compiled a second time
    return mended
