"""From documents to their Romansh passages. The command and the datatrove step both end here."""

from collections.abc import Sequence
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from romansh_id.context import in_context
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
    labels, confidences = _verdicts(model.identify_many(pieces), documents)

    # Context may give neighbouring pieces the same label, and then they are one passage again.
    passages = []
    keys = list(zip(paragraph_of, labels, strict=True))
    for (paragraph, label), group in groupby(range(len(pieces)), keys.__getitem__):
        run = list(group)
        text = "".join(pieces[run[0] : run[-1] + 1]).strip()
        confidence = min(confidences[run[0] : run[-1] + 1])
        passages.append(Passage(entry_of[paragraph], text, label, confidence))
    return passages


def _verdicts(alone: Predictions, documents: list[str]) -> tuple[list[str], list[float]]:
    """The confidence of OPEN is the probability of Romansh."""
    (weighed,) = in_context([(alone, documents)])
    # Context may make a piece sure that looks Romansh, in a document that has sure Romansh.
    # Left to itself, it would also take in "Impressum" from the menu of a Romansh page.
    with_romansh = set(compress(documents, alone.surely_romansh))
    labels = []
    for document, own_label, is_sure, candidates in zip(
        documents, alone.labels, weighed.surely_romansh, weighed.candidates, strict=True
    ):
        varieties = [label for label in candidates if label in VARIETIES]
        if is_sure and own_label in VARIETIES and document in with_romansh:
            labels.append(varieties[0] if len(varieties) == 1 else OPEN)
        else:
            labels.append(LEFT_OUT)
    is_open = [label == OPEN for label in labels]
    confidences = np.where(is_open, weighed.romansh_probabilities, weighed.confidences)
    return labels, confidences.round(4).tolist()
