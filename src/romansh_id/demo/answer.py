"""The answer to a typed text, as HTML."""

from collections import Counter
from collections.abc import Sequence

from romansh_id.demo import wording
from romansh_id.demo.markup import Html, joined, note, tag
from romansh_id.demo.wording import PROBABLE, Verdict, listed, name_of, percent
from romansh_id.errors import InputError
from romansh_id.explanation import Explanation
from romansh_id.identifier import Identifier
from romansh_id.labels import NAMES, UNDETERMINED, VARIETIES
from romansh_id.prediction import Prediction
from romansh_id.segmentation import Span
from romansh_id.strays import Stray

# In characters. A visitor's own device serves nobody else, so it may take longer.
LONGEST_ON_A_SERVER, LONGEST_IN_A_BROWSER = 20_000, 200_000

_MOST_STRAYS = 30  # different words that are listed
_TELLING = 0.25  # a word is shown if it weighs this much beside the strongest


def checked(text: object, longest: int) -> str:
    if text is None:
        return ""
    if not isinstance(text, str):
        raise InputError("Send the text as a string.")
    if len(text) > longest:
        raise InputError(
            f"This text has {len(text):,} characters, and the demo takes {longest:,} "
            "characters at most. The Python package romansh-id takes any length: install it and "
            "call romansh_id.identify(text)."
        )
    return text


def answer(model: Identifier, text: object, longest: int) -> dict[str, str]:
    """The `verdict`, which a screen reader announces, and the `details` that stand below it."""
    try:
        text = checked(text, longest)
    except InputError as error:
        return {"verdict": _verdict(Verdict("No answer", str(error))), "details": ""}
    explanation, parts = model.explain(text), model.segment(text)
    prediction = explanation.prediction
    sections = []
    if len(prediction.shares) == 1:
        sections.append(_probabilities(prediction))
    if len(parts) > 1:
        sections.append(_parts(text, parts, prediction))
    if strays := strays_in(model, text, parts):
        sections.append(_strays(strays))
    if len(prediction.shares) == 1 and prediction.confidence >= PROBABLE:
        sections.append(_telling_words(explanation))
    return {"verdict": _verdict(wording.verdict(prediction, parts)), "details": joined(sections)}


def strays_in(model: Identifier, text: str, parts: Sequence[Span]) -> list[Stray]:
    """Words of other varieties, in those parts whose own variety is clear."""
    found = []
    for part in parts:
        if part.label not in VARIETIES or part.confidence < PROBABLE:
            continue
        try:
            strays = model.check(text[part.start : part.end], part.label)
        except InputError:  # a model of format 1 has no dictionaries
            return []
        for stray in strays:
            found.append(stray._replace(start=part.start + stray.start, end=part.start + stray.end))
    return found


def _verdict(verdict: Verdict) -> Html:
    return joined([tag("h2", verdict.headline), tag("p", verdict.sentence)])


def _section(title: str, *content: str, name: str) -> Html:
    return tag("section", tag("h3", title), *content, class_=name)


def _bar(name: str, fraction: float, *more: str, label: str) -> Html:
    return tag(
        "li",
        tag("span", name, class_="name"),
        tag("span", tag("span", style=f"width: {fraction:.1%}"), class_="bar"),
        tag("span", percent(fraction), class_="value"),
        *more,
        data_label=label,
    )


def _probabilities(prediction: Prediction) -> Html:
    shown = {label: prediction.probabilities[label] for label in prediction.candidates}
    bars = [_bar(NAMES[label], value, label=label) for label, value in shown.items()]
    if (rest := 1 - sum(shown.values())) >= 0.01:
        bars.append(_bar("All the rest", rest, label=UNDETERMINED))
    return _section("How probable", tag("ul", *bars, class_="bars"), name="probabilities")


def _parts(text: str, parts: Sequence[Span], prediction: Prediction) -> Html:
    """The style sheet writes each part's name, so that selecting the text leaves the names out."""
    marked = []
    for part in parts:
        guess = part.confidence < PROBABLE
        marked.append(
            tag(
                "span",
                text[part.start : part.end],
                class_="part guess" if guess else "part",
                data_label=part.label,
                data_name=wording.hedged(part.label, part.confidence),
            )
        )
    rows = [_share(label, parts, prediction) for label in _labels_of(parts, prediction)]
    return _section(
        "Parts by language",
        tag("ul", *rows, class_="bars"),
        tag("div", *marked, class_="marked", tabindex="0", role="group", aria_label="The parts"),
        name="parts",
    )


def _labels_of(parts: Sequence[Span], prediction: Prediction) -> list[str]:
    """Largest first. A short quotation can be a part, and yet have no share of its own."""
    return list(dict.fromkeys([*prediction.shares, *(part.label for part in parts)]))


def _share(label: str, parts: Sequence[Span], prediction: Prediction) -> Html:
    name = wording.capitalised(wording.hedged(label, wording.confidence_in(label, parts)))
    buttons = []
    if any(part.label == label for part in parts):
        for action in ("Copy", "Download"):
            spoken = f"{action} the parts in {name_of(label)}"
            buttons.append(tag("button", action, data_action=action.lower(), aria_label=spoken))
    actions = tag("span", *buttons, class_="actions")
    if len(prediction.shares) > 1 and label in prediction.shares:
        return _bar(name, prediction.shares[label], actions, label=label)
    return tag("li", tag("span", name, class_="name"), actions, data_label=label)


def _strays(strays: Sequence[Stray]) -> Html:
    counts = Counter((stray.word, stray.varieties) for stray in strays)
    items = []
    for (word, varieties), count in counts.most_common(_MOST_STRAYS):
        times = f" ({count} times)" if count > 1 else ""
        items.append(
            tag("li", tag("b", word), f" is {listed(map(name_of, varieties), 'or')}{times}")
        )
    if len(counts) > _MOST_STRAYS:
        items.append(tag("li", f"and {len(counts) - _MOST_STRAYS} more"))
    source = note("By the dictionaries, which lack some rare words.")
    return _section("Words from other varieties", tag("ul", *items), source, name="strays")


def _telling_words(explanation: Explanation) -> Html:
    decisive = explanation.decisive()
    if not decisive:
        return Html()
    words = [word.word for word in decisive if word.weight >= _TELLING * decisive[0].weight]
    first, second = map(name_of, list(explanation.prediction.probabilities)[:2])
    return _section(
        "The words that decided",
        tag("ul", *(tag("li", word) for word in words), class_="words"),
        note(f"They point to {first} rather than {second}, strongest first."),
        name="telling",
    )
