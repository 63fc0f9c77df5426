"""The articles of the Romansh Wikipedia that are written in an idiom, as WikiExtractor gives them.

`wikipedia_idioms.tsv` lists them. Where the title does not name the idiom, it is model-labelled.
"""

import csv
import re
from collections.abc import Iterator
from importlib.resources import files

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import WIKIPEDIA, Part, Row, Source, digest
from romansh_id.tokens import sentences, words

SOURCE = Source(
    "romansh-wikipedia",
    "CC-BY-SA-3.0",
    "Romansh Wikipedia contributors",
    "https://rm.wikipedia.org",
)
_ARTICLE = re.compile(r'^<doc id="(\d+)".*?\n.*?\n(.*?)^</doc>', re.MULTILINE | re.DOTALL)
_LEAST_WORDS = 3
_MOST_SENTENCES = 30  # of one article: a few long ones in Sursilvan hold most of the text


def read(upstream: Upstream) -> Iterator[Row]:
    lines = files(__package__).joinpath("wikipedia_idioms.tsv").read_text("utf-8").splitlines()
    idioms = {record["id"]: record["variety"] for record in csv.DictReader(lines, delimiter="\t")}
    for _, path in upstream.files(SOURCE.name):
        for id, body in _ARTICLE.findall(path.read_text("utf-8")):
            if id in idioms:
                found = [sentence for line in body.splitlines() for sentence in sentences(line)]
                prose = [sentence for sentence in found if len(words(sentence)) >= _LEAST_WORDS]
                for text in sorted(prose, key=digest)[:_MOST_SENTENCES]:
                    part, document = Part(WIKIPEDIA, "test"), f"{SOURCE.name}-{id}"
                    yield Row(part, text, idioms[id], SOURCE, "encyclopedia", document)
