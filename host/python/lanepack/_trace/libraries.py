"""A ufunc, as a table's own library works it out. Its arithmetic is otherwise NumPy's."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Container, Sequence
from typing import Any

import numpy as np

from .._columns.dialect import Dialect
from .._errors import InvalidData
from . import dates, ufuncs
from .nodes import BOOL, LONG, Node, scalar, select
from .primitives import COMPARISONS
from .ufuncs import Operand

_MAY_OVERFLOW = ("add", "subtract", "multiply", "power", "left_shift")
_NEGATIONS = {"greater": np.less_equal, "greater_equal": np.less}
_OF_THE_SIGN = ("absolute", "negative", "positive")
# These take a NaN, and give a number or a bool that is not missing.
_ABSORB_A_NAN = ("isnan", "isnat", "isinf", "isfinite", "fmax", "fmin")


def _narrowed(name: str, number: float, items: Node, is_right: bool) -> Node:
    """What the items compare with as they would with the double, for which they need no fp64."""
    near = ufuncs.typed(number, items.dtype).detail[()]
    if float(near) != number and name in ("equal", "not_equal"):
        near = items.dtype.type(math.nan)
    elif float(near) != number:
        rounds_down = (name in ("greater", "less_equal")) == is_right
        if (float(near) > number) == rounds_down:
            with np.errstate(all="ignore"):
                near = np.nextafter(near, items.dtype.type(-math.inf if rounds_down else math.inf))
    return scalar("value", near)


def _beside_a_wide_number(name: str, operands: Sequence[Operand]) -> Sequence[Operand]:
    is_right = isinstance(operands[0], Node)
    items, number = operands if is_right else operands[::-1]
    assert isinstance(items, Node)
    if items.dtype.itemsize == 8 or isinstance(number, Node | complex):
        return operands
    if items.dtype.kind == "f" and type(number) is float and name in COMPARISONS:
        number = _narrowed(name, number, items, is_right)
    elif items.dtype.kind in "iu" and type(number) is int and name in _MAY_OVERFLOW:
        items = ufuncs.typed(items, LONG)
    return (items, number) if is_right else (number, items)


def _is_nan(operand: Operand) -> Node:
    if isinstance(operand, Node):
        return ufuncs.apply(np.isnan, [operand])
    return scalar("value", np.bool_(operand != operand))


def _is_number(operand: Operand) -> bool:
    """Whether it is a scalar, and no NaN."""
    if isinstance(operand, Node):
        return operand.op == "value" and bool(operand.detail == operand.detail)
    return operand == operand


def _with_nan_greatest(name: str, operands: Sequence[Operand], found: Node) -> Node:
    if name in _NEGATIONS and _is_number(operands[1]):
        # The usual case costs no more than NumPy's comparison.
        return ~ufuncs.apply(_NEGATIONS[name], operands)
    if _is_number(operands[1]):
        return found
    a, b = map(_is_nan, operands)
    return select(a | b, a.test(name, b), found)


def _of_dates(
    dialect: Dialect, ufunc: np.ufunc, operands: Sequence[Operand], valid: Node | None
) -> Node:
    given = tuple(each.dtype if isinstance(each, Node) else type(each) for each in operands)
    if ufunc.__name__.startswith("logical") or ufunc.nout != 1 or ufunc.signature:
        return ufuncs.apply(ufunc, operands)
    *loop, _ = ufunc.resolve_dtypes((*given, None))
    first, last = operands[0], operands[-1]
    if ufunc.__name__ in COMPARISONS and dates.is_date(first) and dates.is_date(last):
        return dates.compare(ufunc.__name__, first, last, loop[0])
    operands = [
        dates.converted(each, dtype, valid, dialect.is_a_tables) if dates.is_date(each) else each
        for each, dtype in zip(operands, loop, strict=True)
    ]
    made = ufuncs.apply(ufunc, operands)
    if dialect.is_a_tables and ufunc in (np.add, np.subtract):
        a, b = map(ufuncs.typed, operands, loop)
        failure = InvalidData(f"a result of np.{ufunc.__name__} is out of the range of {loop[0]}")
        return dates.checked(made, dates.wraps_round(ufunc is np.add, a, b), valid, failure)
    return made


def _is_float(operand: Operand) -> bool:
    return operand.dtype.kind == "f" if isinstance(operand, Node) else type(operand) is float


def apply(
    dialect: Dialect,
    ufunc: np.ufunc,
    operands: Sequence[Operand],
    valid: Node | None,
    literals: Container[Any],
) -> tuple[Node, Node | None]:
    """The result, and where it is not null. `valid` is where no operand is."""
    name = ufunc.__name__
    if dialect.numbers_are_wide and len(operands) == 2:
        operands = _beside_a_wide_number(name, operands)
    if any(map(dates.is_date, operands)):
        node = _of_dates(dialect, ufunc, operands, valid)
    else:
        node = ufuncs.apply(ufunc, operands, literals)
    if not dialect.rank:
        return node, valid

    if name in COMPARISONS and dialect.nan_is_greatest and any(map(_is_float, operands)):
        node = _with_nan_greatest(name, operands, node)
    if valid and dialect.null_is_unequal and name in COMPARISONS:
        return node | ~valid if name == "not_equal" else node & valid, None
    if dialect.null_is_unequal and name in _ABSORB_A_NAN and _may_be_nan(operands):
        return node, None
    conditions = [valid] if valid else []
    if dialect.computed_nan_is_null and node.dtype.kind == "f" and name not in _OF_THE_SIGN:
        conditions.append(~_is_nan(node))
    divides = name in ("floor_divide", "remainder") and node.dtype.kind in "iu"
    if divides and dialect.zero_divisor_gives_null and _may_be_zero(operands[1]):
        conditions.append(ufuncs.typed(operands[1], BOOL))
    return node, functools.reduce(operator.and_, conditions) if conditions else None


def _may_be_nan(operands: Sequence[Operand]) -> bool:
    return all(each.dtype.kind in "fmM" for each in operands if isinstance(each, Node))


def _may_be_zero(operand: Operand) -> bool:
    if not isinstance(operand, Node):
        return operand == 0
    return operand.op not in ("literal", "value") or bool(operand.detail == 0)
