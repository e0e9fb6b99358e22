"""Scans and reductions, along axes or over all items in C order."""

from __future__ import annotations

import dataclasses
import math
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _core
from .._arrays.adapter import taking_tensors_and_columns
from .._arrays.kinds import AnyArray, Formula, Generated, as_array, may_overlap, scalar_if_host
from .._base.dtypes import INDEX, result_type
from .._calls.axes import Axes, Lines, where_it_lies
from .._calls.call import ArrayT, Call, Options, Room
from .._calls.moves import LinedResult, indices, lined_up, reorders, transpose
from .._calls.start import start
from .._columns.arguments import OverColumn
from .._columns.bits import Bits
from .._columns.foreign import ForFunctions, numeric_column
from .._tables.predicate import counted
from .._tables.selection import Selection
from .operators import Fold, Operator, identity_of
from .segments import reduce_segments, scan_segments

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _lined_up(call: Call[Any], fold: Fold, lines: Lines) -> _core.Span:
    if fold.share is None or not reorders(lines.shape, lines.order):
        return lined_up(call, lines)
    # The shares are made before the items move, while `i` is still their index in the array.
    shares = fold.shares_of(call, call.read(call.array))
    return transpose(call, shares, lines.shape, lines.order, call.scratch(call.size, fold.dtype))


def _across_rows(call: Call[Any], lines: Lines) -> _core.Axis | None:
    """Their axis, if their items are evenly spaced and are no segments."""
    step = lines.step
    return _core.Axis(lines.length, step) if call.size > 0 and step and step > 1 else None


def _scan_along(call: Call[Any], fold: Fold, axis: int, out: Any, exclusive: bool) -> Any:
    lines = Lines.along(call.array.shape, axis)
    if (along := _across_rows(call, lines)) and not may_overlap(call.array, out):
        items, room = call.read(call.array), call.exact_room(lines.shape, fold.dtype, out)
        if not exclusive:
            call.run(_core.inclusive_scan_along, items, along, room.span, fold.operation)
        elif fold.initial is None:
            call.run(_core.exclusive_scan_along, items, along, room.span, fold.operation)
        else:
            call.run(
                _core.exclusive_scan_along_from,
                items,
                along,
                room.span,
                fold.initial,
                fold.operation,
            )
        return room.take(*lines.shape)
    result = LinedResult(call, lines, lines.length, fold.dtype, out)
    items, parts = _lined_up(call, fold, lines), _core.Segments.of_length(max(lines.length, 1))
    scan_segments(call, fold, items, parts, result.span, exclusive)
    return result.take()


@taking_tensors_and_columns
def inclusive_scan(
    array: ArrayT | Generated,
    op: Operator = np.add,
    *,
    axis: int | None = None,
    dtype: DTypeLike | None = None,
    out: ArrayT | None = None,
    map_expr: Formula | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """The total up to and including each item, as `np.cumsum`. See `reduce` for the arguments."""
    with start(array, options) as call:
        fold = Fold(call, call.dtype, op, dtype, out, map_expr)
        if axis is not None:
            return cast(ArrayT, _scan_along(call, fold, axis, out, exclusive=False))
        room = call.room(call.size, fold.dtype, out)
        call.run(_core.inclusive_scan, call.read(call.array), room.span, fold.operation)
        return room.take(call.size)


@taking_tensors_and_columns
def exclusive_scan(
    array: ArrayT | Generated,
    op: Operator = np.add,
    *,
    axis: int | None = None,
    initial: Any = None,
    dtype: DTypeLike | None = None,
    out: ArrayT | None = None,
    map_expr: Formula | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """The total of `initial` and the items before each. A ufunc needs no `initial`."""
    with start(array, options) as call:
        fold = Fold(call, call.dtype, op, dtype, out, map_expr, initial)
        if axis is not None:
            return cast(ArrayT, _scan_along(call, fold, axis, out, exclusive=True))
        items, room = call.read(call.array), call.room(call.size, fold.dtype, out)
        if fold.initial is None:
            call.run(_core.exclusive_scan, items, room.span, fold.operation)
        else:
            call.run(_core.exclusive_scan_from, items, room.span, fold.initial, fold.operation)
        return room.take(call.size)


@taking_tensors_and_columns
def scan_into(
    array: ArrayT | Generated,
    result: Formula,
    op: Operator = np.add,
    *,
    position: Formula | None = None,
    initial: Any = None,
    dtype: DTypeLike | None = None,
    result_dtype: DTypeLike | None = None,
    out: ArrayT | None = None,
    map_expr: Formula | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """Scans the items, and writes `result` for each, at `position` or else at its own index.

    Both use the item `x`, its index `i`, the `total` up to and including it, and the total `before`
    it; a function names those that it wants. A position outside the output, such as -1, writes
    nothing, and no two items may name the same. `dtype` is the totals' type, and the output's
    unless `result_dtype`, `out` or a function says otherwise. What is not written is zero in a new
    output, and stays as it is in `out`.
    """
    with start(array, options) as call:
        fold = Fold(call, call.dtype, op, dtype, None, map_expr, initial)
        seed = fold.initial or identity_of(call, op, fold.dtype)
        variables = {"x": call.dtype, "i": INDEX, "total": fold.dtype, "before": fold.dtype}
        traced = call.traced(result, **variables)
        written = result_type(result_dtype, out, getattr(traced, "dtype", fold.dtype))
        if out is None:
            room = call.exact_room((call.size,), written, partial=position is not None)
        else:
            room = call.room(call.size, written, out, partial=position is not None)
        made = call.expression(traced, call.dtype, written)
        place = None
        if position is not None:
            place = call.expression(call.traced(position, **variables), call.dtype, INDEX)
        output = _core.ScanOutput(room.span, made, place)
        call.run(_core.scan_into, call.read(call.array), output, seed, fold.operation)
        return room.take(call.size) if out is None or position is None else room.take(*out.shape)


def _reduce_all(call: Call[Any], fold: Fold, items: _core.Span, room: Room[Any]) -> None:
    call.leave_result_in(room)
    if fold.initial is None:
        call.run(_core.reduce, items, call.types.of(fold.dtype), fold.operation)
    else:
        call.run(_core.reduce_from, items, fold.initial, fold.operation)


def _counted_shares(call: Call[Any], fold: Fold, flags: NDArray[np.bool_]) -> _core.Span:
    """It leaves the fold only to combine them."""
    share, fold.share = fold.share or _core.Expression("x"), None
    shares = call.scratch(int(np.count_nonzero(flags)), fold.dtype)
    chosen = _core.Filter.flags(call.read(flags, as_flags=True))
    call.run(_core.transform_if, call.read(call.array), shares, share, chosen)
    return shares


def _reduce_lines(call: Call[Any], fold: Fold, lines: Lines, totals: _core.Span) -> None:
    if along := _across_rows(call, lines):
        items = call.read(call.array)
        if fold.initial is None:
            call.run(_core.reduce_along, items, along, totals, fold.operation)
        else:
            call.run(_core.reduce_along_from, items, along, totals, fold.initial, fold.operation)
        return
    if lines.length > 0:
        parts = _core.Segments.of_length(lines.length)
    else:
        parts = _core.Segments.by_offsets(indices(call, math.prod(lines.across) + 1, "0"))
    items = _lined_up(call, fold, lines)
    reduce_segments(call, fold, items, parts, totals)


@taking_tensors_and_columns
def reduce(
    array: AnyArray,
    op: Operator = np.add,
    *,
    axis: int | tuple[int, ...] | None = None,
    initial: Any = None,
    dtype: DTypeLike | None = None,
    map_expr: Formula | None = None,
    commutative: bool = False,
    **options: Unpack[Options],
) -> Any:
    """The total of `initial` and the items, along `axis` or else along all axes.

    A result without axes is a NumPy scalar, or a PyOpenCL array of shape ().
    `op` is a ufunc such as `np.add` or `np.maximum`, or an associative function or expression of
    `a`, the earlier, and `b`; `commutative=True` promises that they may be swapped, which is
    faster. `map_expr`, of `x` and its index `i` in C order, makes each item's share. As in NumPy,
    sums and products of integers have 64 bits unless `dtype` says otherwise. Nulls are skipped.
    """

    def total(
        items: Any,
        share: Formula | None,
        flags: NDArray[np.bool_] | None = None,
        axes: Axes = axis,
    ) -> Any:
        with start(as_array(items), options) as call:
            fold = Fold(call, call.dtype, op, dtype, None, share, initial, commutative)
            lines = Lines.along_all(call.array.shape, axes)
            is_empty = lines.length == 0 or (flags is not None and not flags.any())
            if is_empty and initial is None and getattr(op, "identity", None) is None:
                what = "array" if axis is None else "axis"
                raise ValueError(
                    f"the {what} is empty and the operator has no identity; pass initial="
                )
            room = call.exact_room(lines.across, fold.dtype)
            if flags is not None:
                _reduce_all(call, fold, _counted_shares(call, fold, flags), room)
            elif math.prod(lines.across) == 1:
                _reduce_all(call, fold, call.read(call.array), room)
            else:
                _reduce_lines(call, fold, lines, room.span)
            return scalar_if_host(room.take(*lines.across))

    is_in_any_order = isinstance(op, np.ufunc) or commutative or isinstance(axis, int)
    if is_in_any_order and map_expr is None and type(array) is np.ndarray:
        return where_it_lies(array, axis, lambda items, axes: total(items, None, axes=axes))
    if (column := numeric_column(array)) is None or axis == ():
        return total(array, map_expr)

    def total_of(rows: Bits | None, share: Formula | None) -> Any:
        if rows is None or rows.count == rows.size:
            return total(ForFunctions(column), share)
        if share is None:
            return total(Selection(rows, options).move(column.items()), None)
        return total(ForFunctions(column), share, rows.flags)

    if isinstance(op, np.ufunc) and dtype is None and not (callable(map_expr) and column.has_nulls):
        # Most columns have no NaN, and one would show in the total.
        found = total_of(column.valid, map_expr)
        if found == found:
            return found
    if isinstance(map_expr, OverColumn):
        map_expr = dataclasses.replace(map_expr, is_share=True)
    share = map_expr if callable(map_expr) else None
    return total_of(counted(column, share, op in (np.minimum, np.maximum), options), map_expr)
