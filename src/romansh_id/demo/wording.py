"""A prediction in plain words that are no surer than the model is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from romansh_id.labels import NAMES, OTHER, UNDETERMINED, VARIETIES
from romansh_id.prediction import Prediction
from romansh_id.segmentation import Span

SURE = 0.95  # from this probability a claim needs no "probably"
PROBABLE = 0.75  # below this it is not made
_MOST_NAMED = 3  # labels in one headline

_WHERE = {
    "rm-sursilv": "Written in the Surselva, the valley of the Anterior Rhine.",
    "rm-sutsilv": "Written in the valleys of the Posterior Rhine: Schams, Domleschg, Heinzenberg.",
    "rm-surmiran": "Written in the Surses and the Albula valley.",
    "rm-puter": "Written in the Upper Engadine and Bergün.",
    "rm-vallader": "Written in the Lower Engadine and the Val Müstair.",
    "rm-rumgr": "The common standard, written across the Grisons and by the Confederation.",
}


class Verdict(NamedTuple):
    headline: str
    sentence: str


def name_of(label: str) -> str:
    """As it stands inside a sentence."""
    return "another language" if label == OTHER else NAMES[label]


def listed(names: Iterable[str], conjunction: str) -> str:
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def percent(fraction: float) -> str:
    """Rounding never turns a doubt into none or all."""
    if fraction > 0.99:
        return "over 99%"
    if fraction < 0.01:
        return "under 1%"
    return f"{fraction:.0%}"


def hedged(label: str, probability: float) -> str:
    if probability >= SURE:
        return name_of(label)
    return f"{'probably' if probability >= PROBABLE else 'perhaps'} {name_of(label)}"


def capitalised(words: str) -> str:
    return words[0].upper() + words[1:]


def confidence_in(label: str, parts: Sequence[Span]) -> float:
    """That the parts with this label have it rightly: their mean, by length."""
    own = [part for part in parts if part.label == label]
    length = sum(part.end - part.start for part in own)
    return sum(part.confidence * (part.end - part.start) for part in own) / max(length, 1)


def verdict(prediction: Prediction, parts: Sequence[Span]) -> Verdict:
    if prediction.label == UNDETERMINED:
        return Verdict(
            "Nothing to go on", "Names, numbers, links and emoji show no language. Try a sentence."
        )
    if len(prediction.shares) > 1:
        return _mixed(prediction, parts)
    if prediction.romansh_probability >= PROBABLE:
        return _romansh(prediction)
    if 1 - prediction.romansh_probability >= PROBABLE:
        return _not_romansh(prediction)
    chance = percent(prediction.romansh_probability)
    return Verdict("Cannot tell", f"The chance that it is Romansh is {chance}. More text may help.")


def _mixed(prediction: Prediction, parts: Sequence[Span]) -> Verdict:
    largest = list(prediction.shares)[:_MOST_NAMED]
    # Doubtful ones go last, or their "perhaps" would seem to cover those that follow.
    largest.sort(key=lambda label: confidence_in(label, parts) < SURE)
    names = [hedged(label, confidence_in(label, parts)) for label in largest]
    if len(prediction.shares) > _MOST_NAMED:
        names.append("more")
    romansh = sum(share for label, share in prediction.shares.items() if label in VARIETIES)
    if not romansh:
        sentence = "No part of it looks like Romansh."
    elif all(label in VARIETIES for label in prediction.shares):
        sentence = "All of it looks like Romansh, in more than one variety."
    else:
        sentence = f"By length, {percent(romansh)} of it looks like Romansh."
    return Verdict(f"Mixed: {listed(names, 'and')}", sentence)


def _romansh(prediction: Prediction) -> Verdict:
    label, candidates = prediction.label, prediction.candidates
    if prediction.confidence >= PROBABLE:
        headline = capitalised(hedged(label, prediction.confidence))
        if len(candidates) == 1:
            return Verdict(headline, _WHERE[label])
        others = listed(map(name_of, candidates[1:]), "or")
        return Verdict(headline, f"It could also be {others}. More text may settle it.")

    varieties = [candidate for candidate in candidates if candidate in VARIETIES]
    together = sum(prediction.probabilities[variety] for variety in varieties)
    if 1 < len(varieties) <= _MOST_NAMED and together >= PROBABLE:
        headline = _claim(listed(map(name_of, varieties), "or"), together)
        return Verdict(headline, "The text fits each of these. More of it may settle the matter.")
    return Verdict(
        _claim("Romansh, variety unclear", prediction.romansh_probability),
        "These words do not show which variety it is. More text may.",
    )


def _not_romansh(prediction: Prediction) -> Verdict:
    headline = _claim("not Romansh", 1 - prediction.romansh_probability)
    if prediction.confidence < PROBABLE:
        return Verdict(headline, "Which language it is remains unclear.")
    if prediction.label == OTHER:
        return Verdict(headline, "It looks like another language, or none.")
    return Verdict(headline, f"It looks like {name_of(prediction.label)}.")


def _claim(words: str, probability: float) -> str:
    return capitalised(words if probability >= SURE else f"probably {words}")
