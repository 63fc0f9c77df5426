"""Model-written sentences that let the whole pipeline run offline. They yield no real figure."""

import csv
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files

from romansh_id.kit.benchmark.rows import (
    FOREIGN,
    TEST_A,
    TEST_B,
    TEST_C,
    TEST_D,
    TRAIN,
    VALIDATION,
    WILD,
    Entry,
    Part,
    Row,
    Source,
)
from romansh_id.labels import VARIETIES
from romansh_id.tokens import words

SOURCE = Source("sample", "CC0-1.0", "model-written for this project; no speaker has checked it")
_PARTS = (*[TRAIN] * 7, VALIDATION, TEST_A, TEST_B, TEST_C, TEST_D)


def read() -> Iterator[Row]:
    """Sentences with one number are translations of one another."""
    for record in _records("sample.tsv"):
        part, language = _PARTS[int(record["number"]) % len(_PARTS)], record["language"]
        if language not in VARIETIES:
            part = Part(FOREIGN, part.split)
        if (part, language) != (TEST_C, "rm-rumgr"):  # as in the schoolbooks
            yield Row(
                part, record["text"], language, SOURCE, "sample", f"sample-{record['number']}"
            )


def read_wild() -> Iterator[Row]:
    for number, record in enumerate(_records("sample_wild.tsv")):
        part, document = Part(WILD, record["split"]), f"sample-wild-{number}"
        text, language = record["text"], record["language"]
        yield Row(part, text, language, SOURCE, "sample", document, kind=record["kind"])


def _records(name: str) -> Iterator[dict[str, str]]:
    _credit, *lines = files(__package__).joinpath(name).read_text("utf-8").splitlines()
    return csv.DictReader(lines, delimiter="\t")


def entries() -> Iterator[Entry]:
    training = (row for row in read() if row.part.split == "train")
    counts = Counter((word, row.language) for row in training for word in words(row.text))
    for (word, language), count in counts.items():
        yield Entry(word, language, count, language in VARIETIES)
