"""The whole Mediomatix corpus, from the Hub: a config per idiom, split by school year."""

from collections.abc import Iterator

from romansh_id.kit.benchmark.rows import TEST_C, TRAIN, Row, Source
from romansh_id.kit.benchmark.sources import mediomatix
from romansh_id.kit.benchmark.sources.hub_rows import hub_rows
from romansh_id.labels import VARIETIES

HUB_ID = "ZurichNLP/mediomatix-raw"
SOURCE = Source(
    "mediomatix",
    "CC-BY-NC-SA-4.0",
    mediomatix.SOURCE.credit,
    f"https://huggingface.co/datasets/{HUB_ID}",
)
_ROWS_PER_DOCUMENT = 50  # the rows name no book or chapter, and neighbours are related


def read(name: str) -> Iterator[Row]:
    """The books translate one another, so only a split by year keeps twins apart."""
    for idiom in VARIETIES[:-1]:
        for years, rows in hub_rows(name, idiom, ["train", "test"], ["text"]).items():
            part = TEST_C if years == "test" else TRAIN
            for number, (text,) in enumerate(rows):
                document = f"mediomatix-{years}-{number // _ROWS_PER_DOCUMENT}"
                plain = mediomatix.without_marker(text or "")
                yield Row(part, plain, idiom, SOURCE, "schoolbook", document)
