"""A built benchmark on disk: Parquet files named after their content, listed in `build.json`."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from datasets import ClassLabel, Features, Value
from pyarrow import Table, parquet

from romansh_id.errors import InputError
from romansh_id.kit.benchmark.masking import LexiconMasker
from romansh_id.kit.benchmark.rows import FOREIGN, NOT_ROMANSH, WILD, Part
from romansh_id.labels import CLASSES, VARIETIES, parse_label
from romansh_id.storage.atomic import replacing
from romansh_id.storage.versioned import read_versioned

# Format 1 held labels as strings, and had no reading order.
FORMAT = 2
BUILD = "build.json"
LICENSE = "LICENSE"
MASKED = "-masked"
OWN_TEST = "test-own-"  # how the config of a user's test set begins

Files = dict[str, dict[str, str]]  # a path by config and split


class Benchmark:
    def __init__(self, folder: Path) -> None:
        if not (folder / BUILD).is_file():
            raise InputError(f"{folder} holds no benchmark: run build_dataset.py")
        self.info = read_versioned(folder / BUILD, FORMAT, "what build_dataset.py writes")
        self.folder = folder
        self.signature: str = self.info["signature"]
        self.edition: str = self.info["edition"]
        self.files: Files = self.info["files"]

    @property
    def paths(self) -> list[str]:
        """Every file that the build wrote under `data/`."""
        paths = [path for splits in self.files.values() for path in splits.values()]
        if "reading_order" in self.info:
            paths.append(self.info["reading_order"])
        return paths

    @property
    def is_built(self) -> bool:
        """A fresh clone has the description but not the rows."""
        return all((self.folder / path).is_file() for path in self.paths)

    @property
    def is_plain(self) -> bool:
        """The open edition with nothing added or changed: the one that the release is made of."""
        default_masker = self.info["masker"] == LexiconMasker.name
        return self.edition == "open" and default_masker and not self.info["notes"]

    @property
    def has_reading_order(self) -> bool:
        return "reading_order" in self.info and (self.folder / self.info["reading_order"]).is_file()

    @property
    def tests(self) -> list[str]:
        """Every config that has a test split."""
        return [config for config, splits in self.files.items() if "test" in splits]

    def table(self, config: str, split: str) -> pd.DataFrame:
        """The rows in the order of their ids, with labels as strings."""
        if split not in self.files.get(config, {}):
            raise InputError(f"the benchmark in {self.folder} has no {config}/{split}")
        table = self._read(self.files[config][split])
        if "label" in table and pd.api.types.is_integer_dtype(table.label):
            table["label"] = table.label.map(dict(enumerate(CLASSES))).astype("str")
        return table

    def in_reading_order(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Held-out Romansh rows in the order in which their sources have them."""
        if not self.has_reading_order:
            raise InputError(f"{self.folder} has no reading order: run build_dataset.py again")
        order = pd.Index(self._read(self.info["reading_order"]).id)
        return rows.iloc[order.get_indexer(rows.id).argsort()].reset_index(drop=True)

    def check_rows(self) -> None:
        for config, splits in self.files.items():
            for split, path in splits.items():
                if _path(f"{config}/{split}", self.table(config, split)) != path:
                    raise InputError(f"{self.folder / path} has changed since it was built")

    def _read(self, path: str) -> pd.DataFrame:
        if not (self.folder / path).is_file():
            raise InputError(f"the rows of {self.folder} are not built yet: run build_dataset.py")
        return pd.read_parquet(self.folder / path)


def columns_of(config: str) -> list[str]:
    more = {FOREIGN: ["language"], WILD: ["language", "kind"]}.get(config, [])
    return ["id", "text", "label", "source", "domain", "document", "license", *more]


def class_names(config: str, counts: Mapping[str, Mapping[str, int]]) -> Sequence[str]:
    """The names of a config's ClassLabel. A number means the same label in every config."""
    config = config.removesuffix(MASKED)
    if config in NOT_ROMANSH:
        return CLASSES
    for part, by_label in counts.items():
        if part.startswith(f"{config}/") and not by_label.keys() <= set(VARIETIES):
            return CLASSES
    return VARIETIES


def parse_benchmark_label(value: str, where: str) -> str:
    """A tag or a name, or the number that `load_dataset` gives for it."""
    by_number = {str(number): label for number, label in enumerate(CLASSES)}
    return by_number.get(value) or parse_label(value, where)


def write_tables(
    folder: Path,
    tables: Mapping[Part, pd.DataFrame],
    reading_order: list[str],
    counts: Mapping[str, Mapping[str, int]],
) -> dict[str, Any]:
    """Write the rows beside any earlier build's, and return what `build.json` must say of them.

    `datasets` keys its cache on file names alone, so a name has to change when its rows do.
    """
    files: Files = {}
    for (config, split), table in tables.items():
        path = _path(f"{config}/{split}", table)
        _write(folder / path, _stored(table, class_names(config, counts)))
        files.setdefault(config, {})[split] = path
    order = pd.DataFrame({"id": reading_order})
    order_path = _path("reading-order", order)
    _write(folder / order_path, Table.from_pandas(order))
    return {
        "format": FORMAT,
        "signature": signature_of(files),
        "files": files,
        "reading_order": order_path,
    }


def signature_of(files: Files) -> str:
    return hashlib.sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()[:12]


def _stored(table: pd.DataFrame, names: Sequence[str]) -> Table:
    """Labels become the ClassLabel that the card declares: the Hub's viewer insists on that."""
    if "label" not in table:
        return Table.from_pandas(table, preserve_index=False)
    features = Features({column: Value("string") for column in table.columns})
    features["label"] = ClassLabel(names=list(names))
    numbered = table.assign(label=pd.Index(names).get_indexer(table.label))
    return Table.from_pydict(numbered.to_dict("list"), features.arrow_schema)


def _write(path: Path, table: Table) -> None:
    with replacing(path) as draft:
        parquet.write_table(table, draft, compression="zstd", row_group_size=100_000)


def _path(name: str, table: pd.DataFrame) -> str:
    """From the values and not the bytes, so that it does not depend on a library's version."""
    content = hashlib.sha256()
    for column in table.columns:
        content.update(json.dumps([column, table[column].tolist()]).encode())
    return f"data/{name}-{content.hexdigest()[:12]}.parquet"
