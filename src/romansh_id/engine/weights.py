"""A trained model as the package stores it: `config.json` beside `weights.npz`."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from romansh_id.engine.features import UNIT, Family
from romansh_id.errors import InputError
from romansh_id.labels import CLASSES
from romansh_id.storage.atomic import write_json
from romansh_id.storage.versioned import read_versioned

# Raise this when a stored model would be read differently, and keep reading the older formats.
FORMAT = 1
CONFIG, WEIGHTS, SKOPS = "config.json", "weights.npz", "model.skops"
EMBEDDED = Path(__file__).parents[1] / "embedded"


@dataclass(frozen=True, eq=False)
class Weights:
    families: tuple[Family, ...]
    table: NDArray[np.int8]  # the families' rows one after another, a column per class
    intercept: NDArray[np.int64]
    temperature: tuple[float, float]  # (a, b): the scores of n words are divided by a * n ** b

    def scale(self, words: NDArray[Any]) -> NDArray[np.float64]:
        """What turns the summed weights of texts with so many words into log-odds."""
        base, growth = self.temperature
        return UNIT / base / np.maximum(words, 1) ** growth

    def save(self, folder: Path, provenance: dict[str, Any]) -> None:
        """Write both files. A `model.skops` already in the folder is entered as theirs."""
        np.savez_compressed(folder / WEIGHTS, table=self.table, intercept=self.intercept)
        config = {
            "format": FORMAT,
            "labels": CLASSES,
            "families": [family._asdict() for family in self.families],
            "temperature": self.temperature,
            "sha256": checksums(folder),
            **provenance,
        }
        write_json(folder / CONFIG, config)

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        config = read_config(folder)
        if config.get("recipe") == "paper":
            raise InputError(f"{folder} holds the paper's recipe: load its {SKOPS} with skops")
        try:
            for name, checksum in checksums(folder).items():
                if config["sha256"][name] != checksum:
                    raise ValueError(f"{name} does not match its checksum in {CONFIG}")
            with np.load(folder / WEIGHTS) as arrays:
                table, intercept = arrays["table"], arrays["intercept"]
            scale, growth = map(float, config["temperature"])
            families = tuple(Family(**family) for family in config["families"])
            weights = cls(families, table, intercept, (scale, growth))
            # The compiled loop checks no index, so the shapes must be right.
            if not (tuple(config["labels"]) == CLASSES and weights._fits()):
                raise ValueError(f"{WEIGHTS} is not what {CONFIG} describes")
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"the model in {folder} is damaged: {error}") from error
        return weights

    def _fits(self) -> bool:
        return (
            all(0 <= f.kind <= 3 and 0 <= f.size < 99 and 0 <= f.bits < 32 for f in self.families)
            and self.table.shape == (sum(1 << f.bits for f in self.families), len(CLASSES))
            and self.table.dtype == np.int8
            and self.intercept.shape == (len(CLASSES),)
            and self.temperature[0] > 0
        )


def read_config(folder: Path) -> dict[str, Any]:
    if not (folder / CONFIG).is_file():
        raise InputError(f"{folder} holds no romansh-id model: it has no {CONFIG}")
    return read_versioned(folder / CONFIG, FORMAT, "a romansh-id model's config")


def checksums(folder: Path) -> dict[str, str]:
    return {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest()
        for name in (WEIGHTS, SKOPS)
        if (folder / name).is_file()
    }
