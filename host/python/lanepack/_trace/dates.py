"""NumPy's ufuncs on datetime64 and timedelta64, whose units already agree."""

from __future__ import annotations

import functools
import math
import operator

from .._types import DType
from . import integers
from .calendar import NOT_A_TIME
from .casts import cast
from .nodes import BOOL, DOUBLE, LONG, Node, select

_COMPARISONS = ("less", "less_equal", "greater", "greater_equal", "equal")


def _ticks_of(name: str, ticks: list[Node]) -> Node | None:
    """The result where no operand is NaT."""
    a, b = ticks[0], ticks[-1]
    if DOUBLE in (a.dtype, b.dtype):
        exact = cast(a, DOUBLE).apply(name if name == "multiply" else "quotient", cast(b, DOUBLE))
        return cast(exact, LONG)
    if name in ("add", "subtract", "multiply", "negative"):
        return a.apply(name, *ticks[1:])
    if name in ("divide", "floor_divide"):
        return select(b.equals(0), NOT_A_TIME, integers.quotient(a, b))
    if name == "remainder":
        return select(b.equals(0), NOT_A_TIME, integers.remainder(a, b))
    if name in ("absolute", "positive", "maximum", "minimum", "fmax", "fmin"):
        return integers.RULES[name](*ticks)
    return None


def lower(name: str, operands: list[Node], result: DType) -> Node | None:
    ticks = [each.viewed(LONG) if each.dtype.kind in "mM" else each for each in operands]
    a, b = ticks[0], ticks[-1]
    dated = (tick for tick, each in zip(ticks, operands, strict=True) if each.dtype.kind in "mM")
    missing: Node = functools.reduce(operator.or_, (tick.equals(NOT_A_TIME) for tick in dated))
    if result == BOOL:
        if name in _COMPARISONS:
            return a.test(name, b) & ~missing
        tests = {"not_equal": a.differs(b) | missing, "isfinite": ~missing}
        return missing if name in ("isnat", "isnan") else tests.get(name)
    if result == DOUBLE:
        return select(missing, math.nan, cast(a, DOUBLE) / cast(b, DOUBLE))
    if result == LONG:
        return select(missing, 0, integers.floor_divide(a, b))
    if (found := _ticks_of(name, ticks)) is None:
        return None
    instead = select(a.equals(NOT_A_TIME), b, a) if name in ("fmax", "fmin") else NOT_A_TIME
    return select(missing, instead, found).viewed(result)
