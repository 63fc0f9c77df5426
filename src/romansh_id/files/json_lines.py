"""JSON Lines: one object a line. Objects need not all have the same keys."""

import base64
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress
from json.encoder import encode_basestring
from typing import Any

from romansh_id.errors import InputError
from romansh_id.files.base import BaseWriter, Batch, Column, Table
from romansh_id.files.cells import as_fields, distinct, same_name
from romansh_id.files.decoding import numbered_lines
from romansh_id.files.source import Source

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

    def refuse_keys(self, keys: list[str]) -> None:
        if taken := set().union(*self.objects).intersection(keys):
            raise InputError(
                f"{self.file} has a key {taken.pop()!r} of its own by line {self.lines[-1]}, "
                "unlike its first lines: give it as a file, with --input"
            )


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
        if text.startswith("["):
            raise InputError(
                f"{self.name}, line {line} opens a JSON array. Each line must be one object: "
                "convert it, as with jq -c '.[]'"
            )
        try:
            record = json.loads(text)
        except (ValueError, RecursionError) as error:
            fault = str(getattr(error, "msg", error)).removesuffix(" at").removesuffix(" starting")
            reason = f"{fault}. Each line must be one object"
            raise InputError(f"{self.name}, line {line} is not valid JSON: {reason}") from error
        if not isinstance(record, dict):
            raise InputError(f"{self.name}, line {line} is not a JSON object")
        return record


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_as_text).encode


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity: they become null and text."""
    if isinstance(value, dict):
        return {key: _finite(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_finite, value))
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


def _as_json(column: Column) -> Iterable[str]:
    """Columns of one plain type are spelt much faster than cell by cell."""
    kinds = set(map(type, column))
    if kinds == {int}:
        return map(str, column)
    if kinds == {str}:
        return map(encode_basestring, column)
    if kinds <= {bool, type(None)}:
        return map({True: "true", False: "false", None: "null"}.__getitem__, column)
    return map(_any_json, column)


def _any_json(cell: Any) -> str:
    try:
        return _encode(cell)
    except ValueError:
        return _encode(_finite(cell))


def _reopened(text: str) -> str:
    """An object's JSON without its closing brace, ready for one more key."""
    is_empty = ":" not in text
    return "{" if is_empty else text[:-1] + ", "


class Writer(BaseWriter):
    """JSON input is copied, so that its numbers keep their spelling."""

    def write(self, batch: Batch, added: Sequence[Column]) -> None:
        keys = list(self.added)
        values = [
            as_fields(column, kind) if kind is float else _as_json(column)
            for column, kind in zip(added, self.added.values(), strict=True)
        ]
        openings: Iterable[str] = ["{"] * len(batch.lines)
        if isinstance(batch, _Objects):
            batch.refuse_keys(keys)
            openings = map(_reopened, batch.raw) if keys else [text[:-1] for text in batch.raw]
        else:
            keys, values = (
                distinct(self.table.columns) + keys,
                [*map(_as_json, batch.columns()), *values],
            )
        members = ", ".join(_encode(key).replace("%", "%%") + ": %s" for key in keys)
        pattern = "%s" + members + "}\n"
        lines = [pattern % row for row in zip(openings, *values, strict=True)]
        self.stream.write("".join(lines).encode(errors="backslashreplace"))
