"""A trained model as the package stores it: `config.json` beside `weights.npz`.

The store has no words, only their fingerprints. On disk the sorted keys are kept as the steps
between them, and all wide numbers byte by byte, which compresses to a third.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.features import (
    CLASS_COUNT,
    KEY_BITS,
    LETTER_FEATURES,
    ROW_BITS,
    WIDTH,
    Family,
    Kind,
)
from romansh_id.errors import InputError
from romansh_id.labels import CLASSES
from romansh_id.storage.atomic import write_json
from romansh_id.storage.checksum import sha256_of
from romansh_id.storage.versioned import read_versioned

# Raise this when a stored model would be read differently, and keep reading the older formats.
FORMAT = 3
CONFIG, WEIGHTS, SKOPS = "config.json", "weights.npz", "model.skops"
EMBEDDED = Path(__file__).parents[1] / "embedded"
_ROW_MASK = (1 << ROW_BITS) - 1


class Temperature(NamedTuple):
    """What the scores of a text are divided by: `base * words ** growth`, and at least `least`."""

    base: float
    growth: float
    least: float = 0.0


@dataclass(frozen=True, eq=False)
class Weights:
    store: Array  # see `as_store`
    rows: Array  # scores and marks, shared by words that are alike. Row 0 is for unknown words
    families: tuple[Family, ...]  # the letter groups that add to an unknown word's scores
    groups: Array  # the families' rows one after another, a column per class and RARITY
    letter_damping: float  # see `unknown.damped`
    ignores_stress: bool  # whether an unknown word is read without its STRESS_MARKS
    into_hidden: Array  # the two layers of the network that reads an unknown word's letters
    into_scores: Array
    intercept: Array  # the classes' priors, a row per LENGTH_STEP; the last is for all longer texts
    variety_temperature: Temperature
    language_temperature: Temperature

    def save(self, folder: Path, provenance: dict[str, Any]) -> None:
        """Write both files. A `model.skops` already in the folder is entered as theirs."""
        np.savez_compressed(
            folder / WEIGHTS,
            key_steps=_as_bytes(np.diff(self.store[:-1] >> ROW_BITS, prepend=0)),
            row_numbers=_as_bytes(self.store[:-1] & _ROW_MASK),
            rows=np.asfortranarray(self.rows),
            groups=self.groups,
            into_hidden=self.into_hidden,
            into_scores=self.into_scores,
            intercept=self.intercept,
        )
        config = {
            "format": FORMAT,
            "labels": CLASSES,
            "families": [family._asdict() for family in self.families],
            "letter_damping": self.letter_damping,
            "ignores_stress": self.ignores_stress,
            "variety_temperature": self.variety_temperature,
            "language_temperature": self.language_temperature,
            "sha256": checksums(folder),
            **provenance,
        }
        write_json(folder / CONFIG, config)

    @classmethod
    def load(cls, folder: Path) -> Weights:
        config = read_config(folder)
        if config.get("recipe") == "paper":
            raise InputError(f"{folder} holds the paper's recipe: load its {SKOPS} with skops")
        try:
            for name, checksum in checksums(folder).items():
                if config["sha256"][name] != checksum:
                    raise ValueError(f"{name} does not match its checksum in {CONFIG}")
            with np.load(folder / WEIGHTS) as arrays:
                read = _read_format_1 if config["format"] == 1 else _read_with_store
                weights = read(config, arrays)
            # The compiled loops check no index, so the shapes must be right.
            if not (tuple(config["labels"]) == CLASSES and weights._fits()):
                raise ValueError(f"{WEIGHTS} is not what {CONFIG} describes")
        except (OSError, ValueError, LookupError, TypeError, AttributeError, BadZipFile) as error:
            raise InputError(f"the model in {folder} is damaged: {error}") from error
        return weights

    def with_rows(self, keys: Array, rows: Array) -> Weights:
        """A copy in which these sorted keys have these rows, which come last."""
        old_keys, old_numbers = self.store[:-1] >> ROW_BITS, self.store[:-1] & _ROW_MASK
        stays = np.ones(len(old_keys), bool)
        places = np.searchsorted(old_keys, keys)
        stays[places[self.store[places] >> ROW_BITS == keys]] = False
        old_keys, old_numbers = old_keys[stays], old_numbers[stays]
        is_used = np.zeros(len(self.rows), bool)
        is_used[0] = is_used[old_numbers] = True
        renumbered = is_used.cumsum() - 1
        places = np.searchsorted(old_keys, keys)
        numbers = np.insert(renumbered[old_numbers], places, is_used.sum() + np.arange(len(keys)))
        store = as_store(np.insert(old_keys, places, keys), numbers)
        return replace(self, store=store, rows=np.vstack([self.rows[is_used], rows]))

    @property
    def has_dictionaries(self) -> bool:
        return len(self.store) > 1

    def _fits(self) -> bool:
        return (
            all(0 <= f.kind <= 3 and 0 <= f.size < 99 and 0 <= f.bits < 32 for f in self.families)
            and self.groups.shape == (sum(1 << f.bits for f in self.families), WIDTH)
            and self.groups.dtype == np.int8
            and self.into_hidden.shape == (LETTER_FEATURES, len(self.into_scores))
            and self.into_scores.shape[1:] == (CLASS_COUNT,)
            and self.letter_damping >= 0
            and self.rows.shape[1:] == (WIDTH,)
            and self.rows.dtype == np.int16
            and int((self.store & _ROW_MASK).max()) < len(self.rows)
            and bool((self.store[:-1] < self.store[1:]).all())
            and self.intercept.shape[1:] == (CLASS_COUNT,)
            and len(self.intercept) > 0
            and self.variety_temperature.base > 0
            and self.language_temperature.base > 0
        )


def as_store(keys: Array, row_numbers: Array) -> Array:
    """Sorted keys, each with its row's number in the low bits, and a last item to end a search."""
    if row_numbers.max(initial=0) > _ROW_MASK:
        raise InputError(f"a model can hold {_ROW_MASK:,} different rows of scores, and no more")
    store = np.append(keys, (1 << KEY_BITS) - 1)
    store <<= ROW_BITS
    store[:-1] |= row_numbers
    return store


def distinct_rows(rows: Array) -> tuple[Array, Array]:
    """The different rows, and each row's place among them. Common ones come first, to compress."""
    as_bytes = np.ascontiguousarray(rows).view(np.dtype((np.void, rows[0].nbytes))).ravel()
    _, firsts, places, uses = np.unique(
        as_bytes, return_index=True, return_inverse=True, return_counts=True
    )
    by_use = np.argsort(-uses, kind="stable")
    return rows[firsts[by_use]], np.argsort(by_use)[places]


def _read_with_store(config: dict[str, Any], arrays: Mapping[str, Array]) -> Weights:
    keys = _from_bytes(arrays["key_steps"], np.int64)
    return Weights(
        store=as_store(np.cumsum(keys, out=keys), _from_bytes(arrays["row_numbers"], np.uint32)),
        rows=np.ascontiguousarray(arrays["rows"]),
        families=tuple(Family(**family) for family in config["families"]),
        intercept=np.atleast_2d(arrays["intercept"]),
        variety_temperature=_temperature(config["variety_temperature"]),
        language_temperature=_temperature(config["language_temperature"]),
        **(_letters(config, arrays) if config["format"] > 2 else _plain_letters(arrays["groups"])),
    )


def _read_format_1(config: dict[str, Any], arrays: Mapping[str, Array]) -> Weights:
    """Format 1 has no store. Whole words are one more hashed family, so all count as unknown."""
    families = tuple(Family(**family) for family in config["families"])
    if not any(family.kind == Kind.WHOLE for family in families):
        raise ValueError(f"{CONFIG} names no table of words")
    return Weights(
        store=as_store(np.empty(0, np.int64), np.empty(0, np.uint32)),
        rows=np.zeros((1, WIDTH), np.int16),
        families=families,
        intercept=np.atleast_2d(arrays["intercept"]),
        variety_temperature=_temperature(config["temperature"]),
        language_temperature=_temperature(config["temperature"]),
        **_plain_letters(arrays["table"]),
    )


def _letters(config: dict[str, Any], arrays: Mapping[str, Array]) -> dict[str, Any]:
    return {
        "groups": arrays["groups"],
        "letter_damping": float(config["letter_damping"]),
        "ignores_stress": bool(config["ignores_stress"]),
        "into_hidden": arrays["into_hidden"],
        "into_scores": arrays["into_scores"],
    }


def _plain_letters(groups: Array) -> dict[str, Any]:
    """Formats 1 and 2 just add up the groups: they have no rarity, no damping and no network."""
    return {
        "groups": np.pad(groups, [(0, 0), (0, 1)]),
        "letter_damping": 0.0,
        "ignores_stress": False,
        "into_hidden": np.empty((LETTER_FEATURES, 0), np.float32),
        "into_scores": np.empty((0, CLASS_COUNT), np.float32),
    }


def _temperature(stored: list[float]) -> Temperature:
    return Temperature(*map(float, stored))


def _as_bytes(numbers: Array) -> Array:
    """Row i holds byte i of every number, the lowest first."""
    needed = (int(numbers.max(initial=0)).bit_length() + 7) // 8
    return np.array([numbers >> 8 * place & 0xFF for place in range(max(needed, 1))], np.uint8)


def _from_bytes(places: Array, kind: type) -> Array:
    numbers: Array = np.zeros(places.shape[1], kind)
    for place in places[::-1]:
        numbers <<= 8
        numbers |= place
    return numbers


def read_config(folder: Path) -> dict[str, Any]:
    if not (folder / CONFIG).is_file():
        raise InputError(f"{folder} holds no romansh-id model: it has no {CONFIG}")
    return read_versioned(folder / CONFIG, FORMAT, "a romansh-id model's config")


def checksums(folder: Path) -> dict[str, str]:
    names = [name for name in (WEIGHTS, SKOPS) if (folder / name).is_file()]
    return {name: sha256_of(folder / name) for name in names}
