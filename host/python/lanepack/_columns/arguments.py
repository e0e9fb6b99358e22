"""Telling an algorithm's functions which column they read."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np

from .column import Column
from .dialect import Dialect
from .foreign import (
    ForFunctions,
    cells_of,
    foreign_column,
    labels_of,
    numeric_column,
    require_aligned,
)


@dataclasses.dataclass(eq=False)
class OverColumn:
    """A function, with what NumPy's array of the items does not tell."""

    function: Callable[..., Any]
    is_filter: bool = False
    dialect: Dialect | None = None
    column: Column | None = None
    labels: Any = None
    inverted: bool = False
    """The filter keeps the items for which it is false, which is not so where it is null."""
    is_share: bool = False
    """Of a reduction that leaves out the rows for which it is null."""

    @property
    def skips_nulls(self) -> bool:
        """Otherwise its result is stored for every item, and a null float counts as a NaN."""
        return self.is_filter or self.is_share

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)


def over(
    given: Any,
    function: Callable[..., Any],
    is_filter: bool = False,
    inverted: bool = False,
    labels: Any = None,
) -> OverColumn:
    """The function, for the items of `given`."""
    column, dialect = None, None
    if type(given) is not np.ndarray:
        column, labels = foreign_column(given), labels_of(given) if labels is None else labels
        if column is not None and column.dtype is not None:
            dialect = column.dialect
        else:
            dialect, column = cells_of(given, column) or (None, None)
    return OverColumn(function, is_filter, dialect, column, labels, inverted=inverted)


def bind_columns(array: str, arguments: dict[str, Any]) -> None:
    """Changes an algorithm's arguments but for filters. `array` is the name of the first."""
    if "values" in arguments:
        require_aligned(arguments[array], arguments["values"], "values")
    # An algorithm with keys folds the values.
    folded = "values" if "values" in arguments else array
    sources = {"key": array, "equal": array}
    sources |= dict.fromkeys(("transform", "map_expr", "result", "position"), folded)
    given = {name: arguments[name] for name in sources if arguments.get(name) is not None}
    for name, formula in given.items():
        if callable(formula):
            arguments[name] = over(arguments[sources[name]], formula)
    readers = [arguments[name] for name in given if name not in ("key", "equal")]
    is_mapped = given.keys() & {"transform", "map_expr"} and all(map(callable, readers))
    if is_mapped and (column := numeric_column(arguments[folded])):
        arguments[folded] = ForFunctions(column)
