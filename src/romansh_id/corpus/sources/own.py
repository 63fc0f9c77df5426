"""A user's labelled file, for training or as a test set."""

import re
from collections.abc import Iterator
from pathlib import Path

from romansh_id.corpus.rows import FOREIGN, RESTRICTED, TRAIN, Part, Row, Source, digest
from romansh_id.errors import InputError
from romansh_id.labels import CLASSES, UNDETERMINED, VARIETIES, parse_label
from romansh_id.tables.records import records

DOMAIN = "own"
_TEXT, _LABEL = ("text", "sentence"), ("label", "variety", "idiom")


def read(path: Path, test: bool) -> Iterator[Row]:
    """Optional columns: `document` keeps related rows together; `license` allows publishing."""
    name = "own-" + (
        re.sub(r"[^a-z0-9]+", "-", path.name.lower().partition(".")[0]).strip("-") or "data"
    )
    if name.endswith("-masked"):  # that ending is kept for twins
        name += "-set"
    found = False
    for where, (text, value, document, license) in records(
        path, _TEXT, _LABEL, optional=("document", "license")
    ):
        # A split saved by `datasets` holds the number of its ClassLabel.
        numbered = path.suffix == ".parquet" and value.isdecimal() and int(value) < len(CLASSES)
        label = CLASSES[int(value)] if numbered else parse_label(value, where)
        if label == UNDETERMINED:
            raise InputError(f"{where}: {UNDETERMINED} is no label to learn or to test on")
        training = TRAIN if label in VARIETIES else Part(FOREIGN, "train")
        source = Source(name, license or RESTRICTED, f"supplied as {name}")
        part = Part(f"test-{name}", "test") if test else training
        yield Row(part, text, label, source, DOMAIN, document or f"{name}-{digest(text)}")
        found = True
    if not found:
        raise InputError(f"{path} has no rows")
