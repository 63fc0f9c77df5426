"""Teaching a model a user's rows and word lists, and writing the result."""

import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from romansh_id.engine.inputs import as_text, column_values
from romansh_id.engine.teaching import with_labelled_texts, with_listed_words
from romansh_id.engine.weights import CONFIG, EMBEDDED, Weights
from romansh_id.errors import InputError
from romansh_id.history import LEARNED, TAUGHT, History, fingerprints
from romansh_id.labels import CLASSES, VARIETIES, parse_class, parse_variety
from romansh_id.storage.owned import OwnedFolder
from romansh_id.text import APOSTROPHES
from romansh_id.tokens import text_key

WordLists = Mapping[str, Iterable[Any]]


def adapted(
    weights: Weights, history: History, texts: Any, labels: Any, words: WordLists
) -> tuple[Weights, History]:
    if not weights.has_dictionaries:
        raise InputError("this model has format 1, which holds no words to teach: train it again")
    texts = list(map(as_text, _column(texts, "texts")))
    labels = [parse_class(label, f"row {n}") for n, label in enumerate(_column(labels, "labels"))]
    if len(texts) != len(labels):
        raise InputError(
            f"there are {len(labels):,} labels for {len(texts):,} texts: give one each"
        )
    if not isinstance(words, Mapping):
        raise TypeError("words takes a list for each variety, as in {'rm-puter': ['chesa']}")

    listed = 0
    for name, column in words.items():
        variety = VARIETIES.index(parse_variety(name))
        if entries := list(filter(text_key, map(as_text, _column(column, f"words[{name!r}]")))):
            weights = with_listed_words(weights, list(map(_as_in_a_text, entries)), variety)
            listed += len(entries)

    keys = list(map(text_key, texts))
    if not listed and not any(keys):
        raise InputError("there is nothing to learn from: no text or entry has a word")
    if left_out := outvoted(keys, labels):
        first = min(left_out)
        warnings.warn(
            f"rows with the same words contradict each other. Not learned: {len(left_out):,}, "
            f"first row {first}, {texts[first][:60]!r}",
            stacklevel=3,
        )
    if rows := [row for row, key in enumerate(keys) if key and row not in left_out]:
        classes = np.array([CLASSES.index(labels[row]) for row in rows])
        weights = with_labelled_texts(weights, [texts[row] for row in rows], classes)
    learned = fingerprints((texts[row] for row in rows), (labels[row] for row in rows))
    return weights, history.after(learned, listed)


def outvoted(keys: Sequence[str], labels: Sequence[str]) -> set[int]:
    """The rows whose words, by `text_key`, have another label at least as often as theirs."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for key, label in zip(keys, labels, strict=True):
        votes[key][label] += 1
    return {
        row
        for row, (key, own) in enumerate(zip(keys, labels, strict=True))
        if key and any(label != own and n >= votes[key][own] for label, n in votes[key].items())
    }


def _column(values: Any, name: str) -> Iterable[Any]:
    if isinstance(values, str):
        raise TypeError(f"{name} takes a list or a column, not one string")
    return column_values(values)


def _as_in_a_text(entry: str) -> str:
    """An elided word keeps its apostrophe only before a letter. Every dictionary has "a"."""
    entry = entry.strip()
    return f"{entry}a" if entry[-1] in APOSTROPHES else entry


def folder_to_save_in(path: Path) -> OwnedFolder:
    """A new or empty folder, or one that `save` wrote. Training's models are never replaced."""
    folder = OwnedFolder.of_model(path)
    if path.resolve() == EMBEDDED.resolve():
        raise InputError(f"{path} holds the model inside the package: choose another folder")
    is_taught = CONFIG in folder.files and TAUGHT in History.load(path).facts
    if path.is_dir() and not is_taught and any(path.glob("[!.]*")):
        raise InputError(f"{path} holds other files than a taught model: choose a new folder")
    folder.check([])
    return folder


def save(weights: Weights, history: History, path: Path) -> None:
    folder = folder_to_save_in(path)
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        weights.save(draft, history.facts | {TAUGHT: history.taught})
        np.save(draft / LEARNED, history.learned)
        folder.replace({file.name: [file.read_bytes()] for file in draft.iterdir()})
