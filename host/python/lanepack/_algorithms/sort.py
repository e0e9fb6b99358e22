"""Stable sorts, and the items at the front of one.

The order is NumPy's: -0 equals +0, and NaNs are last. They are last when descending too. `key` is
a function or an expression of the item `x` to order by in its place. Its type is `key_dtype`, or
else that of its value.
`bits=(first, last)` orders by that range of bits alone, as an unsigned number. With it, an
expression has the items' type unless `key_dtype` gives another.
"""

from __future__ import annotations

import math
import operator
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import DTypeLike

from .. import _core
from .._arrays.adapter import taking_tensors_and_columns
from .._arrays.kinds import AnyArray, Formula, Generated, as_array, require_shape, scalar_if_host
from .._base.dtypes import INDEX, is_real
from .._calls.axes import Lines
from .._calls.call import ArrayT, Call, Options
from .._calls.moves import LinedResult, indices, lined_up
from .._calls.start import start
from .segments import checked_offsets

if TYPE_CHECKING:
    from typing_extensions import Unpack

Bits = tuple[int, int] | None


def _ordering(
    call: Call[Any],
    descending: bool,
    key: Formula | None = None,
    key_dtype: DTypeLike | None = None,
    bits: Bits = None,
) -> _core.Ordering:
    order = _core.Ordering.descending() if descending else _core.Ordering.ascending()
    if key is None and key_dtype is not None:
        raise TypeError("key_dtype is the type of key, which is not given")
    traced = None if key is None else call.traced(key, x=call.dtype)
    if isinstance(traced, str) and key_dtype is None and bits is None:
        # A double is what loses no fraction, so none is warned of.
        return order.by_value(call.expression(traced, call.dtype, np.dtype(np.float64)))
    measure = getattr(traced, "dtype", call.dtype) if key_dtype is None else np.dtype(key_dtype)
    if not is_real(measure):
        raise TypeError(
            f"only real numbers have an order, not {measure}; give a key and a key_dtype"
        )
    if traced is not None:
        order = order.by(call.types.of(measure), call.expression(traced, call.dtype, measure))
    if bits is not None:
        first, last = map(operator.index, bits)
        if not 0 <= first <= last <= 8 * measure.itemsize:
            raise ValueError(
                f"bits={bits} is not a range of the {8 * measure.itemsize} in {measure}"
            )
        order = order.bits(first, last)
    return order


def _lines(call: Call[Any], axis: int | None) -> Lines:
    return Lines((call.size,), (0,)) if axis is None else Lines.along(call.array.shape, axis)


def _each(lines: Lines) -> _core.Segments:
    return _core.Segments.of_length(max(lines.length, 1))


@taking_tensors_and_columns
def sort(
    array: ArrayT | Generated,
    axis: int | None = -1,
    *,
    descending: bool = False,
    key: Formula | None = None,
    key_dtype: DTypeLike | None = None,
    bits: Bits = None,
    out: ArrayT | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """As `np.sort(array, axis, kind="stable")`. `out` may be the array itself."""
    with start(array, options) as call:
        order, lines = _ordering(call, descending, key, key_dtype, bits), _lines(call, axis)
        result = LinedResult(call, lines, lines.length, call.dtype, out)
        call.run(_core.segmented_sort, lined_up(call, lines), _each(lines), result.span, order)
        return cast(ArrayT, result.take())


@taking_tensors_and_columns
def argsort(
    array: ArrayT | Generated,
    axis: int | None = -1,
    *,
    descending: bool = False,
    key: Formula | None = None,
    key_dtype: DTypeLike | None = None,
    bits: Bits = None,
    **options: Unpack[Options],
) -> ArrayT:
    """As `np.argsort(array, axis, kind="stable")`."""
    with start(array, options) as call:
        order, lines = _ordering(call, descending, key, key_dtype, bits), _lines(call, axis)
        result, items = LinedResult(call, lines, lines.length, INDEX), lined_up(call, lines)
        if call.size in (0, lines.length):
            call.run(_core.argsort, items, result.span, order)
        else:
            keys = _core.Column(items, call.scratch(call.size, call.dtype))
            places = indices(call, call.size, "i % length", length=lines.length)
            values = _core.Column(places, result.span)
            call.run(_core.segmented_sort_by_key, keys, values, _each(lines), order)
        return cast(ArrayT, result.take())


@taking_tensors_and_columns
def sort_by_key(
    keys: ArrayT | Generated,
    values: AnyArray,
    *,
    descending: bool = False,
    key: Formula | None = None,
    key_dtype: DTypeLike | None = None,
    bits: Bits = None,
    **options: Unpack[Options],
) -> tuple[ArrayT, ArrayT]:
    """The keys in order, and the value of any dtype that was beside each."""
    with start(keys, options) as call:
        order, beside = _ordering(call, descending, key, key_dtype, bits), as_array(values)
        require_shape(beside.shape, call.array.shape, "values")
        ordered, moved = (call.exact_room((call.size,), a.dtype) for a in (call.array, beside))
        call.run(
            _core.sort_by_key,
            _core.Column(call.read(call.array), ordered.span),
            _core.Column(call.read(beside), moved.span),
            order,
        )
        return ordered.take(call.size), moved.take(call.size)


@taking_tensors_and_columns
def segmented_sort(
    array: ArrayT | Generated,
    offsets: AnyArray,
    *,
    descending: bool = False,
    key: Formula | None = None,
    key_dtype: DTypeLike | None = None,
    bits: Bits = None,
    out: ArrayT | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """Each segment in order. Items in no segment stay where they are."""
    with start(array, options) as call:
        order = _ordering(call, descending, key, key_dtype, bits)
        parts = _core.Segments.by_offsets(call.read(checked_offsets(offsets)))
        room = call.room(call.size, call.dtype, out)
        call.run(_core.segmented_sort, call.read(call.array), parts, room.span, order).wait()
        return room.take(call.size)


@taking_tensors_and_columns
def sorted_unique(array: ArrayT | Generated, **options: Unpack[Options]) -> tuple[ArrayT, ArrayT]:
    """As `np.unique(array, return_counts=True)`."""
    with start(array, options) as call:
        if not is_real(call.dtype):
            raise TypeError(f"only real numbers have an order, not {call.dtype}")
        items, counts = call.exact_room((call.size,), call.dtype), call.room(call.size, INDEX)
        count = call.run(
            _core.sorted_unique, call.read(call.array), items.span, counts.span
        ).count()
        return items.take(count), counts.take(count)


@taking_tensors_and_columns
def top_k(
    array: ArrayT | Generated,
    k: int,
    axis: int | None = -1,
    *,
    largest: bool = True,
    sorted: bool = True,
    key: Formula | None = None,
    key_dtype: DTypeLike | None = None,
    **options: Unpack[Options],
) -> tuple[ArrayT, ArrayT]:
    """The first `k` items of a stable sort along `axis`, or all if there are fewer, and their
    indices. Unless `sorted`, they are in the order of their indices.
    """
    if operator.index(k) < 0:
        raise ValueError(f"k is not negative, as {k} is")
    with start(array, options) as call:
        order, lines = _ordering(call, largest, key, key_dtype), _lines(call, axis)
        k = min(operator.index(k), lines.length)
        items, places = (LinedResult(call, lines, k, dtype) for dtype in (call.dtype, INDEX))
        how = _core.TopKOptions(order, bool(sorted), lines.length)
        call.run(_core.top_k, lined_up(call, lines), k, items.span, places.span, how)
        return items.take(), places.take()


@taking_tensors_and_columns
def kth_item(
    array: AnyArray,
    k: int,
    axis: int | None = -1,
    *,
    descending: bool = False,
    key: Formula | None = None,
    key_dtype: DTypeLike | None = None,
    **options: Unpack[Options],
) -> tuple[Any, Any]:
    """The item that a stable sort along `axis` would put at `k`, and its index in the array."""
    with start(as_array(array), options) as call:
        order, lines = _ordering(call, descending, key, key_dtype), _lines(call, axis)
        if not -lines.length <= operator.index(k) < lines.length:
            raise IndexError(f"k={k} is out of bounds for an axis of size {lines.length}")
        size = math.prod(lines.across)
        items, places = (call.exact_room((size,), dtype) for dtype in (call.dtype, INDEX))
        k, line = operator.index(k) % lines.length, lines.length
        call.run(_core.kth_item, lined_up(call, lines), k, items.span, places.span, order, line)
        return scalar_if_host(items.take(*lines.across)), scalar_if_host(places.take(*lines.across))
