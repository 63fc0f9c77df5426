"""The Mediomatix schoolbook samples that are on GitHub: five idioms, non-commercial."""

import json
import re
from collections.abc import Iterator

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import TEST_C, TRAIN, Row, Source

SOURCE = Source(
    "mediomatix",
    "CC-BY-NC-4.0",
    "Mediomatix schoolbook corpus: Hopton et al. 2025",
    "https://github.com/ZurichNLP/mediomatix-code",
)
_EXERCISE_MARKER = re.compile(r"^\s*(?:<strong>)?(?:\d{1,2}[a-z]?|[a-z])\)")


def read(upstream: Upstream) -> Iterator[Row]:
    for language, path in upstream.files("mediomatix-test"):
        # The files are aligned by line and name no chapters, so a line stands for a document.
        for number, line in enumerate(path.read_text("utf-8").split("\n")[:-1], 1):
            document = f"mediomatix-test-{number}"
            yield Row(TEST_C, without_marker(line), language, SOURCE, "schoolbook", document)
    for _, path in upstream.files("mediomatix-chapters"):
        document = f"mediomatix-chapter-{path.stem.partition('-')[0]}"
        for record in path.read_bytes().splitlines():
            for language, texts in json.loads(record).items():
                for text in filter(None, texts or []):
                    yield Row(TRAIN, without_marker(text), language, SOURCE, "schoolbook", document)


def without_marker(text: str) -> str:
    """The text without a leading exercise number such as `2a)`."""
    return _EXERCISE_MARKER.sub("", text)
