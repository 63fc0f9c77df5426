"""Which files in a folder we wrote. Only those are ever replaced or removed."""

import json
import os
import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from romansh_id.errors import InputError
from romansh_id.labels import VARIETIES
from romansh_id.storage.atomic import replacing_together, write_json
from romansh_id.storage.checksum import sha256_of
from romansh_id.storage.versioned import read_versioned

RECORD = ".romansh-id.json"  # for each kind of content, the checksums of its files by name
FORMAT = 2
_PAGE_RECORD = "written.json"  # in the pages of release 0.2.0


@dataclass
class OwnedFolder:
    """`files` are ours, by their paths within it. With a `kind`, the folder keeps a record."""

    path: Path
    files: set[str]
    kind: str | None = None

    @classmethod
    def recorded(cls, path: Path, kind: str) -> Self:
        """A corpus or a page. A file that was changed after we wrote it is no longer ours."""
        written = _record(path).get(kind, {})
        unchanged = {name for name in written if _checksum(path / name) in written[name]}
        return cls(path, unchanged, kind)

    @classmethod
    def of_model(cls, path: Path) -> Self:
        """A model lists its files in its config, and the result of training adds its own."""
        names: list[str] = []
        if stored := _part(path / "config.json", "sha256", "format"):
            names += ["config.json", "learned.npy", *stored]
        if scores := _part(path / "evaluation.json", "scores", "format"):
            names += ["evaluation.json", "README.md"]
            if "by_length" in json.dumps(scores):  # of 0.2.0 or earlier, which also drew pictures
                names += [f"confusion-{test}.png" for test in scores]
        return cls(path, {name for name in names if _is_within(name) and (path / name).is_file()})

    def check(self, names: Iterable[str]) -> None:
        """Refuse if files of these names could not be written, or would replace someone's."""
        nearest = next(path for path in [self.path, *self.path.parents] if os.path.lexists(path))
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise InputError(f"{nearest} is no folder that can be written to")
        for name in names:
            if name not in self.files and os.path.lexists(self.path / name):
                raise InputError(
                    f"{self.path / name} was not written by romansh-id, or has been changed "
                    "since: move it away, or choose another folder"
                )

    def replace(self, contents: Mapping[str, Iterable[bytes]], copies: Sequence[Path] = ()) -> None:
        """Write these files, each given in pieces, and remove our others: all or nothing.

        `copies` lie elsewhere, and get the content of the file of their name at the same moment.
        """
        self.check([])
        with replacing_together([*(self.path / name for name in contents), *copies]) as drafts:
            for name, pieces in contents.items():
                with drafts[self.path / name].open("wb") as file:
                    file.writelines(pieces)
                    file.flush()
                    os.fsync(file.fileno())  # so that moving it in takes no time
            for path in copies:
                shutil.copyfile(drafts[self.path / path.name], drafts[path])
            new = {name: [sha256_of(drafts[self.path / name])] for name in contents}
            self.check(name for name in new if [_checksum(self.path / name)] != new[name])
            # The old files stay listed, in case this run is killed before it has replaced them.
            old = {name: [_checksum(self.path / name), *new.get(name, [])] for name in self.files}
            self._write_record(new | old)
        self.remove_all_but(contents)
        self._write_record(new)

    def remove_all_but(self, names: Collection[str]) -> None:
        """A folder within this one goes with its last file."""
        for name in self.files.difference(names):
            path = self.path / name
            path.unlink(missing_ok=True)
            if path.parent != self.path and path.parent.is_dir() and not any(path.parent.iterdir()):
                path.parent.rmdir()
        self.files = set(names)

    def _write_record(self, checksums: dict[str, list[str]]) -> None:
        if self.kind:
            written = _record(self.path) | {self.kind: checksums}
            write_json(self.path / RECORD, {"format": FORMAT, "written": written})


def _record(folder: Path) -> dict[str, dict[str, list[str]]]:
    written = {}
    if page := _part(folder / _PAGE_RECORD, "romansh-id"):
        written["page"] = {name: [checksum] for name, checksum in page.items()}
        written["page"][_PAGE_RECORD] = [_checksum(folder / _PAGE_RECORD)]
    if (folder / RECORD).exists():
        record = read_versioned(folder / RECORD, FORMAT, "a list of the files that we wrote")
        written |= record.get("written", {})
        if record["format"] == 1:  # a corpus's checksums, without their names
            names = [f"{label}.jsonl" for label in (*VARIETIES, "rm")]
            written["corpus"] = dict.fromkeys(names, record.get("sha256", []))
    return {
        kind: {name: files[name] for name in files if _is_within(name)}
        for kind, files in written.items()
    }


def _is_within(name: str) -> bool:
    """A record may have come from anywhere, and must not lead out of its folder."""
    return Path(name).name == name


def _checksum(path: Path) -> str:
    return sha256_of(path) if path.is_file() else ""


def _part(path: Path, key: str, *other_keys: str) -> dict[str, Any]:
    """An object in a JSON file. It is empty if the file is missing, or has not the keys of ours."""
    try:
        document = json.loads(path.read_bytes())
        return dict(document[key]) if all(other in document for other in other_keys) else {}
    except OSError, ValueError, KeyError, TypeError:
        return {}
