"""Reading arrays that come through Arrow's C data interface."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _core
from .._base.dtypes import BOOL, DType
from .bits import Bits, Places, Stretch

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
# These have no bitmap of valid rows.
WITHOUT_BITMAP = ("n", "+r", "+ud", "+us")
_FINDERS = {
    **dict.fromkeys("uz", _core.TextSet.find_by_offsets),
    **dict.fromkeys("UZ", _core.TextSet.find_by_large_offsets),
    **dict.fromkeys(("vu", "vz"), _core.TextSet.find_by_views),
}
_TYPE_NAMES = {"d": "decimals", "n": "nulls", "+s": "structs", "+m": "maps"}


class _Memory:
    def __init__(self, address: int, size: int, owner: object) -> None:
        self.__array_interface__ = {
            "data": (address, True),
            "shape": (size,),
            "typestr": "|u1",
            "version": 3,
        }
        self._owner = owner


def _extension_in(metadata: bytes) -> str | None:
    """Metadata is a count of pairs, and then each key and each value after its length."""
    texts, at = [], 4
    while at < len(metadata):
        end = at + 4 + int.from_bytes(metadata[at : at + 4], sys.byteorder)
        texts.append(metadata[at + 4 : end])
        at = end
    name = dict(zip(texts[::2], texts[1::2], strict=True)).get(b"ARROW:extension:name")
    return None if name is None else name.decode(errors="replace")


class Field:
    """The type of an array."""

    def __init__(self, schema: _core.ArrowField) -> None:
        self.schema = schema
        self.code, _, self.parameters = schema.format.partition(":")
        self.dictionary = Field(schema.dictionary[0]) if schema.dictionary else None
        self.values = self.children[1] if self.code == "+r" else self.dictionary
        """The type that a dictionary or runs encode."""

    @functools.cached_property
    def children(self) -> list[Field]:
        return [Field(each) for each in self.schema.children]

    @functools.cached_property
    def extension(self) -> str | None:
        return _extension_in(self.schema.metadata)

    @property
    def dtype(self) -> DType | None:
        """What an extension's numbers mean, only its maker knows."""
        if self.extension:
            return BOOL if self.extension == "arrow.bool8" else None
        if self.values:
            return self.values.dtype
        if self.code == "b":
            return BOOL
        return np.dtype(NUMBERS[self.code][1]) if self.code in NUMBERS else None

    @property
    def is_text(self) -> bool:
        return self.values.is_text if self.values else self.code in _FINDERS

    @property
    def zone(self) -> str | None:
        if self.values:
            return self.values.zone
        return self.parameters if self.code.startswith("ts") and self.parameters else None

    @property
    def type_name(self) -> str:
        if self.extension:
            return f"the extension type {self.extension}"
        if self.code.lower() in ("+l", "+w", "+vl"):
            return "lists"
        other = "text" if self.is_text else f"Arrow's format {self.schema.format!r}"
        return _TYPE_NAMES.get(self.code, other)


class Chunk:
    """`size` rows of an array, from row `first` of its buffers on.

    A method that takes `at` answers for those of the rows, or else for all.
    """

    def __init__(self, field: Field, data: _core.ArrowChunk, first: int, size: int) -> None:
        self.field, self.data, self.first, self.size = field, data, first, size
        self.code = field.code

    @staticmethod
    def whole(field: Field, data: _core.ArrowChunk) -> Chunk:
        return Chunk(field, data, data.offset, data.length)

    def child(self, k: int, first: int = 0, size: int | None = None) -> Chunk:
        data = self.data.child(k)
        size = data.length if size is None else size
        return Chunk(self.field.children[k], data, data.offset + first, size)

    def buffer(self, k: int, dtype: DTypeLike, first: int, size: int) -> NDArray[Any]:
        if size == 0:
            return np.empty(0, dtype)
        width = np.dtype(dtype).itemsize
        memory = _Memory(self.data.buffer(k) + first * width, size * width, self.data)
        return np.asarray(memory).view(dtype)

    def rows(self, k: int, dtype: DTypeLike, at: Places = None) -> NDArray[Any]:
        rows = self.buffer(k, dtype, self.first, self.size)
        return rows if at is None else rows[at]

    def stretch(self, k: int) -> Stretch:
        skipped = self.first % 8 if self.size else 0
        count = (skipped + self.size + 7) // 8
        return Stretch(self.buffer(k, np.uint8, self.first // 8, count), skipped, self.size)

    def runs(self) -> tuple[Chunk, NDArray[np.int64]]:
        """The values of the runs that the rows are in, and the row at which each ends."""
        ends = self.child(0).numbers()
        # In the ends' own type, or NumPy would convert them all.
        edges = np.array([self.first, self.first + self.size - 1], ends.dtype)
        first, last = map(int, ends.searchsorted(edges, "right")) if self.size else (0, -1)
        own = np.minimum(ends[first : last + 1].astype(np.int64) - self.first, self.size)
        return self.child(1, first, own.size), own

    def bitmap(self) -> Stretch | None:
        """Its own bits of the rows that are not null."""
        if self.code in WITHOUT_BITMAP or self.data.null_count == 0 or not self.data.buffer(0):
            return None
        return self.stretch(0)

    def valid(self) -> Stretch | None:
        """A row is null too if its entry in a dictionary, its run or its union's member is."""
        if not self._has_deep_nulls():
            return self.bitmap()
        return Bits.where(self._valid_flags()).stretch()

    def numbers(self, at: Places = None) -> NDArray[Any]:
        if self.field.values:
            return self._decoded(Chunk.numbers, at)
        if self.code == "b":
            return self.stretch(1).flags(at)
        numbers = self.rows(1, NUMBERS[self.code][0], at)
        return numbers != 0 if self.field.extension == "arrow.bool8" else numbers

    def among(self, texts: _core.TextSet, at: Places = None) -> NDArray[np.bool_]:
        if self.field.values:
            return self._decoded(lambda entries, at: entries.among(texts, at), at)
        found = np.empty(self._count(at), np.bool_)
        _FINDERS[self.code](texts, self.data, self.first, at, found)
        return found

    def _count(self, at: Places) -> int:
        return self.size if at is None else at.size

    def _dictionary(self) -> Chunk:
        assert self.field.dictionary
        return Chunk.whole(self.field.dictionary, self.data.dictionary[0])

    def _decoded(self, read: Callable[[Chunk, Places], NDArray[Any]], at: Places) -> NDArray[Any]:
        if self.code == "+r":
            values, ends = self.runs()
            if at is not None:
                return read(values, ends.searchsorted(at, "right"))
            return read(values, None).repeat(np.diff(ends, prepend=0))
        entries = self._dictionary()
        if entries.size == 0:
            return np.zeros(self._count(at), read(entries, None).dtype)
        # Under a null, a code may be anything.
        codes = self.rows(1, NUMBERS[self.code][0], at).astype(np.int64)
        if entries.size <= codes.size:
            return read(entries, None).take(codes, mode="clip")
        # Many small chunks may share one large dictionary.
        return read(entries, codes.clip(0, entries.size - 1, out=codes))

    def _has_deep_nulls(self) -> bool:
        if self.field.dictionary:
            below = [self._dictionary()]
        elif self.code in WITHOUT_BITMAP:
            below = [self.child(k) for k in range(len(self.field.children))]
        else:
            return False
        return self.code == "n" or any(each.bitmap() or each._has_deep_nulls() for each in below)

    def _valid_flags(self, at: Places = None) -> NDArray[np.bool_]:
        if self.code == "n":
            return np.zeros(self._count(at), np.bool_)
        if self.code in ("+ud", "+us"):
            return self._valid_members(at)
        bitmap = self.bitmap()
        own = bitmap.flags(at) if bitmap else np.ones(self._count(at), np.bool_)
        return own & self._decoded(Chunk._valid_flags, at) if self.field.values else own

    def _valid_members(self, at: Places) -> NDArray[np.bool_]:
        tags, valid = self.rows(0, "i1", at), np.empty(self._count(at), np.bool_)
        if self.code == "+ud":
            places = self.rows(1, "i4", at).astype(np.int64)
        else:
            places = self.first + (np.arange(self.size) if at is None else at)
        for k, tag in enumerate(self.field.parameters.split(",")):
            rows = tags == int(tag)
            valid[rows] = self.child(k)._valid_flags(places[rows])
        return valid
