"""A string of OpenCL C, and the values and tables that it names."""

from __future__ import annotations

import inspect
import warnings
from typing import Any

from .. import _core
from .._base.dtypes import BOOL, DType, Types, native, scalar_beside
from .._errors import ExpressionWarning

Binding = tuple[str, DType, _core.Value | _core.Span]

_MOST_REMEMBERED = 1024
_warnings: dict[Any, list[str]] = {}


def scalar_binding(types: Types, name: str, number: Any, item: DType) -> Binding:
    held = scalar_beside(number, native(item))
    return name, held.dtype, types.value(held)


def _levels_to_the_user() -> int:
    frame, levels = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "lanepack":
        frame, levels = frame.f_back, levels + 1
    return levels


def checked(
    text: str, bindings: list[Binding], types: Types, item: DType, result: DType | None
) -> _core.Expression:
    """Warns of what was likely not meant. The expression is stored as `result`, if there is one."""
    is_flag = result is not None and result == BOOL
    stored = None if is_flag else result
    made = _core.Expression(text)
    key: tuple[Any, ...] = text, item, stored
    for name, dtype, bound in bindings:
        made = made.bind(name, bound)
        key += name, dtype, type(bound)
    if (found := _warnings.get(key)) is None:
        if len(_warnings) >= _MOST_REMEMBERED:
            _warnings.clear()
        stored_as = None if stored is None else types.of(stored)
        found = _warnings[key] = made.warnings(types.of(item), stored_as)
    for message in found:
        warnings.warn(message, ExpressionWarning, stacklevel=_levels_to_the_user())
    if is_flag:
        made = _core.Expression(f"({text}\n) != 0")
        for name, _, bound in bindings:
            made = made.bind(name, bound)
    return made
