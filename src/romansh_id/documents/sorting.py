"""Sorting many inputs into a corpus, on several cores."""

import gc
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from romansh_id.documents import faults_named
from romansh_id.documents.entries import Entry, Reading, comes_in_pieces, entries_of
from romansh_id.documents.folders import files_in
from romansh_id.documents.output import FILES, Corpus, Row, row_of
from romansh_id.documents.splitting import LEFT_OUT, count_words, passages_of
from romansh_id.errors import InputError
from romansh_id.files.source import STANDARD_INPUT, Source, compression_of
from romansh_id.files.workers import results
from romansh_id.identifier import Identifier

_JOB_BYTES = 1_000_000
_JOB_FILES = 100
_FILE_BYTES = 2000  # opening a file takes as long as sorting this much
PARALLEL_FROM = 1_000_000  # bytes


@dataclass
class Job:
    """Small files go to a worker unread. Large tables and texts go as entries, piece by piece."""

    paths: list[Path] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


@dataclass
class Sorted:
    rows: list[Row]
    words_left_out: int
    problems: list[str]


@dataclass
class Report:
    words: Counter[str] = field(default_factory=Counter)  # written, by label
    words_found: int = 0  # of Romansh, with its repeats
    words_left_out: int = 0
    problems: int = 0


def sort_into(
    folder: Path,
    inputs: Sequence[Path],
    model: Identifier,
    reading: Reading,
    on_problem: Callable[[str], object],
    on_progress: Callable[[float, int], object],
) -> Report:
    """With no `inputs`, read standard input. `on_progress` gets the share and the words done."""
    report = Report()

    def note(problem: str) -> None:
        report.problems += 1
        on_problem(problem)

    with Corpus(folder) as corpus:
        paths = _input_files(inputs, folder, note)
        total = sum(map(_size, paths))
        model.identify_many(["bun di"] * 400, context=True)  # compile once, for every worker
        gc.freeze()  # or the collector would search the compiler's objects again and again
        work = partial(_sort, model, reading)
        jobs = _jobs(paths, reading) if inputs else _pieces(None, reading, 0)
        is_small = bool(inputs) and total + _FILE_BYTES * len(paths) < PARALLEL_FROM
        with results(work, jobs, parallel=not is_small) as finished:
            for bytes_done, result in finished:
                corpus.add(result.rows)
                report.words_found += sum(row.words for row in result.rows)
                report.words_left_out += result.words_left_out
                for problem in result.problems:
                    note(problem)
                on_progress(bytes_done / max(total, 1), report.words_found)
        if not report.words_found and not report.words_left_out:
            raise InputError("no text was read, so no corpus was written")
        report.words = corpus.save()
    return report


def _input_files(inputs: Sequence[Path], folder: Path, note: Callable[[str], None]) -> list[Path]:
    """The corpus may lie within an input folder, and is then no input."""
    own = {os.path.realpath(folder / name) for name in FILES.values()}
    for path in inputs:
        if not os.path.lexists(path):
            raise InputError(f"there is no file or folder {path}")
        if os.path.realpath(path) in own:
            raise InputError(f"{path} is an input: sort into another folder")
    return [
        path
        for path in files_in(inputs, note)
        if path.name not in FILES.values() or os.path.realpath(path) not in own
    ]


def _size(path: Path) -> int:
    with suppress(OSError):  # reading it will name the cause
        return path.stat().st_size
    return 0


def _jobs(paths: Iterable[Path], reading: Reading) -> Iterator[tuple[float, Job]]:
    """Each job, after the number of bytes that are done when it is."""
    job, done, start = Job(), 0, 0
    for path in paths:
        size = _size(path)
        if _is_streamed(path, size):
            yield done, job
            yield from _pieces(path, reading, done)
            job, start = Job(), done + size
        else:
            job.paths.append(path)
        done += size
        if done - start >= _JOB_BYTES or len(job.paths) >= _JOB_FILES:
            yield done, job
            job, start = Job(), done
    yield done, job


def _is_streamed(path: Path, size: int) -> bool:
    if 0 < size <= _JOB_BYTES and not compression_of(path):
        return False
    with _noting([], path):  # the worker will meet the same problem
        source = Source(path)
        return source.is_pipe or comes_in_pieces(source)
    return False


def _pieces(path: Path | None, reading: Reading, done: int) -> Iterator[tuple[float, Job]]:
    size = _size(path) if path else 0
    problems: list[str] = []
    with _noting(problems, path):
        source = Source(path, reading.encoding)
        for entries in entries_of(source, reading):
            yield done + size * source.progress, Job(entries=entries)
    if problems:
        yield done + size, Job(problems=problems)


def _sort(model: Identifier, reading: Reading, job: Job) -> Sorted:
    for path in job.paths:
        with _noting(job.problems, path):
            for entries in entries_of(Source(path, reading.encoding), reading):
                job.entries += entries
    rows, left_out = [], 0
    for entry, text, label, confidence in passages_of(job.entries, model):
        if label == LEFT_OUT:
            left_out += count_words(text)
        else:
            rows.append(row_of(text, job.entries[entry].source, label, confidence))
    return Sorted(rows, left_out, job.problems)


@contextmanager
def _noting(problems: list[str], path: Path | None) -> Iterator[None]:
    """One file must not end the run."""
    try:
        with faults_named(str(path or STANDARD_INPUT)):
            yield
    except InputError as error:
        problems.append(str(error))
