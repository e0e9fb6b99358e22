"""Stream compaction and partition."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike

from .. import _core
from .._arrays.adapter import taking_tensors_and_columns
from .._arrays.kinds import (
    AnyArray,
    Formula,
    Generated,
    Shape,
    as_array,
    is_formula,
    may_overlap,
    require_shape,
)
from .._arrays.tensors import is_tensor, like
from .._base.dtypes import INDEX, is_complex, is_real, result_type
from .._calls.call import ArrayT, Call, Options
from .._calls.moves import copy, formula
from .._calls.start import start
from .._columns.foreign import foreign_column, labels_of, needs_own_kind, require_aligned
from .._errors import OutputTooSmall
from .._tables.kinds import table_of
from .filters import Filter, filter_of, for_items, kept_rows, row_of, selected

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Judged = TypeVar("_Judged")


def _only_judged(
    array: _Judged, keep: Filter, options: Options
) -> tuple[_Judged | Generated, Filter]:
    """For an algorithm that does not write the items, so that they may have nulls."""
    keep, column = for_items(array, keep, options)[0], foreign_column(array)
    if column is None or not column.needs_the_host:
        return array, keep
    return Generated("0", column.size, np.uint8), keep


def _copy(array: Any, keep: Filter, out: Any, options: Options, invert: bool, ordered: bool) -> Any:
    if out is None and needs_own_kind(array):
        table = table_of(array)
        return selected(table, kept_rows(table, keep, options, invert), options)
    keep, invert = for_items(array, keep, options, invert)
    with start(array, options) as call:
        if row := row_of(call, keep):
            return _copy_rows(call, as_array(keep), row, out, invert)
        chosen = ~filter_of(call, keep) if invert else filter_of(call, keep)
        room = call.room(call.size, call.dtype, out)
        algorithm = _core.copy_if if ordered else _core.copy_if_unordered
        return room.take(call.run(algorithm, call.read(call.array), room.span, chosen).count())


def _copy_rows(call: Call[Any], mask: Any, row: Shape, out: Any, invert: bool) -> Any:
    chosen = filter_of(call, mask, row)
    room, length = call.room(call.size, call.dtype, out), math.prod(row)
    if may_overlap(mask, out):
        chosen = _core.Filter.flags(
            copy(call, call.read(mask, as_flags=True), call.scratch(mask.size, mask.dtype))
        )
    if invert:
        chosen = ~chosen
    if length == 0:
        # Empty rows have no items to copy, but the shape still counts them.
        return room.take(call.run(_core.count_of_filter, chosen).count(), *row)
    rows = call.run(_core.copy_rows_if, call.read(call.array), room.span, length, chosen).needed()
    needed, capacity = rows * length, room.span.size()
    if needed > capacity:
        raise OutputTooSmall(
            f"the output has room for {capacity} items, and needs {needed}", needed
        )
    return room.take(rows, *row)


@taking_tensors_and_columns
def copy_if(
    array: ArrayT | Generated,
    keep: Filter,
    *,
    out: ArrayT | None = None,
    ordered: bool = True,
    **options: Unpack[Options],
) -> ArrayT:
    """The kept items, as NumPy's `array[mask]` gives them.

    `keep` is a function or an expression of the item `x` and its index `i`, a mask, a `Stencil` or
    a `Bitmask`. With `ordered=False` they come in any order, which is a little faster on a GPU.
    """
    return cast(ArrayT, _copy(array, keep, out, options, invert=False, ordered=ordered))


@taking_tensors_and_columns
def remove_if(
    array: ArrayT | Generated,
    drop: Filter,
    *,
    out: ArrayT | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """The items that `drop` does not match. Pass `out=array` to work in place."""
    return cast(ArrayT, _copy(array, drop, out, options, invert=True, ordered=True))


def copy_columns_if(
    columns: Sequence[ArrayT], keep: Filter, **options: Unpack[Options]
) -> list[ArrayT]:
    """The kept items of arrays of one shape and any dtypes, by a mask, `Stencil` or `Bitmask`."""
    if is_formula(keep):
        raise TypeError("say which column the predicate judges: Stencil(column, predicate)")
    if len(columns) == 0:
        return []
    labelled = next((each for each in columns if labels_of(each) is not None), columns[0])
    for column in columns:
        require_aligned(labelled, column, "a column")
    keep, _ = for_items(labelled, keep, options)
    with start(columns[0], options) as call:
        rooms, pairs = [], []
        for column in map(as_array, columns):
            require_shape(column.shape, call.array.shape, "a column")
            rooms.append(call.room(call.size, column.dtype))
            pairs.append(_core.Column(call.read(column), rooms[-1].span))
        count = call.run(_core.copy_columns_if, pairs, filter_of(call, keep)).count()
        taken = zip(columns, (room.take(count) for room in rooms), strict=True)
        return [like(given, made) if is_tensor(given) else made for given, made in taken]


@taking_tensors_and_columns
def transform_if(
    array: ArrayT | Generated,
    transform: Formula,
    keep: Filter,
    *,
    dtype: DTypeLike | None = None,
    out: ArrayT | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """`transform` of each kept item `x` and its index `i`.

    By default `dtype` is that of a function's result, and for a string the items'.
    """
    keep, _ = for_items(array, keep, options)
    with start(array, options) as call:
        traced = call.traced(transform, x=call.dtype, i=INDEX)
        result = result_type(dtype, out, getattr(traced, "dtype", call.dtype))
        room = call.room(call.size, result, out)
        made = call.expression(traced, call.dtype, result)
        items, chosen = call.read(call.array), filter_of(call, keep)
        return room.take(call.run(_core.transform_if, items, room.span, made, chosen).count())


@taking_tensors_and_columns
def indices_if(
    array: ArrayT | Generated,
    keep: Filter = "x != 0",
    *,
    dtype: DTypeLike | None = None,
    out: ArrayT | None = None,
    **options: Unpack[Options],
) -> ArrayT:
    """The kept items' indices in C order, as `np.flatnonzero`. `dtype` has 32 or 64 bits."""
    array, keep = _only_judged(array, keep, options)
    with start(array, options) as call:
        room = call.room(call.size, result_type(dtype, out, np.dtype(np.int64)), out)
        chosen = filter_of(call, keep)
        if is_formula(keep):
            started = call.run(_core.indices_if, call.read(call.array), room.span, chosen)
        else:
            started = call.run(_core.indices_of_filter, room.span, chosen)
        return room.take(started.count())


@taking_tensors_and_columns
def nonzero(a: ArrayT | Generated, **options: Unpack[Options]) -> tuple[ArrayT, ...]:
    """For each axis, the indices of the items that are not zero, as `np.nonzero`."""
    if (column := foreign_column(a)) and column.has_nulls:
        return (indices_if(a, **options),)
    with start(a, options) as call:
        shape = call.array.shape
        if not shape:
            raise ValueError("nonzero needs an array with at least one axis")
        if is_real(call.dtype):
            chosen = _core.Filter.flags(call.read(call.array, as_flags=True))
        elif is_complex(call.dtype):
            either = call.expression(lambda x: x, call.dtype)
            chosen = _core.Filter.stencil(call.read(call.array), either)
        else:
            raise TypeError(f"nonzero takes bools and numbers, not {call.dtype}")
        if len(shape) == 1:
            room = call.room(call.size, INDEX)
            return (room.take(call.run(_core.indices_of_filter, room.span, chosen).count()),)

        flat = call.scratch(min(call.size, call.most_items(INDEX)), INDEX)
        count = call.run(_core.indices_of_filter, flat, chosen).count()
        rooms = [call.room(count, INDEX) for _ in shape]
        for axis, room in enumerate(rooms):
            step = math.prod(shape[axis + 1 :])
            along = formula(call, "x / stride % extent", stride=step, extent=shape[axis])
            copy(call, flat.first(count).transformed(call.types.of(INDEX), along), room.span)
        return tuple(room.take(count) for room in rooms)


def count_if(array: AnyArray, keep: Filter = "x != 0", **options: Unpack[Options]) -> int:
    """How many items are kept, as `np.count_nonzero`."""
    array, keep = _only_judged(array, keep, options)
    with start(as_array(array), options) as call:
        chosen = filter_of(call, keep)
        if is_formula(keep):
            return call.run(_core.count_if, call.read(call.array), chosen).count()
        return call.run(_core.count_of_filter, chosen).count()


@taking_tensors_and_columns
def bitmask_if(
    array: ArrayT | Generated, keep: Filter = "x != 0", **options: Unpack[Options]
) -> ArrayT:
    """A bit an item, as `np.packbits(mask, bitorder="little")` and Apache Arrow have them."""
    array, keep = _only_judged(array, keep, options)
    with start(array, options) as call:
        size = (call.size + 7) // 8
        room = call.room(size, np.dtype(np.uint8))
        call.run(_core.bitmask_if, call.read(call.array), room.span, filter_of(call, keep))
        return room.take(size)


@taking_tensors_and_columns
def partition_copy(
    array: ArrayT | Generated, keep: Filter, **options: Unpack[Options]
) -> tuple[ArrayT, ArrayT]:
    """The kept items and the others, both in order."""
    if needs_own_kind(array):
        table = table_of(array)
        rows = kept_rows(table, keep, options)
        return selected(table, rows, options), selected(table, ~rows, options)
    keep, _ = for_items(array, keep, options)
    with start(array, options) as call:
        kept, dropped = call.room(call.size, call.dtype), call.room(call.size, call.dtype)
        items, chosen = call.read(call.array), filter_of(call, keep)
        count = call.run(_core.partition_copy, items, kept.span, dropped.span, chosen).count()
        return kept.take(count), dropped.take(call.size - count)


@taking_tensors_and_columns
def stable_partition(
    array: ArrayT | Generated,
    keep: Filter,
    *,
    out: ArrayT | None = None,
    **options: Unpack[Options],
) -> tuple[ArrayT, int]:
    """One array of the kept items and then the others, both in order, and the number kept."""
    keep, _ = for_items(array, keep, options)
    with start(array, options) as call:
        room = call.room(call.size, call.dtype, out)
        items, chosen = call.read(call.array), filter_of(call, keep)
        count = call.run(_core.stable_partition, items, room.span, chosen).count()
        return room.take(call.size), count
