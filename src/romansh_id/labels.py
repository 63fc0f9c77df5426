"""The answers that the identifier can give."""

from collections.abc import Iterable

from romansh_id.errors import InputError

VARIETIES = ("rm-sursilv", "rm-sutsilv", "rm-surmiran", "rm-puter", "rm-vallader", "rm-rumgr")
NEIGHBOURS = ("de", "fr", "it", "en")
OTHER = "other"
UNDETERMINED = "und"
CLASSES = (*VARIETIES, *NEIGHBOURS, OTHER)

NAMES = {
    "rm-sursilv": "Sursilvan",
    "rm-sutsilv": "Sutsilvan",
    "rm-surmiran": "Surmiran",
    "rm-puter": "Puter",
    "rm-vallader": "Vallader",
    "rm-rumgr": "Rumantsch Grischun",
    "de": "German",
    "fr": "French",
    "it": "Italian",
    "en": "English",
    OTHER: "Other language",
    UNDETERMINED: "Undetermined",
}


def _spelling(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold().replace("é", "e").replace("è", "e")))


_BY_SPELLING = {
    _spelling(form): label
    for label, name in NAMES.items()
    for form in (label, label.removeprefix("rm-"), name)
} | {"rg": "rm-rumgr"}


def parse_label(value: object, where: str = "") -> str:
    """The label for a tag or a name in any letter case, such as `RM_PUTER` or `Putèr`."""
    try:
        return _BY_SPELLING[_spelling(str(value))]
    except KeyError:
        problem = f"unknown label {str(value)[:40]!r}; the labels are {', '.join(NAMES)}"
        raise InputError(f"{where}: {problem}" if where else problem) from None


def parse_class(value: object, where: str) -> str:
    """The label of a row to learn from or to test on."""
    label = parse_label(value, where)
    if label == UNDETERMINED:
        raise InputError(f"{where}: {UNDETERMINED} is no label to learn or to test on")
    return label


def parse_labels(values: str | Iterable[str]) -> set[str]:
    """Several labels, or one. `romansh` stands for all six varieties."""
    found: set[str] = set()
    for value in values.split(",") if isinstance(values, str) else values:
        found.update(VARIETIES if _spelling(str(value)) == "romansh" else [parse_label(value)])
    return found


def parse_variety(name: str) -> str:
    label, *more = parse_labels([name])
    if more or label not in VARIETIES:
        raise InputError(f"{name} is no variety of Romansh: use one of {', '.join(VARIETIES)}")
    return label


def label_of(language: str) -> str:
    """The right answer for a text in this language."""
    return language if language in CLASSES else OTHER


def choices(labels: str | Iterable[str] | None) -> tuple[str, ...]:
    """The labels to choose among, in the order of CLASSES. None means all."""
    if labels is None:
        return CLASSES
    wanted = parse_labels(labels)
    chosen = tuple(label for label in CLASSES if label in wanted)
    if not chosen:
        raise InputError(f"labels must name at least one of {', '.join(CLASSES)}")
    return chosen
