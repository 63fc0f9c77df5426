"""WMT24++ in Romansh: the same 960 segments in six varieties, with German and English."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import openpyxl

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import (
    FOREIGN,
    TEST_A,
    TEST_B,
    TEST_D,
    TRAIN,
    VALIDATION,
    Part,
    Row,
    Source,
)
from romansh_id.labels import VARIETIES
from romansh_id.tokens import sentences

SOURCE = Source(
    "wmt24pp",
    "Apache-2.0",
    "WMT24++ in Romansh: Vamvas et al. 2025 and professional translators",
    "https://github.com/ZurichNLP/romansh_mt_eval",
)
_SECOND_HALF = {"news": TEST_A, "speech": TEST_B, "literary": VALIDATION}
_DOMAINS = (*_SECOND_HALF, "social")


class Segment(NamedTuple):
    part: Part
    domain: str
    document: str
    versions: dict[str, str]


def read(upstream: Upstream) -> Iterator[Row]:
    for part, domain, document, versions in segments(upstream):
        for language, text in versions.items():
            place = part if language in VARIETIES else Part(FOREIGN, part.split)
            for piece in [text] if part == TEST_D else sentences(text):
                yield Row(place, piece, language, SOURCE, domain, document)


def segments(upstream: Upstream) -> Iterator[Segment]:
    files = upstream.files(SOURCE.name)
    halves = next(file.path for file in files if file.path.suffix == ".json")
    first_half = set(json.loads(halves.read_bytes())["first_half"])
    # Sutsilvan comes twice. The later file has the complete text, in one column on the same rows.
    books = {file.language: _sheets(file.path) for file in files if file.path != halves}
    for domain in _DOMAINS:
        for number, cells in enumerate(books["rm-rumgr"][domain]):
            if not (document := cells["document_id"]):
                continue
            if domain == "social":
                part = TEST_D
            else:
                part = TRAIN if document in first_half else _SECOND_HALF[domain]
            versions = {"en": cells["English"], "de": cells["German"]} | {
                variety: book[domain][number]["translation"] for variety, book in books.items()
            }
            yield Segment(part, domain, document, {k: str(v or "") for k, v in versions.items()})


def _sheets(path: Path) -> dict[str, list[dict[Any, Any]]]:
    book = openpyxl.load_workbook(path)
    sheets = {}
    for domain in _DOMAINS:
        header, *rows = book[domain].iter_rows(values_only=True)
        sheets[domain] = [dict(zip(header, row, strict=True)) for row in rows]
    return sheets
