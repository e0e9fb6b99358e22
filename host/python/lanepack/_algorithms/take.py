"""NumPy's take and repeat."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal, cast

import numpy as np

from .. import _core
from .._arrays.adapter import taking_tensors_and_columns
from .._arrays.kinds import AnyArray, Generated, as_array, as_integers, may_overlap, scalar_if_host
from .._base.dtypes import INDEX
from .._calls import moves
from .._calls.axes import split_at
from .._calls.call import ArrayT, Call, Options
from .._calls.start import start
from .._errors import InvalidData

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MODES = {mode.name.lower(): mode for mode in _core.IndexMode}


@taking_tensors_and_columns
def take(
    a: AnyArray,
    indices: AnyArray,
    axis: int | None = None,
    out: Any = None,
    mode: Literal["raise", "wrap", "clip"] = "raise",
    **options: Unpack[Options],
) -> Any:
    """The items at `indices` along `axis`, or else in C order, as `np.take`."""
    if mode not in _MODES:
        raise ValueError(f"mode is 'raise', 'wrap' or 'clip', not {mode!r}")
    with start(as_array(a), options) as call:
        wanted = as_integers(indices, "indices")
        before, extent, after = split_at(call.array.shape, axis)
        shape, blocks = (*before, *wanted.shape, *after), math.prod(before)
        room, size = call.exact_room(shape, call.dtype, out), math.prod(shape)
        out_of_bounds = InvalidData(f"an index is out of bounds for an axis of size {extent}")
        if size > 0:
            if extent == 0:
                raise InvalidData("cannot take items from an empty axis")
            staged = may_overlap(call.array, out) or may_overlap(wanted, out)
            target = call.scratch(size, call.dtype) if staged else room.span
            how = _core.TakeOptions(_MODES[mode], math.prod(after), blocks)
            # A few items of a strided array are not worth a contiguous copy of it.
            strided = moves.in_its_base(call) if size * 8 < call.size else None
            if strided is None:
                items, taken = call.read(call.array), target
            else:
                items, taken = strided[1], call.scratch(size, INDEX)
            started = call.run(_core.take, items, call.read(wanted), taken, how)
            if mode == "raise":
                try:
                    started.wait()
                except InvalidData:
                    raise out_of_bounds from None
            if strided is not None:
                moves.gather(call, strided[0], taken, target)
            if staged:
                moves.copy(call, target, room.span)
        elif mode == "raise" and wanted.size > 0 and blocks > 0:
            # NumPy also checks the indices of empty rows.
            least, greatest = call.extremes(wanted)
            if int(least) < -extent or int(greatest) >= extent:
                raise out_of_bounds
        result = room.take(*shape)
        return scalar_if_host(result) if out is None else result


def _sum_of_counts(call: Call[Any], counts: _core.Span) -> int:
    # The sum stays at its greatest from a negative count on, so one pass finds both.
    share = _core.Expression("x < 0 ? ULONG_MAX : (ulong)x")
    saturating = _core.Operation(_core.Expression("add_sat(a, b)")).commutative().of(share)
    total = int(call.total(counts, np.dtype(np.uint64), saturating))
    if total >= 2**63:
        raise InvalidData("repeats has a negative count, or adds up to 2**63 or more")
    return total


def _repeat(call: Call[Any], counts: Any, axis: int | None) -> Any:
    before, extent, after = split_at(call.array.shape, axis)
    if counts.shape not in ((), (1,), (extent,)):
        raise ValueError(f"repeats has shape {counts.shape}, and there are {extent} to repeat")
    each = None
    if counts.size == 1 and not isinstance(counts, Generated):
        each = int(call.fetch(counts).item())
        if each < 0:
            raise InvalidData(f"repeats is negative: {each}")
    elif counts.size != extent:
        raise ValueError(f"generated repeats need {extent} counts, not {counts.size}")
    total = _sum_of_counts(call, call.read(counts)) if each is None else each * extent

    shape = (*before, total, *after)
    room = call.exact_room(shape, call.dtype)
    if math.prod(shape) == 0:
        return room.take(*shape)
    items = call.read(call.array)
    rows = _core.TakeOptions(_core.IndexMode.CLIP, math.prod(after), math.prod(before))
    if each is not None:
        sources = moves.indices(call, total, "i / each", each=each)
        call.run(_core.take, items, sources, room.span, rows)
    elif extent == call.size:
        call.run(_core.repeat, items, call.read(counts), room.span)
    else:
        sources = call.scratch(total, INDEX)
        call.run(_core.repeat, moves.indices(call, extent), call.read(counts), sources)
        call.run(_core.take, items, sources, room.span, rows)
    return room.take(*shape)


@taking_tensors_and_columns
def repeat(
    a: ArrayT | Generated, repeats: AnyArray, axis: int | None = None, **options: Unpack[Options]
) -> ArrayT:
    """Each item along `axis`, or else in C order, as often as `repeats` says, as `np.repeat`."""
    with start(a, options) as call:
        return cast(ArrayT, _repeat(call, as_integers(repeats, "repeats"), axis))
