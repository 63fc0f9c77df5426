"""La Quotidiana 2021-2025, from the Hub: one newspaper article a row."""

import re
from collections.abc import Iterator

from romansh_id.kit.benchmark.rows import TEST_A, TRAIN, Row, Source, digest, hash_percentile
from romansh_id.kit.benchmark.sources.hub_rows import hub_rows
from romansh_id.labels import parse_label

HUB_ID = "ZurichNLP/quotidiana"
SOURCE = Source(
    "quotidiana",
    "CC-BY-4.0",
    "La Quotidiana, prepared by the University of Zurich",
    f"https://huggingface.co/datasets/{HUB_ID}",
)
_TEST_PERCENT = 20
# An author writes in one idiom, so initials such as "(abc/fmr)" give the label away.
_INITIALS = "[a-zà-ü]{1,5}"
_TAG = rf"\({_INITIALS}(?: ?/ ?{_INITIALS}(?:-{_INITIALS})?)+\)"
_EDGE_TAG = rf"\({_INITIALS}\)"
_NOT_PROSE = re.compile(rf"{_TAG}|^[■\s]*{_EDGE_TAG}|{_EDGE_TAG}(?=[.\s]*$)|\(p\. ?\d+\)")


def read(name: str) -> Iterator[Row]:
    for text, variety in hub_rows(name, "2021_2025", ["train"], ["text", "variety"])["train"]:
        article = _NOT_PROSE.sub(" ", text or "")
        document = f"quotidiana-{digest(article.split())}"
        part = TEST_A if hash_percentile(document) < _TEST_PERCENT else TRAIN
        yield Row(part, article, parse_label(variety), SOURCE, "news", document)
