"""What a model knows about a word: a row of scores and marks, or else its groups of letters."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from romansh_id.labels import CLASSES, OTHER, VARIETIES

LENGTH_STEP = 5  # characters: texts have a prior by how many of these they fill
UNIT = 1 / 512  # scores are whole multiples of this, so every sum is exact and order-free
FINGERPRINT_BITS = 62
KEY_BITS = 40  # of those are stored: one unknown word in 800,000 is mistaken for a known one
ROW_BITS = 23  # follow the key in the store, and number the word's row

# A word's row has a score per class, the varieties first, and then a column of marks.
VARIETY_COUNT = len(VARIETIES)
CLASS_COUNT = len(CLASSES)
OTHER_COLUMN = CLASSES.index(OTHER)
MARKS = len(CLASSES)  # the column
WIDTH = CLASS_COUNT + 1
RARITY = CLASS_COUNT  # a group of letters has a score per class too, and then how rare it is
# What the network sees of a word's letters: the score of the best variety and of each language,
# their rarity per letter, their number up to LONG_WORD, and a constant 1.
LETTER_FEATURES, LONG_WORD = CLASS_COUNT - VARIETY_COUNT + 4, 12

# Bit i of the marks says that the dictionary of variety i has the word.
DICTIONARY_MARKS = (1 << VARIETY_COUNT) - 1
NAME_MARK = 1 << VARIETY_COUNT  # a name or a unit: the same in any language
OTHER_SCRIPT_MARK = NAME_MARK << 1

# A text's answer is one row too: a probability per class, a share per class, and whether it has
# words. The probabilities are zero where there is no evidence, and the shares unless it is mixed.
PROBABILITIES, SHARES = slice(0, CLASS_COUNT), slice(CLASS_COUNT, 2 * CLASS_COUNT)
HAS_WORDS = 2 * CLASS_COUNT
ANSWER = HAS_WORDS + 1  # the width


class Kind(IntEnum):
    WHOLE = 0
    START = 1
    END = 2
    INSIDE = 3


class Family(NamedTuple):
    """Groups of `size` letters of one `kind`, hashed into `2 ** bits` rows of `step` units."""

    kind: int
    size: int
    bits: int
    step: int

    @property
    def name(self) -> str:
        return f"{Kind(self.kind).name.lower()}{self.size or ''}"


@cache
def dictionaries_in(marks: int) -> tuple[str, ...]:
    return tuple(variety for bit, variety in enumerate(VARIETIES) if marks >> bit & 1)
