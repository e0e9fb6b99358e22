"""NumPy's `axis` argument."""

from __future__ import annotations

import dataclasses
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from .._arrays.kinds import Shape

Axes = int | tuple[int, ...] | None

# NumPy 1.24 has no `exceptions`, and NumPy 2 has it only there.
_AxisError = getattr(np, "exceptions", np).AxisError


def _checked(axis: int, rank: int) -> int:
    axis = operator.index(axis)
    if not -rank <= axis < rank:
        raise _AxisError(axis, rank)
    return axis % rank


def split_at(shape: Shape, axis: int | None) -> tuple[Shape, int, Shape]:
    """The extents before the axis, its own, and those after it. None flattens the array."""
    if axis is None:
        return (), math.prod(shape), ()
    shape = shape or (1,)
    axis = _checked(axis, len(shape))
    return shape[:axis], shape[axis], shape[axis + 1 :]


@dataclasses.dataclass(frozen=True)
class Lines:
    """An array as lines of items, each of which runs along `axes` in C order."""

    shape: Shape
    axes: tuple[int, ...]

    @staticmethod
    def along(shape: Shape, axis: int) -> Lines:
        """As in NumPy, an array without axes counts as having one."""
        shape = shape or (1,)
        return Lines(shape, (_checked(axis, len(shape)),))

    @staticmethod
    def along_all(shape: Shape, axes: Axes) -> Lines:
        if axes is None:
            return Lines(shape, tuple(range(len(shape))))
        if not isinstance(axes, tuple):
            return Lines.along(shape, axes)
        distinct = {_checked(axis, len(shape)) for axis in axes}
        if len(distinct) < len(axes):
            raise ValueError(f"duplicate value in axis={axes}")
        return Lines(shape, tuple(sorted(distinct)))

    @property
    def length(self) -> int:
        return math.prod(self.shape[axis] for axis in self.axes)

    @property
    def across(self) -> Shape:
        """The shape of an array with an item for each line."""
        return tuple(extent for axis, extent in enumerate(self.shape) if axis not in self.axes)

    @property
    def step(self) -> int | None:
        """From one item of a line to the next, if that is always the same."""
        long = [axis for axis in self.axes if self.shape[axis] > 1] or [len(self.shape) - 1]
        is_even = math.prod(self.shape[long[0] : long[-1] + 1]) == self.length
        return math.prod(self.shape[long[-1] + 1 :]) if is_even or self.length == 1 else None

    @property
    def order(self) -> tuple[int, ...]:
        """The transposition after which each line's items are consecutive."""
        return (*(axis for axis in range(len(self.shape)) if axis not in self.axes), *self.axes)


def where_it_lies(array: Any, axes: Axes, reduce: Callable[[Any, Axes], Any]) -> Any:
    """`reduce(array, axes)`, which may take the axes in any order. An array that is a transposition
    of a contiguous one is read as that.
    """
    if type(array) is not np.ndarray or array.flags.c_contiguous:
        return reduce(array, axes)
    order = sorted(range(array.ndim), key=lambda axis: -array.strides[axis])
    if not (lying := array.transpose(order)).flags.c_contiguous:
        return reduce(array, axes)
    reduced = Lines.along_all(array.shape, axes).axes
    moved = tuple(map(order.index, reduced))
    result = reduce(lying, moved[0] if len(moved) == 1 else moved)
    if result.ndim < 2:
        return result
    return result.transpose(np.argsort([axis for axis in order if axis not in reduced])).copy()
