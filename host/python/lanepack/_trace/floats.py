"""NumPy's ufuncs on float32 and float64, and on complex numbers as pairs of those."""

from __future__ import annotations

import math
from collections.abc import Callable

from .integers import rounded_up
from .nodes import Node, select


def _signed_as(size: Node, sign: Node) -> Node:
    return size.apply("copysign", sign)


def _remainder(a: Node, b: Node) -> Node:
    rest = a % b
    moved = select(rounded_up(rest, b), rest + b, rest)
    return select(rest.equals(0), _signed_as(rest, b), moved)


def _floor_divide(a: Node, b: Node) -> Node:
    # Python's definition, which agrees with the remainder where floor(a / b) may not.
    rest, plain = a % b, a / b
    near = (a - rest) / b
    near = select(rounded_up(rest, b), near - 1, near)
    below = near.apply("floor")
    whole = select(near - below > 0.5, below + 1, below)
    return select(b.equals(0), plain, select(near.equals(0), _signed_as(near, plain), whole))


def _power(a: Node, exponent: Node) -> Node:
    general = a.apply("power", exponent)
    if exponent.op not in ("literal", "value"):
        return general
    # For one exponent of these, NumPy's result is exact.
    for number, exact in ((2, a * a), (1, a), (-1, a.like(1) / a), (0.5, a.apply("sqrt"))):
        if exponent.op == "value":
            general = select(exponent.equals(number), exact, general)
        elif exponent.detail == number:
            return exact
    return general


def _log_add_exp(a: Node, b: Node) -> Node:
    rest = (-abs(a - b)).apply("exp").apply("log1p")
    return select(a.equals(b), a + math.log(2), select(a > b, a, b) + rest)


def _is_infinite(a: Node) -> Node:
    return abs(a).equals(math.inf)


def _is_finite(a: Node) -> Node:
    return abs(a) < math.inf


def _step(a: Node, below: float, at_zero: Node | float) -> Node:
    return select(a > 0, 1, select(a < 0, below, select(a.is_nan(), a, at_zero)))


RULES: dict[str, Callable[..., Node]] = {
    "absolute": abs,
    "divide": lambda a, b: a / b,
    "float_power": lambda a, b: a.apply("power", b),
    "floor_divide": _floor_divide,
    "fmax": lambda a, b: select((a > b) | b.is_nan(), a, b),
    "fmin": lambda a, b: select((a < b) | b.is_nan(), a, b),
    "fmod": lambda a, b: a % b,
    "heaviside": lambda a, b: _step(a, 0, b),
    "isfinite": _is_finite,
    "isinf": _is_infinite,
    "isnan": Node.is_nan,
    "logaddexp": _log_add_exp,
    "maximum": lambda a, b: select((a > b) | a.is_nan(), a, b),
    "minimum": lambda a, b: select((a < b) | a.is_nan(), a, b),
    "power": _power,
    "reciprocal": lambda a: a.like(1) / a,
    "remainder": _remainder,
    "sign": lambda a: _step(a, -1, 0),
    "signbit": lambda a: a.viewed(f"i{a.dtype.itemsize}") < 0,
    "square": lambda a: a * a,
    **dict.fromkeys(("deg2rad", "radians"), lambda a: a * (math.pi / 180)),
    **dict.fromkeys(("rad2deg", "degrees"), lambda a: a * (180 / math.pi)),
    **dict.fromkeys(("positive", "conjugate"), lambda a: a),
}


def _complex_quotient(a: Node, b: Node, c: Node, d: Node) -> tuple[Node, Node]:
    # Smith's method, which divides by the larger part and so squares neither.
    level = abs(c) >= abs(d)
    large, small = select(level, c, d), select(level, d, c)
    ratio = small / large
    scale = a.like(1) / (large + small * ratio)
    real = select(level, a + b * ratio, a * ratio + b) * scale
    imag = select(level, b - a * ratio, b * ratio - a) * scale
    by_zero = c.equals(0) & d.equals(0)
    return select(by_zero, a / abs(c), real), select(by_zero, b / abs(c), imag)


# Of a + bi and c + di.
COMPLEX_RULES: dict[str, Callable[..., Node | tuple[Node, Node]]] = {
    "absolute": lambda a, b: a.apply("hypot", b),
    "add": lambda a, b, c, d: (a + c, b + d),
    "conjugate": lambda a, b: (a, -b),
    "divide": _complex_quotient,
    "equal": lambda a, b, c, d: a.equals(c) & b.equals(d),
    "isfinite": lambda a, b: _is_finite(a) & _is_finite(b),
    "isinf": lambda a, b: _is_infinite(a) | _is_infinite(b),
    "isnan": lambda a, b: a.is_nan() | b.is_nan(),
    "multiply": lambda a, b, c, d: (a * c - b * d, a * d + b * c),
    "negative": lambda a, b: (-a, -b),
    "not_equal": lambda a, b, c, d: a.differs(c) | b.differs(d),
    "positive": lambda a, b: (a, b),
    "square": lambda a, b: (a * a - b * b, a * b + b * a),
    "subtract": lambda a, b, c, d: (a - c, b - d),
}
