"""For passages and whole files, the workers read the inputs, in jobs of about one size."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from romansh_id.formats import DOCUMENTS
from romansh_id.formats.input_file import InputFile, Remarks, compression_of, suffix_of
from romansh_id.identifier import Identifier
from romansh_id.pipeline import Answered, Units, workers
from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.excerpts import Excerpt, excerpts_of
from romansh_id.pipeline.inputs import Input

JOB_BYTES = 500_000
PARALLEL_FROM = 2 * JOB_BYTES
_FILE_BYTES = 2000  # opening a file takes as long as sorting this much

Item = Input | list[Excerpt]  # a file for the worker to read, or a piece of one
Answer = Callable[[list[Excerpt], Identifier, Options], list[Answered]]


def answered_by(
    answer: Answer, inputs: Sequence[Input], options: Options, remarks: Remarks, may_cut: bool
) -> Units:
    """`may_cut` says that a large table or text file may be shared among several jobs."""
    total = sum(map(_bytes_in, inputs))
    model, parallel = options.model(total), total >= PARALLEL_FROM
    if parallel:  # the workers then inherit the compiled code
        model.identify_many(["bun di"] * 400, context=may_cut)
    jobs = _jobs(inputs, options, remarks, may_cut)
    with workers.results(partial(_work, answer, model, options), jobs, parallel) as results:
        for done, (batches, found) in results:
            remarks.problems |= found.problems
            remarks.encodings |= found.encodings
            progress = done / total if 0 < total < math.inf else 0.0
            yield from (answered._replace(progress=progress) for answered in batches)


def _bytes_in(one: Input) -> float:
    """A pipe has no end in sight."""
    if one.path and os.path.isfile(one.path):  # noqa: PTH113 (Path raises without permission)
        return one.path.stat().st_size + _FILE_BYTES
    return 0 if one.reading.in_folder else math.inf


def _jobs(
    inputs: Sequence[Input], options: Options, remarks: Remarks, may_cut: bool
) -> workers.Jobs:
    """Each after the number of bytes that are done when it is."""
    job: list[Item] = []
    job_bytes = done = 0.0
    for one in inputs:
        size, path = _bytes_in(one), one.path
        if path and suffix_of(path) in DOCUMENTS:
            job.append(one)
            job_bytes += size / 4  # most of it is markup, fonts and pictures
        elif path and (not may_cut or (size <= JOB_BYTES and not compression_of(path))):
            job.append(one)
            job_bytes += size
        else:
            for excerpts, share in _read(one, options, remarks):
                job.append(excerpts)
                job_bytes += sum(len(excerpt.content) + len(excerpt.source) for excerpt in excerpts)
                if may_cut and job_bytes >= 2 * JOB_BYTES:  # not sooner, as a cut costs context
                    yield done + share * size, job
                    job, job_bytes = [], 0
        done += size
        if job_bytes >= JOB_BYTES:
            yield done, job
            job, job_bytes = [], 0
    yield done, job


def _read(one: Input, options: Options, remarks: Remarks) -> Iterator[tuple[list[Excerpt], float]]:
    with remarks.excusing(one.name):
        file = InputFile(*one, remarks)
        yield from ((found, file.progress) for found in excerpts_of(file, options.context))


def _work(
    answer: Answer, model: Identifier, options: Options, job: list[Item]
) -> tuple[list[Answered], Remarks]:
    excerpts, remarks = [], Remarks()
    for item in job:
        for found, _ in _read(item, options, remarks) if isinstance(item, Input) else [(item, 0)]:
            excerpts += found
    return answer(excerpts, model, options), remarks
