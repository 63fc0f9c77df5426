"""A built benchmark on disk: Parquet files named after their content, listed in `build.json`."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from romansh_id.errors import InputError
from romansh_id.storage.atomic import replacing
from romansh_id.storage.versioned import read_versioned

FORMAT = 1
BUILD = "build.json"
MASKED = "-masked"


class Benchmark:
    def __init__(self, folder: Path) -> None:
        if not (folder / BUILD).is_file():
            raise InputError(f"{folder} holds no benchmark: run build_dataset.py")
        self.info = read_versioned(folder / BUILD, FORMAT, "what build_dataset.py writes")
        self.folder = folder
        self.signature: str = self.info["signature"]
        self.edition: str = self.info["edition"]
        self.files: dict[str, dict[str, str]] = self.info["files"]

    @property
    def paths(self) -> list[str]:
        return [path for splits in self.files.values() for path in splits.values()]

    @property
    def is_built(self) -> bool:
        """A fresh clone has the description but not the rows."""
        return all((self.folder / path).is_file() for path in self.paths)

    @property
    def tests(self) -> list[str]:
        """Every config that has a test split."""
        return [config for config, splits in self.files.items() if "test" in splits]

    def table(self, config: str, split: str) -> pd.DataFrame:
        if split not in self.files.get(config, {}):
            raise InputError(f"the benchmark in {self.folder} has no {config}/{split}")
        if not (path := self.folder / self.files[config][split]).is_file():
            raise InputError(f"the rows of {self.folder} are not built yet: run build_dataset.py")
        return pd.read_parquet(path)

    def check_rows(self) -> None:
        for config, splits in self.files.items():
            for split, path in splits.items():
                if _path(config, split, self.table(config, split)) != path:
                    raise InputError(f"{self.folder / path} has changed since it was built")

    def remove_stale_files(self) -> None:
        for path in {*self.folder.glob("data/*/*.parquet")} - {self.folder / p for p in self.paths}:
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()


def write_tables(folder: Path, tables: Mapping[tuple[str, str], pd.DataFrame]) -> dict[str, Any]:
    """Write the rows beside any earlier build's, and return what `build.json` must say of them.

    `datasets` keys its cache on file names alone, so a name has to change when its rows do.
    """
    files: dict[str, dict[str, str]] = {}
    for (config, split), table in tables.items():
        path = files.setdefault(config, {})[split] = _path(config, split, table)
        with replacing(folder / path) as draft:
            table.to_parquet(draft, index=False, compression="zstd", row_group_size=100_000)
    signature = hashlib.sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()[:12]
    return {"format": FORMAT, "signature": signature, "files": files}


def _path(config: str, split: str, table: pd.DataFrame) -> str:
    """From the values and not the bytes, so that it does not depend on a library's version."""
    content = hashlib.sha256()
    for name in table.columns:
        content.update(json.dumps([name, table[name].tolist()]).encode())
    return f"data/{config}/{split}-{content.hexdigest()[:12]}.parquet"
