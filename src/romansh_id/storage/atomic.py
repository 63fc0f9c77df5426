"""Replacing files so that readers see the old content or the new, never a part."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft path that becomes `path` if the block succeeds, and is removed if not."""
    if path.exists() and not path.is_file():  # a pipe or a device, which has no content to keep
        yield path
        return
    with replacing_together([path]) as drafts:
        yield drafts[path]


@contextmanager
def replacing_together(paths: Iterable[Path]) -> Iterator[dict[Path, Path]]:
    """Yield a draft for each path. All take their places, in this order, or none does."""
    drafts = {path: _draft_of(path) for path in paths}
    try:
        for path, draft in drafts.items():
            draft.touch()
            if path.exists():  # nobody may read the draft who may not read the file
                shutil.copymode(path, draft)
        yield drafts
        try:
            _rename(drafts)
        except KeyboardInterrupt, SystemExit:  # some are in place already, so the rest follow
            _rename(drafts)
            raise
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _draft_of(path: Path) -> Path:
    """Beside the real file, so that it is on the same disk and inherits the same permissions."""
    real = Path(os.path.realpath(path))
    if real.is_symlink():
        raise OSError(f"{path} is a loop of links")
    real.parent.mkdir(parents=True, exist_ok=True)
    return real.with_name(f".{os.urandom(4).hex()}.{real.name}")


def _rename(drafts: Mapping[Path, Path]) -> None:
    for path, draft in drafts.items():
        if draft.exists():
            draft.replace(path.resolve())


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=1, ensure_ascii=False) + "\n")
