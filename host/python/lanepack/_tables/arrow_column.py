"""A column of any library that speaks Arrow's PyCapsule protocol, such as pyarrow and Polars."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from . import arrow, arrow_selection
from .arrow import Chunk
from .bits import Bits, Stretch, all_of
from .column import Column

if TYPE_CHECKING:
    from .selection import Selection

# pyarrow's classes are made by functions. Any other library's take the data themselves.
_PYARROW_MAKERS = {
    "Array": "array",
    "ChunkedArray": "chunked_array",
    "RecordBatch": "record_batch",
    "Table": "table",
}


def is_arrow(given: object) -> bool:
    return hasattr(type(given), "__arrow_c_array__") or hasattr(type(given), "__arrow_c_stream__")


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
        self, field: _core.ArrowField, chunks: list[Chunk], model: Any, outer: Bits | None = None
    ) -> None:
        self._field, self._chunks, self._model, self._outer = field, chunks, model, outer
        self.size = sum(chunk.size for chunk in chunks)
        self.dtype, self.is_text = arrow.dtype_of(field), arrow.is_text(field)
        self.type_name = arrow.type_name(field)

    @staticmethod
    def of(given: Any) -> ArrowColumn:
        if type(given).__module__.startswith("polars"):
            _refuse_polars_objects(given)
        if hasattr(given, "__arrow_c_array__"):
            field, batches = _core.import_arrow_array(*given.__arrow_c_array__())
        else:
            field, batches = _core.import_arrow_stream(given.__arrow_c_stream__())
        return ArrowColumn(field, [Chunk.whole(field, data) for data in batches], given)

    @property
    def names(self) -> list[str] | None:
        """Those of a struct's fields."""
        return [each.name for each in self._field.children] if self._field.format == "+s" else None

    def child(self, k: int) -> ArrowColumn:
        chunks = [chunk.child(k, chunk.first, chunk.size) for chunk in self._chunks]
        return ArrowColumn(self._field.children[k], chunks, None, self.valid)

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
        if self._field.format != "b":
            return super().bits()
        return Bits.joined([chunk.stretch(1) for chunk in self._chunks])

    def among(self, texts: Sequence[str | bytes]) -> NDArray[np.bool_]:
        encoded = [text.encode() if isinstance(text, str) else text for text in texts]
        return np.concatenate([np.empty(0, np.bool_), *(c.among(encoded) for c in self._chunks)])

    def selected(self, rows: Selection) -> Any:
        batches = arrow_selection.selected(self._chunks, rows)
        kind = _Array if hasattr(self._model, "__arrow_c_array__") else _Stream
        return _like(self._model, kind(self._field, batches))


def _refuse_polars_objects(given: Any) -> None:
    """Polars exports them as bare pointers."""
    if hasattr(given, "collect"):
        raise TypeError("a lazy table has no rows yet; collect() it first")
    if any(
        dtype.is_object()
        for dtype in (given.dtypes if hasattr(given, "columns") else [given.dtype])
    ):
        raise TypeError("a Polars column of Python objects cannot pass through Arrow")
