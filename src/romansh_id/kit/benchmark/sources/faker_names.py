"""People's names, from the lists in Faker's source: alone, joined at random, and in lists."""

import ast
import itertools
from collections.abc import Iterator

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import (
    NO_LANGUAGE,
    SPLITS,
    WILD,
    Part,
    Row,
    Source,
    digest,
    split_of,
)

SOURCE = Source("faker-names", "MIT", "Faker contributors", "https://github.com/joke2k/faker")
_LISTS = ((2, " & "), (3, ", "), (4, "; "), (6, ", "))  # how many names, and what joins them


def read(upstream: Upstream) -> Iterator[Row]:
    first_names: set[str] = set()
    last_names: set[str] = set()
    for _, path in upstream.files(SOURCE.name):
        code = path.read_text("utf-8")
        first_names.update(_strings_assigned(code, "first_names"))
        last_names.update(_strings_assigned(code, "last_names"))
    for split in SPLITS:
        first, last = _shuffled(first_names, split), _shuffled(last_names, split)
        full = _full_names(first, last)
        for text in [*first, *last, *full, *_lists(full)]:
            document = f"name-{digest(text.casefold())}"
            yield Row(
                Part(WILD, split), text, NO_LANGUAGE, SOURCE, "names", document, kind="person"
            )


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


def _full_names(first: list[str], last: list[str]) -> list[str]:
    """Every first name with two last names."""
    return [f"{given} {family}" for given, family in zip(first * 2, itertools.cycle(last))]


def _lists(names: list[str]) -> Iterator[str]:
    start = 0
    for length, joiner in itertools.cycle(_LISTS):
        if start + length > len(names):
            return
        yield joiner.join(names[start : start + length])
        start += length
