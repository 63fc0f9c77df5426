"""Names: of people, from the lists in Faker's source, and of Swiss and Italian places."""

import ast
import csv
import itertools
from collections.abc import Iterator
from zipfile import ZipFile

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import NO_LANGUAGE, WILD, Part, Row, Source, digest, split_of

PEOPLE = Source("faker-names", "MIT", "Faker contributors", "https://github.com/joke2k/faker")
PLACES = Source("geonames-places", "CC-BY-4.0", "GeoNames", "https://www.geonames.org")
_LISTS = ((2, " & "), (3, ", "), (4, "; "), (6, ", "))  # how many names, and what joins them


def read(upstream: Upstream) -> Iterator[Row]:
    yield from _people(upstream)
    yield from _places(upstream)


def _places(upstream: Upstream) -> Iterator[Row]:
    """Many names in the Grisons are Romansh: a model may learn them, but none is tested on them."""
    records: list[dict[str, str]] = []
    for _, path in upstream.files(PLACES.name):
        with ZipFile(path) as archive:
            [table] = [name for name in archive.namelist() if name.endswith(".csv")]
            records += csv.DictReader(archive.read(table).decode("utf-8").splitlines())
    grisons = {r["place"] for r in records if (r["country_code"], r["state_code"]) == ("CH", "GR")}
    for name in sorted({record["place"] for record in records}):
        if name in grisons:
            split, kind = "train", "grisons-place"
        else:
            split, kind = split_of(name.casefold()), "place"
        document = f"place-{digest(name.casefold())}"
        yield Row(Part(WILD, split), name, NO_LANGUAGE, PLACES, "names", document, kind)


def _people(upstream: Upstream) -> Iterator[Row]:
    """First and last names alone, every first name with two last names, and lists of those."""
    first_names: set[str] = set()
    last_names: set[str] = set()
    for _, path in upstream.files(PEOPLE.name):
        code = path.read_text("utf-8")
        first_names.update(_strings_assigned(code, "first_names"))
        last_names.update(_strings_assigned(code, "last_names"))
    for split in ("test", "validation", "train"):
        first, last = _shuffled(first_names, split), _shuffled(last_names, split)
        full = [f"{given} {family}" for given, family in zip(first * 2, itertools.cycle(last))]
        for text in [*first, *last, *full, *_lists(full)]:
            document = f"name-{digest(text.casefold())}"
            yield Row(Part(WILD, split), text, NO_LANGUAGE, PEOPLE, "names", document, "person")


def _strings_assigned(code: str, prefix: str) -> Iterator[str]:
    """The strings in assignments to variables that begin with `prefix`. The code is never run."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).startswith(prefix):
            for value in ast.walk(node.value):
                if isinstance(value, ast.Constant) and isinstance(value.value, str):
                    yield value.value


def _shuffled(names: set[str], split: str) -> list[str]:
    """The names of one split. A name has the same split as a first name, last name or place."""
    return sorted((name for name in names if split_of(name.casefold()) == split), key=digest)


def _lists(names: list[str]) -> Iterator[str]:
    start = 0
    for length, joiner in itertools.cycle(_LISTS):
        if start + length > len(names):
            return
        yield joiner.join(names[start : start + length])
        start += length
