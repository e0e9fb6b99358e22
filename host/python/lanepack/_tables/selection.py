"""The rows to keep, and moving arrays by them."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arrays.kinds import Generated
from .._base.dtypes import INDEX
from .._calls.call import Options
from .._calls.start import start
from .._columns.bits import Bits

_BYTE = np.dtype(np.uint8)
# The host finds so many places in the time that it takes to launch a kernel.
_FEW_ROWS = 1 << 15


class Selection:
    """The `Kept` rows."""

    def __init__(self, bits: Bits, options: Options) -> None:
        self.bits, self._options = bits, options

    def are_few(self) -> bool:
        return self.bits.count < _FEW_ROWS

    def move(self, array: NDArray[Any]) -> NDArray[Any]:
        if self.are_few() or not array.flags.c_contiguous or array.nbytes == 0:
            return np.asarray(array[self.indices])
        with start(np.empty(0, _BYTE), self._options) as call:
            kept = _core.filter_rows(call.core_engine, array, len(array), self.bits.bytes)
        return kept.view(array.dtype).reshape(self.bits.count, *array.shape[1:])

    def move_arrow(self, column: _core.ArrowColumn) -> _core.ArrowColumn:
        with start(np.empty(0, _BYTE), self._options) as call:
            return _core.filter_arrow(call.core_engine, column, self.bits.bytes)

    @functools.cached_property
    def indices(self) -> NDArray[Any]:
        if self.are_few():
            return self.bits.places
        count = self.bits.count
        with start(Generated("0", self.bits.size, _BYTE), self._options) as call:
            if count > call.most_items(INDEX):
                return self.bits.places
            room = call.room(count, INDEX, _core.host_block(count * INDEX.itemsize).view(INDEX))
            keep = _core.Filter.bitmask(call.read(self.bits.bytes), self.bits.size, 0)
            call.run(_core.indices_of_filter, room.span, keep)
            return room.take(count)
