"""Cutting the inputs into jobs of about one size, for the workers."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from romansh_id.documents import DOCUMENTS, faults_named
from romansh_id.documents.entries import Entry, Reading, comes_in_pieces, entries_of
from romansh_id.errors import InputError
from romansh_id.files.source import STANDARD_INPUT, Source, compression_of

JOB_BYTES = 500_000
_FILE_BYTES = 2000  # opening a file takes as long as sorting this much
_BYTES_PER_LETTER = 4  # or more, in a document: most of it is markup, fonts and pictures

# A file for the worker to read, a piece of a large table or text, or why a file was not read.
Item = Path | list[Entry] | InputError


def work_in(path: Path | None) -> int:
    """In bytes. Standard input, which is None, has an unknown size."""
    with suppress(OSError):  # reading the file will name the cause
        return path.stat().st_size + _FILE_BYTES if path else 0
    return 0


def jobs_of(paths: Iterable[Path | None], reading: Reading) -> Iterator[tuple[float, list[Item]]]:
    """Each job, after the work that is done when it is."""
    job: list[Item] = []
    job_bytes = done = 0
    for path in paths:
        work = work_in(path)
        for item, item_bytes, share in _items(path, work, reading):
            job.append(item)
            job_bytes += item_bytes
            if job_bytes >= 2 * JOB_BYTES:  # only a large file is cut, as that costs it context
                yield done + share * work, job
                job, job_bytes = [], 0
        done += work
        if job_bytes >= JOB_BYTES:
            yield done, job
            job, job_bytes = [], 0
    yield done, job


def _items(path: Path | None, work: int, reading: Reading) -> Iterator[tuple[Item, int, float]]:
    """Each with its size, and the share of the file that has then been read."""
    if path and _FILE_BYTES < work <= JOB_BYTES and not compression_of(path):
        is_document = path.suffix.lower() in DOCUMENTS
        yield path, work // _BYTES_PER_LETTER if is_document else work, 1.0
        return
    try:
        with faults_named(str(path or STANDARD_INPUT)):
            source = Source(path, reading.encoding)
            if path and not source.is_pipe and not comes_in_pieces(source):
                yield path, work, 1.0
                return
            for entries in entries_of(source, reading):
                size = sum(len(entry.content) + len(entry.source) for entry in entries)
                yield entries, size, source.progress
    except InputError as error:
        yield error, 0, 1.0


def read(job: list[Item], reading: Reading) -> tuple[list[Entry], list[str]]:
    """A job's entries, and its problems."""
    entries, problems = [], []
    for item in job:
        if isinstance(item, list):
            entries += item
        elif isinstance(item, InputError):
            problems.append(str(item))
        else:
            try:
                with faults_named(str(item)):
                    for piece in entries_of(Source(item, reading.encoding), reading):
                        entries += piece
            except InputError as error:
                problems.append(str(error))
    return entries, problems
