"""The spell checkers made from the Pledari Grond. Inflected forms are listed one by one."""

import re
from collections import defaultdict
from collections.abc import Iterator

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import Entry, Source
from romansh_id.labels import VARIETIES

SOURCE = Source(
    "hunspell",
    "MIT",
    "Pledari Grond spell checkers: Lia Rumantscha and Pro Svizra Rumantscha",
    "https://github.com/farscrl/spellcheckers-rumantschs",
)


def read(upstream: Upstream) -> Iterator[Entry]:
    texts = {
        (language, path.suffix): path.read_text("utf-8")
        for language, path in upstream.files(SOURCE.name)
    }
    for language in VARIETIES:
        for form in _forms(texts[language, ".dic"], texts[language, ".aff"]):
            yield Entry(form, language, 0, True)


def _forms(dictionary: str, affixes: str) -> Iterator[str]:
    """Elided words such as `l'` come once, by themselves; verbs come with each attached pronoun."""
    suffixes = defaultdict(list)
    for rule in map(str.split, affixes.splitlines()):
        match rule:
            case ["PFX", _, "0", elided, _] if elided.islower():
                yield elided
            case ["SFX", flag, cut, pronoun, condition]:
                suffixes[flag].append((cut.strip("0"), pronoun, re.compile(condition + "$")))
    for line in dictionary.splitlines()[1:]:
        form, _, flags = line.partition("/")
        yield form
        for flag in flags:
            for cut, pronoun, ending in suffixes[flag]:
                if ending.search(form):
                    yield form.removesuffix(cut) + pronoun
