"""Common Voice and Tatoeba: unrelated sentences, one a line. Each is its own document."""

from collections.abc import Iterator

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import TRAIN, Row, Source, digest, foreign_part
from romansh_id.labels import VARIETIES

COMMON_VOICE = Source(
    "common-voice",
    "CC0-1.0",
    "Common Voice contributors",
    "https://github.com/mozilla/common-voice",
)
TATOEBA = Source(
    "tatoeba",
    "CC-BY-2.0-FR",
    "Tatoeba contributors, through the OPUS-MT test sets",
    "https://tatoeba.org",
)


def read(upstream: Upstream) -> Iterator[Row]:
    for source in (COMMON_VOICE, TATOEBA):
        for language, path in upstream.files(source.name):
            for line in path.read_text("utf-8").splitlines():
                document = f"{source.name}-{digest(line)}"
                part = TRAIN if language in VARIETIES else foreign_part(document)
                yield Row(part, line, language, source, "sentences", document)
