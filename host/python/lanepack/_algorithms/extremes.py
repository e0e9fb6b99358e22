"""Where the smallest and the largest items are."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from .. import _core
from .._arrays.adapter import taking_tensors_and_columns
from .._arrays.kinds import AnyArray, as_array, scalar_if_host
from .._base.dtypes import INDEX
from .._calls.axes import Lines, where_it_lies
from .._calls.call import Call, Options
from .._calls.start import start
from .._columns.bits import Bits
from .._columns.foreign import numeric_column
from .._tables.predicate import counted
from .._tables.selection import Selection

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _comparable(call: Call[Any], beats: np.ufunc) -> _core.Span:
    """The items, or numbers in their order. As in NumPy, NaT beats any date."""
    items = call.read(call.array)
    if call.dtype.kind not in "mM":
        return items
    # NaT is the least integer, which wraps round to the greatest.
    less = np.int64(beats is np.greater)
    ticks = call.expression(lambda x: x.astype(np.int64) - less, call.dtype, INDEX)
    return items.transformed(call.types.of(INDEX), ticks)


def _find(beats: np.ufunc, array: AnyArray, axis: int | None, options: Options) -> Any:
    if (column := numeric_column(array)) is None:
        return _find_among(beats, array, axis, options)
    items = column.items()

    def find_in(kept: Bits | None) -> Any:
        if kept is None or kept.count == kept.size:
            return _find_among(beats, items, axis, options)
        rows = Selection(kept, options)
        return int(rows.indices[_find_among(beats, rows.move(items), axis, options)])

    # Most columns have no NaN, and one would be found.
    place = find_in(column.valid)
    if items[place] == items[place]:
        return place
    return find_in(counted(column, None, is_extreme=True, options=options))


def _find_among(beats: np.ufunc, array: AnyArray, axis: int | None, options: Options) -> Any:
    def find_along(items: Any, axis: Any) -> Any:
        with start(items, options) as call:
            lines = Lines.along(call.array.shape, axis)
            if lines.length == 0:
                raise ValueError("an empty axis has no smallest or largest item")
            room = call.exact_room(lines.across, INDEX)
            algorithm = _core.arg_min_along if beats is np.less else _core.arg_max_along
            along = _core.Axis(lines.length, lines.step or 1)
            call.run(algorithm, _comparable(call, beats), along, room.span)
            return scalar_if_host(room.take(*lines.across))

    if axis is not None:
        return where_it_lies(as_array(array), operator.index(axis), find_along)
    with start(as_array(array), options) as call:
        if call.size == 0:
            raise ValueError("an empty array has no smallest or largest item")
        algorithm = _core.arg_min if beats is np.less else _core.arg_max
        return call.run(algorithm, _comparable(call, beats)).index()


@overload
def argmin(array: AnyArray, axis: None = None, **options: Unpack[Options]) -> int: ...
@overload
def argmin(array: AnyArray, axis: int, **options: Unpack[Options]) -> Any: ...
@taking_tensors_and_columns
def argmin(array: AnyArray, axis: int | None = None, **options: Unpack[Options]) -> Any:
    """The index of the first smallest item, or of the first NaN, as `np.argmin`."""
    return _find(np.less, array, axis, options)


@overload
def argmax(array: AnyArray, axis: None = None, **options: Unpack[Options]) -> int: ...
@overload
def argmax(array: AnyArray, axis: int, **options: Unpack[Options]) -> Any: ...
@taking_tensors_and_columns
def argmax(array: AnyArray, axis: int | None = None, **options: Unpack[Options]) -> Any:
    """The index of the first largest item, or of the first NaN, as `np.argmax`."""
    return _find(np.greater, array, axis, options)
