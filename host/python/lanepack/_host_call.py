"""Calls on NumPy arrays, which the device uses where they lie if it can."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Shape
from ._call import Call, Options, Room
from ._engine import handle_of
from ._types import DType, native

if TYPE_CHECKING:
    import pyopencl as cl


class HostCall(Call[NDArray[Any]]):
    def __init__(self, array: Any, options: Options) -> None:
        # Each with its memory, which must live until the device has done with it.
        self._loans: list[tuple[_core.HostArray, NDArray[Any]]] = []
        super().__init__(array, options)

    def deliver(self, array: NDArray[Any]) -> NDArray[Any]:
        return array

    def _wait_for(self, events: Iterable[cl.Event]) -> None:
        # They may write the arrays, which the host may have to copy before the device starts.
        for event in events:
            handle_of(event, "Event")
            event.wait()

    def _lend(self, flat: NDArray[Any]) -> _core.Span:
        item = self.types.of(flat.dtype)
        lent = _core.HostArray.input(self._on, flat.ctypes.data, item, flat.size)
        self._loans.append((lent, flat))
        return lent.items()

    def _new_scratch(self, size: int, dtype: DType) -> _core.Span:
        return self._new_room(size, dtype, partial=False).span

    def _new_room(self, size: int, dtype: DType, partial: bool) -> Room[NDArray[Any]]:
        # The output is laid out so that any driver can share it.
        padded = size * dtype.itemsize + -(size * dtype.itemsize) % _core.HostArray.granule
        block = (np.zeros if partial else np.empty)(padded + _core.HostArray.alignment, np.uint8)
        first = -block.ctypes.data % _core.HostArray.alignment
        lend = _core.HostArray.in_place if partial else _core.HostArray.output
        lent = lend(self._on, block.ctypes.data + first, _core.Type("uchar"), padded)
        self._loans.append((lent, block))

        def collect(shape: Shape) -> NDArray[Any]:
            used = math.prod(shape) * dtype.itemsize
            self._finish()
            lent.collect(used)
            lent.close()
            # Gives back the room that was not needed. Nothing else refers to the block yet.
            block.resize(first + used, refcheck=False)
            return block[first:].view(native(dtype)).astype(dtype, copy=False).reshape(shape)

        return Room(_core.Span(lent.items().memory(), self.types.of(dtype), 0, size), collect)

    def _given_room(self, out: NDArray[Any], partial: bool) -> Room[NDArray[Any]]:
        if not out.flags.writeable:
            raise ValueError("out is read-only")
        lend = _core.HostArray.in_place if partial else _core.HostArray.output
        lent = lend(self._on, out.ctypes.data, self.types.of(out.dtype), out.size)
        self._loans.append((lent, out))

        def collect(shape: Shape) -> NDArray[Any]:
            count = math.prod(shape)
            self._finish()
            lent.collect(count)
            return out if out.shape == shape else out.reshape(-1)[:count].reshape(shape)

        return Room(lent.items(), collect)

    def _finish(self) -> None:
        if self._started is not None:
            self._started.wait()

    def _close(self) -> None:
        for lent, _ in self._loans:
            lent.close()
