"""A user's labelled files, for training or as test sets."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.formats import open_table
from romansh_id.formats.input_file import InputFile, Reading
from romansh_id.formats.labelled import TEXT_NAMES, labelled_records
from romansh_id.kit.benchmark.rows import FOREIGN, OWN, RESTRICTED, TRAIN, Part, Row, Source, digest
from romansh_id.labels import VARIETIES


def read(training: Sequence[Path], tests: Sequence[Path], encoding: str | None) -> Iterator[Row]:
    """Each of `tests` is a test set of its own, so no two may come to the same name."""
    for path in training:
        yield from _rows(path, encoding)
    first: dict[str, Path] = {}
    for path in tests:
        config = f"test-{_name(path)}"
        other = first.setdefault(config, path)
        if other.resolve() != path.resolve():
            raise InputError(f"{other} and {path} would both be the test set {config}: rename one")
        for row in _rows(path, encoding):
            yield row._replace(part=Part(config, "test"))


def _rows(path: Path, encoding: str | None) -> Iterator[Row]:
    """Optional columns: `document` keeps related rows together; `license` allows publishing."""
    name = _name(path)
    table = open_table(InputFile(path, Reading(TEXT_NAMES, encoding=encoding)))
    for _, (text, label, document, license) in labelled_records(table, "document", "license"):
        part = TRAIN if label in VARIETIES else Part(FOREIGN, "train")
        source = Source(name, license or RESTRICTED, f"supplied as {name}")
        yield Row(part, text, label, source, OWN, document or f"{name}-{digest(text)}")


def _name(path: Path) -> str:
    """`Letters.2024.csv` is `own-letters-2024`."""
    words = re.findall("[a-z0-9]+", path.stem.lower()) or ["data"]
    if words[-1] == "masked":  # that ending is kept for twins
        words.append("set")
    return "-".join(["own", *words])
