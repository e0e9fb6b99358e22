"""A column of any library that speaks Arrow's PyCapsule protocol, such as pyarrow and Polars."""

from __future__ import annotations

import functools
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from . import arrow_selection
from .arrow import Chunk, Field
from .bits import Bits, Stretch, all_of
from .column import Column
from .dialect import ARROW, POLARS, Dialect
from .kept import Kept

# pyarrow's classes are made by functions. Any other library's take the data themselves.
_PYARROW_MAKERS = {
    "Array": "array",
    "ChunkedArray": "chunked_array",
    "RecordBatch": "record_batch",
    "Table": "table",
}


def exports_arrow(kind: type) -> bool:
    return hasattr(kind, "__arrow_c_array__") or hasattr(kind, "__arrow_c_stream__")


class _Array:
    def __init__(self, field: _core.ArrowField, batches: list[_core.ArrowData]) -> None:
        self._field, self._batches = field, batches

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return self._field.capsule(), self._batches[0].capsule()


class _Stream:
    def __init__(self, field: _core.ArrowField, batches: list[_core.ArrowData]) -> None:
        self._field, self._batches = field, batches

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _core.export_arrow_stream(self._field, self._batches)


def _like(model: Any, made: _Array | _Stream) -> Any:
    for kind in type(model).__mro__:
        library = kind.__module__.partition(".")[0]
        if library == "pyarrow" and kind.__name__ in _PYARROW_MAKERS:
            return getattr(__import__(library), _PYARROW_MAKERS[kind.__name__])(made)
        if library == "pyarrow" and kind.__name__ == "RecordBatchReader":
            return type(model).from_stream(made)
        if library == "polars" and kind.__name__ in ("DataFrame", "Series"):
            return kind(made)
    return type(model).from_arrow(made) if hasattr(type(model), "from_arrow") else made


class ArrowColumn(Column):
    """A table is a column of structs."""

    def __init__(
        self,
        field: Field,
        chunks: list[Chunk],
        dialect: Dialect,
        model: Any = None,
        outer: Bits | None = None,
    ) -> None:
        self.field, self._chunks, self._model, self._outer = field, chunks, model, outer
        self.size = sum(chunk.size for chunk in chunks)
        self.dtype, self.is_text, self.type_name = field.dtype, field.is_text, field.type_name
        self.dialect = dialect._replace(zone=field.zone)

    @staticmethod
    def of(given: Any, dialect: Dialect = ARROW) -> ArrowColumn:
        if any(kind.__module__.startswith("polars.") for kind in type(given).__mro__):
            _refuse_polars_objects(given)
            dialect = POLARS
        if hasattr(given, "__arrow_c_array__"):
            schema, batches = _core.import_arrow_array(*given.__arrow_c_array__())
        else:
            # Early releases of Polars have no default for the schema that is asked for.
            schema, batches = _core.import_arrow_stream(given.__arrow_c_stream__(None))
        field = Field(schema)
        return ArrowColumn(field, [Chunk.whole(field, data) for data in batches], dialect, given)

    @functools.cached_property
    def names(self) -> list[str] | None:
        """Those of a struct's fields."""
        is_struct = self.field.code == "+s"
        return [each.schema.name for each in self.field.children] if is_struct else None

    def child(self, k: int) -> ArrowColumn:
        chunks = [chunk.child(k, chunk.first, chunk.size) for chunk in self._chunks]
        return ArrowColumn(self.field.children[k], chunks, self.dialect, outer=self.valid)

    def entries(self) -> ArrowColumn:
        """Those of lists of one length, one list after another."""
        length = int(self.field.parameters)
        chunks = [c.child(0, c.first * length, c.size * length) for c in self._chunks]
        return ArrowColumn(self.field.children[0], chunks, self.dialect)

    @functools.cached_property
    def valid(self) -> Bits | None:
        masks = [chunk.valid() for chunk in self._chunks]
        if not any(masks):
            return self._outer
        stretches = [
            mask or Stretch(None, 0, chunk.size)
            for mask, chunk in zip(masks, self._chunks, strict=True)
        ]
        return all_of([Bits.joined(stretches), self._outer])

    def chunks(self) -> list[NDArray[Any]]:
        return [chunk.numbers() for chunk in self._chunks]

    def bits(self) -> Bits:
        if self.field.code != "b":
            return super().bits()
        return Bits.joined([chunk.stretch(1) for chunk in self._chunks])

    def among(self, texts: Sequence[str | bytes]) -> NDArray[np.bool_]:
        encoded = _core.TextSet([t.encode() if isinstance(t, str) else bytes(t) for t in texts])
        return np.concatenate([np.empty(0, np.bool_), *(c.among(encoded) for c in self._chunks)])

    def selected(self, rows: Kept) -> Any:
        batches = arrow_selection.selected(self._chunks, rows)
        kind = _Array if hasattr(self._model, "__arrow_c_array__") else _Stream
        return _like(self._model, kind(self.field.schema, batches))


def _refuse_polars_objects(given: Any) -> None:
    """Polars exports them as bare pointers."""
    if hasattr(given, "collect"):
        raise TypeError("a lazy table has no rows yet; collect() it first")
    dtypes = given.dtypes if hasattr(given, "columns") else [given.dtype]
    if sys.modules["polars"].Object in dtypes:
        raise TypeError("a Polars column of Python objects cannot pass through Arrow")
