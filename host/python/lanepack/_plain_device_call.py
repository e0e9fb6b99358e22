"""The same as _plain_call.py, for a PyOpenCL array."""

from __future__ import annotations

from typing import Any

import pyopencl as cl
from pyopencl.array import Array

from . import _core
from ._call import Options
from ._engine import engine_for
from ._plain_call import is_plain, plain_filter
from ._process import enter_driver, leave_driver
from ._types import Types


def copy_on_device(array: Array, keep: str, options: Options, invert: bool) -> Array | None:
    """None unless the array is from an allocator and `is_plain`."""
    has_memory = array.allocator is not None and isinstance(array.base_data, cl.MemoryObjectHolder)
    if array.queue is None or not has_memory or not is_plain(array, options):
        return None
    queue: Any = array.queue
    source: Any = array.base_data
    dtype, size = array.dtype, int(array.size)
    enter_driver()
    try:
        engine = engine_for(None, queue)
        types = Types(engine._has_fp64)
        item = types.of(dtype)
        chosen = plain_filter(types, dtype, keep, options, invert)
        on = _core.Call(engine._core, queue.int_ptr)
        for event in array.events:
            on = on.after(event.int_ptr)
        memory = array.allocator(array.nbytes) if array.allocator and size else None
        if not isinstance(memory, cl.MemoryObjectHolder):
            return None
        items = _core.Span(source.int_ptr, item, array.offset, size)
        room = _core.Span(memory.int_ptr, item, 0, size)
        started = _core.copy_if(on, items, room, chosen)
        # The array is made while the device works, and then cut short.
        done = [cl.Event.from_int_ptr(started.event())]
        kept = Array(queue, size, dtype, allocator=array.allocator, data=memory, events=done)
        count = started.count()
    finally:
        leave_driver()
    kept.shape, kept.size, kept.nbytes = (count,), count, count * dtype.itemsize
    return kept
