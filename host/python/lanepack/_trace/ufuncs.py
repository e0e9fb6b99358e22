"""A ufunc of nodes and Python numbers, in the types that NumPy chooses."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import Any, TypeAlias

import numpy as np

from .._base.dtypes import DType, is_narrow_float, name_of, rounded
from .._errors import TraceError
from . import dates, floats, integers, primitives
from .casts import cast
from .nodes import BOOL, FLOAT, Node, literal, scalar, select

# A Python number has no type until it meets one.
Operand: TypeAlias = "Node | int | float | complex"

_LOGICAL = {
    "logical_and": "bitwise_and",
    "logical_or": "bitwise_or",
    "logical_xor": "bitwise_xor",
    "logical_not": "invert",
}
_ON_BOOLS = {"add": "bitwise_or", "multiply": "bitwise_and"}
# A compiler makes far faster code of these when it sees the second operand.
_FASTER_WITH_A_LITERAL = ("floor_divide", "remainder", "fmod", "power")


def typed(operand: Operand, dtype: DType, op: str = "value") -> Node:
    """Raises, as NumPy does, for a Python integer that does not fit."""
    if isinstance(operand, Node):
        return cast(operand, dtype)
    return scalar(op, (np.asarray if dtype.kind in "biu" else rounded)(operand, dtype))


def _lower(name: str, operands: list[Node], result: DType) -> Node | None:
    first = operands[0]
    if any(each.dtype.kind in "mM" for each in operands):
        return dates.lower(name, operands, result)
    if first.dtype.kind == "c":
        if name not in floats.COMPLEX_RULES:
            return None
        made = floats.COMPLEX_RULES[name](*(part for each in operands for part in each.operands))
        return Node("complex", result, *made) if isinstance(made, tuple) else made
    if is_narrow_float(first.dtype):
        wide = _lower(name, [cast(each, FLOAT) for each in operands], FLOAT)
        return wide and cast(wide, result)
    if name in primitives.COMPARISONS:
        mixed = first.dtype != operands[1].dtype
        return integers.compare_mixed(name, *operands) if mixed else first.test(name, operands[1])
    if first.dtype == BOOL:
        name = _ON_BOOLS.get(name, name)
    of_floats = first.dtype.kind == "f"
    if rule := (floats.RULES if of_floats else integers.RULES).get(name):
        return rule(*operands)
    known = primitives.ON_FLOATS if of_floats else primitives.ON_INTEGERS
    return first.apply(name, *operands[1:]) if name in known else None


def _beyond_range(ufunc: np.ufunc, operands: Sequence[Operand], loop: DType) -> Node | None:
    """NumPy also compares integers with a Python integer that none of them can equal."""
    if loop.kind not in "iu":
        return None
    bounds = np.iinfo(loop)
    if all(isinstance(each, Node) or bounds.min <= each.real <= bounds.max for each in operands):
        return None
    signs = (0 if isinstance(each, Node) else 1 if each.real > 0 else -1 for each in operands)
    return scalar("value", ufunc(*signs))


def apply(ufunc: np.ufunc, operands: Sequence[Operand], literals: Container[Any] = ()) -> Node:
    """`literals` are the numbers that are written in the function, and so will not change."""
    name = ufunc.__name__
    if getattr(np, name, None) is not ufunc or ufunc.nout != 1 or ufunc.signature:
        raise TraceError(f"{name} cannot be traced; write it with NumPy's elementwise functions")
    if name in _LOGICAL:
        first, *others = (typed(each, BOOL) for each in operands)
        return first.apply(_LOGICAL[name], *others)
    given = tuple(each.dtype if isinstance(each, Node) else type(each) for each in operands)
    *loop, result = ufunc.resolve_dtypes((*given, None))
    if name in primitives.COMPARISONS and (known := _beyond_range(ufunc, operands, loop[0])):
        return known
    nodes = [typed(each, dtype) for each, dtype in zip(operands, loop, strict=True)]
    last = operands[-1]
    if name in _FASTER_WITH_A_LITERAL and not isinstance(last, Node) and last in literals:
        nodes[-1] = literal(last, loop[-1])
    if (made := _lower(name, nodes, result)) is None:
        raise TraceError(
            f"np.{name} of {loop[0]} cannot be traced; write it with other ufuncs, "
            "or compute it first and use that array in the function"
        )
    if name == "sign" and name_of(result) == "bfloat16":  # ml_dtypes keeps the sign of a zero.
        return select(nodes[0].equals(0), nodes[0], made)
    return made
