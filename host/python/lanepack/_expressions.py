"""A string of OpenCL C, and the values and tables that it names."""

from __future__ import annotations

from typing import Any

from . import _core
from ._types import BOOL, DType, Types, native, scalar_beside
from ._warnings import check_expression

Binding = tuple[str, DType, _core.Value | _core.Span]


def scalar_binding(types: Types, name: str, number: Any, item: DType) -> Binding:
    held = scalar_beside(number, native(item))
    return name, held.dtype, types.value(held)


def _with(bindings: list[Binding], text: str) -> _core.Expression:
    made = _core.Expression(text)
    for name, _, bound in bindings:
        made = made.bind(name, bound)
    return made


def checked(
    text: str, bindings: list[Binding], types: Types, item: DType, result: DType | None
) -> _core.Expression:
    """Warns of what was likely not meant. The expression is stored as `result`, if there is one."""
    named = tuple([(name, dtype, type(bound)) for name, dtype, bound in bindings])
    is_flag = result is not None and result == BOOL
    stored = None if is_flag else result
    check_expression(lambda: _with(bindings, text), text, types, item, stored, named)
    return _with(bindings, f"({text}\n) != 0" if is_flag else text)
