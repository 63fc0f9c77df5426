"""Parquet. From Parquet to Parquet, the user's columns never leave Arrow."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Self

import pyarrow as pa
import pyarrow.parquet as pq

from romansh_id.errors import InputError, faults_named
from romansh_id.formats.cells import as_string, distinct
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.table import Column, Rows, Table, TableWriter

_BATCH_BYTES = 1 << 21
_ROW_GROUP_BYTES = 1 << 25
_UNTYPEABLE = (pa.ArrowException, OverflowError)
_TYPES: dict[type, pa.DataType] = {float: pa.float64(), bool: pa.bool_()}


class _Records(Rows):
    def __init__(self, file: str, lines: Sequence[int], records: pa.RecordBatch) -> None:
        super().__init__(file, lines)
        self.records = records

    def columns(self) -> list[Column]:
        return [column.to_pylist() for column in self.records.columns]

    def column(self, index: int) -> Column:
        return self.records.column(index).to_pylist()

    def only(self, keep: list[bool]) -> Rows:
        try:
            records = self.records.filter(keep)
        except pa.ArrowNotImplementedError:  # Arrow filters no view types, but slices any type
            rows = [self.records.slice(row, 1) for row in compress(range(len(keep)), keep)]
            records = pa.concat_batches(rows or [self.records.slice(0, 0)])
        return _Records(self.file, list(compress(self.lines, keep)), records)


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
        count = min(8192, 1 + _BATCH_BYTES * meta.num_rows // max(size, 1))
        done = 0
        with faults_named(self.name):
            for records in file.iter_batches(count, use_threads=False):
                self.file.progress = (done + len(records)) / meta.num_rows
                yield _Records(self.name, range(done + 1, done + len(records) + 1), records)
                done += len(records)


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


class ParquetWriter(TableWriter):
    def __enter__(self) -> Self:
        self._schema = _schema(self.table)
        for name, kind in self.added.items():
            self._schema = self._schema.append(pa.field(name, _TYPES.get(kind, pa.string())))
        self._file = pq.ParquetWriter(self.stream, self._schema)
        self._waiting: list[pa.RecordBatch] = []
        return self

    def write(self, rows: Rows, added: Sequence[Column]) -> None:
        ready = rows.records.columns if isinstance(rows, _Records) else []
        values = added if ready else [*rows.columns(), *added]
        try:
            fresh = list(map(_array, values, self._schema.types[len(ready) :]))
        except (*_UNTYPEABLE, UnicodeError) as error:
            where = f"{rows.file}, lines {rows.lines[0]} to {rows.lines[-1]}"
            raise InputError(f"{where}: Parquet cannot hold a value: {error}") from error
        self._waiting.append(pa.record_batch(ready + fresh, self._schema))
        if sum(records.nbytes for records in self._waiting) >= _ROW_GROUP_BYTES:
            self._file.write_table(pa.Table.from_batches(self._waiting))
            self._waiting = []

    def __exit__(self, failure: object, *_: object) -> None:
        with self._file:
            if self._waiting and not failure:
                self._file.write_table(pa.Table.from_batches(self._waiting))
