"""Reading arrays that come through Arrow's C data interface."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import DTypeLike, NDArray

from .. import _core
from .._types import DType
from .bits import Bits, Stretch

_UNITS = dict(zip("smun", ("s", "ms", "us", "ns"), strict=True))
# By the start of a format: the dtype in memory, and the one that it means.
NUMBERS = {
    **{
        code: (dtype, dtype)
        for code, dtype in zip(
            "cCsSiIlLefg",
            ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"],
            strict=True,
        )
    },
    "tdD": ("i4", "M8[D]"),
    "tdm": ("M8[ms]", "M8[ms]"),
    **{f"ts{code}": (f"M8[{unit}]",) * 2 for code, unit in _UNITS.items()},
    **{f"tD{code}": (f"m8[{unit}]",) * 2 for code, unit in _UNITS.items()},
    **{
        f"tt{code}": ("i4" if code in "sm" else "i8", f"m8[{unit}]")
        for code, unit in _UNITS.items()
    },
}
OFFSETS = {"u": "i4", "z": "i4", "+l": "i4", "+m": "i4", "U": "i8", "Z": "i8", "+L": "i8"}
VIEWS = ("vu", "vz")
# These have no bitmap of valid rows.
WITHOUT_BITMAP = ("n", "+r", "+ud", "+us")
_INLINE_BYTES = 12
_TYPE_NAMES = {"d": "decimals", "n": "nulls", "+s": "structs", "+r": "runs", "+m": "maps"}


class _Memory:
    def __init__(self, address: int, size: int, owner: object) -> None:
        self.__array_interface__ = {
            "data": (address, True),
            "shape": (size,),
            "typestr": "|u1",
            "version": 3,
        }
        self._owner = owner


def code_of(field: _core.ArrowField) -> str:
    """A format without its parameters."""
    return field.format.partition(":")[0]


def _values_field(field: _core.ArrowField) -> _core.ArrowField:
    return field.dictionary[0] if field.dictionary else field


def dtype_of(field: _core.ArrowField) -> DType | None:
    code = code_of(_values_field(field))
    return np.dtype(NUMBERS[code][1]) if code in NUMBERS else np.dtype("?") if code == "b" else None


def is_text(field: _core.ArrowField) -> bool:
    return code_of(_values_field(field)) in ("u", "U", "z", "Z", *VIEWS)


def type_name(field: _core.ArrowField) -> str:
    code = code_of(field)
    if code.lower() in ("+l", "+w", "+vl"):
        return "lists"
    return _TYPE_NAMES.get(code, "text" if is_text(field) else f"Arrow's format {field.format!r}")


@dataclasses.dataclass
class Chunk:
    """`size` rows of an array, from row `first` of its buffers on."""

    field: _core.ArrowField
    data: _core.ArrowData
    first: int
    size: int

    @staticmethod
    def whole(field: _core.ArrowField, data: _core.ArrowData) -> Chunk:
        return Chunk(field, data, data.offset, data.length)

    @functools.cached_property
    def code(self) -> str:
        return code_of(self.field)

    def child(self, k: int, first: int, size: int) -> Chunk:
        data = self.data.children[k]
        return Chunk(self.field.children[k], data, data.offset + first, size)

    def buffer(self, k: int, dtype: DTypeLike, first: int, size: int) -> NDArray[Any]:
        if size == 0:
            return np.empty(0, dtype)
        width = np.dtype(dtype).itemsize
        memory = _Memory(self.data.buffers[k] + first * width, size * width, self.data)
        return np.asarray(memory).view(dtype)

    def rows(self, k: int, dtype: DTypeLike) -> NDArray[Any]:
        return self.buffer(k, dtype, self.first, self.size)

    def stretch(self, k: int) -> Stretch:
        skipped = self.first % 8 if self.size else 0
        count = (skipped + self.size + 7) // 8
        return Stretch(self.buffer(k, np.uint8, self.first // 8, count), skipped, self.size)

    def offsets(self) -> NDArray[Any]:
        if self.size == 0:
            return np.zeros(1, OFFSETS[self.code])
        return self.buffer(1, OFFSETS[self.code], self.first, self.size + 1)

    def bitmap(self) -> Stretch | None:
        """Its own bits of the rows that are not null."""
        if self.code in WITHOUT_BITMAP or self.data.null_count == 0 or not self.data.buffers[0]:
            return None
        return self.stretch(0)

    def valid(self) -> Stretch | None:
        """A row is null too if its entry in a dictionary is."""
        if self.code == "n":
            return Bits(self.size).stretch()
        own, entries = self.bitmap(), self._dictionary().valid() if self.field.dictionary else None
        if entries is None:
            return own
        decoded = Bits.where(self._decoded(Bits.joined([entries]).flags))
        return (decoded & Bits.joined([own]) if own else decoded).stretch()

    def numbers(self) -> NDArray[Any]:
        if self.field.dictionary:
            return self._decoded(self._dictionary().numbers())
        if self.code == "b":
            return Bits.joined([self.stretch(1)]).flags
        return self.rows(1, NUMBERS[self.code][0])

    def among(self, texts: Sequence[bytes]) -> NDArray[np.bool_]:
        if self.field.dictionary:
            return self._decoded(self._dictionary().among(texts))
        data, starts, lengths = self._texts()
        found, bitmap = np.zeros(self.size, np.bool_), self.bitmap()
        valid = Bits.joined([bitmap]).flags if bitmap else True
        for length in {len(text) for text in texts}:
            rows = np.flatnonzero((lengths == length) & valid)
            if length > 0 and rows.size > 0:
                held = sliding_window_view(data, length)[starts[rows]].view(f"S{length}")[:, 0]
                rows = rows[np.isin(held, [text for text in texts if len(text) == length])]
            found[rows] = True
        return found

    def _dictionary(self) -> Chunk:
        return Chunk.whole(self.field.dictionary[0], self.data.dictionary[0])

    def _decoded(self, entries: NDArray[Any]) -> NDArray[Any]:
        if entries.size == 0:
            return np.zeros(self.size, entries.dtype)
        return entries.take(self.rows(1, NUMBERS[self.code][0]).astype(np.intp), mode="clip")

    def _texts(self) -> tuple[NDArray[np.uint8], NDArray[Any], NDArray[Any]]:
        """Bytes, and where in them each row starts, and its length."""
        if self.code in OFFSETS:
            offsets = self.offsets()
            return self.buffer(2, np.uint8, 0, int(offsets[-1])), offsets[:-1], np.diff(offsets)
        # A view is a length and then the text, or else a prefix, a buffer's number and an offset.
        views = self.rows(1, "V16").view(np.int32).reshape(-1, 4)
        count = len(self.data.buffers) - 3
        sizes = self.buffer(count + 2, np.int64, 0, count)
        buffers = [self.buffer(2 + k, np.uint8, 0, int(size)) for k, size in enumerate(sizes)]
        bases = np.cumsum([views.nbytes, *sizes])
        elsewhere = bases.take(views[:, 2], mode="clip") + views[:, 3]
        starts = np.where(views[:, 0] > _INLINE_BYTES, elsewhere, 16 * np.arange(self.size) + 4)
        return np.concatenate([views.view(np.uint8).ravel(), *buffers]), starts, views[:, 0]
