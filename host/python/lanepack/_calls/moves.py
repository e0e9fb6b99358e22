"""Steps that move items on the device: each is a `take` with indices that are computed."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .. import _core
from .._arrays.kinds import Shape
from .._base.dtypes import BOOL, INDEX, DType
from .axes import Lines
from .call import Call

_TRUSTED = _core.TakeOptions(_core.IndexMode.CLIP, 1, 1)


def formula(call: Call[Any], text: str, **numbers: int) -> _core.Expression:
    """Index arithmetic of the package's own. Other numbers compile nothing."""
    made = _core.Expression(text)
    for name, number in numbers.items():
        made = made.bind(name, call.types.value(np.asarray(number, np.uint64)))
    return made


def indices(call: Call[Any], size: int, text: str = "i", /, **numbers: int) -> _core.Span:
    return _core.Span.generated(call.types.of(INDEX), size, formula(call, text, **numbers))


def copy(call: Call[Any], items: _core.Span, target: _core.Span) -> _core.Span:
    if items.size() > 0:
        gather(call, items, indices(call, items.size()), target)
    return target


def _walk(shape: Shape, order: tuple[int, ...]) -> list[tuple[int, int]]:
    """The extent and the stride of as few axes as make up a transposition, innermost first."""
    axes: list[tuple[int, int]] = []
    for axis in reversed(order):
        extent, stride = shape[axis], math.prod(shape[axis + 1 :])
        if axes and stride == math.prod(axes[-1]):
            axes[-1] = (axes[-1][0] * extent, axes[-1][1])
        elif extent > 1:
            axes.append((extent, stride))
    return axes


def reorders(shape: Shape, order: tuple[int, ...]) -> bool:
    """Whether that transposition changes the C order of the items."""
    return 0 not in shape and len(_walk(shape, order)) > 1


def _positions(call: Call[Any], axes: list[tuple[int, int]], first: int = 0) -> _core.Span:
    """Of items with these extents and strides, innermost first, in C order."""
    terms, rest = ["first"], "i"
    numbers = {"first": first, "outer_stride": axes[-1][1] % 2**64}
    for k, (extent, stride) in enumerate(axes[:-1]):
        terms.append(f"{rest} % extent{k} * stride{k}")
        numbers |= {f"extent{k}": extent, f"stride{k}": stride % 2**64}
        rest += f" / extent{k}"
    text = " + ".join([*terms, f"{rest} * outer_stride"])
    return indices(call, math.prod(extent for extent, _ in axes), text, **numbers)


def transpose(
    call: Call[Any], items: _core.Span, shape: Shape, order: tuple[int, ...], target: _core.Span
) -> _core.Span:
    """Writes `items.reshape(shape).transpose(order)`."""
    gather(call, items, _positions(call, _walk(shape, order)), target)
    return target


def in_its_base(call: Call[Any]) -> tuple[_core.Span, _core.Span] | None:
    """The memory that a strided NumPy input lies in, and its items' positions there. None unless
    the device can read that where it is.
    """
    view, size = call.array, call.dtype.itemsize
    if type(view) is not np.ndarray or view.flags.c_contiguous or not call.core_engine.is_cpu():
        return None
    if not view.dtype.isnative or view.dtype == BOOL or any(step % size for step in view.strides):
        return None
    axes = [(n, step // size) for n, step in zip(view.shape, view.strides, strict=True)][::-1]
    count = 1 + sum((extent - 1) * abs(stride) for extent, stride in axes)
    if count > call.most_items(call.dtype):
        return None
    lowest = view[tuple(slice(-1, None) if step < 0 else slice(1) for step in view.strides)]
    base = np.lib.stride_tricks.as_strided(lowest, (count,), (size,), writeable=False)
    first = -sum((extent - 1) * stride for extent, stride in axes if stride < 0)
    return call.read(base), _positions(call, axes, first)


def gather(call: Call[Any], items: _core.Span, places: _core.Span, target: _core.Span) -> None:
    """The `places` are known to be in range."""
    call.run(_core.take, items, places, target, _TRUSTED)


def lined_up(call: Call[Any], lines: Lines) -> _core.Span:
    """The input, one line after another."""
    if not reorders(lines.shape, lines.order):
        return call.read(call.array)
    if not call.array.flags.c_contiguous:
        # Reading it takes a copy anyway, or none if this is the order that it lies in.
        return call.read(call.array.transpose(lines.order))
    target = call.scratch(call.size, call.dtype)
    return transpose(call, call.read(call.array), lines.shape, lines.order, target)


class LinedResult:
    """A result with `length` items in place of each line along one axis, written line by line."""

    def __init__(
        self, call: Call[Any], lines: Lines, length: int, dtype: DType, out: Any = None
    ) -> None:
        self._call = call
        self._shape = tuple(length if k in lines.axes else n for k, n in enumerate(lines.shape))
        self._order = lines.order
        self._room = call.exact_room(self._shape, dtype, out)
        self._moves = reorders(self._shape, self._order)
        self.span = call.scratch(math.prod(self._shape), dtype) if self._moves else self._room.span

    def take(self) -> Any:
        if self._moves:
            lined_shape = tuple(self._shape[k] for k in self._order)
            back = tuple(map(self._order.index, range(len(self._order))))
            transpose(self._call, self.span, lined_shape, back, self._room.span)
        return self._room.take(*self._shape)
