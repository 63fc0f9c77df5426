"""An answer for each file."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from romansh_id.formats.cells import as_utf8
from romansh_id.formats.input_file import Remarks
from romansh_id.formats.table import Rows
from romansh_id.identifier import Identifier
from romansh_id.pipeline import Answered, Units
from romansh_id.pipeline.answers import Options, answer_columns, score
from romansh_id.pipeline.excerpts import Excerpt
from romansh_id.pipeline.inputs import Input
from romansh_id.pipeline.jobs import answered_by


def each_file(inputs: Sequence[Input], options: Options, remarks: Remarks) -> Units:
    """The rows have one column, the file's name."""
    return answered_by(_answer, inputs, replace(options, context=True), remarks, may_cut=False)


def _answer(excerpts: list[Excerpt], model: Identifier, options: Options) -> list[Answered]:
    answered = []
    for name, own in groupby(excerpts, lambda excerpt: excerpt.document):
        texts = ["\n".join(text for excerpt in own for text in excerpt.cut(excerpt.content))]
        answers = answer_columns(*score(model, options, texts), options)
        answered.append(Answered(Rows(name, [1], [[as_utf8(name)]]), texts, answers))
    return answered
