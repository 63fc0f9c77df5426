"""OLDI Seed: the same Wikipedia sentences in six languages of Italy."""

from collections.abc import Iterator

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import Row, Source, foreign_part

SOURCE = Source(
    "oldi-seed",
    "CC-BY-SA-4.0",
    "Open Language Data Initiative",
    "https://github.com/openlanguagedata/seed",
)
_LINES_PER_DOCUMENT = 20  # neighbouring lines come from one article


def read(upstream: Upstream) -> Iterator[Row]:
    for language, path in upstream.files(SOURCE.name):
        for number, line in enumerate(path.read_text("utf-8").split("\n")[:-1]):
            document = f"oldi-seed-{number // _LINES_PER_DOCUMENT}"
            yield Row(foreign_part(document), line, language, SOURCE, "encyclopedia", document)
