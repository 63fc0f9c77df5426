"""JSON Lines: one object a line. Objects need not all have the same keys."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, compress
from json.encoder import encode_basestring
from typing import Any

from romansh_id.errors import InputError
from romansh_id.formats.cells import as_fields, as_string, distinct, same_name
from romansh_id.formats.decoding import numbered_lines
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.table import Batches, Column, Output, Rows, Table


@dataclass
class _Objects(Rows):
    """Its `cells` are one column, the objects. Only the columns that are used are made of them."""

    keys: Sequence[str] = ()

    def columns(self) -> list[Column]:
        return [[found.get(key) for found in self.cells[0]] for key in self.keys]

    def column(self, index: int) -> Column:
        """An object that lacks the key may have it in another letter case."""
        key = self.keys[index]
        return [found[key] if key in found else _near(found, key) for found in self.cells[0]]


def _near(record: dict[str, Any], key: str) -> Any:
    return next((value for name, value in record.items() if same_name(name, key)), None)


class JsonLines(Table):
    """The columns are all the keys. A `streamed` pipe is read once, and its first lines must do."""

    typed = True

    def __init__(self, file: InputFile, streamed: bool = False) -> None:
        super().__init__(file, ".jsonl")
        if file.is_pipe and not streamed:
            file.on_disk()
        self._pipe = self._parsed()
        for rows in self._pipe:
            self.columns[:] = dict.fromkeys(chain(self.columns, *rows.cells[0]))
            if file.is_pipe:
                self._pipe = chain([rows], self._pipe)
                break

    def batches(self) -> Iterator[Rows]:
        return self._pipe if self.file.is_pipe else self._parsed()

    def _parsed(self) -> Iterator[Rows]:
        first_line = 0
        for numbers, block in numbered_lines(self.file):
            stripped = list(map(str.strip, block))
            lines, raw = list(compress(numbers, stripped)), list(filter(None, stripped))
            if raw and not first_line:
                first_line = lines[0]
                if raw[0].startswith("[") or raw[0] == "{":
                    raise InputError(
                        f"{self.name}, line {first_line} opens a JSON array or a long object. "
                        "Each line must be one object: convert it, as with jq -c '.[]'"
                    )
            objects = self._objects(raw, lines)
            rows: Rows = _Objects(self.name, lines, [objects], raw, self.columns)
            if None in objects:
                rows = rows.only([found is not None for found in objects])
            if rows.lines:
                yield rows

    def _objects(self, raw: list[str], lines: list[int]) -> list[Any]:
        with suppress(ValueError, RecursionError):  # all at once is faster, but names no line
            objects = json.loads("[" + ",\n".join(raw) + "]")
            if len(objects) == len(raw) and set(map(type, objects)) == {dict}:
                return objects
        return list(map(self._object, raw, lines, strict=True))

    def _object(self, text: str, line: int) -> dict[str, Any] | None:
        try:
            record, fault = json.loads(text), "is not a JSON object"
        except (ValueError, RecursionError) as error:
            cause = str(getattr(error, "msg", error)).removesuffix(" at").removesuffix(" starting")
            record, fault = None, f"is not valid JSON: {cause}. Each line must be one object"
        if isinstance(record, dict):
            return record
        self.file.skip_line(line, fault)
        return None


_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=as_string).encode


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
    except ValueError:  # JSON has no NaN, which becomes null, and no infinity
        spelling = {"Infinity": "inf", "-Infinity": "-inf"}.get
        return _encode(json.loads(json.dumps(cell, default=as_string), parse_constant=spelling))


def write(output: Output, batches: Batches) -> None:
    """JSON input is copied, so that its numbers keep their spelling."""
    is_copied, keys = isinstance(output.table, JsonLines), list(output.added)
    keys = keys if is_copied else distinct(output.table.columns) + keys
    pattern = "%s" + ", ".join(_encode(key).replace("%", "%%") + ": %s" for key in keys) + "}\n"
    for rows, added in batches:
        values = [
            as_fields(column, kind) if kind is float else _as_json(column)
            for column, kind in zip(added, output.added.values(), strict=True)
        ]
        if not is_copied:
            values[:0] = [["{"] * len(rows.lines), *map(_as_json, rows.columns())]
        elif taken := set().union(*rows.cells[0]).intersection(keys):
            raise InputError(
                f"{rows.file} has a key {taken.pop()!r} of its own by line {rows.lines[-1]}, "
                "unlike its first lines: give it as a file, with --input"
            )
        else:
            comma = ", " if keys else ""
            values.insert(0, [text[:-1] + comma if ":" in text else "{" for text in rows.raw])
        lines = [pattern % row for row in zip(*values, strict=True)]
        output.stream.write("".join(lines).encode(errors="backslashreplace"))
