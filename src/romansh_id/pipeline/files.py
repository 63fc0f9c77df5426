"""An answer for each file, or for each of its passages. The workers read the files themselves."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from romansh_id.formats import DOCUMENTS
from romansh_id.formats.cells import as_utf8
from romansh_id.formats.input_file import InputFile, Remarks
from romansh_id.formats.table import Rows
from romansh_id.identifier import Identifier
from romansh_id.pipeline import Answered, Units, workers
from romansh_id.pipeline.answers import Options, answer_columns, score
from romansh_id.pipeline.excerpts import Excerpt, excerpts_of, text_of
from romansh_id.pipeline.passages import Passage, passages_of
from romansh_id.pipeline.workers import Jobs

JOB_BYTES = 500_000
PARALLEL_FROM = 2 * JOB_BYTES
_FILE_BYTES = 2000  # opening a file takes as long as sorting this much

Job = list[InputFile | list[Excerpt]]  # files for the worker to read, and pieces of large ones
Work = Callable[[Identifier, Options, Job], Iterator[Answered]]


def each_file(files: Sequence[InputFile], options: Options, remarks: Remarks) -> Units:
    """The rows have one column, the file's name."""
    return _answered(_whole_files, files, options, remarks)


def each_passage(files: Sequence[InputFile], options: Options, remarks: Remarks) -> Units:
    """There are no rows, and one answer, `passage`. Paragraphs are counted on from job to job."""
    last = Passage("", "", 0, "")
    with closing(_answered(_passages, files, options, remarks)) as units:
        for answered in units:
            passages = answered.answers["passage"]
            for at, passage in enumerate(passages):
                if (passage.source, passage.url) != (last.source, last.url):
                    break
                passages[at] = passage._replace(paragraph=last.paragraph + passage.paragraph)
            last = passages[-1]
            yield answered


def _whole_files(model: Identifier, options: Options, job: Any) -> Iterator[Answered]:
    for file in job:
        with file.excused():
            texts = [text_of(file)]
            answers = answer_columns(*score(model, options, texts), options)
            yield Answered(Rows(file.name, [1], [[as_utf8(file.name)]]), texts, answers)


def _passages(model: Identifier, options: Options, job: Job) -> Iterator[Answered]:
    excerpts = []
    for item in job:
        for found in [item] if isinstance(item, list) else _read(item, options):
            excerpts += found
    if passages := [passage for _, passage in passages_of(excerpts, model, options)]:
        yield Answered(Rows("", []), [passage.text for passage in passages], {"passage": passages})


def _answered(work: Work, files: Sequence[InputFile], options: Options, remarks: Remarks) -> Units:
    total, may_cut = sum(file.size + _FILE_BYTES for file in files), work is _passages
    model = options.model(math.inf if any(file.compression for file in files) else total)
    parallel = total >= PARALLEL_FROM and (may_cut or len(files) > 1)
    if parallel:  # the workers then inherit the compiled code
        model.identify_many(["bun di"] * 400, context=may_cut)
    jobs = _jobs(files, options, remarks, may_cut)
    with workers.results(partial(_done, work, model, options), jobs, parallel) as results:
        for done, (batches, found) in results:
            remarks.problems |= found.problems
            remarks.encodings |= found.encodings
            progress = done / total if total < math.inf else 0.0
            yield from (answered._replace(progress=progress) for answered in batches)


def _done(work: Work, model: Identifier, options: Options, job: Job) -> tuple[Any, Remarks]:
    remarks = Remarks()
    job = [item if isinstance(item, list) else replace(item, remarks=remarks) for item in job]
    return list(work(model, options, job)), remarks


def _read(file: InputFile, options: Options) -> Iterator[list[Excerpt]]:
    with file.excused():
        yield from excerpts_of(file, options.context)


def _jobs(files: Sequence[InputFile], options: Options, remarks: Remarks, may_cut: bool) -> Jobs:
    """Of about one size, each after the number of bytes that are done when it is."""
    job: Job = []
    job_bytes = done = 0.0
    for file in files:
        is_document, is_small = file.suffix in DOCUMENTS, file.size <= JOB_BYTES
        if not may_cut or is_document or (is_small and not file.compression):
            job.append(file)
            job_bytes += (file.size + _FILE_BYTES) / (4 if is_document else 1)  # most is no text
        else:
            file = replace(file, remarks=remarks)
            for excerpts in _read(file, options):
                job.append(excerpts)
                job_bytes += sum(len(one.content) + len(one.source) for one in excerpts)
                if job_bytes >= 2 * JOB_BYTES:  # not sooner, as a cut costs context
                    yield done + file.progress * file.size, [job]
                    job, job_bytes = [], 0
        done += file.size + _FILE_BYTES
        if job_bytes >= JOB_BYTES:
            yield done, [job]
            job, job_bytes = [], 0
    yield done, [job]
