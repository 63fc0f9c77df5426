"""Parquet. From Parquet to Parquet, the user's columns never leave Arrow."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Self

import pyarrow as pa
import pyarrow.parquet as pq

from romansh_id.errors import InputError
from romansh_id.files.base import BaseWriter, Batch, Column, Table
from romansh_id.files.cells import as_string, distinct
from romansh_id.files.source import Source

_BATCH_BYTES = 1 << 21
_ROW_GROUP_BYTES = 1 << 25
_UNTYPEABLE = (pa.ArrowException, OverflowError)
_TYPES: dict[type, pa.DataType] = {float: pa.float64(), bool: pa.bool_()}


class _Records(Batch):
    def __init__(self, file: str, lines: Sequence[int], records: pa.RecordBatch) -> None:
        super().__init__(file, lines)
        self.records = records

    def columns(self) -> list[Column]:
        return [column.to_pylist() for column in self.records.columns]

    def column(self, index: int) -> Column:
        return self.records.column(index).to_pylist()

    def only(self, keep: list[bool]) -> Batch:
        try:
            records = self.records.filter(keep)
        except pa.ArrowNotImplementedError:  # Arrow filters no view types, but slices any type
            rows = [self.records.slice(row, 1) for row in compress(range(len(keep)), keep)]
            records = pa.concat_batches(rows or [self.records.slice(0, 0)])
        return _Records(self.file, list(compress(self.lines, keep)), records)


class Parquet(Table):
    typed = True

    def __init__(self, source: Source) -> None:
        self.source, self.name, self.suffix = source, source.name, ".parquet"
        try:
            self.schema = pq.read_schema(source.as_file())
        except pa.ArrowException as error:
            raise InputError(f"{self.name} is not a readable Parquet file: {error}") from error
        self.columns = self.schema.names

    def batches(self) -> Iterator[Batch]:
        file = pq.ParquetFile(self.source.as_file(), pre_buffer=False, buffer_size=_BATCH_BYTES)
        meta = file.metadata
        size = sum(meta.row_group(group).total_byte_size for group in range(meta.num_row_groups))
        rows = min(8192, 1 + _BATCH_BYTES * meta.num_rows // max(size, 1))
        done = 0
        try:
            for records in file.iter_batches(rows, use_threads=False):
                yield _Records(self.name, range(done + 1, done + len(records) + 1), records)
                done += len(records)
                self.progress = done / meta.num_rows
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{self.name} is damaged after row {done}: {error}") from error


def _schema(table: Table) -> pa.Schema:
    """A column whose values fit no one type becomes text."""
    if isinstance(table, Parquet):
        return table.schema
    fields = [pa.field(name, pa.null()) for name in distinct(table.columns)]
    for batch in table.batches() if table.typed else []:
        for index, (field, column) in enumerate(zip(fields, batch.columns(), strict=True)):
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


class Writer(BaseWriter):
    def __enter__(self) -> Self:
        self._schema = _schema(self.table)
        for name, kind in self.added.items():
            self._schema = self._schema.append(pa.field(name, _TYPES.get(kind, pa.string())))
        self._file = pq.ParquetWriter(self.stream, self._schema)
        self._waiting: list[pa.RecordBatch] = []
        return self

    def write(self, batch: Batch, added: Sequence[Column]) -> None:
        ready = batch.records.columns if isinstance(batch, _Records) else []
        values = added if ready else [*batch.columns(), *added]
        try:
            fresh = list(map(_array, values, self._schema.types[len(ready) :]))
        except (*_UNTYPEABLE, UnicodeError) as error:
            where = f"{batch.file}, lines {batch.lines[0]} to {batch.lines[-1]}"
            raise InputError(f"{where}: Parquet cannot hold a value: {error}") from error
        self._waiting.append(pa.record_batch(ready + fresh, self._schema))
        if sum(records.nbytes for records in self._waiting) >= _ROW_GROUP_BYTES:
            self._flush()

    def __exit__(self, failure: object, *_: object) -> None:
        with self._file:
            if not failure:
                self._flush()

    def _flush(self) -> None:
        if self._waiting:
            self._file.write_table(pa.Table.from_batches(self._waiting))
            self._waiting = []
