"""Knowing another library's column or table by its type, and what NumPy can hold of it."""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.dtypes import is_real
from .arrow_column import ArrowColumn, exports_arrow
from .bits import Bits
from .column import Column, NumPyColumn
from .dialect import Dialect
from .pandas_column import is_pandas, is_pandas_column, pandas_column


class ForFunctions(NamedTuple):
    """Stands for a column that only functions will read, so that any dtype may have nulls."""

    column: Column


@functools.cache
def is_foreign(kind: Any) -> bool:
    """Whether it is a type of column or table that is not NumPy's."""
    libraries = {each.__module__.partition(".")[0] for each in kind.__mro__}
    return kind is ForFunctions or exports_arrow(kind) or "pandas" in libraries


def foreign_column(given: Any) -> Column | None:
    """None unless it is an array of Arrow's or pandas'. It does not use up a stream."""
    kind: Any = type(given)
    if not is_foreign(kind) or isinstance(given, np.ndarray):
        return None
    if isinstance(given, ForFunctions):
        return given.column
    if is_pandas(given, "DataFrame", "MultiIndex"):
        return None
    if is_pandas_column(given):
        return pandas_column(given)
    return ArrowColumn.of(given) if exports_arrow(kind) and not hasattr(given, "read_all") else None


def numeric_column(given: Any) -> Column | None:
    """The same, if its items are bools, numbers or dates, in their own order."""
    column = foreign_column(given)
    return column if column and column.dtype is not None and column.ranked is None else None


def labels_of(given: Any) -> Any:
    """The index of a pandas Series or DataFrame, or else None."""
    if type(given) is np.ndarray:
        return None
    if isinstance(given, ForFunctions):
        return given.column.labels
    return given.index if is_pandas(given, "Series", "DataFrame") else None


def common_labels(labels: Any, other: Any, what: str) -> Any:
    """pandas matches rows by their labels, and lanepack by their places."""
    if labels is not None and other is not None and not labels.equals(other):
        raise ValueError(
            f"{what} has another index than the rows beside it; reindex it, or pass its array"
        )
    return other if labels is None else labels


def require_aligned(array: Any, other: Any, what: str) -> None:
    if (labels := labels_of(array)) is None:
        return
    common_labels(labels, labels_of(other), what)
    both_frames = is_pandas(array, "DataFrame") and is_pandas(other, "DataFrame")
    if both_frames and not array.columns.equals(other.columns):
        raise ValueError(f"{what} has other columns than the table; reindex it, or pass its array")


def _fields(given: Any, column: Column | None) -> list[Column] | None:
    """The columns that NumPy would lay side by side, or one of them if they are alike."""
    if isinstance(column, ArrowColumn) and column.names is not None:
        return [column.child(k) for k in range(len(column.names))]
    if isinstance(column, ArrowColumn) and column.field.code == "+w":
        return [column.entries()]
    if not is_pandas(given, "DataFrame"):
        return None
    dtypes = set(given.dtypes)
    if len(dtypes) == 1 and isinstance(dtypes.pop(), np.dtype):
        return [pandas_column(given.iloc[:, 0])]
    return [pandas_column(each) for _, each in given.items()]


def _loss_in_column(column: Column) -> str | None:
    if column.ranked is not None:
        return "the categories have an order of their own; pass their codes, or their values"
    if column.has_nulls and not column.has_a_nan:
        return (
            "the array has nulls, which NumPy cannot hold in its dtype; "
            "fill them, or drop them with lanepack.filter"
        )
    if isinstance(column, ArrowColumn) and column.field.extension and column.dtype is None:
        return f"the array holds {column.type_name}, which NumPy lacks; pass its storage"
    return None


def _keeps_values(column: Column, common: Any) -> bool:
    if column.dtype is None or column.dtype.kind not in "iu" or common.kind != "f":
        return True
    items, exact = column.items(), 2 ** (np.finfo(common).nmant + 1)
    return items.size == 0 or (-exact <= int(items.min()) and int(items.max()) <= exact)


def _loss_in_table(fields: list[Column]) -> str | None:
    for each in fields:
        if loss := _loss(None, each):
            return loss
    kinds = {(each.dtype, each.dialect.zone is None) for each in fields}
    if len(kinds) < 2:
        return None
    dtypes = [dtype for dtype, _ in kinds if dtype is not None and is_real(dtype)]
    if len(dtypes) == len(kinds):
        common = np.result_type(*dtypes)
        if all(_keeps_values(each, common) for each in fields):
            return None
    return "no one dtype holds all of the table's columns exactly; pass them one by one"


def _loss(given: Any, column: Column | None) -> str | None:
    """Why an array of NumPy's cannot stand for it."""
    if column is not None and (loss := _loss_in_column(column)):
        return loss
    return _loss_in_table(fields) if (fields := _fields(given, column)) else None


def needs_own_kind(given: Any) -> bool:
    """Whether it is a column or a table that NumPy could hold only with a loss, or as objects."""
    kind: Any = type(given)
    if not is_foreign(kind):
        return False
    column = foreign_column(given)
    return (column is not None and column.is_text) or _loss(given, column) is not None


def cells_of(given: Any, column: Column | None) -> tuple[Dialect, Column | None] | None:
    """For a table that is taken as an array: its dialect, and its cells if some are null."""
    if not (fields := _fields(given, column)):
        return None
    dialect = max((each.dialect for each in fields), key=lambda each: each.rank)
    if not any(each.has_nulls for each in fields):
        return dialect, None
    cells = NumPyColumn(numpy_items(given).ravel(), dialect)
    flags = [each.valid.flags if each.valid else np.ones(each.size, np.bool_) for each in fields]
    cells.valid = Bits.where(np.stack(flags, axis=1).ravel())
    return dialect, cells


def _with_nans(column: Column) -> NDArray[Any]:
    if column.valid is None or not column.has_a_nan:
        return column.items()
    return np.where(column.valid.flags, column.items(), np.array(None, column.dtype))


def numpy_items(given: Any) -> NDArray[Any]:
    """As `np.asarray`, which would make floats of integers with nulls, or beside floats."""
    if isinstance(given, list | tuple) and given and foreign_column(given[0]):
        columns = [foreign_column(each) or NumPyColumn(np.asarray(each)) for each in given]
        if loss := _loss_in_table(columns):
            raise TypeError(loss)
    column = foreign_column(given)
    if not isinstance(given, ForFunctions) and (loss := _loss(given, column)):
        raise TypeError(loss)
    if column is not None and column.dtype is not None:
        return _with_nans(column)
    if isinstance(column, ArrowColumn) and column.names:
        fields = _fields(given, column) or []
        if all(each.dtype is not None for each in fields):
            return np.stack([_with_nans(each) for each in fields], axis=1)
    return np.asarray(given)
