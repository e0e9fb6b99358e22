"""How scans and reductions combine items."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from . import _core
from ._call import Call
from ._types import DType, result_type

Operator: TypeAlias = "np.ufunc | str"

# What each ufunc is for numbers, and for bools.
_BUILT_IN: dict[Any, tuple[Any, Any]] = {
    np.add: (_core.Operation.plus, _core.Operation.bit_or),
    np.multiply: (_core.Operation.multiplies, _core.Operation.bit_and),
    np.minimum: (_core.Operation.minimum, _core.Operation.bit_and),
    np.maximum: (_core.Operation.maximum, _core.Operation.bit_or),
    np.bitwise_and: (_core.Operation.bit_and, _core.Operation.bit_and),
    np.bitwise_or: (_core.Operation.bit_or, _core.Operation.bit_or),
    np.bitwise_xor: (_core.Operation.bit_xor, _core.Operation.bit_xor),
}


class Fold:
    """An operator on items of dtype `item`, with the type and the start of its totals."""

    def __init__(
        self,
        call: Call[Any],
        item: DType,
        op: Operator,
        dtype: DTypeLike | None,
        out: Any,
        map_expr: str | None,
        initial: Any = None,
        commutative: bool = False,
    ) -> None:
        if not isinstance(op, str) and op not in _BUILT_IN:
            names = ", ".join(f"np.{known.__name__}" for known in _BUILT_IN)
            raise TypeError(f"op is an expression in a and b, or one of {names}; not {op!r}")
        default = item
        if op in (np.add, np.multiply) and default.kind in "biu":
            default = np.dtype(np.uint64 if default.kind == "u" else np.int64)
        self.dtype: DType = result_type(dtype, out, default)
        of_bools = self.dtype.kind == "b"

        if isinstance(op, str):
            self.combine = _core.Operation(call.expression(op, self.dtype, self.dtype))
        else:
            self.combine = _BUILT_IN[op][of_bools]()
        if commutative:
            self.combine = self.combine.commutative()
        self.share: _core.Expression | None = None
        if map_expr is not None or of_bools:
            self.share = call.expression("x" if map_expr is None else map_expr, item, self.dtype)
        # The library's own identity has all eight bits set.
        if initial is None and of_bools and op in (np.multiply, np.minimum, np.bitwise_and):
            initial = True
        self.initial = (
            None if initial is None else call.types.value(np.asarray(initial, self.dtype))
        )

    @property
    def operation(self) -> _core.Operation:
        """Makes each item's share, and combines the shares."""
        return self.combine if self.share is None else self.combine.of(self.share)

    def shares_of(self, call: Call[Any], items: _core.Span) -> _core.Span:
        """Makes the shares as the items are read, and leaves `operation` only to combine them."""
        share, self.share = self.share or _core.Expression("x"), None
        return items.transformed(call.types.of(self.dtype), share)


def identity_of(call: Call[Any], op: Operator, dtype: DType) -> _core.Value:
    """The total of no items, for an algorithm that must be given one."""
    if isinstance(op, str):
        raise ValueError("an operator that is an expression has no identity; pass initial=")
    identity, component = op.identity, dtype[0] if dtype.names else dtype
    if identity is None and component.kind == "b":
        identity = op is np.minimum
    elif identity is None and component.kind in "iu":
        identity = np.iinfo(component).max if op is np.minimum else np.iinfo(component).min
    elif identity is None:
        identity = np.inf if op is np.minimum else -np.inf
    return call.types.value(np.asarray(identity).astype(dtype))
