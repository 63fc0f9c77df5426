"""Whether texts are in the variety that was asked for, as a translation system's should be."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from romansh_id.engine.features import SHARES
from romansh_id.engine.inputs import as_text, column_values
from romansh_id.errors import InputError
from romansh_id.identifier import Identifier, embedded
from romansh_id.labels import UNDETERMINED, VARIETIES, parse_variety
from romansh_id.prediction import Predictions
from romansh_id.strays import Checked

VERDICTS = ("in_variety", "hybrid", "other_variety", "not_romansh")
IN_VARIETY, HYBRID, OTHER_VARIETY, NOT_ROMANSH = VERDICTS
_Z = 1.96  # for a 95% interval
_parse_variety = lru_cache(parse_variety)


class Judged(NamedTuple):
    verdict: str  # `und` if the row has nothing to translate
    label: str
    words: int
    strays: int


@dataclass(repr=False)
class VarietyReport:
    """Shares are of the rows judged. They and the stray rate are None without such rows."""

    rows: Counter[Judged] = field(default_factory=Counter)
    verdicts: Sequence[str] = ()  # one per text

    in_variety = property(lambda self: self.share(IN_VARIETY))
    hybrid = property(lambda self: self.share(HYBRID))
    other_variety = property(lambda self: self.share(OTHER_VARIETY))
    not_romansh = property(lambda self: self.share(NOT_ROMANSH))
    strays_per_thousand = property(lambda self: self._stray_rate()[0])

    def count(self, *verdicts: str) -> int:
        return sum(times for row, times in self.rows.items() if row.verdict in verdicts)

    def share(self, verdict: str) -> float | None:
        total = self.count(*VERDICTS)
        return self.count(verdict) / total if total else None

    def as_dict(self) -> dict[str, Any]:
        total, (rate, rate_interval) = self.count(*VERDICTS), self._stray_rate()
        intervals = {verdict: wilson_interval(self.count(verdict), total) for verdict in VERDICTS}
        other_labels: Counter[str] = Counter()
        for row, times in self.rows.items():
            if row.verdict in (OTHER_VARIETY, NOT_ROMANSH):
                other_labels[row.label] += times
        return {
            "judged": total,
            "nothing_to_translate": self.count(UNDETERMINED),
            **{verdict: self.share(verdict) for verdict in VERDICTS},
            "strays_per_thousand": rate,
            "intervals": intervals | {"strays_per_thousand": rate_interval},
            "other_labels": dict(other_labels.most_common()),
        }

    def __repr__(self) -> str:
        return f"VarietyReport({self.as_dict()})"

    def _stray_rate(self) -> tuple[float | None, list[float] | None]:
        """Of the Romansh rows. Strays come in clusters, so the interval counts fewer words."""
        rows = [(row, times) for row, times in self.rows.items() if row.verdict in VERDICTS[:3]]
        if not (words := sum(row.words * times for row, times in rows)):
            return None, None
        rate = sum(row.strays * times for row, times in rows) / words
        squares = sum((row.strays - rate * row.words) ** 2 * times for row, times in rows)
        design_effect = max(1.0, squares / (words * rate * (1 - rate))) if 0 < rate < 1 else 1.0
        low, high = wilson_interval(rate * words / design_effect, words / design_effect)
        return 1000 * rate, [1000 * low, 1000 * high]


def variety_report(
    texts: Iterable[Any], expected: str | Iterable[str], model: Identifier | None = None
) -> VarietyReport:
    """How many of the texts are in the `expected` variety: one for all, or one per text."""
    texts = list(map(as_text, column_values(texts)))
    if isinstance(expected, str):
        varieties = [parse_variety(expected)] * len(texts)
    else:
        names = list(column_values(expected))
        if len(names) != len(texts):
            raise InputError(
                f"{len(names):,} varieties for {len(texts):,} texts: give one per text"
            )
        varieties = list(parse_expected(texts, names, "text", range(1, len(texts) + 1)))
    rows = list(judged(*(model or embedded()).examine(texts, varieties)))
    return VarietyReport(Counter(rows), [row.verdict for row in rows])


def parse_expected(
    texts: Iterable[str], names: Iterable[Any], where: str, numbers: Iterable[int]
) -> Iterator[str]:
    """An empty text needs no variety: it is judged alike against any."""
    for text, name, number in zip(texts, names, numbers, strict=True):
        try:
            yield _parse_variety(str(name)) if text.strip() else VARIETIES[0]
        except InputError:
            problem = f"{name!r:.40} is no variety of Romansh: use one of {', '.join(VARIETIES)}"
            raise InputError(f"{where} {number}: {problem}") from None


def judged(predictions: Predictions, checks: Sequence[Checked]) -> Iterator[Judged]:
    limits = predictions.thresholds
    shares = predictions.answers[:, SHARES].max(axis=1).tolist()  # 0 unless a text is mixed
    rows = zip(checks, predictions.labels, predictions.candidates, shares, strict=True)
    for (variety, words, strays, strays_from_best), label, candidates, share in rows:
        is_mixed = 0 < share < limits.unmixed_share
        if label == UNDETERMINED or not words:
            verdict = UNDETERMINED
        elif variety not in predictions.choices:
            raise InputError(f"--labels must include {variety}, which a row is expected to be in")
        elif words <= limits.short_row and variety in candidates and not strays and not is_mixed:
            verdict = IN_VARIETY
        elif label not in VARIETIES:
            verdict = NOT_ROMANSH
        elif is_mixed or strays_from_best > 1 + limits.slip_rate * words:
            verdict = HYBRID
        else:
            verdict = IN_VARIETY if label == variety else OTHER_VARIETY
        yield Judged(verdict, label, words, len(strays))


def wilson_interval(hits: float, total: float) -> list[float]:
    """Unlike the usual interval, it stays honest near 100%."""
    centre = (hits + _Z**2 / 2) / (total + _Z**2)
    spread = _Z * math.sqrt(hits * (total - hits) / (total or 1) + _Z**2 / 4) / (total + _Z**2)
    return [max(0.0, centre - spread), min(1.0, centre + spread)]
