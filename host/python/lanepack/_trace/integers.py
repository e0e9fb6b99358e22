"""NumPy's ufuncs on bools and integers. They wrap around, and give 0 for a divisor of 0."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from .nodes import BOOL, Node, literal, select


def rounded_up(rest: Node, b: Node) -> Node:
    """Whether C's quotient by `b`, which leaves that rest, is above the exact one."""
    return rest.differs(0) & (rest < 0).differs(b < 0)


def _is_power_of_two(b: Node) -> bool:
    return b.op == "literal" and b.detail > 0 and int(b.detail).bit_count() == 1


def floor_divide(a: Node, b: Node | int) -> Node:
    b = a.like(b)
    if _is_power_of_two(b):
        return a.apply("right_shift", int(b.detail).bit_length() - 1)
    cut = a / b
    return select(rounded_up(a % b, b), cut - 1, cut) if a.dtype.kind == "i" else cut


def remainder(a: Node, b: Node | int) -> Node:
    b = a.like(b)
    if _is_power_of_two(b):
        return a & int(b.detail) - 1
    rest = a % b
    return select(rounded_up(rest, b), rest + b, rest) if a.dtype.kind == "i" else rest


def _shift(op: str, a: Node, count: Node, past_the_end: Node | int) -> Node:
    return select((count >= 0) & (count < 8 * a.dtype.itemsize), a.apply(op, count), past_the_end)


def _power(a: Node, exponent: Node) -> Node:
    if exponent.op == "literal" and 1 <= exponent.detail <= 4:
        return a if exponent.detail == 1 else a * _power(a, a.like(int(exponent.detail) - 1))
    return a.apply("power", exponent)


def _absolute(a: Node) -> Node:
    return a.apply("absolute") if a.dtype.kind == "i" else a


def _sign(a: Node) -> Node:
    return select(a > 0, 1, select(a < 0, -1, a) if a.dtype.kind == "i" else a)


def _greater(a: Node, b: Node) -> Node:
    return select(a > b, a, b)


def _lesser(a: Node, b: Node) -> Node:
    return select(a < b, a, b)


def compare_mixed(op: str, a: Node, b: Node) -> Node:
    """Compares an int64 with a uint64, in either order, by their values."""
    unsigned, signed = (a, b) if a.dtype.kind == "u" else (b, a)
    order = Node("compare_signed", np.dtype(np.int32), unsigned, signed)
    return order.test(op, 0) if unsigned is a else order.like(0).test(op, order)


RULES: dict[str, Callable[..., Node]] = {
    "absolute": _absolute,
    "bitwise_count": lambda a: Node("popcount", np.dtype(np.uint8), _absolute(a)),
    "floor_divide": floor_divide,
    "fmod": lambda a, b: a % b,
    "isfinite": lambda a: literal(True, BOOL),
    "left_shift": lambda a, b: _shift("left_shift", a, b, 0),
    "power": _power,
    "remainder": remainder,
    "right_shift": lambda a, b: _shift("right_shift", a, b, select(a < 0, ~a.like(0), 0)),
    "sign": _sign,
    "square": lambda a: a * a,
    **dict.fromkeys(("isinf", "isnan"), lambda a: literal(False, BOOL)),
    **dict.fromkeys(("maximum", "fmax"), _greater),
    **dict.fromkeys(("minimum", "fmin"), _lesser),
    **dict.fromkeys(("positive", "conjugate", "floor", "ceil", "trunc"), lambda a: a),
}
