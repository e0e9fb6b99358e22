"""The rows to keep, and moving arrays by them."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arrays.kinds import Generated
from .._base import blocks
from .._base.dtypes import INDEX, DType
from .._calls.call import Call, Options, Room
from .._calls.start import start
from .._columns.bits import Bits

_BYTE = np.dtype(np.uint8)
_MOST_ROWS, _MOST_CHUNKS = 1 << 24, 256
# The host copies so many rows in the time that it takes to lend them and launch a kernel.
_FEW_ROWS = 1 << 15


def in_calls(edges: Sequence[int]) -> Iterator[list[range]]:
    """The ranges between the edges, in groups for one call each. Empty ones are left out.

    Waiting for the device takes longer than a small chunk does, but a call holds all of its chunks.
    """
    group: list[range] = []
    for rows in filter(None, itertools.starmap(range, itertools.pairwise(edges))):
        if group and (rows.stop - group[0].start > _MOST_ROWS or len(group) == _MOST_CHUNKS):
            yield group
            group = []
        group.append(rows)
    if group:
        yield group


def _room(call: Call[Any], size: int, dtype: DType) -> Room[NDArray[Any]]:
    if size * dtype.itemsize < blocks.LEAST or size > call.most_items(dtype):
        return call.exact_room((size,), dtype)
    return call.room(size, dtype, blocks.empty(size * dtype.itemsize).view(dtype))


class Selection:
    """The `Kept` rows, which the device moves unless they are few."""

    def __init__(self, bits: Bits, options: Options) -> None:
        self.bits, self._options = bits, options
        self._parts: dict[tuple[int, ...], list[Selection]] = {}

    def of(self, bits: Bits) -> Selection:
        return Selection(bits, self._options)

    def are_few(self, chunks: int = 1) -> bool:
        return self.bits.count < _FEW_ROWS * chunks

    def parts(self, sizes: tuple[int, ...]) -> list[Selection]:
        if len(sizes) == 1:
            return [self]
        if sizes not in self._parts:
            places = zip(itertools.accumulate(sizes, initial=0), sizes, strict=False)
            self._parts[sizes] = [self.of(self.bits.part(*place)) for place in places]
        return self._parts[sizes]

    def _filter(self, call: Call[Any]) -> _core.Filter:
        return _core.Filter.bitmask(call.read(self.bits.bytes), self.bits.size, 0)

    def move(self, array: NDArray[Any]) -> NDArray[Any]:
        return array[self.bits.places] if self.are_few() else self.move_chunks([array])[0]

    def move_chunks(
        self, chunks: Sequence[NDArray[Any]], meanwhile: Callable[[], object] = lambda: None
    ) -> list[NDArray[Any]]:
        dtype, row = chunks[0].dtype, chunks[0].shape[1:]
        parts, row_bytes = self.parts(tuple(map(len, chunks))), math.prod(row) * dtype.itemsize
        edges = [0, *itertools.accumulate(map(len, chunks))]
        # By a chunk's first row.
        wanted = {edges[k]: k for k, part in enumerate(parts) if part.bits.count * row_bytes}
        moved: dict[int, NDArray[Any]] = {}
        for group in in_calls(edges):
            if some := [wanted[rows.start] for rows in group if rows.start in wanted]:
                made = self._move_bytes([(chunks[k], parts[k]) for k in some], row_bytes, meanwhile)
                moved.update(zip(some, (each.view(dtype) for each in made), strict=True))
        return [
            moved[k].reshape(-1, *row) if k in moved else np.empty((part.bits.count, *row), dtype)
            for k, part in enumerate(parts)
        ]

    def _move_bytes(
        self,
        chunks: Sequence[tuple[NDArray[Any], Selection]],
        row_bytes: int,
        meanwhile: Callable[[], object],
    ) -> list[NDArray[np.uint8]]:
        # As words, all types of one size share a program.
        word = np.dtype(f"u{math.gcd(row_bytes, 8)}")
        row = row_bytes // word.itemsize
        edges = [0, *itertools.accumulate(part.bits.count * row for _, part in chunks)]
        with start(np.empty(0, word), self._options) as call:
            room = _room(call, edges[-1], word)
            for (chunk, part), (first, end) in zip(chunks, itertools.pairwise(edges), strict=True):
                words = call.read(np.ascontiguousarray(chunk).reshape(-1).view(_BYTE).view(word))
                out = room.span.subspan(first, end - first)
                if row == 1:
                    call.run(_core.copy_if, words, out, part._filter(call))
                else:
                    call.run(_core.copy_rows_if, words, out, row, part._filter(call))
            meanwhile()
            made = room.take(edges[-1])
        return [made[first:end].view(_BYTE) for first, end in itertools.pairwise(edges)]

    @functools.cached_property
    def indices(self) -> NDArray[Any]:
        if self.are_few():
            return self.bits.places
        with start(Generated("0", self.bits.size, _BYTE), self._options) as call:
            room = _room(call, self.bits.count, INDEX)
            call.run(_core.indices_of_filter, room.span, self._filter(call))
            return room.take(self.bits.count)

    def repeated(self, lengths: NDArray[Any]) -> Selection:
        total = int(lengths.sum(dtype=np.int64))
        if total == 0 or self.are_few():
            return self.of(Bits.where(self.bits.flags.repeat(lengths)))
        flags = self.bits.flags.view(_BYTE)
        with start(flags, self._options) as call:
            room = call.exact_room((total,), _BYTE)
            call.run(_core.repeat, call.read(flags), call.read(lengths), room.span).wait()
            return self.of(Bits.where(room.take(total)))
