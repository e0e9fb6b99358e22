"""Filtering the rows of a table."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .._arrays.kinds import is_device_array
from .._calls.call import Options
from .._tables.kinds import table_of
from .filters import Filter, Stencil, kept_rows, selected
from .select import copy_columns_if, copy_if

if TYPE_CHECKING:
    from typing_extensions import Unpack

TableT = TypeVar("TableT")


def _on_device(table: Mapping[Any, Any], keep: Filter, options: Options) -> dict[Any, Any]:
    columns = list(table.values())
    if callable(function := keep):
        keep = Stencil(columns[0], lambda x: function({n: x.scope.array(table[n]) for n in table}))
    return dict(zip(table, copy_columns_if(columns, keep, **options), strict=True))


def filter(table: TableT, keep: Filter, **options: Unpack[Options]) -> TableT:
    """The kept rows of a table or a column, as another of its kind.

    It is from pyarrow, Polars or pandas, or a dict of arrays, or an array. `keep` is a function
    such as `lambda r: r["fare"] > 10`, a mask, a `Stencil` or a `Bitmask`. A row for which it is
    null is dropped.
    """
    if is_device_array(table):
        return cast(TableT, copy_if(cast(Any, table), keep, **options))
    if isinstance(table, Mapping) and any(map(is_device_array, table.values())):
        return cast(TableT, _on_device(table, keep, options))
    rows = table_of(table)
    return cast(TableT, selected(rows, kept_rows(rows, keep, options), options))
