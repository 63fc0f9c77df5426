"""Parquet. From Parquet to Parquet, the user's columns never leave Arrow."""

from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from typing import Any, Self

import pyarrow as pa
import pyarrow.parquet as pq

from romansh_id.errors import InputError
from romansh_id.files.base import Added, BaseWriter, Batch, Table, as_string, distinct

_BATCH_BYTES = 1 << 21
_ROW_GROUP_BYTES = 1 << 25
_UNTYPEABLE = (pa.ArrowException, OverflowError)


class _Records(Batch):
    def __init__(self, records: pa.RecordBatch, lines: Sequence[int]) -> None:
        super().__init__([], lines)
        self.records = records

    def rows(self) -> list[list[Any]]:
        columns = map(self.column, range(self.records.num_columns))
        return list(map(list, zip(*columns, strict=True)))

    def column(self, index: int) -> list[Any]:
        return self.records.column(index).to_pylist()

    def only(self, keep: list[bool]) -> Batch:
        return _Records(self.records.filter(keep), list(compress(self.lines, keep)))


class Parquet(Table):
    typed = True

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        try:
            self._file = pq.ParquetFile(path, pre_buffer=False, buffer_size=_BATCH_BYTES)
        except pa.ArrowException as error:
            raise InputError(f"{path} is not a readable Parquet file: {error}") from error
        self.schema = self._file.schema_arrow
        self.columns = self.schema.names

    def batches(self) -> Iterator[Batch]:
        meta = self._file.metadata
        size = sum(meta.row_group(group).total_byte_size for group in range(meta.num_row_groups))
        rows = min(8192, 1 + _BATCH_BYTES * meta.num_rows // max(size, 1))
        done = 0
        for records in self._file.iter_batches(rows, use_threads=False):
            lines = range(done + 1, (done := done + len(records)) + 1)
            self.progress = done / meta.num_rows
            yield _Records(records, lines)


def read(path: Path, wanted: Sequence[str], sheet: str | None) -> Table:
    return Parquet(path)


def _schema(table: Table) -> pa.Schema:
    """A column whose values fit no one type becomes text."""
    if isinstance(table, Parquet):
        return table.schema
    fields = [pa.field(name, pa.null()) for name in distinct(table.columns)]
    for batch in table.batches() if table.typed else []:
        for index, field in enumerate(fields):
            try:
                seen = field.with_type(pa.array(batch.column(index)).type)
                both = [pa.schema([field]), pa.schema([seen])]
                fields[index] = pa.unify_schemas(both, promote_options="permissive")[0]
            except _UNTYPEABLE:
                fields[index] = field.with_type(pa.string())
    # Parquet has no type for a column of nulls, nor for an object without keys.
    untyped = [f.type == pa.null() or "struct<>" in str(f.type) for f in fields]
    return pa.schema(
        f.with_type(pa.string()) if no else f for f, no in zip(fields, untyped, strict=True)
    )


def _array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        values = [v if v is None or type(v) is str else as_string(v) for v in values]
    return pa.array(values, kind)


class Writer(BaseWriter):
    def __enter__(self) -> Self:
        self._schema = _schema(self.table)
        for name, kind in self.added.items():
            field = pa.field(name, pa.float64() if kind is float else pa.string())
            self._schema = self._schema.append(field)
        self._file = pq.ParquetWriter(self.stream, self._schema)
        self._waiting: list[pa.RecordBatch] = []
        return self

    def write(self, batch: Batch, added: Added) -> None:
        ready = batch.records.columns if isinstance(batch, _Records) else []
        values = [*([] if ready else zip(*batch.rows(), strict=True)), *added.values()]
        try:
            fresh = list(map(_array, values, self._schema.types[len(ready) :]))
        except (*_UNTYPEABLE, UnicodeError) as error:
            where = f"{self.table.name}, lines {batch.lines[0]} to {batch.lines[-1]}"
            raise InputError(f"{where}: Parquet cannot hold a value: {error}") from error
        self._waiting.append(pa.record_batch(ready + fresh, self._schema))
        if sum(records.nbytes for records in self._waiting) >= _ROW_GROUP_BYTES:
            self._flush()

    def __exit__(self, failure: object, *_: object) -> None:
        self._flush()
        self._file.close()

    def _flush(self) -> None:
        if self._waiting:
            self._file.write_table(pa.Table.from_batches(self._waiting))
            self._waiting = []
