"""`--learn-into`: teach a model the rows and words of some tables, and say how well that went."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from romansh_id.adapting import WordLists, folder_to_save_in, outvoted
from romansh_id.errors import InputError
from romansh_id.formats import open_table
from romansh_id.formats.cells import same_name
from romansh_id.formats.input_file import Reading
from romansh_id.formats.labelled import TEXT_NAMES, labelled_records
from romansh_id.identifier import Identifier
from romansh_id.labels import VARIETIES
from romansh_id.pipeline.inputs import files_in
from romansh_id.tokens import text_key

_FOLDS, _FOLDS_OF_MANY_ROWS, _MANY_ROWS = 5, 2, 20_000
_MOST_LISTED, _MOST_SHOWN = 20, 60  # rows, and characters of each


class OwnRow(NamedTuple):
    where: str
    text: str
    label: str
    document: str
    key: str  # the same for rows with the same words


def learn(args: Namespace) -> list[str]:
    folder = folder_to_save_in(args.learn_into.expanduser()).path
    given, words = _read(args)
    with_words = [row for row in given if row.key]
    left_out = outvoted([row.key for row in with_words], [row.label for row in with_words])
    rows = [row for number, row in enumerate(with_words) if number not in left_out]
    contradictions = _listed(
        "Not learned, because rows with the same words contradict them",
        [(with_words[number], "") for number in sorted(left_out)],
    )
    if left_out and not rows and not words:
        raise InputError("\n".join(["there is nothing to learn from", *contradictions]))

    model = Identifier.from_pretrained(args.model, args.revision)
    taught = _taught(model, rows, words)
    taught.save_pretrained(folder)
    listed = sum(map(len, words.values()))
    report = [f"Rows learned: {len(rows):,}. Listed words learned: {listed:,}."]
    if wordless := len(given) - len(with_words):
        report.append(f"Rows without words: {wordless:,}")
    report += contradictions
    if rows and not args.quiet:
        report.append(f"Right before: {1 - len(_wrong(model, rows)) / len(rows):.1%}")
        report.append(_cross_validated(model, rows, words))
        report += _listed("Still wrong", _wrong(taught, rows)) or ["Still wrong: none"]
    return [*report, f"Wrote {folder}. Use it with --model {folder}"]


def _read(args: Namespace) -> tuple[list[OwnRow], dict[str, list[str]]]:
    columns = [args.column] if args.column else [*TEXT_NAMES, "word"]
    rows, words = [], defaultdict(list)
    for file in files_in(args.input, Reading(columns, args.sheet, args.header_row, args.encoding)):
        if not file.start.strip():
            raise InputError(f"{file.name} is empty")
        table = open_table(file)
        is_word_list = same_name(table.columns[table.text_column], "word")
        for where, (text, label, document) in labelled_records(table, "document"):
            if not is_word_list:
                rows.append(OwnRow(where, text, label, document, text_key(text)))
            elif label not in VARIETIES:
                raise InputError(f"{where}: only varieties have word lists, and {label} is none")
            elif text_key(text):
                words[label].append(text)
    return rows, words


def _taught(model: Identifier, rows: Sequence[OwnRow], words: WordLists) -> Identifier:
    return model.adapt([row.text for row in rows], [row.label for row in rows], words=words)


def _wrong(model: Identifier, rows: Sequence[OwnRow]) -> list[tuple[OwnRow, str]]:
    answers = zip(rows, model.identify_many([row.text for row in rows]).labels, strict=True)
    return [(row, f" reads as {answer}") for row, answer in answers if answer != row.label]


def _cross_validated(model: Identifier, rows: Sequence[OwnRow], words: WordLists) -> str:
    """Each row is answered by a model that was taught neither it nor the rest of its document."""
    by_document = len({row.document for row in rows}) > 1
    groups = defaultdict(list)
    for row in rows:
        groups[row.document if by_document and row.document else row.key].append(row)
    count = min(len(groups), _FOLDS_OF_MANY_ROWS if len(rows) > _MANY_ROWS else _FOLDS)
    if count < 2:
        return "Right after: unknown, since cross-validation takes two different rows"
    folds: list[list[OwnRow]] = [[] for _ in range(count)]
    for group in sorted(groups.values(), key=len, reverse=True):
        min(folds, key=len).extend(group)
    wrong = 0
    for held_out in folds:
        others = [row for fold in folds if fold is not held_out for row in fold]
        wrong += len(_wrong(_taught(model, others, words), held_out))
    method = f"{count}-fold cross-validation by {'document' if by_document else 'row'}"
    return f"Right after:  {1 - wrong / len(rows):.1%} on rows held out ({method})"


def _listed(heading: str, rows: Sequence[tuple[OwnRow, str]]) -> list[str]:
    """Rows with a remark each. Their text is quoted, so no control character reaches a terminal."""
    lines = [f"{heading}: {len(rows):,}"] if rows else []
    for row, remark in rows[:_MOST_LISTED]:
        lines.append(f"  {row.where}: {row.text[:_MOST_SHOWN]!r} ({row.label}){remark}")
    if len(rows) > _MOST_LISTED:
        lines.append(f"  and {len(rows) - _MOST_LISTED:,} more")
    return lines
