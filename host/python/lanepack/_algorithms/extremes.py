"""Where the smallest and the largest items are."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from .. import _core
from .._arrays.adapter import taking_tensors_and_columns
from .._arrays.kinds import AnyArray, as_array, scalar_if_host
from .._base.dtypes import INDEX, native
from .._calls.axes import Lines
from .._calls.call import Call, Options
from .._calls.moves import copy
from .._calls.start import start
from .._columns.bits import Bits
from .._columns.foreign import numeric_column
from .._tables.predicate import counted
from .._tables.selection import Selection
from .fold import reduce_lines
from .operators import Fold

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _along(call: Call[Any], beats: np.ufunc, lines: Lines) -> Any:
    step, length = math.prod(lines.shape[lines.axes[0] + 1 :]), lines.length

    def better(a: Any, b: Any) -> Any:
        is_first_nan = np.isnan(b["item"]) & ~np.isnan(a["item"])
        return np.where(beats(b["item"], a["item"]) | is_first_nan, b, a)

    pair = np.dtype([("item", native(call.dtype)), ("at", INDEX)], align=True)
    fold = Fold(call, call.dtype, better, pair, None, lambda x, i: (x, i))
    room, best = call.exact_room(lines.across, INDEX), call.scratch(math.prod(lines.across), pair)
    reduce_lines(call, fold, lines, best)
    in_line = call.expression(lambda x: x["at"] // step % length, pair, INDEX)
    copy(call, best.transformed(call.types.of(INDEX), in_line), room.span)
    return scalar_if_host(room.take(*lines.across))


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
    with start(as_array(array), options) as call:
        lines = (
            Lines.along_all(call.array.shape, None)
            if axis is None
            else Lines.along(call.array.shape, axis)
        )
        if lines.length == 0:
            what = "array" if axis is None else "axis"
            raise ValueError(f"an empty {what} has no smallest or largest item")
        if axis is not None:
            return _along(call, beats, lines)
        algorithm = _core.arg_min if beats is np.less else _core.arg_max
        return call.run(algorithm, call.read(call.array)).index()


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
