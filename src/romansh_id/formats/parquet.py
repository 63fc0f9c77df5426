"""Parquet. From Parquet to Parquet, the user's columns never leave Arrow."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, count
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from romansh_id.errors import InputError, faults_named
from romansh_id.formats.cells import as_string, distinct
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.table import Batches, Column, Output, Rows, Table

_BATCH_BYTES = 1 << 21
_ROW_GROUP_BYTES = 1 << 25
_UNTYPEABLE = (pa.ArrowException, OverflowError, UnicodeError)
_TYPES: dict[type, pa.DataType] = {float: pa.float64(), bool: pa.bool_()}


@dataclass
class _Records(Rows):
    records: Any = None  # in Arrow

    def columns(self) -> list[Column]:
        return [column.to_pylist() for column in self.records.columns]

    def column(self, index: int) -> Column:
        return self.records.column(index).to_pylist()

    def only(self, keep: list[bool]) -> Rows:
        try:
            records = self.records.filter(keep)
        except pa.ArrowNotImplementedError:  # Arrow filters no view types, but slices any type
            records = pa.concat_batches(self.records.slice(at, 1) for at in compress(count(), keep))
        return _Records(self.file, list(compress(self.lines, keep)), records=records)


class Parquet(Table):
    typed = True

    def __init__(self, file: InputFile) -> None:
        with faults_named(file.name):
            self.schema = pq.read_schema(file.on_disk())
        super().__init__(file, ".parquet", self.schema.names)

    def batches(self) -> Iterator[Rows]:
        file = pq.ParquetFile(self.file.on_disk(), pre_buffer=False, buffer_size=_BATCH_BYTES)
        meta = file.metadata
        size = sum(meta.row_group(group).total_byte_size for group in range(meta.num_row_groups))
        length = min(8192, 1 + _BATCH_BYTES * meta.num_rows // max(size, 1))
        done = 0
        with faults_named(self.name):
            for records in file.iter_batches(length, use_threads=False):
                start, done = done, done + len(records)
                self.file.progress = done / meta.num_rows
                yield _Records(self.name, range(start + 1, done + 1), records=records)


def _schema(table: Table) -> pa.Schema:
    """A column whose values fit no one type becomes text."""
    if isinstance(table, Parquet):
        return table.schema
    fields = [pa.field(name, pa.null()) for name in distinct(table.columns)]
    for rows in table.batches() if table.typed else []:
        for index, (field, column) in enumerate(zip(fields, rows.columns(), strict=True)):
            try:
                seen = field.with_type(pa.array(column).type)
                both = [pa.schema([field]), pa.schema([seen])]
                fields[index] = pa.unify_schemas(both, promote_options="permissive")[0]
            except _UNTYPEABLE:
                fields[index] = field.with_type(pa.string())
    for index, field in enumerate(fields):
        # Parquet has no type for a column of nulls, nor for an object without keys.
        if field.type == pa.null() or "struct<>" in str(field.type):
            fields[index] = field.with_type(pa.string())
    return pa.schema(fields)


def _array(values: Column, kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        values = [v if v is None or type(v) is str else as_string(v) for v in values]
    return pa.array(values, kind)


def write(output: Output, batches: Batches) -> None:
    schema, waiting = _schema(output.table), []
    for name, kind in output.added.items():
        schema = schema.append(pa.field(name, _TYPES.get(kind, pa.string())))
    with pq.ParquetWriter(output.stream, schema) as file:
        for rows, added in batches:
            ready = rows.records.columns if isinstance(rows, _Records) else []
            values = added if ready else [*rows.columns(), *added]
            try:
                fresh = list(map(_array, values, schema.types[len(ready) :], strict=True))
            except _UNTYPEABLE as error:
                where = f"{rows.file}, lines {rows.lines[0]} to {rows.lines[-1]}"
                raise InputError(f"{where}: Parquet cannot hold a value: {error}") from error
            waiting.append(pa.record_batch(ready + fresh, schema))
            if sum(records.nbytes for records in waiting) >= _ROW_GROUP_BYTES:
                file.write_table(pa.Table.from_batches(waiting))
                waiting = []
        if waiting:
            file.write_table(pa.Table.from_batches(waiting))
