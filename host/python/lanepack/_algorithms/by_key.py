"""Scans and reductions that start again with each run of equal keys.

`equal` compares keys, as in `unique`. The other keywords are those of `reduce`, for the values.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike

from .. import _core
from .._arrays.adapter import taking_tensors_and_columns
from .._arrays.kinds import AnyArray, Formula, Generated, as_array, require_shape
from .._calls.call import ArrayT, Call, Options
from .._calls.start import start
from .operators import Fold, Operator
from .unique import equality

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _beside_keys(call: Call[Any], values: AnyArray) -> Any:
    beside = as_array(values)
    require_shape(beside.shape, call.array.shape, "values")
    return beside


@taking_tensors_and_columns
def reduce_by_key(
    keys: ArrayT | Generated,
    values: AnyArray,
    op: Operator = np.add,
    *,
    equal: Formula | None = None,
    dtype: DTypeLike | None = None,
    map_expr: Formula | None = None,
    **options: Unpack[Options],
) -> tuple[ArrayT, ArrayT]:
    """The first key of each run of equal keys, and the total of the values beside the run."""
    with start(keys, options) as call:
        beside = _beside_keys(call, values)
        fold = Fold(call, beside.dtype, op, dtype, None, map_expr)
        firsts, totals = call.room(call.size, call.dtype), call.room(call.size, fold.dtype)
        count = call.run(
            _core.reduce_by_key,
            _core.Column(call.read(call.array), firsts.span),
            _core.Column(call.read(beside), totals.span),
            fold.operation,
            equality(call, equal),
        ).count()
        return firsts.take(count), totals.take(count)


@taking_tensors_and_columns
def inclusive_scan_by_key(
    keys: ArrayT | Generated,
    values: AnyArray,
    op: Operator = np.add,
    *,
    equal: Formula | None = None,
    dtype: DTypeLike | None = None,
    out: ArrayT | None = None,
    map_expr: Formula | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """The total of each value's run, up to and including it."""
    with start(keys, options) as call:
        beside = _beside_keys(call, values)
        fold = Fold(call, beside.dtype, op, dtype, out, map_expr)
        room = call.room(call.size, fold.dtype, out)
        runs, column = call.read(call.array), _core.Column(call.read(beside), room.span)
        call.run(_core.inclusive_scan_by_key, runs, column, fold.operation, equality(call, equal))
        return room.take(call.size)


@taking_tensors_and_columns
def exclusive_scan_by_key(
    keys: ArrayT | Generated,
    values: AnyArray,
    op: Operator = np.add,
    *,
    equal: Formula | None = None,
    initial: Any = None,
    dtype: DTypeLike | None = None,
    out: ArrayT | None = None,
    map_expr: Formula | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """The total of `initial` and the values before each in its run."""
    with start(keys, options) as call:
        beside = _beside_keys(call, values)
        fold = Fold(call, beside.dtype, op, dtype, out, map_expr, initial)
        room, test = call.room(call.size, fold.dtype, out), equality(call, equal)
        runs, column = call.read(call.array), _core.Column(call.read(beside), room.span)
        if fold.initial is None:
            call.run(_core.exclusive_scan_by_key, runs, column, fold.operation, test)
        else:
            call.run(
                _core.exclusive_scan_by_key_from, runs, column, fold.initial, fold.operation, test
            )
        return room.take(call.size)
