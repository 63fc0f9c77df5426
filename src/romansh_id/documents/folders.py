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
    waiting = list(paths)[::-1]
    while waiting:
        path = waiting.pop()
        real = os.path.realpath(path)
        if real in seen:
            continue
        seen.add(real)
        if not os.path.isdir(real):  # noqa: PTH112 (Path.is_dir raises without permission)
            yield path
            continue
        try:
            waiting += sorted(filter(_is_wanted, path.iterdir()), reverse=True)
        except OSError as error:
            on_error(f"{path} cannot be opened: {error.strerror}")


def _is_wanted(path: Path) -> bool:
    name = path.name.lower()
    is_clutter = name.startswith(_CLUTTER_STARTS) or name.endswith(_CLUTTER_ENDS)
    return not is_clutter and not path.is_fifo()  # reading a pipe could wait for ever
