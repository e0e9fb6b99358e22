"""Calls on NumPy arrays, which the device uses where they lie if it can."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from .. import _core
from .._arrays.kinds import Shape
from .._base.dtypes import DType, native
from .call import Call, CollectedRoom, Room
from .engine import handle_of

if TYPE_CHECKING:
    import pyopencl as cl


class HostCall(Call[NDArray[Any]]):
    def deliver(self, array: NDArray[Any]) -> NDArray[Any]:
        return array

    def _wait_for(self, events: Iterable[cl.Event]) -> None:
        # They may write the arrays, which the host may have to copy before the device starts.
        for event in events:
            handle_of(event, "Event")
            event.wait()

    def _lend(self, flat: NDArray[Any]) -> _core.Span:
        return self._steps.lend(flat, self.types.of(flat.dtype))

    def _new_scratch(self, size: int, dtype: DType) -> _core.Span:
        return self._new_room(size, dtype, partial=False).span

    def _new_room(self, size: int, dtype: DType, partial: bool) -> Room[NDArray[Any]]:
        held = native(dtype)
        made = _core.NewOutput(self._steps, size, self.types.of(held), held, partial)
        if held is dtype:
            return made
        return CollectedRoom(made.span, lambda shape: made.take(*shape).astype(dtype, copy=False))

    def _given_room(self, out: NDArray[Any], partial: bool) -> Room[NDArray[Any]]:
        if not out.flags.writeable:
            raise ValueError("out is read-only")
        lent = _core.GivenOutput(self._steps, out, self.types.of(out.dtype), partial)

        def collect(shape: Shape) -> NDArray[Any]:
            count = math.prod(shape)
            lent.collect(count)
            return out if out.shape == shape else out.reshape(-1)[:count].reshape(shape)

        return CollectedRoom(lent.span, collect)
