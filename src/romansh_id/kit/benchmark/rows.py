"""What a source reader yields."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

RESTRICTED = "restricted"
OWN = "own"  # the domain of a user's rows
NO_LANGUAGE = "zxx"  # the language of code and of names


class Part(NamedTuple):
    config: str
    split: str

    @property
    def stage(self) -> int:
        """0 for test, 1 for validation, 2 for train: a text seen twice stays in the lowest."""
        return ("test", "validation", "train").index(self.split)


TRAIN = Part("train", "train")
VALIDATION = Part("train", "validation")
TEST_A, TEST_B, TEST_C, TEST_D = (Part(f"test-{letter}", "test") for letter in "abcd")
LEXICON = Part("lexicon", "train")
FOREIGN = "other"
WILD = "wild"
NOT_ROMANSH = (FOREIGN, WILD)
WIKIPEDIA, DIALECT = "wikipedia", "dialect"
UNRANKED = (WIKIPEDIA, DIALECT)  # Romansh that is scored, and enters no mean
# Ladin, Friulian, Lombard, Venetian, Ligurian and Occitan: most easily taken for Romansh.
RELATIVES = ("lld", "fur", "lmo", "vec", "lij", "oc")


@dataclass(frozen=True)
class Source:
    name: str
    license: str  # an SPDX identifier, or RESTRICTED
    credit: str
    url: str = ""


class Row(NamedTuple):
    """`document` is shared by all parts and all translations of one text."""

    part: Part
    text: str
    language: str
    source: Source
    domain: str
    document: str
    kind: str = ""  # in `wild` only


class Entry(NamedTuple):
    """One spelling in one language: how often a corpus has it, and whether a dictionary does."""

    word: str
    language: str
    count: int  # type: ignore[assignment]
    in_dictionary: bool


def digest(*values: object) -> str:
    """A name that depends on the values alone. Sorting by it shuffles reproducibly."""
    return hashlib.sha256("\t".join(map(str, values)).encode()).hexdigest()[:14]


def hash_percentile(document: str) -> int:
    """A number from 0 to 99, drawn for this document once and for all."""
    return int(digest(document), 16) % 100


def split_of(document: str, held_out_percent: int = 10) -> str:
    """So many percent of all documents go to test, as many to validation, the rest to train."""
    percentile = hash_percentile(document)
    if percentile < held_out_percent:
        return "test"
    return "validation" if percentile < 2 * held_out_percent else "train"


def foreign_part(document: str) -> Part:
    return Part(FOREIGN, split_of(document))
