"""The files that were named, and those in the folders that were."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.formats import open_table
from romansh_id.formats.input_file import InputFile, Reading
from romansh_id.formats.several import Several
from romansh_id.formats.table import Table

# Hidden files, Word's lock files, and what editors and file managers leave behind.
_CLUTTER_STARTS = (".", "~$")
_CLUTTER_ENDS = ("~", "thumbs.db", "desktop.ini", "__macosx")


def files_in(paths: Sequence[Path], reading: Reading) -> Iterator[InputFile]:
    """These files, and those below these folders by name. Each comes once, whatever links to it."""
    if not paths:
        yield InputFile(None, reading)
    seen, found = set(), replace(reading, in_folder=True)
    waiting = [(path, os.path.realpath(path), reading) for path in reversed(paths)]
    while waiting:
        path, real, how = waiting.pop()
        if real in seen:
            continue
        seen.add(real)
        try:
            children = sorted(os.scandir(real), key=lambda child: child.name, reverse=True)
        except OSError:  # a file; or a folder that is shut, which reading it will say
            yield InputFile(path, how)
            continue
        for child in filter(_is_wanted, children):
            target = os.path.realpath(child) if child.is_symlink() else child.path
            waiting.append((path / child.name, target, found))


def _is_wanted(child: os.DirEntry[str]) -> bool:
    name = child.name.lower()
    is_clutter = name.startswith(_CLUTTER_STARTS) or name.endswith(_CLUTTER_ENDS)
    is_pipe_or_device = os.path.exists(child) and not (child.is_file() or child.is_dir())  # noqa: PTH110
    return not is_clutter and not is_pipe_or_device


def as_one_table(files: Sequence[InputFile], located: bool, streamed: bool) -> Table:
    """Of several files, one that cannot be read costs no other."""
    if len(files) == 1 and not files[0].reading.in_folder:
        return open_table(files[0], streamed)
    tables = []
    for file in files:
        with file.excused():
            if file.is_pipe:
                file.on_disk()
            tables.append(open_table(file))
    if not tables:
        raise InputError("nothing could be read")
    return Several(tables, located)
