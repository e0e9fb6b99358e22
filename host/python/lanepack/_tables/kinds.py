"""The kinds of table, each as columns by name and a way to make another of its kind."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .._arrays.kinds import Generated, is_device_array
from .._arrays.tensors import is_tensor, like, view_of
from .._columns import pandas_column as pandas
from .._columns.arrow_column import ArrowColumn, exports_arrow
from .._columns.column import Column, NumPyColumn
from .._columns.foreign import ForFunctions, common_labels
from .._columns.kept import Kept


@dataclasses.dataclass
class Table:
    size: int
    selected: Callable[[Kept], Any]
    column: Callable[[int], Column]
    names: Sequence[Any] | None = None
    """None for one column alone."""
    labels: Any = None
    """Its index, if it has one of pandas'."""


def alone(column: Column, selected: Callable[[Kept], Any] | None = None) -> Table:
    return Table(column.size, selected or column.selected, lambda _: column, labels=column.labels)


def of_arrow(column: ArrowColumn) -> Table:
    if column.names is None:
        return alone(column)
    return Table(column.size, column.selected, column.child, column.names)


def _of_series(given: Any) -> Table:
    def selected(rows: Kept) -> Any:
        index = pandas.selected_index(given.index, rows)
        return pandas.selected_series(given, rows, index).__finalize__(given)

    return alone(pandas.pandas_column(given), selected)


def _of_mapping(given: Mapping[Any, Any]) -> Table:
    tables = {name: table_of(each) for name, each in given.items()}
    names, size = list(tables), next((each.size for each in tables.values()), 0)
    labels = None
    for name, table in tables.items():
        labels = common_labels(labels, table.labels, f"the column {name!r}")
        if table.size != size:
            raise ValueError(f"the column {name!r} has {table.size} rows, and {names[0]!r} {size}")

    def column(k: int) -> Column:
        if tables[names[k]].names is not None:
            raise TypeError(f"the column {names[k]!r} is a table itself")
        return tables[names[k]].column(0)

    def selected(rows: Kept) -> Any:
        return {name: table.selected(rows) for name, table in tables.items()}

    return Table(size, selected, column, names, labels)


def table_of(given: Any) -> Table:
    if isinstance(given, ForFunctions):
        return alone(given.column)
    if isinstance(given, Mapping):
        return _of_mapping(given)
    if pandas.is_pandas(given, "DataFrame"):
        return Table(
            len(given),
            lambda rows: pandas.selected_frame(given, rows),
            lambda k: pandas.pandas_column(given.iloc[:, k]),
            list(given.columns),
            given.index,
        )
    if pandas.is_pandas(given, "Series"):
        return _of_series(given)
    if pandas.is_pandas(given, "Index"):
        return alone(pandas.pandas_column(given), lambda rows: pandas.selected_index(given, rows))
    if pandas.is_pandas_column(given):
        return alone(pandas.pandas_column(given))
    if exports_arrow(type(given)) or hasattr(given, "collect"):
        return of_arrow(ArrowColumn.of(given))
    if is_tensor(given):
        view = NumPyColumn(view_of(given))
        return alone(view, lambda rows: like(given, view.selected(rows)))
    if is_device_array(given) or isinstance(given, Generated):
        raise TypeError(f"a table on the host needs columns and masks there, not {given!r:.60}")
    array = np.asanyarray(given)
    if array.ndim == 0:
        raise TypeError(f"expected a table, an array or a Python function, not {given!r:.60}")
    column, fields = NumPyColumn(array), array.dtype.names
    if fields is None:
        return alone(column)
    return Table(column.size, column.selected, lambda k: NumPyColumn(array[fields[k]]), fields)
