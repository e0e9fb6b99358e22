"""NumPy's bincount and histogram."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arrays.adapter import taking_tensors_and_columns
from .._arrays.kinds import (
    AnyArray,
    Generated,
    as_array,
    as_integers,
    is_device_array,
    require_shape,
)
from .._base.dtypes import INDEX, DType, is_complex, is_real, native
from .._calls.call import ArrayT, Call, Options
from .._calls.start import start
from .._errors import InvalidData
from .._trace.functions import last_not_above
from .._trace.nodes import Node

if TYPE_CHECKING:
    from typing_extensions import Unpack

_COUNT = np.dtype(np.int64)
_UNSIGNED = np.dtype(np.uint64)
_DOUBLE = np.dtype(np.float64)
# A double holds every integer below this.
_EXACT = 2**53


def _checked_weights(call: Call[Any], weights: AnyArray | None, allow_complex: bool) -> Any:
    if weights is None:
        return None
    array = as_array(weights)
    require_shape(array.shape, call.array.shape, "weights")
    if not (is_real(array.dtype) or (allow_complex and is_complex(array.dtype))):
        raise TypeError(f"weights cannot have dtype {array.dtype}")
    return array


@taking_tensors_and_columns
def bincount(
    x: ArrayT | Generated,
    weights: AnyArray | None = None,
    minlength: int = 0,
    **options: Unpack[Options],
) -> ArrayT:
    """How often each integer from 0 occurs, or the sum of its `weights`, as `np.bincount`."""
    bins = operator.index(minlength)
    if bins < 0:
        raise ValueError(f"minlength must not be negative, and is {minlength}")
    integers: ArrayT = as_integers(x, "bincount's items")
    with start(integers, options) as call:
        if len(call.array.shape) != 1:
            raise ValueError(f"bincount takes one axis, not the shape {call.array.shape}")
        weighing = _checked_weights(call, weights, allow_complex=False)
        if call.size == 0:
            # NumPy gives integers here even with weights.
            return call.deliver(np.zeros(bins, _COUNT))
        # A negative item becomes greater than any other, so one pass finds both.
        items, unsigned = call.read(call.array), _core.Expression("(ulong)x")
        greatest = int(
            call.total(items, np.dtype(np.uint64), _core.Operation.maximum().of(unsigned))
        )
        if greatest >= 2**63 and call.dtype.kind == "i":
            raise InvalidData("bincount's items must not be negative")
        bins = max(bins, greatest + 1)
        room = call.exact_room((bins,), _COUNT if weighing is None else _DOUBLE)
        call.run(
            _core.bincount, items, room.span, None if weighing is None else call.read(weighing)
        )
        return room.take(bins)


def _edges(call: Call[Any], bins: Any, limits: Any, weighted: bool) -> NDArray[Any]:
    dtype = np.dtype(np.uint8) if call.dtype == np.bool_ else native(call.dtype)
    sample = np.empty(0, dtype)
    if isinstance(bins, str):
        if weighted:
            raise TypeError(f"the number of bins cannot be estimated by {bins!r} with weights")
        sample = call.fetch(call.array).astype(dtype, copy=False)
    elif is_device_array(bins):
        bins = call.fetch(bins)
    if not isinstance(bins, str) and np.ndim(bins) == 0 and limits is None and call.size > 0:
        sample = np.array(call.extremes(call.array), dtype)
    return np.histogram_bin_edges(sample, bins, limits)


def _bin_among(edges: NDArray[Any]) -> Callable[[Any], Any]:
    """The function from an item to its bin, or -1. Both are integers of one dtype of 64 bits."""
    # Distances from the first edge ascend as unsigned numbers.
    starts = Node("table", _UNSIGNED, detail=(edges[:-1] - edges[0]).view(_UNSIGNED))

    def bin_of(x: Any) -> Any:
        place = x.beside(last_not_above(starts, (x - edges[0]).node.viewed(_UNSIGNED)))
        return np.where((x >= edges[0]) & (x <= edges[-1]), place, -1)

    return bin_of


def _comparable(call: Call[Any], edges: NDArray[Any]) -> tuple[_core.Span, NDArray[Any]]:
    """Items and edges that compare exactly as NumPy compares these, in their common type."""
    items, doubles = call.read(call.array), edges.astype(_DOUBLE)
    if call.dtype.kind not in "iu" or call.dtype.itemsize < 8 or np.all(abs(doubles) < _EXACT):
        return items, doubles
    common = np.result_type(call.dtype, edges.dtype)
    if common.kind not in "iu":
        rounded = items.transformed(call.types.of(_DOUBLE), _core.Expression("(double)x"))
        return rounded, doubles
    # The library's edges are doubles, which cannot hold these; it counts the bins' numbers instead.
    search = call.expression(_bin_among(edges.astype(common)), call.dtype, INDEX)
    return items.transformed(call.types.of(INDEX), search), np.arange(float(edges.size))


def _tally(
    call: Call[ArrayT], edges: NDArray[Any], dtype: DType, weights: _core.Span | None
) -> ArrayT:
    bins = max(edges.size - 1, 0)
    room = call.exact_room((bins,), dtype)
    if bins > 0:
        call.run(_core.histogram, *_comparable(call, edges), room.span, weights)
    return room.take(bins)


def _weigh(call: Call[Any], edges: NDArray[Any], weights: Any) -> NDArray[Any]:
    """As NumPy does, adds in a wide type, and gives the sums in that of the weights."""
    wide: DType = _DOUBLE
    if weights.dtype.kind in "biu":
        wide = np.dtype(np.uint64) if weights.dtype.kind == "u" else _COUNT
    if weights.dtype.kind != "c":
        return call.fetch(_tally(call, edges, wide, call.read(weights))).astype(weights.dtype)
    sums = np.zeros(max(edges.size - 1, 0), weights.dtype)
    for name, part in (("real", sums.real), ("imag", sums.imag)):
        of_part = call.expression(operator.attrgetter(name), weights.dtype, part.dtype)
        parts = call.read(weights).transformed(call.types.of(part.dtype), of_part)
        part[:] = call.fetch(_tally(call, edges, wide, parts))
    return sums


@taking_tensors_and_columns
def histogram(
    a: ArrayT | Generated,
    bins: int | str | AnyArray = 10,
    range: tuple[float, float] | None = None,
    density: bool | None = None,
    weights: AnyArray | None = None,
    **options: Unpack[Options],
) -> tuple[ArrayT, ArrayT]:
    """The count of the items in each bin, and the bins' edges, as `np.histogram`.

    An estimator such as `bins="auto"` runs in NumPy, on the host.
    """
    with start(a, options) as call:
        if not is_real(call.dtype):
            raise TypeError(f"a histogram's items are real numbers, not {call.dtype}")
        weighing = _checked_weights(call, weights, allow_complex=True)
        edges = _edges(call, bins, range, weighted=weighing is not None)
        if weighing is not None:
            sums = _weigh(call, edges, weighing)
        elif density:
            sums = call.fetch(_tally(call, edges, _COUNT, None))
        else:
            return _tally(call, edges, _COUNT, None), call.deliver(edges)
        if density:
            sums = sums / np.diff(edges).astype(_DOUBLE) / sums.sum()
        return call.deliver(sums), call.deliver(edges)
