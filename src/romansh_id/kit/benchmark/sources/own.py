"""A user's labelled file, for training or as a test set."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.formats import open_table
from romansh_id.formats.input_file import InputFile, Reading
from romansh_id.formats.labelled import TEXT_NAMES, labelled_records
from romansh_id.kit.benchmark.rows import FOREIGN, OWN, RESTRICTED, TRAIN, Part, Row, Source, digest
from romansh_id.labels import VARIETIES


def read(path: Path, encoding: str | None, test: bool) -> Iterator[Row]:
    """Optional columns: `document` keeps related rows together; `license` allows publishing."""
    name = _name(path)
    table = open_table(InputFile(path, Reading(TEXT_NAMES, encoding=encoding)))
    for _, (text, label, document, license) in labelled_records(table, "document", "license"):
        training = TRAIN if label in VARIETIES else Part(FOREIGN, "train")
        source = Source(name, license or RESTRICTED, f"supplied as {name}")
        part = Part(f"test-{name}", "test") if test else training
        yield Row(part, text, label, source, OWN, document or f"{name}-{digest(text)}")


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
