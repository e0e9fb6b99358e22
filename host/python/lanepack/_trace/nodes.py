"""The graph that a trace records. Operands of one step already have the type that it works in."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .._base.dtypes import BOOL as BOOL
from .._base.dtypes import DType

LONG = np.dtype(np.int64)
FLOAT = np.dtype(np.float32)
DOUBLE = np.dtype(np.float64)

_serials = itertools.count()


class Node:
    """One step. Beside a node, a Python number is a literal of its type.

    `op` is a primitive in `source`, or one of these, each with a `detail`:
      literal, value  a scalar, which is part of the program or given when it runs
      variable        the name of an expression's variable
      table           an array
      read            the member at that path of a variable, or of a table's entry at an index
      checked         the first operand; the error to raise if the second ever holds
    A complex number is always a "complex" step of its two parts.
    """

    __slots__ = ("detail", "dtype", "op", "operands", "serial")

    def __init__(self, op: str, dtype: DType, *operands: Node, detail: Any = None) -> None:
        self.op, self.dtype, self.operands, self.detail = op, dtype, operands, detail
        self.serial = next(_serials)

    def like(self, other: Node | float) -> Node:
        return other if isinstance(other, Node) else literal(other, self.dtype)

    def apply(self, op: str, *others: Node | float) -> Node:
        return Node(op, self.dtype, self, *map(self.like, others))

    def test(self, op: str, other: Node | float) -> Node:
        return Node(op, BOOL, self, self.like(other))

    def viewed(self, dtype: DTypeLike) -> Node:
        """The same bits of the device's, as another type."""
        return Node("view", np.dtype(dtype), self)

    def equals(self, other: Node | float) -> Node:
        return self.test("equal", other)

    def differs(self, other: Node | float) -> Node:
        return self.test("not_equal", other)

    def is_nan(self) -> Node:
        return self.differs(self)

    def __lt__(self, other: Node | float) -> Node:
        return self.test("less", other)

    def __le__(self, other: Node | float) -> Node:
        return self.test("less_equal", other)

    def __gt__(self, other: Node | float) -> Node:
        return self.test("greater", other)

    def __ge__(self, other: Node | float) -> Node:
        return self.test("greater_equal", other)

    def __add__(self, other: Node | float) -> Node:
        return self.apply("add", other)

    def __sub__(self, other: Node | float) -> Node:
        return self.apply("subtract", other)

    def __mul__(self, other: Node | float) -> Node:
        return self.apply("multiply", other)

    def __truediv__(self, other: Node | float) -> Node:
        """As in C: integers round towards zero, though a divisor of 0 gives 0."""
        return self.apply("quotient", other)

    def __mod__(self, other: Node | float) -> Node:
        return self.apply("rest", other)

    def __and__(self, other: Node | float) -> Node:
        return self.apply("bitwise_and", other)

    def __or__(self, other: Node | float) -> Node:
        return self.apply("bitwise_or", other)

    def __invert__(self) -> Node:
        return self.apply("invert")

    def __neg__(self) -> Node:
        return self.apply("negative")

    def __abs__(self) -> Node:
        return self.apply("fabs")


def scalar(op: str, number: Any) -> Node:
    """A literal or a value, from a NumPy scalar."""
    if number.dtype.kind == "c":
        return Node("complex", number.dtype, scalar(op, number.real), scalar(op, number.imag))
    return Node(op, number.dtype, detail=number)


def literal(number: Any, dtype: DType) -> Node:
    return scalar("literal", np.asarray(number, dtype))


def select(condition: Node, chosen: Node | float, other: Node | float) -> Node:
    """At least one of the two is a node."""
    model: Any = chosen if isinstance(chosen, Node) else other
    chosen, other = model.like(chosen), model.like(other)
    if model.dtype.kind == "c":
        parts = (
            select(condition, *pair) for pair in zip(chosen.operands, other.operands, strict=True)
        )
        return Node("complex", model.dtype, *parts)
    return Node("select", model.dtype, condition, chosen, other)


def in_order(results: Iterable[Node]) -> list[Node]:
    """The nodes that the results need, each after its operands."""
    found, left = set(), list(results)
    while left:
        if (node := left.pop()) not in found:
            found.add(node)
            left += node.operands
    return sorted(found, key=lambda node: node.serial)
