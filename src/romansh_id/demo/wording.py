"""An answer in plain words that are no surer than the model is."""

from typing import NamedTuple

from romansh_id.demo.language import Language
from romansh_id.full_answer import PROBABLE, FullAnswer
from romansh_id.labels import OTHER, UNDETERMINED, VARIETIES

SURE = 0.95  # from this probability a claim needs no "probably"
_NEARLY_WHOLE = 0.9  # with such a share in one label, a text is not called mixed
_MOST_NAMED = 3  # labels in one headline, unless more varieties have a part


class Verdict(NamedTuple):
    headline: str
    sentence: str
    regions: tuple[str, ...] = ()  # the varieties of which to say where they are written


def hedged(words: str, probability: float, language: Language) -> str:
    if probability >= SURE:
        return words
    return language.say("probably" if probability >= PROBABLE else "perhaps", words=words)


def capitalised(words: str) -> str:
    return words[0].upper() + words[1:]


def part_names(answer: FullAnswer, language: Language) -> dict[str, str]:
    """For each label with a share, its name, as sure as its parts are on average, by length."""
    names = {}
    for label in answer.shares:
        own = [(p["end"] - p["start"], p) for p in answer.parts if p["label"] == label]
        total = sum(length for length, _ in own)
        confidence = sum(length / total * part["confidence"] for length, part in own)
        names[label] = hedged(language.name(label), confidence, language)
    return names


def verdict(answer: FullAnswer, language: Language) -> Verdict:
    say = language.say
    if answer.label == UNDETERMINED:
        return Verdict(say("nothing"), say("nothing_why"))
    if len(answer.shares) > 1:
        found = _mixed(answer, language)
    elif answer.romansh_probability >= PROBABLE:
        found = _romansh(answer, language)
    elif 1 - answer.romansh_probability >= PROBABLE:
        found = _not_romansh(answer, language)
    else:
        chance = language.percent(answer.romansh_probability)
        found = Verdict(say("cannot_tell"), say("cannot_tell_why", chance=chance))
    return found._replace(headline=capitalised(found.headline))


def _mixed(answer: FullAnswer, language: Language) -> Verdict:
    say, shares, names = language.say, answer.shares, part_names(answer, language)
    varieties = [label for label in shares if label in VARIETIES]
    foreign = [label for label in shares if label not in VARIETIES]
    named = {*varieties, *foreign[: max(1, _MOST_NAMED - len(varieties))]}
    largest = next(iter(shares))
    is_nearly_whole = shares[largest] >= _NEARLY_WHOLE
    if is_nearly_whole:
        named.remove(largest)
    # Doubtful ones go last, or their "perhaps" would seem to cover those that follow.
    in_order = sorted(shares, key=lambda label: names[label] != language.name(label))
    listing = [names[label] for label in in_order if label in named]
    if shares.keys() - named - {largest}:
        listing.append(say("more"))
    key = "nearly_whole" if is_nearly_whole else "mixed"
    headline = say(key, largest=names[largest], names=language.listed(listing, "and"))
    if not varieties:
        return Verdict(headline, say("no_part_romansh"))
    share = language.percent(sum(shares[label] for label in varieties))
    sentence = say("share_romansh", share=share) if foreign else say("all_romansh")
    return Verdict(headline, sentence, tuple(varieties))


def _romansh(answer: FullAnswer, language: Language) -> Verdict:
    say = language.say
    if answer.confidence >= PROBABLE:
        headline = hedged(language.name(answer.label), answer.confidence, language)
        others = [language.name(label) for label in answer.candidates[1:]]
        doubt = say("could_be", names=language.listed(others, "or")) if others else ""
        return Verdict(headline, doubt, (answer.label,))

    varieties = tuple(label for label in answer.candidates if label in VARIETIES)
    together = sum(answer.probabilities[variety] for variety in varieties)
    if 1 < len(varieties) <= _MOST_NAMED and together >= PROBABLE:
        names = language.listed(map(language.name, varieties), "or")
        return Verdict(hedged(names, together, language), say("fits_each"), varieties)
    return Verdict(hedged(say("unclear"), answer.romansh_probability, language), say("unclear_why"))


def _not_romansh(answer: FullAnswer, language: Language) -> Verdict:
    headline = hedged(language.say("not_romansh"), 1 - answer.romansh_probability, language)
    if answer.confidence < PROBABLE:
        return Verdict(headline, language.say("language_unclear"))
    key = "looks_like_other" if answer.label == OTHER else "looks_like"
    return Verdict(headline, language.say(key, name=language.name(answer.label)))
