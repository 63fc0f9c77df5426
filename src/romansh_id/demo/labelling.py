"""Labelling an uploaded table, text file or document."""

import base64
from collections import Counter
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from romansh_id import pipeline
from romansh_id.demo.answer import marked_parts, stray_words
from romansh_id.demo.opening import choose_column, open_upload
from romansh_id.demo.uploads import Upload
from romansh_id.demo.wording import part_names
from romansh_id.formats import DOCUMENTS, PLAIN, TABLES, WORKBOOKS, writer_for
from romansh_id.formats.documents import Paragraphs
from romansh_id.formats.input_file import Remarks
from romansh_id.formats.table import Output, Rows, Table
from romansh_id.full_answer import PROBABLE, full_answers
from romansh_id.identifier import Identifier
from romansh_id.labels import UNDETERMINED
from romansh_id.pipeline import Answered
from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.rows import each_row
from romansh_id.pipeline.table_output import write_table

SUFFIXES = (*TABLES, *PLAIN, *DOCUMENTS)
MOST_ROWS, _MOST_COLUMNS, _MOST_PARAGRAPHS = 200_000, 500, 20_000
_UNSURE = "unsure"  # what a guess is counted as, whatever its label


def label(model: Identifier, upload: Upload) -> str:
    remarks, language = Remarks(), upload.language
    table = open_upload(upload, remarks)
    if len(table.columns) > _MOST_COLUMNS:
        raise upload.refusal("too_many_columns", most=_MOST_COLUMNS)
    readings = {reading: language.say(reading) for reading in ("alone", "in_context")}
    output = upload.path.with_name("labelled")
    if isinstance(table, Paragraphs):
        context = upload.choose("context", readings, "in_context") == "in_context"
        suffix, found = ".csv", _label_paragraphs(model, table, context, output, upload)
    else:
        table.text_column = choose_column(table, upload)
        context = upload.choose("context", readings, "alone") == "in_context"
        suffix = table.suffix if upload.path.suffix in WORKBOOKS else upload.path.suffix
        found = _label_rows(model, table, context, output, upload)
    if not found["counts"]:
        raise upload.refusal("no_rows")
    return language.render(
        "labelled.html",
        upload=upload,
        table=table,
        remarks=remarks,
        suffix=suffix,
        name=f"{PurePosixPath(upload.name).stem}-labelled{suffix}",
        content=base64.b64encode(output.read_bytes()).decode(),
        **found,
    )


def _label_rows(
    model: Identifier, table: Table, context: bool, output: Path, upload: Upload
) -> dict[str, Any]:
    options, counts = Options(load=lambda compiled: model, context=context), Counter[str]()

    def count(answered: Answered) -> None:
        answers = answered.answers["label"], answered.answers["confidence"]
        for text, label, confidence in zip(answered.texts, *answers, strict=True):
            is_guess = confidence < PROBABLE and label != UNDETERMINED
            counts["blank" if not text.strip() else _UNSURE if is_guess else label] += 1
        if counts.total() > MOST_ROWS:
            raise upload.refusal("too_many_rows", most=MOST_ROWS)

    rows = each_row(table, options, may_use_workers=False)
    write = partial(write_table, table, output, table.suffix, options)
    pipeline.run(rows, [count], write, table.file.remarks)
    return {"blank": counts.pop("blank", 0), "counts": counts, "paragraphs": []}


def _label_paragraphs(
    model: Identifier, document: Paragraphs, context: bool, output: Path, upload: Upload
) -> dict[str, Any]:
    """A paragraph counts once for each label among its parts."""
    language, by_page = upload.language, document.pages()
    texts = [text for _, own in by_page for text in own]
    pages = [page for page, own in by_page for _ in own]
    if len(texts) > _MOST_PARAGRAPHS:
        raise upload.refusal("too_many_paragraphs", most=_MOST_PARAGRAPHS)
    answers = full_answers(model, texts, context=context)
    columns: dict[str, list[Any]] = {
        "label": [answer.label for answer in answers],
        "confidence": [answer.confidence for answer in answers],
        "name": [", ".join(part_names(answer, language).values()) for answer in answers],
    }
    if any(pages):
        columns["page"] = pages
    kinds: dict[str, type] = {name: float if name == "confidence" else str for name in columns}
    rows = Rows(document.name, range(1, len(texts) + 1), [texts])
    with output.open("wb") as stream:
        target = Output(stream, ".csv", document, kinds, is_whole=True)
        writer_for(".csv")(target, [(rows, list(columns.values()))])

    marked = [marked_parts(*pair, language) for pair in zip(texts, answers, strict=True)]
    counts = Counter[str]()
    for parts in marked:
        counts.update(list(dict.fromkeys(_UNSURE if p.is_guess else p.label for p in parts)))
    paragraphs = list(zip(pages, marked, strict=True))
    return {"counts": counts, "paragraphs": paragraphs, "strays": stray_words(model, answers)}
