"""How scans and reductions combine items."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from .. import _core
from .._arrays.kinds import Formula
from .._base.dtypes import INDEX, DType, is_complex, result_type
from .._calls.call import Call
from .._trace.calendar import LAST_TICK
from .._trace.instants import held_as

Operator: TypeAlias = "np.ufunc | Formula"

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
        map_expr: Formula | None,
        initial: Any = None,
        commutative: bool = False,
    ) -> None:
        if isinstance(op, np.ufunc) and op not in _BUILT_IN:
            names = ", ".join(f"np.{known.__name__}" for known in _BUILT_IN)
            raise TypeError(
                f"op is a function or an expression of a and b, or one of {names}; not {op!r}"
            )
        share = None if map_expr is None else call.traced(map_expr, x=item, i=INDEX)
        default = getattr(share, "dtype", item)
        if op in (np.add, np.multiply) and default.kind in "biu":
            default = np.dtype(np.uint64 if default.kind == "u" else np.int64)
        self.dtype: DType = result_type(dtype, out, default)
        of_bools = self.dtype.kind == "b"
        # The device sees these as structs, which the library has no operators for.
        of_structs = is_complex(self.dtype) or self.dtype.kind in "mM"

        if isinstance(op, np.ufunc) and not of_structs:
            self.combine: _core.Operation = _BUILT_IN[op][of_bools]()
        else:
            traced = call.traced(op, a=self.dtype, b=self.dtype)
            self.combine = _core.Operation(call.expression(traced, self.dtype, self.dtype))
        if op is np.add:
            self.combine = self.combine.monotonic()
        if commutative or isinstance(op, np.ufunc):
            self.combine = self.combine.commutative()
        self.share: _core.Expression | None = None
        if share is None and item != self.dtype and (of_structs or is_complex(item)):
            share = call.traced(lambda x: x, x=item)
        if share is not None or of_bools:
            self.share = call.expression("x" if share is None else share, item, self.dtype)
        if initial is None and self.dtype.kind in "mM" and op in (np.minimum, np.maximum):
            initial = np.int64(LAST_TICK if op is np.minimum else -LAST_TICK).view(self.dtype)
        if initial is None and of_structs:
            initial = getattr(op, "identity", None)
        # The library's own identity has all eight bits set.
        if initial is None and of_bools and op in (np.multiply, np.minimum, np.bitwise_and):
            initial = True
        held = held_as if self.dtype.kind in "mM" else np.asarray
        self.initial = None if initial is None else call.types.value(held(initial, self.dtype))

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
    if not isinstance(op, np.ufunc):
        raise ValueError("the operator has no identity; pass initial=")
    identity, component = op.identity, dtype[0] if dtype.names else dtype
    if identity is None and component.kind == "b":
        identity = op is np.minimum
    elif identity is None and component.kind in "iu":
        identity = np.iinfo(component).max if op is np.minimum else np.iinfo(component).min
    elif identity is None:
        identity = np.inf if op is np.minimum else -np.inf
    return call.types.value(np.asarray(identity).astype(dtype))
