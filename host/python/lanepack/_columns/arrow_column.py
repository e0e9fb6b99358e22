"""A column of any library that speaks Arrow's PyCapsule protocol, such as pyarrow and Polars."""

from __future__ import annotations

import functools
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .arrow import NUMBERS, WITHOUT_BITMAP, Chunk, Field
from .bits import Bits, Stretch, all_of, new_words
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
# Chunks that average fewer rows are joined, since a copy is quicker than a launch for each.
_SHORT_CHUNK = 1 << 16


def exports_arrow(kind: type) -> bool:
    return hasattr(kind, "__arrow_c_array__") or hasattr(kind, "__arrow_c_stream__")


class _Array:
    def __init__(self, column: _core.ArrowColumn) -> None:
        self._column = column

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return self._column.field.capsule(), self._column.chunks[0].capsule()


class _Stream:
    def __init__(self, column: _core.ArrowColumn) -> None:
        self._column = column

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._column.capsule()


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
        whole: _core.ArrowColumn,
        dialect: Dialect,
        model: Any = None,
        outer: Bits | None = None,
    ) -> None:
        self._whole, self._model, self._outer = whole, model, outer
        self.field = field = Field(whole.field)
        self.size = whole.rows()
        self.dtype, self.is_text, self.type_name = field.dtype, field.is_text, field.type_name
        self.dialect = dialect._replace(zone=field.zone)

    @staticmethod
    def of(given: Any, dialect: Dialect = ARROW) -> ArrowColumn:
        if any(kind.__module__.startswith("polars.") for kind in type(given).__mro__):
            _refuse_polars_objects(given)
            dialect = POLARS
        if hasattr(given, "__arrow_c_array__"):
            whole = _core.ArrowColumn.of_array(*given.__arrow_c_array__())
        else:
            # Early releases of Polars have no default for the schema that is asked for.
            whole = _core.ArrowColumn.of_stream(given.__arrow_c_stream__(None))
        return ArrowColumn(whole, dialect, given)

    @functools.cached_property
    def _chunks(self) -> list[Chunk]:
        return [Chunk.whole(self.field, data) for data in self._whole.chunks]

    @functools.cached_property
    def names(self) -> list[str] | None:
        """Those of a struct's fields."""
        return self.field.schema.child_names() if self.field.code == "+s" else None

    def child(self, k: int) -> ArrowColumn:
        return ArrowColumn(self._whole.child(k, 1), self.dialect, outer=self.valid)

    def entries(self) -> ArrowColumn:
        """Those of lists of one length, one list after another."""
        return ArrowColumn(self._whole.child(0, int(self.field.parameters)), self.dialect)

    @functools.cached_property
    def valid(self) -> Bits | None:
        if not self.field.dictionary and self.field.code not in WITHOUT_BITMAP:
            return all_of([self._joined_bits(0), self._outer])
        masks = [chunk.valid() for chunk in self._chunks]
        if not any(masks):
            return self._outer
        stretches = [
            mask or Stretch(None, 0, chunk.size)
            for mask, chunk in zip(masks, self._chunks, strict=True)
        ]
        return all_of([Bits.joined(stretches), self._outer])

    def _joined_bits(self, buffer: int) -> Bits | None:
        made = Bits(self.size, new_words(self.size))
        return made if self._whole.join_bits(buffer, made.words) else None

    def chunks(self) -> list[NDArray[Any]]:
        count = self._whole.chunk_count()
        are_short = count > 1 and self.size < count * _SHORT_CHUNK
        if (
            are_short
            and self.field.code in NUMBERS
            and not (self.field.values or self.field.extension)
        ):
            held = np.dtype(NUMBERS[self.field.code][0])
            return [self._whole.join_items(held.itemsize).view(held)]
        chunks = [chunk.numbers() for chunk in self._chunks]
        return [np.concatenate(chunks)] if are_short else chunks

    def bits(self) -> Bits:
        return (self._joined_bits(1) or Bits(0)) if self.field.code == "b" else super().bits()

    def among(self, texts: Sequence[str | bytes]) -> NDArray[np.bool_]:
        encoded = _core.TextSet([t.encode() if isinstance(t, str) else bytes(t) for t in texts])
        return np.concatenate([np.empty(0, np.bool_), *(c.among(encoded) for c in self._chunks)])

    def selected(self, rows: Kept) -> Any:
        kind = _Array if hasattr(self._model, "__arrow_c_array__") else _Stream
        return _like(self._model, kind(rows.move_arrow(self._whole)))


def _refuse_polars_objects(given: Any) -> None:
    """Polars exports them as bare pointers."""
    if hasattr(given, "collect"):
        raise TypeError("a lazy table has no rows yet; collect() it first")
    dtypes = given.dtypes if hasattr(given, "columns") else [given.dtype]
    if sys.modules["polars"].Object in dtypes:
        raise TypeError("a Polars column of Python objects cannot pass through Arrow")
