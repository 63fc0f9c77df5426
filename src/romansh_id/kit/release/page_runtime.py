"""What the page runs on: Pyodide and three wheels, pinned, fetched by the user's npm and pip."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import pooch

from romansh_id.errors import InputError
from romansh_id.storage.atomic import replacing


class Package(NamedTuple):
    requirement: str
    sha256: str


PYODIDE = Package(
    "pyodide@314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
WHEELS = (
    Package("numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Package("ftfy==6.3.1", "7c70eb532015cd2f9adb53f101fb6c7945988d023a085d127d1573dc49dd0083"),
    Package("wcwidth==0.2.14", "a7bb560c8aee30f9957e5f9895805edd20602f2d7f720186dfd906e82b4982e1"),
)
_PYODIDES_PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_UNUSED_FOLDERS = {"tests", "f2py", "include", "random"}  # half of NumPy's wheel


def pyodide_files() -> dict[str, bytes]:
    """A `.mjs` becomes a `.js`: not every server sends the first as JavaScript."""
    files = {}
    with tarfile.open(_fetched(PYODIDE, ["npm", "pack"])) as archive:
        for name in _PYODIDE_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member
            files[name.replace(".mjs", ".js")] = member.read()
    return files


def wheel_files() -> dict[str, bytes]:
    """By their path in `site-packages`."""
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", *_PYODIDES_PLATFORM]
    files: dict[str, bytes] = {}
    for pin in WHEELS:
        with zipfile.ZipFile(_fetched(pin, pip)) as wheel:
            files |= {name: wheel.read(name) for name in wheel.namelist() if _is_used(name)}
    return files


def _is_used(name: str) -> bool:
    path = PurePosixPath(name)
    return not (name.endswith(("/", ".pyi")) or _UNUSED_FOLDERS.intersection(path.parts))


def _fetched(pin: Package, command: list[str]) -> Path:
    """The pinned file in the cache. `command` downloads it into the folder that it is run in."""
    cache = Path(os.environ.get("ROMANSH_ID_CACHE") or pooch.os_cache("romansh-id")).expanduser()
    cached = cache / "page" / pin.sha256
    if cached.is_file() and _is_pinned(cached, pin):
        return cached
    program = shutil.which(command[0])
    if not program:
        raise InputError(f"the page needs {command[0]} to fetch {pin.requirement}: install Node.js")
    with tempfile.TemporaryDirectory() as folder:
        arguments = [program, *command[1:], pin.requirement]
        done = subprocess.run(arguments, cwd=folder, capture_output=True, errors="replace")
        if done.returncode:
            raise InputError(f"could not fetch {pin.requirement}:\n{done.stderr.strip()[-1000:]}")
        downloads = [path for path in Path(folder).iterdir() if _is_pinned(path, pin)]
        if not downloads:
            raise InputError(f"{pin.requirement} is not the pinned file, with SHA-256 {pin.sha256}")
        with replacing(cached) as draft:
            shutil.copyfile(downloads[0], draft)
    return cached


def _is_pinned(path: Path, pin: Package) -> bool:
    return hashlib.sha256(path.read_bytes()).hexdigest() == pin.sha256
