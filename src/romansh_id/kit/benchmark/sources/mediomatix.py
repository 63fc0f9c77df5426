"""The Mediomatix schoolbooks, in five idioms and non-commercial: samples on GitHub, or all."""

import json
import re
from collections.abc import Iterator

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import TEST_C, TRAIN, Part, Row, Source
from romansh_id.kit.benchmark.sources.hub_rows import hub_rows
from romansh_id.labels import VARIETIES

HUB_ID = "ZurichNLP/mediomatix-raw"
_CREDIT = "Mediomatix schoolbook corpus: Hopton et al. 2025"
SAMPLES = Source(
    "mediomatix", "CC-BY-NC-4.0", _CREDIT, "https://github.com/ZurichNLP/mediomatix-code"
)
WHOLE = Source(
    "mediomatix", "CC-BY-NC-SA-4.0", _CREDIT, f"https://huggingface.co/datasets/{HUB_ID}"
)
_ROWS_PER_DOCUMENT = 50  # on the Hub, rows name no book or chapter, and neighbours are related
_EXERCISE_MARKER = re.compile(r"^\s*(?:<strong>)?(?:\d{1,2}[a-z]?|[a-z])\)")


def read(upstream: Upstream) -> Iterator[Row]:
    for language, path in upstream.files("mediomatix-test"):
        # The files are aligned by line and name no chapters, so a line stands for a document.
        for number, line in enumerate(path.read_text("utf-8").split("\n")[:-1], 1):
            document = f"mediomatix-test-{number}"
            yield _row(TEST_C, line, language, SAMPLES, document)
    for _, path in upstream.files("mediomatix-chapters"):
        document = f"mediomatix-chapter-{path.stem.partition('-')[0]}"
        for record in path.read_bytes().splitlines():
            for language, texts in json.loads(record).items():
                for text in filter(None, texts or []):
                    yield _row(TRAIN, text, language, SAMPLES, document)


def read_whole(name: str) -> Iterator[Row]:
    """The books translate one another, so only a split by school year keeps twins apart."""
    for idiom in VARIETIES[:-1]:
        for years, rows in hub_rows(name, idiom, ["train", "test"], ["text"]).items():
            part = TEST_C if years == "test" else TRAIN
            for number, (text,) in enumerate(rows):
                document = f"mediomatix-{years}-{number // _ROWS_PER_DOCUMENT}"
                yield _row(part, text or "", idiom, WHOLE, document)


def _row(part: Part, text: str, idiom: str, source: Source, document: str) -> Row:
    """Without a leading exercise number such as `2a)`."""
    return Row(part, _EXERCISE_MARKER.sub("", text), idiom, source, "schoolbook", document)
