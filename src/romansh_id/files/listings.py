"""Answers that hold several things. JSON gets their structure, other formats a readable line."""

import json
from collections.abc import Iterable
from typing import Any, Self

from romansh_id.explanation import Explanation
from romansh_id.files.cells import DECIMALS
from romansh_id.segmentation import Span
from romansh_id.strays import Stray

_quoted = json.JSONEncoder(ensure_ascii=False).encode


class Candidates(tuple[str, ...]):
    def __str__(self) -> str:
        return " ".join(self)


class Shares(dict[str, float]):
    @classmethod
    def of(cls, shares: dict[str, float]) -> Self:
        if len(shares) < 2:  # as most are, with nothing to round
            return cls(shares)
        return cls({label: round(share, DECIMALS) for label, share in shares.items()})

    def __str__(self) -> str:
        return "; ".join([f"{label} {share:.2f}" for label, share in self.items()])


class Evidence(list[dict[str, Any]]):
    @classmethod
    def of(cls, explanation: Explanation) -> Self:
        return cls(
            {"word": w.word, "start": w.start, "end": w.end, "weight": round(w.weight, DECIMALS)}
            for w in explanation.decisive()
        )

    def __str__(self) -> str:
        return "; ".join(f"{word['word']} {word['weight']:+.1f}" for word in self)


class Spans(list[dict[str, Any]]):
    @classmethod
    def of(cls, text: str, spans: Iterable[Span]) -> Self:
        return cls(
            {
                "start": start,
                "end": end,
                "label": label,
                "confidence": round(confidence, DECIMALS),
                "text": text[start:end],
            }
            for start, end, label, confidence in spans
        )

    def __str__(self) -> str:
        return "; ".join(
            f"{s['start']}-{s['end']} {s['label']} {s['confidence']:.2f} {_quoted(s['text'])}"
            for s in self
        )


class Strays(list[dict[str, Any]]):
    @classmethod
    def of(cls, strays: Iterable[Stray]) -> Self:
        return cls(map(Stray._asdict, strays))

    def __str__(self) -> str:
        return "; ".join(f"{stray['word']} ({' '.join(stray['varieties'])})" for stray in self)
