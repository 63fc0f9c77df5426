"""The site in every language, with its examples. `static/site.js` shows one language at a time."""

from pathlib import Path
from typing import Any

from romansh_id.demo.language import LANGUAGES
from romansh_id.kit.benchmark.sources import sample
from romansh_id.kit.evaluation.leaderboard import Leaderboard
from romansh_id.kit.evaluation.results import confusion

STATIC = Path(__file__).with_name("static")
SCRIPTS = ("site.js", "findings.js", "text-box.js")  # those that the page needs too
TITLE = LANGUAGES["en"].say("title")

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
    """By their label, but for `mixed` and `stray`."""
    sentences: dict[str, list[str]] = {}
    for row in sample.read():
        sentences.setdefault(row.language, []).append(row.text)
    found = {label: sentences[label][number] for label, number in _EXAMPLES.items()}
    mixed = [*sentences["rm-sursilv"][:2], *sentences["de"][2:4], *sentences["rm-vallader"][5:7]]
    found["mixed"] = " ".join(mixed)
    found["stray"] = " ".join(sentences["rm-sursilv"][1:5]).replace("casa", "chesa")
    return found


def site_html(template: str, board: Leaderboard, links: dict[str, str], **values: Any) -> str:
    """`template` extends `site.html`. `links` names the published dataset and model, if any."""
    values |= {"board": board, "tracks": board.tracks(), "confusion": confusion, "links": links}
    values |= {"examples": examples(), "languages": LANGUAGES.values(), "edition": "open"}
    return "".join(language.render(template, **values) for language in LANGUAGES.values())
