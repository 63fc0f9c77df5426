"""The files in folders."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

# Hidden files, Word's lock files, and what editors and file managers leave behind.
_CLUTTER_STARTS = (".", "~$")
_CLUTTER_ENDS = ("~", "thumbs.db", "desktop.ini", "__macosx")


def files_in(paths: Iterable[Path], on_error: Callable[[str], object]) -> Iterator[Path]:
    """These files, and those below these folders by name. Each comes once, whatever links to it."""
    seen: set[str] = set()
    waiting = [(path, os.path.realpath(path)) for path in paths][::-1]
    while waiting:
        path, real = waiting.pop()
        if real in seen:
            continue
        seen.add(real)
        if not os.path.isdir(real):  # noqa: PTH112 (Path.is_dir raises without permission)
            yield path
            continue
        try:
            children = sorted(os.scandir(real), key=lambda child: child.name, reverse=True)
        except OSError as error:
            on_error(f"{path} cannot be opened: {error.strerror}")
            continue
        for child in filter(_is_wanted, children):
            target = os.path.realpath(child) if child.is_symlink() else child.path
            waiting.append((path / child.name, target))


def _is_wanted(child: os.DirEntry[str]) -> bool:
    name = child.name.lower()
    is_clutter = name.startswith(_CLUTTER_STARTS) or name.endswith(_CLUTTER_ENDS)
    is_pipe_or_device = os.path.exists(child) and not (child.is_file() or child.is_dir())  # noqa: PTH110
    return not is_clutter and not is_pipe_or_device
