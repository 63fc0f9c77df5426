"""One repository on the Hub, in which a release replaces and removes only its own files."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, RepoCard
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError

import romansh_id
from romansh_id.errors import InputError
from romansh_id.kit.benchmark.stored import BUILD, Benchmark
from romansh_id.kit.evaluation.workspace import EVALUATION
from romansh_id.storage.versioned import read_versioned

Files = dict[str, Path | bytes]  # by path in the repository

RECORD = "release.json"  # the files that a release uploaded
_RECORD_FORMAT = 1
_SIGNS_OF_0_1_0 = {EVALUATION, "links.json"}  # in its model and its Space, which have no record
_NEW_SPACE = {".gitattributes", "README.md", "index.html", "style.css"}
_ADVICE = {
    401: "you are not logged in: run `hf auth login`",
    402: "the Hub wants a paid plan for it",
    403: "your token may not write there",
}


class HubError(InputError):
    def __init__(self, message: str, status: int | None) -> None:
        super().__init__(message)
        self.status = status


class Remote(NamedTuple):
    """What a repository holds before the upload."""

    released: set[str]  # by an earlier release
    others: set[str]  # by someone else


@dataclass(frozen=True)
class Repository:
    name: str
    kind: str
    sdk: str | None = None  # of a Space

    def __str__(self) -> str:
        kind = f"{self.sdk} Space" if self.sdk else self.kind
        return f"the {kind} {self.name}"

    def remote(self) -> Remote:
        with self._explained("read"):
            try:
                present = set(HfApi().list_repo_files(self.name, repo_type=self.kind))
            except RepositoryNotFoundError:
                return Remote(set(), set())
            if RECORD in present:
                record = read_versioned(self._download(RECORD), _RECORD_FORMAT, "a release record")
                released = {RECORD, *record["files"]}
            elif BUILD in present:  # from release 0.1.0, which left no other record
                released = {BUILD, "README.md", *Benchmark(self._download(BUILD).parent).paths}
            elif present & _SIGNS_OF_0_1_0 or self._is_new(present):
                return Remote(set(), set())  # anything may be replaced, and nothing is removed
            else:
                released = set()
            return Remote(present & released, present - released)

    def _is_new(self, present: set[str]) -> bool:
        """The Hub starts a Space with a few files, and others at most with an empty card."""
        if self.sdk:
            return present <= _NEW_SPACE
        if present != {".gitattributes", "README.md"}:
            return False
        return not RepoCard.load(self._download("README.md")).text.strip()

    def create(self, private: bool) -> None:
        with self._explained("create"):
            HfApi().create_repo(
                self.name,
                repo_type=self.kind,
                private=private or None,
                exist_ok=True,
                space_sdk=self.sdk,
            )

    def commit(self, files: Files, removed: set[str]) -> None:
        changes: list[CommitOperationAdd | CommitOperationDelete] = []
        changes += [CommitOperationAdd(path, content) for path, content in files.items()]
        changes += [CommitOperationDelete(path) for path in sorted(removed)]
        message = f"Release romansh-id {romansh_id.__version__}"
        with self._explained("upload"):
            HfApi().create_commit(self.name, changes, commit_message=message, repo_type=self.kind)

    def _download(self, path: str) -> Path:
        return Path(HfApi().hf_hub_download(self.name, path, repo_type=self.kind))

    @contextmanager
    def _explained(self, action: str) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:  # the client passes on its HTTP library's errors
            status = error.response.status_code if isinstance(error, HfHubHTTPError) else None
            cause = f"{_ADVICE[status]} (HTTP {status})" if status in _ADVICE else error
            raise HubError(f"could not {action} {self}: {cause}", status) from error


def with_record(files: Files) -> Files:
    record = {"format": _RECORD_FORMAT, "files": sorted(files)}
    return files | {RECORD: json.dumps(record, indent=1).encode()}
