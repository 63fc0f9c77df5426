"""The pinned upstream files, from their origin or a mirror, checked by SHA-256."""

import csv
import os
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import pooch

from romansh_id.errors import InputError

ORIGIN = "https://raw.githubusercontent.com/"
_TIMEOUT = (3, 60)  # seconds to connect, and to wait for data


class Pin(NamedTuple):
    source: str
    language: str
    sha256: str
    path: str


class File(NamedTuple):
    language: str
    path: Path


def pins() -> list[Pin]:
    lines = files(__package__).joinpath("files.tsv").read_text("utf-8").splitlines()
    return [Pin(**row) for row in csv.DictReader(lines, delimiter="\t")]


@dataclass(frozen=True)
class Upstream:
    """`mirror` is a folder or URL laid out like the origin: owner/repo/commit/file."""

    mirror: str | None = None

    def files(self, source: str) -> list[File]:
        return [File(pin.language, self.fetch(pin)) for pin in pins() if pin.source == source]

    def fetch(self, pin: Pin) -> Path:
        base = self.mirror or os.environ.get("ROMANSH_ID_MIRROR") or ORIGIN
        if base.startswith(("http://", "https://")):
            return _download(base.rstrip("/") + "/", pin)
        path = Path(base).expanduser() / pin.path
        if not path.is_file():
            raise InputError(f"the mirror {base} has no file {pin.path}")
        if pooch.file_hash(path) != pin.sha256:
            raise InputError(f"{path} is not the pinned file: its SHA-256 should be {pin.sha256}")
        return path


def _download(base: str, pin: Pin) -> Path:
    cache = pooch.create(
        path=pooch.os_cache("romansh-id"),
        env="ROMANSH_ID_CACHE",
        base_url=base,
        registry={pin.path: pin.sha256},
        retry_if_failed=2,
    )
    pooch.get_logger().setLevel("WARNING")
    try:
        return Path(cache.fetch(pin.path, downloader=pooch.HTTPDownloader(True, timeout=_TIMEOUT)))
    except ValueError as error:
        raise InputError(f"{base}{pin.path} is not the pinned file: {error}") from error
    except OSError as error:
        raise InputError(
            f"could not download {base}{pin.path} ({type(error).__name__}). Name a mirror with "
            "--mirror DIR_OR_URL or ROMANSH_ID_MIRROR, or work offline with --edition sample."
        ) from error
