"""The answer to a typed text, as HTML. Headline, bars and marks all come from one `FullAnswer`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from romansh_id.demo import wording
from romansh_id.demo.language import LANGUAGES, Language
from romansh_id.demo.wording import Verdict
from romansh_id.errors import InputError
from romansh_id.full_answer import PROBABLE, FullAnswer, full_answers
from romansh_id.identifier import Identifier
from romansh_id.labels import UNDETERMINED, VARIETIES

# In characters. A visitor's own device serves nobody else, so it may take longer.
LONGEST_ON_A_SERVER, LONGEST_IN_A_BROWSER = 20_000, 200_000

_TELLING = 0.25  # a word is shown if it weighs this much beside the strongest


class MarkedPart(NamedTuple):
    label: str
    name: str
    is_guess: bool
    pieces: list[str]  # of its text. Every second one is a stray word


def checked(text: object, longest: int, language: Language) -> str:
    if text is None:
        return ""
    if not isinstance(text, str):
        raise InputError(language.say("not_a_string"))
    if len(text) > longest:
        raise InputError(language.say("too_long", length=len(text), longest=longest))
    return text


def answer(model: Identifier, text: object, code: str, longest: int) -> dict[str, str]:
    """The `verdict`, which a screen reader announces, and the `details` that stand below it."""
    language = LANGUAGES[code]
    try:
        text = checked(text, longest, language)
    except InputError as error:
        refusal = Verdict(language.say("refused"), str(error))
        return {"verdict": language.render("verdict.html", verdict=refusal), "details": ""}
    (found,) = full_answers(model, [text])
    is_clear = len(found.shares) == 1 and found.confidence >= PROBABLE
    details = language.render(
        "details.html",
        answer=found,
        names=wording.part_names(found, language),
        parts=marked_parts(text, found, language),
        strays=stray_words(model, [found]),
        telling=_telling_words(model, text) if is_clear else [],
    )
    verdict = language.render("verdict.html", verdict=wording.verdict(found, language))
    return {"verdict": verdict, "details": details}


def marked_parts(text: str, answer: FullAnswer, language: Language) -> list[MarkedPart]:
    marked = []
    for part in answer.parts:
        start, end, label, confidence = part.values()
        pieces = []
        for stray in answer.strays:
            if start <= stray["start"] < end:
                pieces += [text[start : stray["start"]], stray["word"]]
                start = stray["end"]
        pieces.append(text[start:end])
        sure = 1 if label == UNDETERMINED else confidence  # that there is nothing to go on
        name = wording.hedged(language.name(label), sure, language)
        marked.append(MarkedPart(label, name, sure < PROBABLE, pieces))
    return marked


def stray_words(model: Identifier, answers: Sequence[FullAnswer]) -> dict[str, Any]:
    """The words with their counts, and how many Romansh parts were and were not searched."""
    strays = [stray for answer in answers for stray in answer.strays]
    romansh = [part for answer in answers for part in answer.parts if part["label"] in VARIETIES]
    clear = sum(part["confidence"] >= PROBABLE for part in romansh)
    return {
        "counts": Counter((s["word"].lower(), s["varieties"]) for s in strays).most_common(),
        "has_dictionaries": model.has_dictionaries,
        "searched": clear,
        "skipped": len(romansh) - clear,
    }


def _telling_words(model: Identifier, text: str) -> list[str]:
    decisive = model.explain(text).decisive()
    return [word.word for word in decisive if word.weight >= _TELLING * decisive[0].weight]
