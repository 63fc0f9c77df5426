"""Model-written sentences that let the whole pipeline run offline. They yield no real figure."""

import csv
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files

from romansh_id.corpus.rows import (
    FOREIGN,
    TEST_A,
    TEST_B,
    TEST_C,
    TEST_D,
    TRAIN,
    VALIDATION,
    Entry,
    Part,
    Row,
    Source,
)
from romansh_id.labels import VARIETIES
from romansh_id.text import words

SOURCE = Source("sample", "CC0-1.0", "model-written for this project; no speaker has checked it")
_PARTS = (*[TRAIN] * 7, VALIDATION, TEST_A, TEST_B, TEST_C, TEST_D)


def read() -> Iterator[Row]:
    """Sentences with one number are translations of one another."""
    lines = files(__package__).joinpath("sample.tsv").read_text("utf-8").splitlines()
    for record in csv.DictReader(lines[1:], delimiter="\t"):
        part, language = _PARTS[int(record["number"]) % len(_PARTS)], record["language"]
        if language not in VARIETIES:
            part = Part(FOREIGN, part.split)
        if (part, language) != (TEST_C, "rm-rumgr"):  # as in the schoolbooks
            yield Row(
                part, record["text"], language, SOURCE, "sample", f"sample-{record['number']}"
            )


def entries() -> Iterator[Entry]:
    training = (row for row in read() if row.part.split == "train")
    counts = Counter((word, row.language) for row in training for word in words(row.text))
    for (word, language), count in counts.items():
        yield Entry(word, language, count, language in VARIETIES)
