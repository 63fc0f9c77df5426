"""Where a mixed text changes language or variety."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from romansh_id.engine.scoring import Scored
from romansh_id.labels import CLASSES, UNDETERMINED

_NOT_IN_A_DATE = r"(?!(?<=\d)(?<!\d{3})\.\s*\d)"  # as the first two stops of "12. 3. 2024." are
# Where a span may end, the most telling first. What follows goes with the next span: an opening
# mark, a leading number.
_ENDS = (
    re.compile(r"[\n\r\v\f\x85\u2028\u2029]+"),
    re.compile(r"(?:\t|[|•]|(?<=\s)[-–—·/])\s*"),  # a separator
    re.compile(r"(?=<[A-Za-z])"),  # before an opening tag
    re.compile(r"</\w+>\s*"),
    # A stop, and any marks that close with it. French sets them off with a space.
    re.compile(_NOT_IN_A_DATE + r"[.!?…:;,][^\w\s]{0,8}(?:\s[»›](?!\w))?\s+"),
    re.compile(r"[»›”’\"')\]]\s+"),
    re.compile(r"\s+"),
    re.compile(r"(?=[(\[«‹„‚“‘\"'])"),
)


class Span(NamedTuple):
    start: int
    end: int
    label: str
    confidence: float


def spans_of(texts: Sequence[str], scored: Scored) -> list[list[Span]]:
    """For each text, spans that cover it from end to end."""
    best = scored.probabilities.argmax(axis=1).tolist()
    confidences = scored.probabilities.max(axis=1).tolist()
    firsts = scored.parts.firsts.tolist()
    found = []
    for number, text in enumerate(texts):
        spans: list[Span] = []
        for part in range(firsts[number], firsts[number + 1]):
            label = CLASSES[best[part]]
            if not confidences[part] or (spans and spans[-1].label == label):
                continue  # names alone, or no change after all: the span goes on
            start = 0
            if spans:
                word, offset = scored.parts.first_words[part], int(scored.text_starts[number])
                gap_start = int(scored.words.ends[word - 1]) - offset
                start = _boundary(text, gap_start, int(scored.words.starts[word]) - offset)
                spans[-1] = spans[-1]._replace(end=start)
            spans.append(Span(start, len(text), label, confidences[part]))
        if text and not spans:
            spans.append(Span(0, len(text), UNDETERMINED, 0.0))
        found.append(spans)
    return found


def _boundary(text: str, gap_start: int, gap_end: int) -> int:
    """Where to cut between two words."""
    for pattern in _ENDS:
        if match := pattern.search(text, gap_start, gap_end):
            return match.end()
    return gap_end
