"""NumPy's `axis` argument."""

from __future__ import annotations

import dataclasses
import math
import operator

import numpy as np

from .._arrays.kinds import Shape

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
    def along_all(shape: Shape, axes: int | tuple[int, ...] | None) -> Lines:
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
    def order(self) -> tuple[int, ...]:
        """The transposition after which each line's items are consecutive."""
        return (*(axis for axis in range(len(self.shape)) if axis not in self.axes), *self.axes)
