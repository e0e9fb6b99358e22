"""Telling an algorithm's functions which column they read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from .._trace.dialect import OverColumn
from .columns import (
    ForFunctions,
    cells_of,
    foreign_column,
    labels_of,
    numeric_column,
    require_aligned,
)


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
