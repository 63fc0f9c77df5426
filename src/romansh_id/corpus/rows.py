"""What a source reader yields."""

import hashlib
import re
from dataclasses import dataclass
from typing import NamedTuple

RESTRICTED = "restricted"
OWN = "own"  # the domain of a user's rows
_SHAREABLE = re.compile(r"(cc[- ]?(0|by)|apache|mit|bsd|odc|odbl|unicode|public domain)\b", re.I)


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


@dataclass(frozen=True)
class Source:
    name: str
    license: str  # an SPDX identifier, or RESTRICTED
    credit: str
    url: str = ""


@dataclass(slots=True)
class Row:
    """`document` is shared by all parts and all translations of one text."""

    part: Part
    text: str
    language: str
    source: Source
    domain: str
    document: str
    id: str = ""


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


def foreign_part(document: str) -> Part:
    """A tenth of foreign documents each for test and validation."""
    return Part(FOREIGN, {0: "test", 1: "validation"}.get(hash_percentile(document) // 10, "train"))


def is_restricted(license: str) -> bool:
    """Any licence that is not known to allow sharing."""
    return not _SHAREABLE.match(license)


def is_non_commercial(license: str) -> bool:
    spelling = license.upper().replace(" ", "-").replace("_", "-")
    return "NC" in spelling.split("-") or "NONCOMMERCIAL" in spelling.replace("-", "")
