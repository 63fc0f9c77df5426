"""JSON Lines: one object a line. Objects need not all have the same keys."""

import base64
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress, repeat
from pathlib import Path
from typing import Any

import orjson

from romansh_id.errors import InputError
from romansh_id.files.base import Added, BaseWriter, Batch, Table, distinct
from romansh_id.files.decoding import TextFile

_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode


class _Objects(Batch):
    def __init__(
        self, objects: list[dict[str, Any]], lines: list[int], raw: list[str], keys: list[str]
    ) -> None:
        super().__init__([], lines, raw)
        self._objects, self._keys = objects, keys

    def rows(self) -> list[list[Any]]:
        # Parsed anew, because orjson rounds very large integers.
        return [list(map(json.loads(line).get, self._keys)) for line in self.raw or []]

    def column(self, index: int) -> list[Any]:
        key = self._keys[index]
        return [record.get(key) for record in self._objects]

    def only(self, keep: list[bool]) -> Batch:
        parts: Any = (list(compress(p, keep)) for p in (self._objects, self.lines, self.raw or []))
        return _Objects(*parts, keys=self._keys)  # type: ignore[misc]


class JsonLines(Table):
    typed = True

    def __init__(self, path: Path) -> None:
        self._file, self.name = TextFile(path), str(path)
        # A first pass: a key that only the last row has is a column too, and must not be lost.
        keys = (chain.from_iterable(objects) for objects, _, _ in self._blocks())
        self.columns = list(dict.fromkeys(chain.from_iterable(keys)))

    def batches(self) -> Iterator[Batch]:
        for block in self._blocks():
            self.progress = self._file.progress
            yield _Objects(*block, self.columns)

    def _blocks(self) -> Iterator[tuple[list[dict[str, Any]], list[int], list[str]]]:
        done = 0
        for block in self._file.blocks():
            stripped = list(map(str.strip, block))
            numbers = list(compress(range(done + 1, done + len(block) + 1), stripped))
            lines = list(filter(None, stripped))
            done += len(block)
            yield self._parse(lines, numbers), numbers, lines

    def _parse(self, lines: list[str], numbers: list[int]) -> list[dict[str, Any]]:
        with suppress(ValueError):  # at once is faster; one by one takes NaN, and finds a fault
            objects = orjson.loads(f"[{','.join(lines)}]")
            if len(objects) == len(lines) and set(map(type, objects)) <= {dict}:
                return objects
        return list(map(self._object, lines, numbers))

    def _object(self, line: str, number: int) -> dict[str, Any]:
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", error)
            raise InputError(f"{self.name}, line {number} is not valid JSON: {reason}") from error
        if not isinstance(record, dict):
            raise InputError(f"{self.name}, line {number} is not a JSON object")
        return record


def read(path: Path, wanted: Sequence[str], sheet: str | None) -> Table:
    return JsonLines(path)


def _valid(value: Any) -> Any:
    """JSON has no NaN, infinity or bytes: they become null, text and Base64."""
    if isinstance(value, dict):
        return {key: _valid(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_valid, value))
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value


class Writer(BaseWriter):
    """JSON input is copied, so that its numbers keep their spelling."""

    def write(self, batch: Batch, added: Added) -> None:
        if isinstance(batch, _Objects):
            objects = batch.raw or []
        else:
            keys = distinct(self.table.columns)
            objects = [_encode(_valid(dict(zip(keys, row, strict=True)))) for row in batch.rows()]
        # Column by column: each object up to its last brace, then a key and a value per column.
        pieces: list[Iterable[str]] = [[text[:-1] + ", " * (":" in text) for text in objects]]
        comma = ""
        for (name, kind), field in zip(self.added.items(), self.as_fields(added), strict=True):
            quote = '"' * (kind is str)
            values = map(_encode, added[name]) if kind is list else field
            pieces += [repeat(f'{comma}"{name}": {quote}'), values, repeat(quote)]
            comma = ", "
        lines = chain.from_iterable(zip(*pieces, repeat("}\n"), strict=False))
        self.stream.write("".join(lines).encode(errors="backslashreplace"))
