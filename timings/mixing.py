"""Labelled documents made of held-out text, with German, Italian and junk mixed in."""

import random
from collections.abc import Iterator
from itertools import cycle

import pandas as pd

from romansh_id.formats.documents.prose import tidied
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.labels import VARIETIES

FOREIGN = "foreign"
Sentence = tuple[str, str]  # a text and its label
Document = list[list[Sentence]]  # in paragraphs


class Mixer:
    def __init__(self, benchmark: Benchmark, split: str, seed: int = 0) -> None:
        self._random = random.Random(seed)
        configs = ["train"] if split == "validation" else [f"test-{letter}" for letter in "abcd"]
        tables = [benchmark.in_reading_order(benchmark.table(name, split)) for name in configs]
        rows = pd.concat(tables).assign(text=lambda rows: rows.text.map(_on_one_line))
        self._romansh = rows.drop_duplicates("text", keep=False)  # a repeat has no one true place
        other = benchmark.table("other", split)
        self._german = self._endless(other.text[other.label == "de"])
        self._italian = self._endless(other.text[other.label == "it"])
        self._junk = self._endless(benchmark.table("wild", split).text)

    def documents(self) -> list[Document]:
        """Each Romansh sentence once. A tenth have two varieties, and a tenth have none."""
        parts = [part for variety in VARIETIES for part in self._parts(variety)]
        self._random.shuffle(parts)
        documents = []
        while parts:
            kind = self._random.random()
            if kind < 0.1:
                documents.append([self._foreign() for _ in range(10)])
            elif kind < 0.2 and len(parts) > 1:
                documents.append(parts.pop() + parts.pop())
            else:
                documents.append(parts.pop())
        return documents

    def _parts(self, variety: str) -> Iterator[Document]:
        sentences = [(text, variety) for text in self._romansh.text[self._romansh.label == variety]]
        for part in self._cut(sentences, [1, 2, 3, 5, 10, 20, 40, 60]):
            paragraphs = []
            for paragraph in self._cut(part, [1, 2, 3, 4]):
                if self._random.random() < 0.15:  # a foreign sentence in a Romansh paragraph
                    place = self._random.randint(0, len(paragraph))
                    paragraph.insert(place, next(self._neighbour()))
                paragraphs.append(paragraph)
                if self._random.random() < 0.8:
                    paragraphs.append(self._foreign())
            yield paragraphs

    def _foreign(self) -> list[Sentence]:
        kind, language = self._random.random(), self._neighbour()
        if kind < 0.25:
            return [next(self._junk)]
        if kind < 0.5:  # one or two words, as in a menu
            words = next(language)[0].split()[-self._random.randint(1, 2) :]
            return [(" ".join(words).rstrip(".!?") or "…", FOREIGN)]
        return [next(language) for _ in range(self._random.randint(1, 6))]

    def _neighbour(self) -> Iterator[Sentence]:
        return self._german if self._random.random() < 0.7 else self._italian

    def _cut(self, sentences: list[Sentence], lengths: list[int]) -> Iterator[list[Sentence]]:
        start = 0
        while start < len(sentences):
            end = start + self._random.choice(lengths)
            yield sentences[start:end]
            start = end

    def _endless(self, texts: pd.Series) -> Iterator[Sentence]:
        sentences = [(text, FOREIGN) for text in tidied(texts)]
        self._random.shuffle(sentences)
        return cycle(sentences)


def _on_one_line(text: str) -> str:
    return " ".join(tidied([text]))
