"""Telling the user of an expression that is legal OpenCL C, and not what they meant."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Callable
from typing import Any

from . import _core
from ._errors import ExpressionWarning
from ._types import DType, Types

_MOST_REMEMBERED = 1024
_found: dict[Any, list[str]] = {}


def _levels_to_the_user() -> int:
    frame, levels = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == __package__:
        frame, levels = frame.f_back, levels + 1
    return levels


def check_expression(
    make: Callable[[], _core.Expression],
    text: str,
    types: Types,
    item: DType,
    result: DType | None,
    bound: tuple[Any, ...],
) -> None:
    """`bound` describes the names that `make` gives the expression."""
    key = text, item, result, bound
    if (found := _found.get(key)) is None:
        if len(_found) >= _MOST_REMEMBERED:
            _found.clear()
        stored = None if result is None else types.of(result)
        found = _found[key] = make().warnings(types.of(item), stored)
    for message in found:
        warnings.warn(message, ExpressionWarning, stacklevel=_levels_to_the_user())
