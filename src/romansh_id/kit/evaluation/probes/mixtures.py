"""Texts in more than one language or variety, put together from labelled rows."""

import random
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import groupby

import pandas as pd

from romansh_id.identifier import Identifier
from romansh_id.kit.evaluation.probes.answers import Figures, accuracy
from romansh_id.kit.evaluation.probes.passages import Passages
from romansh_id.labels import CLASSES, NEIGHBOURS, VARIETIES
from romansh_id.tokens import words

_TEXTS = 500  # of each kind

Pieces = list[tuple[str, str]]  # each a piece of one text, and its label


def mixed_texts(prose: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each text has its majority's `label`, and in `truth` a label for every character."""
    kinds: dict[str, Callable[[Passages], Pieces]] = {
        "two to one": _two_to_one,
        "signs on two lines": partial(_sign, separator="\n"),
        "signs with a dash": partial(_sign, separator=" - "),
        "quotations": partial(_quotation, marks=("«", "»")),
        "quotations without marks": partial(_quotation, marks=("", "")),
        "paragraphs on their own lines": partial(_paragraphs, separator="\n"),
        "paragraphs run together": partial(_paragraphs, separator=" "),
    }
    passages = Passages(prose, random.Random("mixtures"))
    made = {name: [draw(passages) for _ in range(_TEXTS)] for name, draw in kinds.items()}
    documents = prose[prose.label.isin(VARIETIES)].groupby(["document", "label"]).text.agg(" ".join)
    made["unmixed documents"] = [[(text, label)] for (_, label), text in documents.items()]
    made["unmixed rows"] = [[(text, label)] for text, label in prose[["text", "label"]].to_numpy()]
    return {name: pd.DataFrame(map(_joined, texts)) for name, texts in made.items()}


def _joined(pieces: Pieces) -> dict[str, object]:
    truth = [label for piece, label in pieces for _ in piece]
    [(majority, _)] = Counter(truth).most_common(1)
    return {"text": "".join(piece for piece, _ in pieces), "label": majority, "truth": truth}


def _two_to_one(passages: Passages) -> Pieces:
    majority, minority = passages.rng.sample(CLASSES, 2)
    lesser = passages.draw(minority, characters=passages.rng.randint(80, 400))
    length = 2 * len(lesser)
    greater = passages.draw(majority, characters=length)[:length].rsplit(" ", 1)[0]
    end = passages.rng.choice([" ", "\n"])
    return passages.rng.sample([(greater + end, majority), (lesser + end, minority)], 2)


def _sign(passages: Passages, separator: str) -> Pieces:
    """Four German and four Romansh words, with no full stop."""
    variety = passages.rng.choice(VARIETIES)
    german, romansh = (words(passages.draw(label, words=8))[:4] for label in ("de", variety))
    return [(" ".join(german) + separator, "de"), (" ".join(romansh), variety)]


def _quotation(passages: Passages, marks: tuple[str, str]) -> Pieces:
    """Four to twelve words of a neighbouring language, in the middle of ten or more in Romansh."""
    variety, language = passages.rng.choice(VARIETIES), passages.rng.choice(NEIGHBOURS)
    host = passages.draw(variety, words=10).split()
    quoted = " ".join(passages.draw(language, words=4).split()[:12]).strip('.«»“”„"')
    middle = len(host) // 2
    before, after = " ".join(host[:middle]) + " ", " " + " ".join(host[middle:])
    return [(before, variety), (marks[0] + quoted + marks[1], language), (after, variety)]


def _paragraphs(passages: Passages, separator: str) -> Pieces:
    """Two to five, a fifth of them in a neighbouring language."""
    pieces = []
    for _ in range(passages.rng.randint(2, 5)):
        label = passages.rng.choice(NEIGHBOURS if passages.rng.random() < 0.2 else VARIETIES)
        pieces.append((passages.draw(label, words=25) + separator, label))
    return pieces


def measure(model: Identifier, texts: pd.DataFrame) -> Figures:
    """The label and the shares come from the same spans as `segment` gives."""
    miscounted = wrong_characters = 0
    for truth, spans in zip(texts.truth, model.segment_many(texts.text), strict=True):
        miscounted += len(spans) != len(list(groupby(truth)))
        for span in spans:
            wrong_characters += sum(label != span.label for label in truth[span.start : span.end])
    return {
        "Not the majority's label": 100 * (1 - accuracy(model, texts)),
        "Too many or too few spans": 100 * miscounted / len(texts),
        "Characters under a wrong label": 100 * wrong_characters / texts.text.str.len().sum(),
    }
