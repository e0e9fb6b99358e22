"""Knowing another library's column by its type."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrow_column import ArrowColumn, is_arrow
from .column import Column
from .pandas_column import is_pandas, is_pandas_column, pandas_column


def foreign_column(given: Any) -> Column | None:
    """None unless it is an array of Arrow's or pandas'. It does not use up a stream."""
    if isinstance(given, np.ndarray) or type(given).__module__ == "pyopencl.array":
        return None
    if is_pandas(given, "DataFrame", "MultiIndex"):
        return None
    if is_pandas_column(given):
        return pandas_column(given)
    return ArrowColumn.of(given) if is_arrow(given) and not hasattr(given, "read_all") else None


def with_nulls(given: Any) -> Column | None:
    column = None if type(given) is np.ndarray else foreign_column(given)
    return column if column and column.valid and column.valid.count < column.size else None


def _has_a_nan(column: Column) -> bool:
    """Whether NumPy's type for it has something to stand for a null."""
    return column.dtype is not None and column.dtype.kind in "fmM"


def needs_own_kind(given: Any) -> bool:
    """Whether it is a column that NumPy could hold only as floats or as objects."""
    column = None if type(given) is np.ndarray else foreign_column(given)
    return column is not None and (column.is_text or _loses_nulls(column))


def _loses_nulls(column: Column) -> bool:
    if isinstance(column, ArrowColumn) and column.names is not None:
        return any(_loses_nulls(column.child(k)) for k in range(len(column.names)))
    return bool(column.valid and column.valid.count < column.size and not _has_a_nan(column))


def numpy_items(given: Any) -> NDArray[Any]:
    """As `np.asarray`, which would make floats of integers with nulls."""
    column = foreign_column(given)
    if column is not None and _loses_nulls(column):
        raise TypeError(
            "the array has nulls, which NumPy cannot hold in its dtype; "
            "fill them, or drop them with lanepack.filter"
        )
    if column is None or column.dtype is None:
        return np.asarray(given)
    if column.valid is None:
        return column.items()
    return np.where(column.valid.flags, column.items(), np.array(None, column.dtype))
