"""What the page runs on: Pyodide and a few wheels, pinned, fetched by the user's npm and pip."""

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
    platform: str = "pyemscripten_2026_0_wasm32"


PYODIDE = Package(
    "pyodide@314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
WHEELS = (
    Package("numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Package("ftfy==6.3.1", "7c70eb532015cd2f9adb53f101fb6c7945988d023a085d127d1573dc49dd0083"),
    Package("wcwidth==0.9.7", "356889beb7130574ee3c3aa84a863cd9b2de1a7d166c40a9c106165ff9b661b4"),
    Package("jinja2==3.1.6", "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67"),
    Package(  # it has no wheel for Pyodide, and does without the compiled part of this one
        "markupsafe==3.0.4",
        "0d9c47709875fdb321452056622e930c52afbc07a7d780762fbb8b4d91ce6fa4",
        "musllinux_1_2_x86_64",
    ),
)

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_UNUSED_FOLDERS = {"tests", "testing", "f2py", "fft", "include", "polynomial", "random"}  # NumPy's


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
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--python-version", "3.14"]
    files: dict[str, bytes] = {}
    for pin in WHEELS:
        with zipfile.ZipFile(_fetched(pin, [*pip, "--platform", pin.platform])) as wheel:
            files |= {name: wheel.read(name) for name in wheel.namelist() if _is_used(name)}
    return files


def _is_used(name: str) -> bool:
    is_unused_kind = name.endswith(("/", ".pyi", "-musl.so"))
    return not (is_unused_kind or _UNUSED_FOLDERS.intersection(PurePosixPath(name).parts))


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
