"""From documents to their Romansh passages. The command and the datatrove step both end here."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from romansh_id.documents.entries import Entry
from romansh_id.identifier import Identifier
from romansh_id.labels import VARIETIES
from romansh_id.prediction import Predictions

OPEN = "rm"  # Romansh whose variety stays open
LEFT_OUT = "left out"


class Passage(NamedTuple):
    """A paragraph, or as much of one as is in one variety."""

    entry: int  # its place among the entries
    text: str
    label: str  # a variety, OPEN or LEFT_OUT
    confidence: float


def count_words(passage: str) -> int:
    return passage.count(" ") + 1


def passages_of(entries: Sequence[Entry], model: Identifier) -> list[Passage]:
    """All the text of the entries, in order."""
    paragraphs: list[str] = []
    entry_of: list[int] = []
    for number, entry in enumerate(entries):
        found = entry.paragraphs()
        paragraphs += found
        entry_of += [number] * len(found)

    pieces, paragraph_of = [], []
    for number, spans in enumerate(model.segment_many(paragraphs)):
        for span in spans:
            pieces.append(paragraphs[number][span.start : span.end])
            paragraph_of.append(number)
    documents = [entries[entry_of[number]].document for number in paragraph_of]
    labels, confidences = _verdicts(model.identify_many(pieces, context=documents))

    # Context may give neighbouring pieces the same label, and then they are one passage again.
    passages = []
    keys = list(zip(paragraph_of, labels, strict=True))
    for (paragraph, label), group in groupby(range(len(pieces)), keys.__getitem__):
        run = list(group)
        text = "".join(pieces[run[0] : run[-1] + 1]).strip()
        confidence = min(confidences[run[0] : run[-1] + 1])
        passages.append(Passage(entry_of[paragraph], text, label, confidence))
    return passages


def _verdicts(predictions: Predictions) -> tuple[list[str], list[float]]:
    """The confidence of OPEN is the probability of Romansh."""
    is_open = [
        len(candidates) > 1 and len(set(candidates).intersection(VARIETIES)) > 1
        for candidates in predictions.candidates
    ]
    labels = np.where(is_open, OPEN, np.array(predictions.labels, object))
    labels[~predictions.surely_romansh] = LEFT_OUT
    confidences = np.where(is_open, predictions.romansh_probabilities, predictions.confidences)
    return labels.tolist(), confidences.round(4).tolist()
