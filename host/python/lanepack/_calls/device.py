"""Calls on PyOpenCL arrays, which stay on their device and keep to their queue and events."""

from __future__ import annotations

import math
import weakref
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray
from pyopencl.array import Array

from .. import _core
from .._arrays.kinds import Shape
from .._base.dtypes import BOOL, DType, native
from .call import Call, CollectedRoom, Options, Room
from .engine import Engine, handle_of
from .gather import gather
from .moves import copy

_gather_programs: weakref.WeakKeyDictionary[Engine, dict[int, cl.Program]]
_gather_programs = weakref.WeakKeyDictionary()


def _require_usable(memory: Any, dtype: DType) -> None:
    if not dtype.isnative:
        raise TypeError(f"a PyOpenCL array needs the host's byte order, not {dtype}")
    if memory is not None and not isinstance(memory, cl.MemoryObjectHolder):
        raise TypeError("lanepack takes PyOpenCL arrays in buffers, not in SVM")


def _array_in(
    memory: Any, queue: cl.CommandQueue, shape: Shape, dtype: DType, allocator: Any
) -> Array:
    """By PyOpenCL's fast constructor: its checks take as long as the rest of a short call."""
    strides, step = [], dtype.itemsize
    for extent in reversed(shape):
        strides.append(step)
        step *= extent or 1
    return Array(
        None,
        shape,
        dtype,
        allocator=allocator,
        data=memory,
        strides=tuple(strides[::-1]),
        _fast=True,
        _size=int(math.prod(shape)),
        _context=queue.context,
        _queue=queue,
    )


class DeviceCall(Call[Array]):
    def __init__(self, array: Array, options: Options, queue: cl.CommandQueue | None) -> None:
        if (queue := queue or array.queue) is None:
            raise ValueError("the array has no queue; pass one as queue=")
        self._queue = queue
        self._events: list[cl.Event] = []
        self._temporaries: list[object] = []
        super().__init__(array, options, queue)

    def fetch(self, array: Any) -> NDArray[Any]:
        if not isinstance(array, Array):
            return super().fetch(array)
        memory, offset = self._contiguous(array)
        if array.size == 0:
            return np.empty(array.shape, array.dtype)
        flat = Array(
            self._queue,
            array.shape,
            array.dtype,
            data=memory,
            offset=offset,
            events=self._events[:],
        )
        return flat.get()

    def deliver(self, array: NDArray[Any]) -> Array:
        made = Array(self._queue, array.shape, native(array.dtype), allocator=self.array.allocator)
        if array.size > 0:
            made.set(np.ascontiguousarray(array, made.dtype))
        return made

    def _load(self, array: Any) -> _core.Span:
        if not isinstance(array, Array):
            return super()._load(array)
        memory, offset = self._contiguous(array)
        return self._span(memory, array.dtype, offset, int(array.size))

    def _load_bools(self, array: Any) -> _core.Span:
        if not isinstance(array, Array):
            return super()._load_bools(array)
        flags = self.read(array, as_flags=True)
        return flags.transformed(self.types.of(BOOL), _core.Expression("x != 0"))

    def _table(self, array: Any) -> _core.Span:
        if array.dtype != BOOL or not isinstance(array, Array):
            return self.read(array)
        return copy(self, self.read(array), self.scratch(int(array.size), BOOL))

    def _contiguous(self, array: Array) -> tuple[Any, int]:
        """The buffer and the offset of the items in C order."""
        self._admit(array)
        if array.size == 0 or array.flags.c_contiguous:
            return array.base_data, array.offset
        programs = _gather_programs.setdefault(self._engine, {})
        flat, gathered = gather(programs, self._queue, array, self._events)
        self._temporaries.append(flat)
        self._wait_for([gathered])
        return flat, 0

    def _wait_for(self, events: Iterable[cl.Event]) -> None:
        for event in events:
            self._steps.after(handle_of(event, "Event"))
            self._events.append(event)

    def _lend(self, flat: NDArray[Any]) -> _core.Span:
        # The call may outlast the NumPy array, so the device gets a copy.
        if flat.size == 0:
            return self._span(None, flat.dtype, 0, 0)
        flags = cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR
        self._temporaries.append(cl.Buffer(self._queue.context, flags, hostbuf=flat.view("u1")))
        return self._span(self._temporaries[-1], flat.dtype, 0, flat.size)

    def _new_scratch(self, size: int, dtype: DType) -> _core.Span:
        # A pool would hand it out again while the device still used it.
        memory = self._allocate(size * dtype.itemsize, allocator=None)
        self._temporaries.append(memory)
        return self._span(memory, dtype, 0, size)

    def _new_room(self, size: int, dtype: DType, partial: bool) -> Room[Array]:
        allocator, events = self.array.allocator, []
        memory = self._allocate(size * dtype.itemsize, allocator)
        _require_usable(memory, dtype)
        self._temporaries.append(memory)
        if partial and size > 0:
            zero = np.zeros(1, np.uint8)
            events = [cl.enqueue_fill_buffer(self._queue, memory, zero, 0, size * dtype.itemsize)]
            self._wait_for(events)

        def collect(shape: Shape) -> Array:
            made = _array_in(memory, self._queue, shape, dtype, allocator)
            made.events += events
            return self._marked(made)

        return CollectedRoom(self._span(memory, dtype, 0, size), collect)

    def _allocate(self, size: int, allocator: Any) -> Any:
        if size == 0:
            return None
        if allocator is not None:
            return allocator(size)
        if size >= 2 * _core.huge_page and self._queue.device.type & cl.device_type.CPU:
            made = _core.allocate_in_huge_pages(self._queue.context.int_ptr, size)
            return cl.Buffer.from_int_ptr(made, retain=False)
        return cl.Buffer(self._queue.context, cl.mem_flags.READ_WRITE, size)

    def _marked(self, result: Array) -> Array:
        if event := self._steps.last_event():
            result.add_event(cl.Event.from_int_ptr(event))
        return result

    def _given_room(self, out: Array, partial: bool) -> Room[Array]:
        self._admit(out)

        def collect(shape: Shape) -> Array:
            self._marked(out)
            if out.shape == shape:
                return out
            return Array(
                self._queue,
                shape,
                out.dtype,
                allocator=out.allocator,
                data=out.base_data,
                offset=out.offset,
                events=out.events,
            )

        return CollectedRoom(
            self._span(out.base_data, out.dtype, out.offset, int(out.size)), collect
        )

    def _admit(self, array: Array) -> None:
        _require_usable(array.base_data, array.dtype)
        if array.context != self._queue.context:
            raise ValueError("an array is in another context than the queue")
        self._wait_for(array.events)

    def _span(self, memory: Any, dtype: DType, offset: int, size: int) -> _core.Span:
        if size == 0:
            return _core.Span(0, self.types.of(dtype), 0, 0)
        return _core.Span(memory.int_ptr, self.types.of(dtype), offset, size)
