"""Replacing a file so that readers see the old content or the new, never a part."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft path that becomes `path` if the block succeeds, and is removed if not."""
    if path.exists() and not path.is_file():  # a pipe or a device, which has no content to keep
        yield path
        return
    path = path.resolve()
    draft = _draft_of(path)
    try:
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def copy_together(sources: Mapping[Path, Path]) -> None:
    """Give each path the content of its source: all of them or, if copying fails, none."""
    drafts = {path: _draft_of(path) for path in sources}
    try:
        for path, source in sources.items():
            shutil.copyfile(source, drafts[path])
        try:
            _rename(drafts)
        except (KeyboardInterrupt, SystemExit):  # some are in place already, so the rest follow
            _rename(drafts)
            raise
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _draft_of(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{os.urandom(4).hex()}.{path.name}")


def _rename(drafts: Mapping[Path, Path]) -> None:
    for path, draft in drafts.items():
        if draft.exists():
            draft.replace(path)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=1, ensure_ascii=False) + "\n")
