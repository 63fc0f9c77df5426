"""An answer for each file, or for each of its passages. The workers read the files themselves."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from romansh_id.formats import DOCUMENTS
from romansh_id.formats.cells import as_utf8
from romansh_id.formats.input_file import InputFile, Remarks
from romansh_id.formats.table import Rows
from romansh_id.identifier import Identifier
from romansh_id.pipeline import Answered, Units, workers
from romansh_id.pipeline.answers import Options, answer_columns, score
from romansh_id.pipeline.excerpts import Excerpt, excerpts_of
from romansh_id.pipeline.passages import LEFT_OUT, passages_of

JOB_BYTES = 500_000
PARALLEL_FROM = 2 * JOB_BYTES
_FILE_BYTES = 2000  # opening a file takes as long as sorting this much

Item = InputFile | list[Excerpt]  # a file for the worker to read, or a piece of one
Answer = Callable[[list[Excerpt], Identifier, Options], Iterator[Answered]]


def each_file(files: Sequence[InputFile], options: Options, remarks: Remarks) -> Units:
    """The rows have one column, the file's name."""
    return _answered(_whole_files, files, replace(options, context=True), remarks)


def each_passage(files: Sequence[InputFile], options: Options, remarks: Remarks) -> Units:
    """The rows have one column, the source."""
    return _answered(_passages, files, options, remarks)


def _whole_files(
    excerpts: list[Excerpt], model: Identifier, options: Options
) -> Iterator[Answered]:
    for name, own in groupby(excerpts, lambda excerpt: excerpt.document):
        texts = ["\n".join(text for excerpt in own for text in excerpt.cut(excerpt.content))]
        answers = answer_columns(*score(model, options, texts), options)
        yield Answered(Rows(name, [1], [[as_utf8(name)]]), texts, answers)


def _passages(excerpts: list[Excerpt], model: Identifier, options: Options) -> Iterator[Answered]:
    if passages := passages_of(excerpts, model, options):
        numbers, texts, labels, confidences = map(list, zip(*passages, strict=True))
        rows = Rows("", numbers, [[excerpts[number].source for number in numbers]])
        kept = [label != LEFT_OUT for label in labels]
        yield Answered(rows, texts, {"label": labels, "confidence": confidences, "kept": kept})


def _answered(
    answer: Answer, files: Sequence[InputFile], options: Options, remarks: Remarks
) -> Units:
    total = sum(file.size + _FILE_BYTES for file in files)
    model, parallel = options.model(total), total >= PARALLEL_FROM
    if parallel:  # the workers then inherit the compiled code
        model.identify_many(["bun di"] * 400, context=answer is _passages)
    jobs = _jobs(files, options, remarks, may_cut=answer is _passages)
    with workers.results(partial(_work, answer, model, options), jobs, parallel) as results:
        for done, (batches, found) in results:
            remarks.problems |= found.problems
            remarks.encodings |= found.encodings
            progress = done / total if total < math.inf else 0.0
            yield from (answered._replace(progress=progress) for answered in batches)


def _jobs(
    files: Sequence[InputFile], options: Options, remarks: Remarks, may_cut: bool
) -> workers.Jobs:
    """Of about one size, each after the number of bytes that are done when it is."""
    job: list[Item] = []
    job_bytes = done = 0.0
    for file in files:
        is_document, is_small = file.suffix in DOCUMENTS, file.size <= JOB_BYTES
        if file.path and (is_document or not may_cut or (is_small and not file.compression)):
            job.append(file)
            job_bytes += (file.size + _FILE_BYTES) / (4 if is_document else 1)  # most is no text
        else:
            file = replace(file, remarks=remarks)
            for excerpts in excerpts_of(file, options.context):
                job.append(excerpts)
                job_bytes += sum(len(excerpt.content) + len(excerpt.source) for excerpt in excerpts)
                if may_cut and job_bytes >= 2 * JOB_BYTES:  # not sooner, as a cut costs context
                    yield done + file.progress * file.size, job
                    job, job_bytes = [], 0
        done += file.size + _FILE_BYTES
        if job_bytes >= JOB_BYTES:
            yield done, job
            job, job_bytes = [], 0
    if job:
        yield done, job


def _work(
    answer: Answer, model: Identifier, options: Options, job: list[Item]
) -> tuple[list[Answered], Remarks]:
    excerpts, remarks = [], Remarks()
    for item in job:
        if isinstance(item, list):
            excerpts += item
        else:
            for found in excerpts_of(replace(item, remarks=remarks), options.context):
                excerpts += found
    return list(answer(excerpts, model, options)), remarks
