"""Columns of pandas, which stay in the form that they have. It needs no pyarrow."""

from __future__ import annotations

import functools
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrow_column import ArrowColumn
from .bits import Bits
from .column import Column, NumPyColumn
from .dialect import NULLABLE_PANDAS, PANDAS, PANDAS_IN_ARROW, Dialect
from .kept import Kept


def pandas_module() -> Any:
    """Whoever has its objects has imported it."""
    return sys.modules.get("pandas")


def is_pandas(given: object, *kinds: str) -> bool:
    pandas = pandas_module()
    return pandas is not None and isinstance(given, tuple(getattr(pandas, kind) for kind in kinds))


def is_pandas_column(given: object) -> bool:
    pandas = pandas_module()
    return pandas is not None and isinstance(
        given, pandas.Series | pandas.Index | pandas.api.extensions.ExtensionArray
    )


def _dialect(dtype: Any, nullable: Dialect) -> Dialect:
    """A dtype whose null is NaN has no third truth value, wherever its items lie."""
    pandas = pandas_module()
    if getattr(dtype, "na_value", None) is not pandas.NA:
        return PANDAS
    # pandas 2 lacks the option, and acts as if it were set.
    keeps_nan = getattr(pandas.options.future, "distinguish_nan_and_na", True)
    return nullable._replace(computed_nan_is_null=not keeps_nan)


class _Other(Column):
    """What pandas itself must compare and move."""

    def __init__(self, array: Any) -> None:
        self._array, self.size, self.type_name = array, len(array), str(array.dtype)
        types, entries = pandas_module().api.types, getattr(array, "categories", array)
        holds_objects = getattr(entries.dtype, "numpy_dtype", None) == np.dtype(object)
        self.is_text = holds_objects or types.is_string_dtype(entries.dtype)
        self.dtype, self.dialect = None, _dialect(array.dtype, NULLABLE_PANDAS)
        if hasattr(array.dtype, "tz"):
            self.dtype, self.dialect = array.dtype.base, PANDAS._replace(zone=array.dtype.tz)
        elif entries is not array and not self.is_text and isinstance(entries.dtype, np.dtype):
            self.dtype = entries.dtype
            if array.ordered and not entries.is_monotonic_increasing:
                self.ranked = array

    @functools.cached_property
    def valid(self) -> Bits | None:
        # A date's NaT is NumPy's, with or without a time zone.
        if (
            hasattr(self._array.dtype, "tz")
            or not (missing := np.asarray(self._array.isna())).any()
        ):
            return None
        return Bits.where(~missing)

    def chunks(self) -> list[NDArray[Any]]:
        if hasattr(self._array.dtype, "tz"):
            return [np.asarray(self._array.tz_convert(None))]
        entries = np.append(self._array.categories, np.zeros(1, self.dtype))  # For the code -1.
        return [entries[self._array.codes]]

    def among(self, texts: Sequence[str | bytes]) -> NDArray[np.bool_]:
        return np.asarray(self._array.isin(texts), np.bool_)

    def selected(self, rows: Kept) -> Any:
        if hasattr(self._array, "codes"):
            return self._array.from_codes(rows.move(self._array.codes), dtype=self._array.dtype)
        return self._array.take(rows.indices)


class _Masked(NumPyColumn):
    """Int64, Float64, boolean and the like."""

    def __init__(self, array: Any) -> None:
        # The public ways to these two copy them.
        super().__init__(array._data, _dialect(array.dtype, NULLABLE_PANDAS))
        self._kind, self._missing = type(array), array._mask

    @functools.cached_property
    def valid(self) -> Bits | None:
        missing = Bits.where(self._missing)
        return ~missing if missing.count else None

    def selected(self, rows: Kept) -> Any:
        return self._kind(super().selected(rows), rows.move(self._missing))


class _InArrow(ArrowColumn):
    def __init__(self, array: Any) -> None:
        vars(self).update(
            vars(ArrowColumn.of(array.__arrow_array__(), _dialect(array.dtype, PANDAS_IN_ARROW)))
        )
        self._pandas_dtype = array.dtype

    def selected(self, rows: Kept) -> Any:
        return self._pandas_dtype.__from_arrow__(super().selected(rows))


def _column(given: Any) -> Column:
    arrays, array = pandas_module().arrays, getattr(given, "array", given)
    if isinstance(array, arrays.IntegerArray | arrays.FloatingArray | arrays.BooleanArray):
        return _Masked(array)
    if isinstance(array, arrays.ArrowExtensionArray):
        return _InArrow(array)
    dtype = getattr(given.dtype, "numpy_dtype", given.dtype)
    is_plain = isinstance(dtype, np.dtype) and not dtype.hasobject
    return NumPyColumn(np.asarray(array), PANDAS) if is_plain else _Other(array)


def pandas_column(given: Any) -> Column:
    """Its `selected` gives a NumPy array or an extension array."""
    column = _column(given.to_flat_index() if is_pandas(given, "MultiIndex") else given)
    column.labels = given.index if is_pandas(given, "Series") else None
    return column


def selected_index(index: Any, rows: Kept) -> Any:
    pandas = pandas_module()
    if not isinstance(index, pandas.RangeIndex):
        return index.take(rows.indices)
    labels = (
        rows.indices
        if (index.start, index.step) == (0, 1)
        else rows.indices * index.step + index.start
    )
    return pandas.Index(labels, name=index.name, copy=False)


def selected_series(series: Any, rows: Kept, index: Any) -> Any:
    items = pandas_column(series).selected(rows)
    return pandas_module().Series(items, index, series.dtype, series.name, copy=False)


def selected_frame(frame: Any, rows: Kept) -> Any:
    if rows.are_few():
        return frame.take(rows.indices)
    pandas = pandas_module()
    plain = pandas.RangeIndex(rows.bits.count)
    columns = {k: selected_series(each, rows, plain) for k, (_, each) in enumerate(frame.items())}
    made = frame._constructor(pandas.DataFrame(columns, plain, copy=False), copy=False)
    made.index, made.columns = selected_index(frame.index, rows), frame.columns
    return made.__finalize__(frame)
