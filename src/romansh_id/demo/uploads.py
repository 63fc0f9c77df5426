"""A file that a form has sent. The server keeps it only while it answers."""

import base64
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from romansh_id.demo.language import LANGUAGES, SENTENCES, Language
from romansh_id.errors import InputError, faults_named
from romansh_id.formats import UNSUPPORTED, WORKBOOKS
from romansh_id.formats.limits import size_within_zip

LARGEST_MB, _MOST_UNPACKED_MB = 10, 50
BINARY = (*WORKBOOKS, ".parquet", ".docx", ".odt", ".pdf")  # the other formats have an encoding
_OFFICE_STARTS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


class Refusal(InputError):
    """Its message is in the visitor's language already."""


@dataclass
class Upload:
    """`name` is the visitor's, and `path` is ours. `menus` are shown with the answer."""

    name: str
    path: Path
    language: Language
    chosen: Mapping[str, str]
    menus: dict[str, tuple[Mapping[str, str], str]] = field(default_factory=dict)

    def choose(self, menu: str, options: Mapping[str, str], guess: str) -> str:
        """The visitor's choice if that is still on offer, or else our guess."""
        choice = self.chosen[menu] if self.chosen.get(menu) in options else guess
        if len(options) > 1:
            self.menus[menu] = options, choice
        return choice

    def refusal(self, key: str, **values: object) -> Refusal:
        return Refusal(self.language.say(key, name=self.name, **values))

    def reworded(self, message: str) -> str:
        """A reader's message, which is in English and written for the command."""
        for advice, ours in SENTENCES["rewordings"].items():
            message = re.sub(advice, ours.format_map(self.language.sentences), message)
        message = message.replace(str(self.path), self.name).replace(self.path.name, self.name)
        return self.language.say("in_english", message=message)


class Form(NamedTuple):
    suffixes: Sequence[str]
    work: Callable[[Upload], str]  # gives the result as HTML


def reply(form: Form, question: dict[str, Any]) -> dict[str, str]:
    """A refusal keeps the menus made so far: another sheet or column may do."""
    name, language = question["name"], LANGUAGES[question["language"]]
    suffix = PurePosixPath(name).suffix.lower()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(folder).name + suffix)
        upload = Upload(name, path, language, question["chosen"])
        try:
            if suffix not in form.suffixes:
                is_old_word = suffix in UNSUPPORTED and ".docx" in form.suffixes
                raise upload.refusal("save_as_docx" if is_old_word else "unknown_kind")
            _save(base64.b64decode(question["content"]), upload)
            result = form.work(upload)
        except InputError as error:
            message = str(error) if isinstance(error, Refusal) else upload.reworded(str(error))
            result = language.render("problem.html", message=message)
    return {"result": result, "menus": language.render("menus.html", menus=upload.menus)}


def _save(content: bytes, upload: Upload) -> None:
    path = upload.path
    if len(content) > LARGEST_MB * 10**6:
        raise upload.refusal("too_large", megabytes=LARGEST_MB)
    if not content.strip():
        raise upload.refusal("empty")
    if content.startswith(_OFFICE_STARTS) and path.suffix not in BINARY:
        raise upload.refusal("renamed")
    path.write_bytes(content)
    most = _MOST_UNPACKED_MB * 10**6
    with faults_named(path.name):
        is_parquet = path.suffix == ".parquet"
        size = _size_within_parquet(path, most) if is_parquet else size_within_zip(path)
    if size > most:
        raise upload.refusal("unpacks_too_large", megabytes=_MOST_UNPACKED_MB)


def _size_within_parquet(path: Path, most: int) -> int:
    """Counted up to the limit. The size that a file states holds a repeated value only once."""
    with pq.ParquetFile(path) as file:
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        stated, size = sum(group.total_byte_size for group in groups), 0
        if stated > most:
            return stated
        for records in file.iter_batches(most // max(stated, 10_000)):
            size += records.nbytes
            if size > most:
                break
    return size
