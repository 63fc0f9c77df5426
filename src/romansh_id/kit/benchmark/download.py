"""The pinned upstream files, from their origin or a mirror, checked by SHA-256."""

import csv
import os
import sys
import time
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import pooch
from requests import HTTPError
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from romansh_id.errors import InputError

ORIGIN = "https://raw.githubusercontent.com/"
_TIMEOUT = (3, 60)  # seconds to connect, and to wait for data
_ATTEMPTS = 3
_LONGEST_WAIT = 600  # seconds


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
    )
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=_TIMEOUT)
    attempt = 1
    while True:
        try:
            return Path(cache.fetch(pin.path, downloader=downloader))
        except OSError as error:
            problem, wait = _problem_and_wait(error)
            if attempt == _ATTEMPTS or wait > _LONGEST_WAIT:
                raise InputError(
                    f"could not download {base}{pin.path} ({problem}). What has arrived is kept, "
                    "so running this again resumes. Or name a mirror with --mirror DIR_OR_URL or "
                    "ROMANSH_ID_MIRROR, or work offline with --edition sample."
                ) from error
            print(f"{base}: {problem}. Trying again in {wait:.0f} s.", file=sys.stderr)
            time.sleep(wait)
            attempt += 1
        except ValueError as error:
            raise InputError(f"{base}{pin.path} is not the pinned file: {error}") from error


def _problem_and_wait(error: OSError) -> tuple[str, float]:
    """What went wrong, and the seconds to wait: as many as the server asks for, or else one."""
    if not isinstance(error, HTTPError) or error.response is None:
        return type(error).__name__, 1
    status = f"HTTP {error.response.status_code} {error.response.reason}"
    try:
        wait = Retry().parse_retry_after(error.response.headers.get("Retry-After", ""))
    except InvalidHeader:
        return status, 1
    return f"{status}, and the server asks to wait {wait:.0f} s", wait
