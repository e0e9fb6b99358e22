"""Memory for the large columns of tables, which is used again as Arrow's and Polars' is.

Linux takes half as long to clear a new page as a kernel takes to fill it.
"""

from __future__ import annotations

import contextlib
import mmap
import sys
import weakref

import numpy as np
from numpy.typing import NDArray

from .. import _core

LEAST = _core.huge_page * 3 // 4
"""Fewer bytes are NumPy's to allocate."""
_MOST_SPARE = 1 << 30
# Linux's numbers. `mmap` lacks the names where Python was built for an older one, as conda's is.
_MADV_FREE, _MADV_HUGEPAGE = 8, 14

# A finalizer may run in the middle of any code, so no lock guards it: each change is one step.
_spare: list[mmap.mmap] = []


def _claim(block: mmap.mmap) -> bool:
    try:
        _spare.remove(block)
    except ValueError:
        return False
    return True


def _give_back(block: mmap.mmap) -> None:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            block.madvise(_MADV_FREE)  # The system may take the pages whenever it needs them.
            _spare.append(block)
    while sum(map(len, held := _spare[:])) > _MOST_SPARE:
        _claim(held[0])


def _block_of(size: int) -> mmap.mmap:
    size += -size % _core.huge_page
    for block in sorted(_spare, key=len):
        if size <= len(block) <= size * 5 // 4 and _claim(block):
            return block
    if sys.platform != "linux":
        return mmap.mmap(-1, size)
    block = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
    with contextlib.suppress(OSError):
        block.madvise(_MADV_HUGEPAGE)
    return block


def empty(size: int) -> NDArray[np.uint8]:
    """At least so many bytes, laid out so that any driver can share them."""
    size += -size % _core.granule
    block = _block_of(size)
    # Every view of this array has it as its base.
    made = np.frombuffer(block, np.uint8, size)
    weakref.finalize(made, _give_back, block).atexit = False
    return made


def release() -> None:
    _spare.clear()
