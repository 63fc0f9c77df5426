"""A form that sends a file to the server, which keeps it only while it answers."""

import asyncio
import base64
import os
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from romansh_id.demo.markup import Html, joined, menu, problem, tag, void_tag
from romansh_id.demo.widgets import widget
from romansh_id.errors import InputError, faults_named
from romansh_id.formats.limits import size_within_zip

LARGEST_MB = 10
_LARGEST_BYTES, _MOST_UNPACKED_BYTES = LARGEST_MB * 1_000_000, 50_000_000
_LONGEST_STEM = 50  # characters: four bytes each, and with a suffix, fit any file system


class Menus:
    """The visitor's choices so far, and the menus to show with the next answer."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = chosen
        self.shown: list[Html] = []

    def choose(self, label: str, options: Mapping[str, str], guess: str) -> str:
        """The visitor's choice if that is still on offer, or else our guess."""
        choice = self._chosen.get(label, guess)
        if choice not in options:
            choice = guess
        if len(options) > 1:
            self.shown.append(menu(label, options, choice))
        return choice


Work = Callable[[Path, Menus], Html]


def upload_form(label: str, suffixes: Sequence[str], work: Work, for_more: str, name: str) -> None:
    """`for_more` says what to do with a file that is too large."""
    too_large = f"The demo takes files of up to {LARGEST_MB} MB. {for_more}"
    one_at_a_time = asyncio.Lock()

    async def send(question: dict[str, Any]) -> dict[str, str]:
        async with one_at_a_time:
            return await asyncio.to_thread(_reply, question, suffixes, work, too_large)

    accepted = ",".join(suffixes)
    picker = void_tag("input", type="file", accept=accepted, data_largest=str(_LARGEST_BYTES))
    html = tag(
        "div",
        tag("form", tag("label", label, picker), tag("div", class_="menus")),
        tag("div", class_="result", role="status", aria_live="polite"),
        tag("template", problem(too_large)),
        class_="romansh upload",
        id=name,
    )
    widget(html, "upload.js", "wireUpload(element, server.send);", send)


def download_link(path: Path) -> Html:
    """The link holds the file itself."""
    address = f"data:application/octet-stream;base64,{base64.b64encode(path.read_bytes()).decode()}"
    return tag("a", f"Download {path.name}", href=address, download=path.name, class_="download")


def _reply(
    question: dict[str, Any], suffixes: Sequence[str], work: Work, too_large: str
) -> dict[str, str]:
    """A refusal keeps the menus made so far: another sheet or column may do."""
    menus = Menus(question["chosen"])
    with tempfile.TemporaryDirectory() as folder:
        try:
            path = Path(folder, _harmless(question["name"]))
            if path.suffix.lower() not in suffixes:
                kinds = ", ".join(sorted(set(suffixes)))
                raise InputError(
                    f"{path.name} is of a kind that the demo does not read. It reads {kinds}."
                )
            _save(base64.b64decode(question["content"]), path, too_large)
            result = work(path, menus)
        except InputError as error:
            result = problem(for_visitors(str(error), folder))
    return {"result": result, "menus": joined(menus.shown)}


def _harmless(name: str) -> str:
    path = Path(re.sub(r"[^\w .,()+-]", "_", name).strip(". ") or "file")
    return path.stem[:_LONGEST_STEM] + path.suffix[:10]


def _save(content: bytes, path: Path, too_large: str) -> None:
    if len(content) > _LARGEST_BYTES:
        raise InputError(too_large)
    if not content.strip():
        raise InputError(f"{path.name} is empty.")
    path.write_bytes(content)
    with faults_named(path.name):
        is_parquet = path.suffix.lower() == ".parquet"
        size = _size_within_parquet(path) if is_parquet else size_within_zip(path)
    if size > _MOST_UNPACKED_BYTES:
        most = _MOST_UNPACKED_BYTES // 10**6
        raise InputError(f"{path.name} unpacks to more than the limit of {most} MB")


def _size_within_parquet(path: Path) -> int:
    """Counted up to the limit. The size that a file states holds a repeated value only once."""
    with pq.ParquetFile(path) as file:
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        stated, size = sum(group.total_byte_size for group in groups), 0
        if stated > _MOST_UNPACKED_BYTES:
            return stated
        for records in file.iter_batches(_MOST_UNPACKED_BYTES // max(stated, 10_000)):
            size += records.nbytes
            if size > _MOST_UNPACKED_BYTES:
                break
    return size


def for_visitors(message: str, folder: str) -> str:
    """The readers' messages are written for the command."""
    message = message.replace(folder + os.sep, "")
    return re.sub(", as in --encoding .*", ' in the menu "Encoding".', message)
