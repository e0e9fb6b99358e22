"""Scans, reductions and selections within each segment of an array.

Segment s is the items from `offsets[s]` up to `offsets[s + 1]` in C order, and may be empty. Only
the device sees whether an offset falls or is past the items, so these calls wait for it.
"""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import DTypeLike

from .. import _core
from .._arrays.adapter import taking_tensors_and_columns
from .._arrays.kinds import AnyArray, Formula, Generated, as_integers
from .._calls.call import ArrayT, Call, Options
from .._calls.start import start
from .filters import Filter, filter_of, for_items
from .operators import Fold, Operator

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclasses.dataclass(frozen=True, eq=False)
class Heads:
    """In place of offsets: a segment starts at the first item, and at each that `filter` keeps."""

    filter: Filter


def checked_offsets(offsets: AnyArray) -> Any:
    array = as_integers(offsets, "offsets", kinds="iu")
    if len(array.shape) != 1:
        raise ValueError(f"offsets have one axis, not the shape {array.shape}")
    if array.size == 0:
        raise ValueError("there is one more offset than segments, so at least one")
    return array


def _for_items(array: Any, offsets: AnyArray | Heads, options: Options) -> AnyArray | Heads:
    if isinstance(offsets, Heads):
        return Heads(for_items(array, offsets.filter, options)[0])
    return offsets


def reduce_segments(
    call: Call[Any], fold: Fold, items: _core.Span, parts: _core.Segments, totals: _core.Span
) -> _core.Selection:
    if fold.initial is None:
        return call.run(_core.segmented_reduce, items, parts, totals, fold.operation)
    return call.run(_core.segmented_reduce_from, items, parts, totals, fold.initial, fold.operation)


def scan_segments(
    call: Call[Any],
    fold: Fold,
    items: _core.Span,
    parts: _core.Segments,
    totals: _core.Span,
    exclusive: bool,
) -> _core.Pending:
    if not exclusive:
        return call.run(_core.segmented_inclusive_scan, items, parts, totals, fold.operation)
    if fold.initial is None:
        return call.run(_core.segmented_exclusive_scan, items, parts, totals, fold.operation)
    return call.run(
        _core.segmented_exclusive_scan_from, items, parts, totals, fold.initial, fold.operation
    )


@taking_tensors_and_columns
def segmented_reduce(
    array: ArrayT | Generated,
    offsets: AnyArray | Heads,
    op: Operator = np.add,
    *,
    initial: Any = None,
    dtype: DTypeLike | None = None,
    out: ArrayT | None = None,
    map_expr: Formula | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """The total of `initial` and each segment's items. See `reduce` for the arguments.

    Without `initial`, an empty segment gives the ufunc's identity. For `np.minimum` that is the
    dtype's greatest value, and for `np.maximum` its least. With an expression, it gives zero bits.
    """
    offsets = _for_items(array, offsets, options)
    with start(array, options) as call:
        fold = Fold(call, call.dtype, op, dtype, out, map_expr, initial)
        if isinstance(offsets, Heads):
            parts, most = _core.Segments.by_heads(filter_of(call, offsets.filter)), call.size
        else:
            edges = checked_offsets(offsets)
            parts, most = _core.Segments.by_offsets(call.read(edges)), edges.size - 1
        room = call.room(most, fold.dtype, out)
        started = reduce_segments(call, fold, call.read(call.array), parts, room.span)
        return room.take(started.count())


def _scan(call: Call[Any], fold: Fold, offsets: AnyArray | Heads, out: Any, exclusive: bool) -> Any:
    items = call.read(call.array)
    if isinstance(offsets, Heads):
        parts = _core.Segments.by_heads(filter_of(call, offsets.filter))
        room = call.room(call.size, fold.dtype, out)
        scan_segments(call, fold, items, parts, room.span, exclusive)
    else:
        edges = checked_offsets(offsets)
        parts = _core.Segments.by_offsets(call.read(edges))
        cover_all = isinstance(edges, np.ndarray) and (edges[0], edges[-1]) == (0, call.size)
        room = call.room(call.size, fold.dtype, out, partial=not cover_all)
        scan_segments(call, fold, items, parts, room.span, exclusive).wait()
    return room.take(call.size)


@taking_tensors_and_columns
def segmented_inclusive_scan(
    array: ArrayT | Generated,
    offsets: AnyArray | Heads,
    op: Operator = np.add,
    *,
    dtype: DTypeLike | None = None,
    out: ArrayT | None = None,
    map_expr: Formula | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """The total of each item's segment, up to and including it.

    For an item in no segment, a new result has zero, and `out` keeps what it had.
    """
    offsets = _for_items(array, offsets, options)
    with start(array, options) as call:
        fold = Fold(call, call.dtype, op, dtype, out, map_expr)
        return cast(ArrayT, _scan(call, fold, offsets, out, exclusive=False))


@taking_tensors_and_columns
def segmented_exclusive_scan(
    array: ArrayT | Generated,
    offsets: AnyArray | Heads,
    op: Operator = np.add,
    *,
    initial: Any = None,
    dtype: DTypeLike | None = None,
    out: ArrayT | None = None,
    map_expr: Formula | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """The total of `initial` and the items before each in its segment.

    For an item in no segment, a new result has zero, and `out` keeps what it had.
    """
    offsets = _for_items(array, offsets, options)
    with start(array, options) as call:
        fold = Fold(call, call.dtype, op, dtype, out, map_expr, initial)
        return cast(ArrayT, _scan(call, fold, offsets, out, exclusive=True))


@taking_tensors_and_columns
def segmented_copy_if(
    array: ArrayT | Generated,
    offsets: AnyArray,
    keep: Filter,
    *,
    out: ArrayT | None = None,
    **options: Unpack[Options],
) -> tuple[ArrayT, ArrayT]:
    """The kept items of all segments, and the offsets of the segments among those, from 0.

    The new offsets have the dtype of the old, or int64 if that is too narrow.
    """
    if isinstance(offsets, Heads):
        raise TypeError("segmented_copy_if needs offsets: Heads cannot mark an emptied segment")
    keep, _ = for_items(array, keep, options)
    with start(array, options) as call:
        edges = checked_offsets(offsets)
        wide = edges.dtype.itemsize >= 4 and call.size <= np.iinfo(edges.dtype).max
        kept = call.room(call.size, call.dtype, out)
        rebased = call.room(edges.size, edges.dtype if wide else np.dtype(np.int64))
        count = call.run(
            _core.segmented_copy_if,
            _core.Column(call.read(call.array), kept.span),
            _core.Column(call.read(edges), rebased.span),
            filter_of(call, keep),
        ).count()
        return kept.take(count), rebased.take(edges.size)
