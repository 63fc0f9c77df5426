"""An answer for each passage: a paragraph, or as many of its sentences as are in one variety."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from romansh_id.context import in_context
from romansh_id.identifier import Identifier
from romansh_id.labels import VARIETIES
from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.excerpts import Excerpt
from romansh_id.pipeline.keep import Keep
from romansh_id.prediction import Predictions
from romansh_id.segmentation import Span

OPEN = "rm"  # Romansh whose variety stays open
KEPT, DOUBTFUL, LEFT_OUT = "kept", "doubtful", "left out"

_ROMANSH = frozenset(VARIETIES)
_SENTENCE_END = re.compile(
    r"""(?<!\S) [«„“"(] [^«»„“”"()]{0,200} (?<![.!?…]) (?=[.!?…]*[»“”")])  # a title, or an aside
    | \b (?: (?<!['’]) [A-Za-z] | (?i:dr|prof|st|sgr|sar|dna|nr|ca|cf|ex|resp) ) \.  # no end
    | \b \w{1,4} \. (?=\s+\d+[^\d.])  # nor is this, as in "pag. 12"
    | (?P<ordinal> \b \d\d? \.\s+ )
    | (?P<end> [.!?…] [»›”’“"')\]]* \s+ (?![a-zà-ÿ]) | \s[|•·]\s+ )
    | (?P<before_small_letter> (?<!\.) \.\s+ )""",
    re.VERBOSE,
)


class Passage(NamedTuple):
    text: str
    source: str
    confidence: float  # of OPEN and of DOUBTFUL passages, the probability of Romansh
    variety: str  # a label, or OPEN
    page: int = 0
    paragraph: int = 0
    url: str = ""
    fate: str = KEPT
    model: str = "unknown"


def count_words(passage: str) -> int:
    return passage.count(" ") + 1


def passages_of(
    excerpts: Sequence[Excerpt], model: Identifier, options: Options
) -> Iterator[tuple[Excerpt, Passage]]:
    """All the text of the excerpts, in order."""
    texts, places, seen = [], [], Counter[tuple[str, str]]()
    for excerpt in excerpts:
        for text in excerpt.cut(excerpt.content):
            seen[excerpt.source, excerpt.document] += 1
            texts.append(text)
            places.append((excerpt, seen[excerpt.source, excerpt.document]))
    if not texts:
        return

    pieces, place_of = [], []
    for number, spans in enumerate(model.segment_many(texts, options.labels)):
        for start, end in pairwise(_cuts(texts[number], spans)):
            pieces.append(texts[number][start:end])
            place_of.append(number)
    documents = [places[number][0].document for number in place_of]
    (weighed,) = in_context([(model.identify_many(pieces, options.labels), documents)])

    # Context may give neighbouring pieces the same label, and then they are one passage again.
    fates, labels, confidences = zip(*_verdicts(weighed, options.keep), strict=True)
    start, version = 0, model.version
    for (number, fate, label), run in groupby(zip(place_of, fates, labels, strict=True)):
        end = start + len(list(run))
        text, confidence = "".join(pieces[start:end]).strip(), min(confidences[start:end])
        excerpt, paragraph = places[number]
        place = excerpt.page, paragraph, excerpt.url
        yield excerpt, Passage(text, excerpt.source, confidence, label, *place, fate, version)
        start = end


def _cuts(paragraph: str, spans: list[Span]) -> list[int]:
    """Where the label changes between two sentences, and around a sentence in which it changes."""
    cuts = {0, len(paragraph)}
    if len(spans) > 1:
        ends = [0, *_sentence_ends(paragraph, spans), len(paragraph)]
        for span in spans[1:]:
            cuts |= {ends[bisect_right(ends, span.start) - 1], ends[bisect_left(ends, span.start)]}
    return sorted(cuts)


def _sentence_ends(paragraph: str, spans: list[Span]) -> Iterator[int]:
    """In doubt there is none, since a wrong end leaves a stump in the corpus."""
    romansh = {s.start for s in spans if s.label in _ROMANSH and paragraph[s.start].isupper()}
    for stop in _SENTENCE_END.finditer(paragraph):
        if (
            stop["end"]
            or (stop["ordinal"] and stop.end() in romansh)
            or (stop["before_small_letter"] and paragraph[0].islower())
        ):
            yield stop.end()


def _verdicts(found: Predictions, keep: Keep) -> Iterator[tuple[str, str, float]]:
    """Fate, label and confidence. An open variety is kept if all that it may be are.

    What is not kept is doubtful if any part of it has a wanted label.
    """
    wanted, shares = set(keep.labels or _ROMANSH), found.shares
    of_label, candidates = found.confidences.round(4).tolist(), found.candidates
    of_romansh = found.romansh_probabilities.round(4).tolist()
    for at, label in enumerate(keep.decided(found)):
        possible = {label, *candidates[at]} & _ROMANSH if label in VARIETIES else {label}
        if not possible <= wanted:
            yield (
                LEFT_OUT if wanted.isdisjoint(shares[at]) else DOUBTFUL,
                found.labels[at],
                of_romansh[at],
            )
        elif len(possible) > 1:
            yield KEPT, OPEN, of_romansh[at]
        else:
            yield KEPT, label, of_label[at]
