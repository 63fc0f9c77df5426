"""Dolomite Ladin, Romansh's nearest relative. Most pages are stubs filled in from a pattern."""

import bz2
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import mwparserfromhell

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import Row, Source, foreign_part
from romansh_id.tokens import sentences

SOURCE = Source(
    "ladin-wikipedia",
    "CC-BY-SA-3.0",
    "Ladin Wikipedia contributors",
    "https://lld.wikipedia.org",
)
_REFERENCE = re.compile(r"<ref[^>]*/>|<ref.*?</ref>")
_MARKUP_LEFT = re.compile(r"[|{}\[\]=]")
# Pages about the Grisons and its writers quote Romansh at length, so they are left out.
_ABOUT_ROMANSH = re.compile(r"grijon|grischun|rumanc|rumantsch|romontsch|engiad|sursel", re.I)
_PARAGRAPH_LENGTH = 80
_PLAIN_WORDS = 5


def read(upstream: Upstream) -> Iterator[Row]:
    seen: set[tuple[str, str]] = set()
    for language, path in upstream.files(SOURCE.name):
        for page, sentence in _prose(path):
            # Stubs differ in names and numbers alone: keep a sentence if the rest is mostly new.
            plain = [word for word in sentence.split() if word.islower()]
            pairs = set(pairwise(plain))
            if len(plain) >= _PLAIN_WORDS and len(pairs - seen) > len(pairs) / 2:
                seen |= pairs
                document = f"ladin-wikipedia-{page}"
                yield Row(
                    foreign_part(document), sentence, language, SOURCE, "encyclopedia", document
                )


def _prose(path: Path) -> Iterator[tuple[str, str]]:
    with bz2.open(path) as dump:
        pages = ElementTree.parse(dump).findall("{*}page")
    for page in pages:
        wikitext = page.findtext("{*}revision/{*}text", "")
        if page.findtext("{*}ns") != "0" or _ABOUT_ROMANSH.search(wikitext):
            continue
        for line in wikitext.split("\n"):
            if len(line) >= _PARAGRAPH_LENGTH and (line[0].isalpha() or line[0] == "'"):
                text = mwparserfromhell.parse(_REFERENCE.sub("", line)).strip_code()
                for sentence in sentences(text):
                    if not _MARKUP_LEFT.search(sentence):
                        yield page.findtext("{*}id", ""), sentence
