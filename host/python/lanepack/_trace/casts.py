"""NumPy's `astype`."""

from __future__ import annotations

import warnings

import numpy as np

from .._base.dtypes import DType, is_narrow_float, is_number
from .._errors import TraceError
from .calendar import NOT_A_TIME, in_unit
from .nodes import BOOL, DOUBLE, FLOAT, LONG, Node, literal, scalar, select


def _rounded_to_odd(number: Node) -> Node:
    """A double as a float that can be rounded again, as if that were the only rounding."""
    near = cast(number, FLOAT)
    back, bits = cast(near, DOUBLE), near.viewed(np.uint32)
    odd = select(abs(back) > abs(number), bits - 1, bits) | 1
    return select(back.equals(number), near, odd.viewed(FLOAT))


def _cast_complex(node: Node, target: DType) -> Node:
    if target.kind == "c":
        part = np.finfo(target).dtype
        parts = node.operands if node.dtype.kind == "c" else (node, literal(0, part))
        return Node("complex", target, *(cast(each, part) for each in parts))
    real, imag = node.operands
    if target == BOOL:
        return real.differs(0) | imag.differs(0)
    raise TraceError(f"a cast to {target} would lose the imaginary part; write x.real or abs(x)")


def _cast_date(node: Node, target: DType) -> Node:
    if node.dtype.kind not in "mM":
        ticks = cast(node, LONG)
        is_float = node.dtype.kind not in "biu"
        return (select(node.is_nan(), NOT_A_TIME, ticks) if is_float else ticks).viewed(target)
    ticks = node.viewed(LONG)
    if target.kind not in "mM":
        return cast(ticks, target)
    if np.datetime_data(target)[0] == "generic":
        target = np.dtype(target.char + node.dtype.str[2:])
    if target.kind != node.dtype.kind:
        return ticks.viewed(target)
    return in_unit(ticks, node.dtype, target).viewed(target)


def cast(node: Node, target: DType) -> Node:
    source = node.dtype
    if source == target:
        return node
    if not is_number(target):
        raise TraceError(f"only bools, numbers and dates can be computed, not {target}")
    if node.op in ("literal", "value"):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return scalar(node.op, node.detail.astype(target))
    if "c" in (source.kind, target.kind):
        return _cast_complex(node, target)
    if source.kind in "mM" or target.kind in "mM":
        return _cast_date(node, target)
    if is_narrow_float(source):
        return cast(node.viewed(FLOAT), target)
    if target == BOOL:
        return node.differs(0)
    if is_narrow_float(target):
        # ml_dtypes rounds twice on the way to bfloat16, and NumPy once on the way to half.
        once = source == DOUBLE and target == np.float16
        return Node("narrow", target, _rounded_to_odd(node) if once else cast(node, FLOAT))
    return Node("convert", target, node)
