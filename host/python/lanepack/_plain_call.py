"""The commonest selection on a PyOpenCL array, without a `Call`, which takes longer than a GPU."""

from __future__ import annotations

from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl.array import Array

from . import _core
from ._call import Options
from ._engine import engine_for
from ._expressions import checked, scalar_binding
from ._process import enter_driver, leave_driver
from ._types import Types

_NUMBERS = int, float, np.generic


def _is_plain(array: Array, options: Options) -> bool:
    given = options.get("extra_args", {})
    return (
        len(options) == ("extra_args" in options)
        and type(given) is dict
        and all(isinstance(number, _NUMBERS) for number in given.values())
        and array.queue is not None
        and array.allocator is not None
        and isinstance(array.base_data, cl.MemoryObjectHolder)
        and array.dtype.kind in "iuf"
        and array.dtype.isnative
        and array.flags.c_contiguous
    )


def copy_plainly(array: Array, keep: str, options: Options, invert: bool) -> Array | None:
    """None unless these are contiguous numbers from an allocator, with no option but scalars."""
    if not _is_plain(array, options):
        return None
    queue: Any = array.queue
    source: Any = array.base_data
    numbers: Any = options.get("extra_args", {})
    dtype, size = array.dtype, int(array.size)
    enter_driver()
    try:
        engine = engine_for(None, queue)
        types = Types(engine._has_fp64)
        item = types.of(dtype)
        bindings = [scalar_binding(types, name, number, dtype) for name, number in numbers.items()]
        chosen = _core.Filter(checked(keep, bindings, types, dtype, None))
        on = _core.Call(engine._core, queue.int_ptr)
        for event in array.events:
            on = on.after(event.int_ptr)
        memory = array.allocator(array.nbytes) if array.allocator and size else None
        if not isinstance(memory, cl.MemoryObjectHolder):
            return None
        items = _core.Span(source.int_ptr, item, array.offset, size)
        room = _core.Span(memory.int_ptr, item, 0, size)
        started = _core.copy_if(on, items, room, ~chosen if invert else chosen)
        # The array is made while the device works, and then cut short.
        done = [cl.Event.from_int_ptr(started.event())]
        kept = Array(queue, size, dtype, allocator=array.allocator, data=memory, events=done)
        count = started.count()
    finally:
        leave_driver()
    kept.shape, kept.size, kept.nbytes = (count,), count, count * dtype.itemsize
    return kept
