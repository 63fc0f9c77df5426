"""The interface in one language: its sentences, from `sentences.toml`, and its templates."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2

from romansh_id.labels import NAMES, OTHER

_HERE = Path(__file__).parent
SENTENCES = tomllib.loads((_HERE / "sentences.toml").read_text("utf-8"))
_TEMPLATES = jinja2.Environment(
    # The second folder has the leaderboard's caveats, which the cards show too.
    loader=jinja2.FileSystemLoader([_HERE / "templates", _HERE.parent / "kit/release/templates"]),
    undefined=jinja2.StrictUndefined,
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.sentences = {key: texts[code] for key, texts in SENTENCES["interface"].items()}
        self._translations = SENTENCES["translations"].get(code, {})

    def say(self, key: str, /, **values: object) -> str:
        shown = {name: self.number(v) if isinstance(v, int) else v for name, v in values.items()}
        return self.sentences[key].format_map(shown)

    def translated(self, english: str, key: str = "") -> str:
        """A text whose English stands elsewhere in the package. A short one is its own key."""
        return self._translations.get(key or english, english)

    def name(self, label: str) -> str:
        """As it stands inside a sentence."""
        return self.say("another_language") if label == OTHER else self.translated(NAMES[label])

    def listed(self, names: Iterable[str], conjunction: str) -> str:
        *others, last = names
        return f"{', '.join(others)} {self.say(conjunction)} {last}" if others else last

    def number(self, count: int) -> str:
        return f"{count:,}".replace(",", self.sentences["thousands"])

    def percent(self, fraction: float) -> str:
        """Rounding never turns a doubt into none or all."""
        if fraction > 0.99:
            return self.say("nearly_all")
        if fraction < 0.01:
            return self.say("nearly_none")
        return self.say("percent", number=round(100 * fraction))

    def render(self, template: str, /, **values: Any) -> str:
        """Every string among the `values` stays text."""
        return _TEMPLATES.get_template(template).render(language=self, say=self.say, **values)


LANGUAGES = {code: Language(code) for code in ("en", "de")}
