"""Making a strided PyOpenCL array contiguous, on its device."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl.array import Array

_WORDS = {1: "uchar", 2: "ushort", 4: "uint", 8: "ulong"}
_WORK_GROUP = 128


def gather(
    programs: dict[int, cl.Program],
    queue: cl.CommandQueue,
    array: Array,
    wait_for: list[cl.Event],
) -> tuple[cl.Buffer, cl.Event]:
    """The items in C order. `programs` is a cache for the queue's context."""
    itemsize = array.dtype.itemsize
    word = math.gcd(8, itemsize, array.offset, *array.strides)
    axes = [*zip(array.shape, array.strides, strict=True), (itemsize // word, word)]
    reaches = [(extent - 1) * stride for extent, stride in axes]
    lowest = array.offset + sum(reach for reach in reaches if reach < 0)
    highest = array.offset + sum(reach for reach in reaches if reach > 0)
    memory: Any = array.base_data
    if lowest < 0 or highest + word > memory.size:
        raise ValueError("the array's offset and strides reach outside its buffer")

    if word not in programs:
        source = Path(__file__).with_name("gather.cl").read_text()
        programs[word] = cl.Program(queue.context, source).build([f"-DWORD={_WORDS[word]}"])
    # A kernel holds its arguments, so threads cannot share one.
    kernel = cl.Kernel(programs[word], "gather")
    size = math.prod(extent for extent, _ in axes)
    table = np.array([(extent, stride // word) for extent, stride in reversed(axes)], np.int64)
    flags = cl.mem_flags
    described = cl.Buffer(queue.context, flags.READ_ONLY | flags.COPY_HOST_PTR, hostbuf=table)
    flat = cl.Buffer(queue.context, flags.READ_WRITE, size * word)
    first, rank = np.int64(array.offset // word), np.int32(len(axes))
    kernel.set_args(memory, first, described, rank, flat, np.int64(size))
    group = min(_WORK_GROUP, queue.device.max_work_group_size)
    work_items = size + -size % group
    return flat, cl.enqueue_nd_range_kernel(queue, kernel, (work_items,), (group,), None, wait_for)
