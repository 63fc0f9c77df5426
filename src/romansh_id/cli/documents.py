"""`--document`: one answer for each file."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from romansh_id.cli.inputs import Input
from romansh_id.cli.output import SOME_FILES_UNREAD, is_output, refuse_to_write_into
from romansh_id.cli.rows import label_and_count
from romansh_id.documents import paragraphs
from romansh_id.documents.folders import files_in
from romansh_id.errors import InputError
from romansh_id.files import TABLES, workers
from romansh_id.files.base import Batch, Column, Table
from romansh_id.files.source import STANDARD_INPUT, Source, compression_of, suffix_of

_TEXT = 1  # the column
_PARALLEL_FROM = 2_000_000  # bytes: here the workers read, which is slower than scoring


def run(args: Namespace) -> None:
    problems: list[str] = []
    paths = list(files_in(args.input or [], problems.append))
    # A table of answers may lie in the folder that it is about.
    paths = [p for p in paths if not (suffix_of(p) in TABLES and is_output(p, args.output))]
    refuse_to_write_into([*paths, *(args.input or [])], args.output)
    size = sum(path.stat().st_size for path in paths if path.is_file())
    parallel = len(paths) > 1 and size >= _PARALLEL_FROM
    is_size_of_text = paths and size < _PARALLEL_FROM and not any(map(compression_of, paths))
    jobs = [(path, path) for path in (paths if args.input else [None])]
    with workers.results(partial(_text_or_fault, args.encoding), jobs, parallel) as texts:
        table = _Documents(texts, len(jobs), problems)
        label_and_count(args, Input(table, _TEXT, size if is_size_of_text else None))
    if problems:
        print(*(f"error: {problem}" for problem in problems), sep="\n", file=sys.stderr)
        sys.exit(SOME_FILES_UNREAD)


def _text_or_fault(encoding: str | None, path: Path | None) -> str | Exception:
    try:
        return "\n".join(paragraphs(Source(path, encoding)))
    except (InputError, OSError) as error:
        return error
    except ModuleNotFoundError as error:
        return InputError(f"{path}: {error}")


class _Document(Batch):
    """Its text is a column that is read, and never written."""

    def columns(self) -> Sequence[Column]:
        return self.cells[:_TEXT]


class _Documents(Table):
    def __init__(
        self, texts: Iterable[tuple[Path | None, str | Exception]], count: int, problems: list[str]
    ) -> None:
        self._texts, self._count, self._problems = texts, count, problems
        self.name, self.columns, self.suffix = "the documents", ["file"], ".tsv"

    def batches(self) -> Iterator[Batch]:
        any_read = False
        for number, (path, text) in enumerate(self._texts, 1):
            self.progress = number / self._count
            if isinstance(text, Exception):
                self._problems.append(str(text))
            else:
                any_read, name = True, str(path or STANDARD_INPUT)
                yield _Document(name, [1], [[name], [text]])
        if not any_read:
            raise InputError("\nerror: ".join(self._problems) or "there is no file to read")
