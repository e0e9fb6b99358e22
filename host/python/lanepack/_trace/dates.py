"""NumPy's ufuncs on datetime64 and timedelta64."""

from __future__ import annotations

import functools
import math
import operator
from typing import Any, TypeGuard

import numpy as np

from .._base.dtypes import DType
from .._errors import InvalidData
from . import integers
from .calendar import LAST_TICK, NOT_A_TIME, reach
from .casts import cast
from .nodes import BOOL, DOUBLE, LONG, Node, literal, scalar, select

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
        return select(b.equals(0), NOT_A_TIME, a / b)
    if name == "remainder":
        return select(b.equals(0), NOT_A_TIME, integers.remainder(a, b))
    if name in ("absolute", "positive", "maximum", "minimum", "fmax", "fmin"):
        return integers.RULES[name](*ticks)
    return None


def lower(name: str, operands: list[Node], result: DType) -> Node | None:
    """The operands' units agree."""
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


def is_date(operand: Any) -> TypeGuard[Node]:
    """Durations count too."""
    return isinstance(operand, Node) and operand.dtype.kind in "mM"


def checked(node: Node, bad: Node, valid: Node | None, failure: Exception) -> Node:
    """The call raises `failure` if `bad` holds for any item that is not null."""
    return Node("checked", node.dtype, node, bad & valid if valid else bad, detail=failure)


def _beyond(node: Node, target: DType) -> Node | None:
    """1 where it is too late for that unit, -1 where too early, or else 0. None if always 0."""
    if (limit := reach(node.dtype, target)) == LAST_TICK:
        return None
    if node.op in ("literal", "value"):
        own = int(node.detail.astype(LONG))
        is_held = own == NOT_A_TIME or abs(own) <= limit
        return None if is_held else scalar("value", np.int64(1 if own > 0 else -1))
    ticks = node.viewed(LONG)
    is_early = (ticks < -limit) & ticks.differs(NOT_A_TIME)
    return select(ticks > limit, 1, select(is_early, -1, literal(0, LONG)))


def converted(node: Node, target: DType, valid: Node | None, checks_items: bool) -> Node:
    """In another unit. It refuses a scalar that this cannot hold, and items if it checks them."""
    if target.kind not in "mM" or (beyond := _beyond(node, target)) is None:
        return cast(node, target)
    if beyond.op == "value":
        raise OverflowError(f"{node.detail} is out of the range of {target}")
    failure = InvalidData(f"an item of {node.dtype} is out of the range of {target}")
    made = cast(node, target)
    return checked(made, beyond.differs(0), valid, failure) if checks_items else made


def compare(name: str, a: Node, b: Node, common: DType) -> Node:
    """It is exact also where the common unit cannot hold one of the two."""
    sides = [_beyond(each, common) for each in (a, b)]
    held = [
        literal(0, LONG).viewed(common) if side and side.op == "value" else cast(each, common)
        for each, side in zip((a, b), sides, strict=True)
    ]
    found = lower(name, held, BOOL)
    assert found is not None
    if not any(sides):
        return found
    first, second = (side or literal(0, LONG) for side in sides)
    neither_missing = a.viewed(LONG).differs(NOT_A_TIME) & b.viewed(LONG).differs(NOT_A_TIME)
    return select(first.differs(second) & neither_missing, first.test(name, second), found)


def wraps_round(is_sum: bool, a: Node, b: Node) -> Node:
    """Where a sum or a difference in one unit is out of its range."""
    a, b = a.viewed(LONG), b.viewed(LONG)
    neither_missing = a.differs(NOT_A_TIME) & b.differs(NOT_A_TIME)
    b = b if is_sum else -b
    return select(b > 0, a > -b + LAST_TICK, a < -b - LAST_TICK) & neither_missing
