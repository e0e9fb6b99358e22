"""Runs of equal neighbours.

`equal` is a function or an expression of an item `b` and the one before it, `a`. Without it, items
are compared with ==, so every NaN is a run of its own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike

from .. import _core
from .._arrays.adapter import taking_tensors_and_columns
from .._arrays.kinds import Formula, as_array, require_shape
from .._base.dtypes import is_complex
from .._calls.call import ArrayT, Call, Options
from .._calls.start import start

if TYPE_CHECKING:
    from typing_extensions import Unpack


def equality(call: Call[Any], equal: Formula | None) -> _core.Expression | None:
    if equal is None:
        if not is_complex(call.dtype) and call.dtype.kind not in "mM":
            return None
        equal = np.equal
    return call.expression(call.traced(equal, a=call.dtype, b=call.dtype), call.dtype)


@taking_tensors_and_columns
def unique(
    array: ArrayT,
    equal: Formula | None = None,
    *,
    out: ArrayT | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """The first item of each run of equal neighbours. Unlike `np.unique`, it does not sort."""
    with start(array, options) as call:
        room = call.room(call.size, call.dtype, out)
        started = call.run(_core.unique, call.read(call.array), room.span, equality(call, equal))
        return room.take(started.count())


@taking_tensors_and_columns
def unique_by_key(
    keys: ArrayT, values: ArrayT, equal: Formula | None = None, **options: Unpack[Options]
) -> tuple[ArrayT, ArrayT]:
    """The first key of each run of equal keys, and the value beside it."""
    with start(keys, options) as call:
        beside = as_array(values)
        require_shape(beside.shape, call.array.shape, "values")
        firsts, others = call.room(call.size, call.dtype), call.room(call.size, beside.dtype)
        count = call.run(
            _core.unique_by_key,
            _core.Column(call.read(call.array), firsts.span),
            _core.Column(call.read(beside), others.span),
            equality(call, equal),
        ).count()
        return firsts.take(count), others.take(count)


@taking_tensors_and_columns
def run_length_encode(
    array: ArrayT,
    equal: Formula | None = None,
    *,
    dtype: DTypeLike = np.int64,
    **options: Unpack[Options],
) -> tuple[ArrayT, ArrayT]:
    """The first item of each run of equal neighbours, and its length as a 32- or 64-bit `dtype`."""
    with start(array, options) as call:
        firsts, lengths = call.room(call.size, call.dtype), call.room(call.size, np.dtype(dtype))
        items, test = call.read(call.array), equality(call, equal)
        count = call.run(_core.run_length_encode, items, firsts.span, lengths.span, test).count()
        return firsts.take(count), lengths.take(count)
