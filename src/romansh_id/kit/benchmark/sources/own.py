"""A user's labelled file, for training or as a test set."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.parquet import Parquet
from romansh_id.formats.records import records
from romansh_id.kit.benchmark.rows import FOREIGN, OWN, RESTRICTED, TRAIN, Part, Row, Source, digest
from romansh_id.labels import UNDETERMINED, VARIETIES, parse_label

_TEXT, _LABEL = ("text", "sentence"), ("label", "variety", "idiom")


def read(path: Path, encoding: str | None, test: bool) -> Iterator[Row]:
    """Optional columns: `document` keeps related rows together; `license` allows publishing."""
    name = _name(path)
    numbered = _class_labels(path) if path.suffix.lower() == ".parquet" and path.is_file() else {}
    found = False
    for where, (text, value, document, license) in records(
        path, _TEXT, _LABEL, optional=("document", "license"), encoding=encoding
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


def check_test_names(paths: Iterable[Path]) -> None:
    """Each file is a test set of its own, so no two may come to the same name."""
    first: dict[str, Path] = {}
    for path in paths:
        other = first.setdefault(_name(path), path)
        if other.resolve() != path.resolve():
            raise InputError(
                f"{other} and {path} would both be the test set test-{_name(path)}: rename one"
            )


def _name(path: Path) -> str:
    """`Letters.2024.csv` is `own-letters-2024`."""
    words = re.findall("[a-z0-9]+", path.stem.lower()) or ["data"]
    if words[-1] == "masked":  # that ending is kept for twins
        words.append("set")
    return "-".join(["own", *words])


def _class_labels(path: Path) -> dict[str, str]:
    """`datasets` saves a ClassLabel as numbers, with their names in the file's metadata."""
    table = Parquet(InputFile(path))
    saved = json.loads((table.schema.metadata or {}).get(b"huggingface", "{}"))
    feature = saved.get("info", {}).get("features", {}).get(table.columns[table.find(*_LABEL)], {})
    return {str(number): name for number, name in enumerate(feature.get("names", []))}
