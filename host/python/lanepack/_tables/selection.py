"""The rows to keep, and moving arrays by them on the device."""

from __future__ import annotations

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arrays import Generated
from .._call import Call, Options
from .._start import start
from .._types import INDEX
from .bits import Bits

_BYTE = np.dtype(np.uint8)


class Selection:
    def __init__(self, bits: Bits, options: Options) -> None:
        self.bits, self._options = bits, options

    def of(self, bits: Bits) -> Selection:
        return self if bits is self.bits else Selection(bits, self._options)

    def part(self, first: int, size: int) -> Selection:
        return self.of(self.bits.part(first, size))

    def _filter(self, call: Call[Any]) -> _core.Filter:
        return _core.Filter.bitmask(call.read(self.bits.bytes), self.bits.size, 0)

    def move(self, array: NDArray[Any]) -> NDArray[Any]:
        """The kept rows, which lie along the first axis."""
        shape = (self.bits.count, *array.shape[1:])
        row_bytes = math.prod(shape[1:]) * array.itemsize
        if row_bytes * self.bits.count == 0:
            return np.empty(shape, array.dtype)
        # As words, all types of one size share a program.
        word = np.dtype(f"u{math.gcd(row_bytes, 8)}")
        words = np.ascontiguousarray(array).reshape(-1).view(_BYTE).view(word)
        row = row_bytes // word.itemsize
        with start(words, self._options) as call:
            room = call.exact_room((self.bits.count * row,), word)
            if row == 1:
                call.run(_core.copy_if, call.read(words), room.span, self._filter(call))
            else:
                call.run(_core.copy_rows_if, call.read(words), room.span, row, self._filter(call))
            return room.take(self.bits.count * row).view(_BYTE).view(array.dtype).reshape(shape)

    @functools.cached_property
    def indices(self) -> NDArray[Any]:
        with start(Generated("0", self.bits.size, _BYTE), self._options) as call:
            room = call.exact_room((self.bits.count,), INDEX)
            call.run(_core.indices_of_filter, room.span, self._filter(call))
            return room.take(self.bits.count)

    def repeated(self, lengths: NDArray[Any]) -> Selection:
        """The items to keep of rows that have so many each."""
        total = int(lengths.sum(dtype=np.int64))
        if total == 0:
            return self.of(Bits(0))
        flags = self.bits.flags.view(_BYTE)
        with start(flags, self._options) as call:
            room = call.exact_room((total,), _BYTE)
            call.run(_core.repeat, call.read(flags), call.read(lengths), room.span).wait()
            return self.of(Bits.where(room.take(total)))
