"""JSON Lines: one object a line. Objects need not all have the same keys."""

import base64
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress
from typing import Any

from romansh_id.errors import InputError
from romansh_id.files.base import BaseWriter, Batch, Column, Table
from romansh_id.files.cells import as_fields, distinct, same_name
from romansh_id.files.decoding import numbered_lines
from romansh_id.files.source import Source

_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
_OPENS_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"[^"\n]*"\s*:')


def starts_with_object(source: Source) -> bool:
    return bool(_OPENS_OBJECT.match(source.first_block))


class _Objects(Batch):
    def __init__(
        self, table: Table, lines: Sequence[int], raw: list[str], objects: list[Any]
    ) -> None:
        super().__init__(table.name, lines, raw=raw)
        self.table, self.objects = table, objects

    def columns(self) -> list[Column]:
        return [[found.get(key) for found in self.objects] for key in self.table.columns]

    def column(self, index: int) -> Column:
        """An object that lacks the key may have it in another letter case."""
        key = self.table.columns[index]
        return [found[key] if key in found else _near(found, key) for found in self.objects]

    def only(self, keep: list[bool]) -> Batch:
        lines, raw = list(compress(self.lines, keep)), list(compress(self.raw, keep))
        return _Objects(self.table, lines, raw, list(compress(self.objects, keep)))


def _near(record: dict[str, Any], key: str) -> Any:
    return next((value for name, value in record.items() if same_name(name, key)), None)


class JsonLines(Table):
    """The columns are all the keys. A `streamed` pipe is read once, and its first lines must do."""

    typed = True

    def __init__(self, source: Source, streamed: bool = False) -> None:
        if source.is_pipe and not streamed:
            source.as_file()
        self.source, self.name, self.suffix = source, source.name, ".jsonl"
        keys: dict[str, None] = {}
        self._pipe = self._parsed()
        for batch in self._pipe:
            keys |= dict.fromkeys(chain.from_iterable(batch.objects))
            if source.is_pipe:
                self._pipe = chain([batch], self._pipe)
                break
        self.columns = list(keys)

    def find(self, *names: str) -> int:
        """Keys that differ only in letter case are one column."""
        spellings = [key for name in names for key in self.columns if same_name(key, name)]
        return super().find(*[name for name in names if name in self.columns] or spellings or names)

    def batches(self) -> Iterator[Batch]:
        return self._pipe if self.source.is_pipe else self._parsed()

    def _parsed(self) -> Iterator[_Objects]:
        for numbers, block in numbered_lines(self.source):
            stripped = list(map(str.strip, block))
            lines, raw = list(compress(numbers, stripped)), list(filter(None, stripped))
            self.progress = self.source.progress
            if raw:
                yield _Objects(self, lines, raw, self._objects(raw, lines))

    def _objects(self, raw: list[str], lines: list[int]) -> list[Any]:
        with suppress(ValueError, RecursionError):  # all at once is faster, but names no line
            objects = json.loads("[" + ",\n".join(raw) + "]")
            if len(objects) == len(raw) and set(map(type, objects)) == {dict}:
                return objects
        return list(map(self._object, raw, lines))

    def _object(self, text: str, line: int) -> dict[str, Any]:
        try:
            record = json.loads(text)
        except (ValueError, RecursionError) as error:
            reason = f"{getattr(error, 'msg', error)}. Each line must be one object"
            raise InputError(f"{self.name}, line {line} is not valid JSON: {reason}") from error
        if not isinstance(record, dict):
            raise InputError(f"{self.name}, line {line} is not a JSON object")
        return record


def _valid(value: Any) -> Any:
    """JSON has no NaN, infinity or bytes: they become null, text and Base64."""
    if isinstance(value, dict):
        return {key: _valid(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_valid, value))
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value


def _as_json(column: Column, kind: type) -> Iterable[str]:
    if kind is str:  # a label, which needs no escaping
        return [f'"{label}"' for label in column]
    return as_fields(column, kind) if kind is float else map(_encode, column)


def _reopened(text: str) -> str:
    """An object's JSON without its closing brace, ready for one more key."""
    is_empty = ":" not in text
    return "{" if is_empty else text[:-1] + ", "


class Writer(BaseWriter):
    """JSON input is copied, so that its numbers keep their spelling."""

    def write(self, batch: Batch, added: Sequence[Column]) -> None:
        if isinstance(batch, _Objects):
            objects = batch.raw
            if taken := self.added.keys() & set().union(*batch.objects):
                raise InputError(
                    f"{batch.file} has a key {taken.pop()!r} of its own by line {batch.lines[-1]}, "
                    "unlike its first lines: give it as a file, with --input"
                )
        else:
            keys, rows = distinct(self.table.columns), zip(*batch.columns(), strict=True)
            objects = [_encode(_valid(dict(zip(keys, row, strict=True)))) for row in rows]
        if added:
            pattern = "%s" + ", ".join(f'"{name}": %s' for name in self.added) + "}"
            values = map(_as_json, added, self.added.values())
            objects = [pattern % row for row in zip(map(_reopened, objects), *values, strict=True)]
        self.stream.write("\n".join([*objects, ""]).encode(errors="backslashreplace"))
