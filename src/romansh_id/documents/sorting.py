"""Sorting many inputs into a corpus, on several cores."""

import gc
import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from romansh_id.documents import jobs
from romansh_id.documents.entries import Reading
from romansh_id.documents.folders import files_in
from romansh_id.documents.output import FILES, Corpus, Row, row_of
from romansh_id.documents.splitting import LEFT_OUT, count_words, passages_of
from romansh_id.errors import InputError
from romansh_id.files.workers import results
from romansh_id.identifier import Identifier

PARALLEL_FROM = 2 * jobs.JOB_BYTES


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
        total = sum(map(jobs.work_in, paths))
        model.identify_many(["bun di"] * 400, context=True)  # compile once, for every worker
        gc.freeze()  # or the collector would search the compiler's objects again and again
        work = partial(_sort, model, reading)
        waiting = jobs.jobs_of(paths if inputs else [None], reading)
        with results(work, waiting, parallel=not inputs or total >= PARALLEL_FROM) as finished:
            for done, result in finished:
                corpus.add(result.rows)
                report.words_found += sum(row.words for row in result.rows)
                report.words_left_out += result.words_left_out
                for problem in result.problems:
                    note(problem)
                on_progress(done / max(total, 1), report.words_found)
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


def _sort(model: Identifier, reading: Reading, job: list[jobs.Item]) -> Sorted:
    entries, problems = jobs.read(job, reading)
    rows, left_out = [], 0
    for entry, text, label, confidence in passages_of(entries, model):
        if label == LEFT_OUT:
            left_out += count_words(text)
        else:
            rows.append(row_of(text, entries[entry].source, label, confidence))
    return Sorted(rows, left_out, problems)
