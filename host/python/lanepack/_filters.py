"""The ways to say which items are kept."""

from __future__ import annotations

import dataclasses
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._arrays import AnyArray, Shape, as_array, require_shape
from ._call import Call
from ._types import is_real


@dataclasses.dataclass(frozen=True, eq=False)
class Stencil:
    """Keeps an item where `predicate` holds for `x`, the item at the same place in `array`."""

    array: AnyArray
    predicate: str


@dataclasses.dataclass(frozen=True, eq=False)
class Bitmask:
    """Keeps item i where bit `first_bit + i` is set, in uint8s as `bitmask_if` writes them."""

    bits: AnyArray
    first_bit: int = 0


Filter: TypeAlias = "str | Stencil | Bitmask | AnyArray"


def filter_of(call: Call[Any], keep: Filter, row: Shape = ()) -> _core.Filter:
    """A mask judges rows of the shape `row`."""
    if isinstance(keep, str):
        return _core.Filter(call.expression(keep, call.dtype))
    if isinstance(keep, Bitmask):
        bits = as_array(keep.bits)
        if bits.dtype != np.uint8:
            raise TypeError(f"a bitmask has dtype uint8, not {bits.dtype}")
        if keep.first_bit < 0 or keep.first_bit + call.size > 8 * bits.size:
            raise ValueError(f"{8 * bits.size} bits lack {call.size} from bit {keep.first_bit}")
        return _core.Filter.bitmask(call.read(bits), call.size, keep.first_bit)
    judged = as_array(keep.array if isinstance(keep, Stencil) else keep)
    if not isinstance(keep, Stencil) and not is_real(judged.dtype):
        raise TypeError(f"a mask holds bools or real numbers, not {judged.dtype}")
    require_shape(judged.shape + row, call.array.shape, "the filter")
    span = call.read(judged)
    if isinstance(keep, Stencil):
        return _core.Filter.stencil(span, call.expression(keep.predicate, judged.dtype))
    return _core.Filter.flags(span)


def row_of(call: Call[Any], keep: Filter) -> Shape:
    """As in NumPy, a mask over the leading axes judges what lies along the others."""
    if isinstance(keep, str | Stencil | Bitmask):
        return ()
    leading, shape = as_array(keep).shape, call.array.shape
    return tuple(shape[len(leading) :]) if shape[: len(leading)] == leading else ()
