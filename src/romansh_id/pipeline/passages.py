"""An answer for each passage: a paragraph, or as much of one as is in one variety."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from romansh_id.context import in_context
from romansh_id.identifier import Identifier
from romansh_id.labels import VARIETIES
from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.excerpts import Excerpt
from romansh_id.pipeline.keep import Keep
from romansh_id.prediction import Predictions

OPEN = "rm"  # Romansh whose variety stays open
LEFT_OUT = "left out"


class Passage(NamedTuple):
    excerpt: int  # its place among the excerpts
    text: str
    label: str  # or OPEN, or LEFT_OUT
    confidence: float  # of OPEN, the probability of Romansh


def count_words(passage: str) -> int:
    return passage.count(" ") + 1


def passages_of(excerpts: Sequence[Excerpt], model: Identifier, options: Options) -> list[Passage]:
    """All the text of the excerpts, in order."""
    paragraphs: list[str] = []
    excerpt_of: list[int] = []
    for number, excerpt in enumerate(excerpts):
        found = excerpt.cut(excerpt.content)
        paragraphs += found
        excerpt_of += [number] * len(found)

    pieces, paragraph_of = [], []
    for number, spans in enumerate(model.segment_many(paragraphs, options.labels)):
        for span in spans:
            pieces.append(paragraphs[number][span.start : span.end])
            paragraph_of.append(number)
    documents = [excerpts[excerpt_of[number]].document for number in paragraph_of]
    alone = model.identify_many(pieces, options.labels)
    labels, confidences = _verdicts(alone, documents, options.keep)

    # Context may give neighbouring pieces the same label, and then they are one passage again.
    passages = []
    keys = list(zip(paragraph_of, labels, strict=True))
    for (paragraph, label), group in groupby(range(len(pieces)), keys.__getitem__):
        run = list(group)
        text = "".join(pieces[run[0] : run[-1] + 1]).strip()
        confidence = min(confidences[run[0] : run[-1] + 1])
        passages.append(Passage(excerpt_of[paragraph], text, label, confidence))
    return passages


def _verdicts(alone: Predictions, documents: list[str], keep: Keep) -> tuple[list[str], list[Any]]:
    """Labels and confidences. A passage of open variety is kept if all that it may be in are."""
    (weighed,) = in_context([(alone, documents)])
    wanted, labels = set(keep.labels or VARIETIES), []
    for label, candidates in zip(keep.decided(weighed), weighed.candidates, strict=True):
        possible = {label, *candidates}.intersection(VARIETIES) if label in VARIETIES else {label}
        if possible <= wanted:
            labels.append(label if len(possible) == 1 else OPEN)
        else:
            labels.append(LEFT_OUT)
    is_open = [label == OPEN for label in labels]
    confidences = np.where(is_open, weighed.romansh_probabilities, weighed.confidences)
    return labels, confidences.round(4).tolist()
