"""A user's labelled file, for training or as a test set."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from romansh_id import files
from romansh_id.corpus.rows import FOREIGN, OWN, RESTRICTED, TRAIN, Part, Row, Source, digest
from romansh_id.errors import InputError
from romansh_id.files.parquet import Parquet
from romansh_id.files.records import records
from romansh_id.labels import UNDETERMINED, VARIETIES, parse_label

_TEXT, _LABEL = ("text", "sentence"), ("label", "variety", "idiom")


def read(path: Path, test: bool) -> Iterator[Row]:
    """Optional columns: `document` keeps related rows together; `license` allows publishing."""
    name = "own-" + (
        re.sub(r"[^a-z0-9]+", "-", path.name.lower().partition(".")[0]).strip("-") or "data"
    )
    if name.endswith("-masked"):  # that ending is kept for twins
        name += "-set"
    numbered = _class_labels(path) if path.suffix.lower() == ".parquet" and path.is_file() else {}
    found = False
    for where, (text, value, document, license) in records(
        path, _TEXT, _LABEL, optional=("document", "license")
    ):
        label = parse_label(numbered.get(value, value), where)
        if label == UNDETERMINED:
            raise InputError(f"{where}: {UNDETERMINED} is no label to learn or to test on")
        training = TRAIN if label in VARIETIES else Part(FOREIGN, "train")
        source = Source(name, license or RESTRICTED, f"supplied as {name}")
        part = Part(f"test-{name}", "test") if test else training
        yield Row(part, text, label, source, OWN, document or f"{name}-{digest(text)}")
        found = True
    if not found:
        raise InputError(f"{path} has no rows")


def _class_labels(path: Path) -> dict[str, str]:
    """`datasets` saves a ClassLabel as numbers, with their names in the file's metadata."""
    table = Parquet(files.Source(path))
    saved = json.loads((table.schema.metadata or {}).get(b"huggingface", "{}"))
    feature = saved.get("info", {}).get("features", {}).get(table.columns[table.find(*_LABEL)], {})
    return {str(number): name for number, name in enumerate(feature.get("names", []))}
