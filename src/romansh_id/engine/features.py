"""The features of a word. Each family of them is hashed into its own run of table rows."""

from enum import IntEnum
from typing import NamedTuple

from romansh_id.text import LETTER, NOISE, WORD

UNIT = 1 / 512  # weights are whole multiples of this, so every sum is exact and order-free


class Kind(IntEnum):
    WHOLE = 0
    START = 1
    END = 2
    INSIDE = 3


class Family(NamedTuple):
    """`size` letters of one `kind`, hashed into `2 ** bits` rows that count in `step` units."""

    kind: int
    size: int
    bits: int
    step: int

    @property
    def name(self) -> str:
        return f"{Kind(self.kind).name.lower()}{self.size or ''}"

    @property
    def token_pattern(self) -> str:
        """The family for scikit-learn. Noise matches as the empty token, which weighs nothing."""
        letters = f"({LETTER}{{{self.size}}})"
        patterns = (
            f"({WORD})",
            f"(?<!{LETTER}){letters}",
            f"{letters}(?!{LETTER})",
            f"(?={letters})",
        )
        return f"{NOISE}|{patterns[self.kind]}"
