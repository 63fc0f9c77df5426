"""All that is said of a text to another program, by the service and by the demo's endpoint."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from romansh_id.identifier import Context, Identifier, Labels
from romansh_id.labels import VARIETIES
from romansh_id.prediction import Predictions
from romansh_id.segmentation import Span
from romansh_id.strays import Stray

PROBABLE = 0.75  # the confidence from which an answer is stated without "perhaps"


@dataclass(slots=True)
class FullAnswer:
    """A part has `start`, `end`, `label` and `confidence`.

    A stray has `word`, `start`, `end` and `varieties`. Offsets count Unicode code points.
    """

    label: str
    confidence: float
    is_romansh: bool
    probabilities: dict[str, float]
    romansh_probability: float
    shares: dict[str, float]
    candidates: list[str]
    parts: list[dict[str, Any]]
    strays: list[dict[str, Any]]


def full_answers(
    model: Identifier, texts: Sequence[str], labels: Labels = None, context: Context = False
) -> list[FullAnswer]:
    predictions = model.identify_many(texts, labels, context=context)
    parts = _parts(model, texts, predictions)
    strays = strays_in(model, texts, parts)
    romansh = predictions.romansh_probabilities.tolist()
    shares, candidates = predictions.shares, predictions.candidates
    return [
        FullAnswer(
            label=prediction.label,
            confidence=prediction.confidence,
            is_romansh=prediction.is_romansh,
            probabilities=prediction.probabilities,
            romansh_probability=romansh[number],
            shares=shares[number],
            candidates=candidates[number],
            parts=[part._asdict() for part in parts[number]],
            strays=[stray._asdict() for stray in strays[number]],
        )
        for number, prediction in enumerate(predictions)
    ]


def _parts(model: Identifier, texts: Sequence[str], predictions: Predictions) -> list[list[Span]]:
    """A text that is not mixed is one part, with the label that context may have given it."""
    wholes = zip(texts, predictions.labels, predictions.confidences.tolist(), strict=True)
    parts = [[Span(0, len(text), label, sure)] if text else [] for text, label, sure in wholes]
    mixed = [number for number, shares in enumerate(predictions.shares) if len(shares) > 1]
    if not mixed:
        return parts
    cut = model.segment_many([texts[number] for number in mixed], predictions.choices)
    for number, spans in zip(mixed, cut, strict=True):
        parts[number] = spans
    return parts


def strays_in(
    model: Identifier, texts: Sequence[str], parts: Sequence[Sequence[Span]]
) -> list[list[Stray]]:
    """For each text, the words of other varieties in those parts whose own variety is clear."""
    by_variety = defaultdict(list)
    for number, spans in enumerate(parts):
        for part in spans:
            if part.label in VARIETIES and part.confidence >= PROBABLE and model.has_dictionaries:
                by_variety[part.label].append((number, part))
    found: list[list[Stray]] = [[] for _ in texts]
    for variety, places in by_variety.items():
        pieces = [texts[number][part.start : part.end] for number, part in places]
        for (number, part), strays in zip(places, model.check_many(pieces, variety), strict=True):
            for word, start, end, varieties in strays:
                found[number].append(Stray(word, part.start + start, part.start + end, varieties))
    return [sorted(strays, key=lambda stray: stray.start) for strays in found]
