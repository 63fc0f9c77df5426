"""Files of one sentence a line: Common Voice, Tatoeba and OLDI Seed."""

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
OLDI_SEED = Source(  # the same Wikipedia sentences in six languages of Italy
    "oldi-seed",
    "CC-BY-SA-4.0",
    "Open Language Data Initiative",
    "https://github.com/openlanguagedata/seed",
)
_LINES_PER_ARTICLE = 20  # in OLDI Seed. The others' sentences are unrelated, and a document each


def read(upstream: Upstream) -> Iterator[Row]:
    for source in (COMMON_VOICE, TATOEBA):
        for language, path in upstream.files(source.name):
            for line in path.read_text("utf-8").splitlines():
                document = f"{source.name}-{digest(line)}"
                part = TRAIN if language in VARIETIES else foreign_part(document)
                yield Row(part, line, language, source, "sentences", document)
    for language, path in upstream.files(OLDI_SEED.name):
        for number, line in enumerate(path.read_text("utf-8").split("\n")[:-1]):
            document = f"oldi-seed-{number // _LINES_PER_ARTICLE}"
            yield Row(foreign_part(document), line, language, OLDI_SEED, "encyclopedia", document)
