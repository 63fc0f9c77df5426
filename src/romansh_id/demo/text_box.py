"""The box for a text, with its examples and the places for its answer."""

from pathlib import Path

from romansh_id.demo.markup import Html, note, tag
from romansh_id.kit.benchmark.sources import sample
from romansh_id.labels import NAMES

STATIC = Path(__file__).with_name("static")
TITLE = "Which Romansh is it?"
INTRODUCTION = "Romansh is written in five regional idioms and one common standard."

_EXAMPLES = {  # the number of a sentence of the sample edition that shows its variety clearly
    "rm-sursilv": 0,
    "rm-sutsilv": 2,
    "rm-surmiran": 1,
    "rm-puter": 3,
    "rm-vallader": 6,
    "rm-rumgr": 5,
    "it": 4,
}


def examples() -> dict[str, str]:
    """By the name on their button."""
    sentences: dict[str, list[str]] = {}
    for row in sample.read():
        sentences.setdefault(row.language, []).append(row.text)
    found = {NAMES[label]: sentences[label][number] for label, number in _EXAMPLES.items()}
    mixed = [*sentences["rm-sursilv"][:2], *sentences["de"][2:4], *sentences["rm-vallader"][5:7]]
    found["Mixed"] = " ".join(mixed)
    found["A stray word"] = " ".join(sentences["rm-sursilv"][1:5]).replace("casa", "chesa")
    return found


def text_box() -> Html:
    """`static/text-box.js` brings it to life."""
    box = tag(
        "textarea",
        id="text",
        rows="3",
        placeholder="Type or paste a text. A sentence or more works best.",
        spellcheck="false",  # some browsers' spell checkers send the text to a server
        autocomplete="off",
    )
    entry = [
        tag("label", "Text", for_="text"),
        tag("button", "Identify", class_="identify", title="Ctrl+Enter"),
        box,
    ]
    reply = [
        tag("div", class_="verdict", role="status", aria_live="polite"),
        tag("div", class_="details"),
    ]
    buttons = [tag("button", name, data_example=text) for name, text in examples().items()]
    return tag(
        "div",
        tag("div", *entry, class_="entry"),
        tag("div", note("Examples:"), *buttons, note("All are model-written."), class_="examples"),
        tag("div", *reply, class_="reply"),
        class_="romansh text-box",
        translate="no",  # a browser's translation would send the parts to a server, and alter them
    )
