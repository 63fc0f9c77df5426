"""Texts in more than one language or variety, put together from labelled rows.

`rows` are Romansh rows and rows of `other` together.
"""

import itertools
import random
from typing import NamedTuple

import numpy as np
import pandas as pd

from romansh_id.identifier import Identifier
from romansh_id.kit.evaluation.probes.passages import Passages
from romansh_id.kit.training.examples import around_a_name, romansh_names
from romansh_id.labels import NEIGHBOURS, VARIETIES
from romansh_id.tokens import words

QUOTATION_MARKS = ("«»", "“”", "„“", '""', "‹›", "‘’", "''")
_MINORITY_CHARACTERS = (80, 400)
_PARAGRAPH_WORDS = 25
_QUOTED_WORDS = (4, 12)
_HOST_WORDS = 10
_TEXTS = 500


class Mixtures(NamedTuple):
    majority_right: float
    share_error: float  # the mean distance of the majority's share from its share of the characters
    overconfident: float  # how often the confidence exceeds the share given for the label


class Quotations(NamedTuple):
    found: float  # a span has the quotation's label and, give or take a fifth, its extent
    exact: float  # that span begins and ends with the quotation marks


def two_to_one(rows: pd.DataFrame, per_pair: int = 20) -> pd.DataFrame:
    """For each ordered pair of labels, texts with the majority's `label` and its `share`."""
    rng = random.Random("two to one")
    passages = Passages(rows, rng)
    mixed = []
    for label, minority in itertools.permutations(passages.labels, 2):
        for _ in range(per_pair):
            lesser = passages.draw(minority, characters=rng.randint(*_MINORITY_CHARACTERS))
            length = 2 * len(lesser)
            greater = passages.draw(label, characters=length)[:length].rsplit(" ", 1)[0]
            text = rng.choice([" ", "\n"]).join(rng.sample([greater, lesser], 2))
            mixed.append((text, label, minority, len(greater) / len(text)))
    return pd.DataFrame(mixed, columns=["text", "label", "minority", "share"])


def mixtures(model: Identifier, rows: pd.DataFrame, per_pair: int = 20) -> Mixtures:
    mixed = two_to_one(rows, per_pair)
    predictions = model.identify_many(mixed.text)
    shares = [p.shares.get(label, 0) for p, label in zip(predictions, mixed.label, strict=True)]
    overconfident = [p.confidence > p.shares.get(p.label, 0) + 1e-9 for p in predictions]
    return Mixtures(
        majority_right=float((mixed.label == predictions.labels).mean()),
        share_error=float((mixed.share - shares).abs().mean()),
        overconfident=float(np.mean(overconfident)),
    )


def around_names(rows: pd.DataFrame) -> pd.DataFrame:
    """Up to eight words of German, French, Italian or English, around a name of several words."""
    rng = random.Random("names")
    names = romansh_names(rows.assign(language=rows.label, kind=""))
    names = [name for name in names if " " in name] or names
    foreign = rows[rows.label.isin(NEIGHBOURS)] if names else rows[:0]
    return foreign.assign(text=[around_a_name(rng, text, names) for text in foreign.text])


def signs(model: Identifier, rows: pd.DataFrame, separator: str) -> float:
    """How often four German and four Romansh words, with no full stop, are two shares."""
    rng = random.Random("signs")
    passages = Passages(rows, rng)
    found = 0
    for variety in rng.choices(VARIETIES, k=_TEXTS):
        lines = [words(passages.draw(label, words=8))[:4] for label in ("de", variety)]
        shares = model.identify(separator.join(map(" ".join, lines))).shares
        found += len(shares) == 2 and "de" in shares and not set(shares).isdisjoint(VARIETIES)
    return found / _TEXTS


def quotations(model: Identifier, rows: pd.DataFrame, marks: str) -> Quotations:
    """A short German, French, Italian or English sentence in the middle of a Romansh one."""
    rng = random.Random("quotations")
    rows = rows[~rows.text.str.contains('[«»“”„"‹›]')]
    passages = Passages(rows, rng)
    is_short = rows.text.str.split().map(len).between(*_QUOTED_WORDS)
    quotable = rows[is_short & rows.label.isin(NEIGHBOURS)][["text", "label"]].to_numpy().tolist()
    found = exact = 0
    for _ in range(_TEXTS):
        host = passages.draw(rng.choice(VARIETIES), words=_HOST_WORDS).split()
        sentence, label = rng.choice(quotable)
        middle = len(host) // 2
        before, after = " ".join(host[:middle]) + " ", " " + " ".join(host[middle:])
        quotation = marks[0] + sentence.rstrip(".") + marks[1]
        start, end = len(before), len(before) + len(quotation)
        text = before + quotation + after
        for span in model.segment(text):
            if span.label == label:
                found += abs(span.start - start) + abs(span.end - end) <= len(quotation) / 5
                exact += text[span.start : span.end].strip() == quotation
    return Quotations(found / _TEXTS, exact / _TEXTS)


def characters_right(model: Identifier, rows: pd.DataFrame, joiner: str) -> float:
    """`segment` on documents of two to five paragraphs, a fifth of them in a neighbour language."""
    rng = random.Random("paragraphs")
    passages = Passages(rows, rng)
    right = total = 0
    for _ in range(_TEXTS):
        text = ""
        truth: list[str] = []
        for _ in range(rng.randint(2, 5)):
            label = rng.choice(NEIGHBOURS if rng.random() < 0.2 else VARIETIES)
            paragraph = passages.draw(label, words=_PARAGRAPH_WORDS) + joiner
            text += paragraph
            truth += [label] * len(paragraph)
        for span in model.segment(text):
            right += truth[span.start : span.end].count(span.label)
        total += len(text)
    return right / total


def left_whole(model: Identifier, rows: pd.DataFrame) -> float:
    """The share of documents in one variety that `segment` gives back as one span."""
    romansh = rows[rows.label.isin(VARIETIES)]
    documents = romansh.groupby(["document", "label"]).text.agg(" ".join)
    return float(np.mean([len(spans) == 1 for spans in model.segment_many(documents)]))
