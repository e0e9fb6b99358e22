"""The kept rows of an Arrow array, in each of its layouts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .arrow import NUMBERS, OFFSETS, VIEWS, WITHOUT_BITMAP, Chunk
from .bits import Bits

if TYPE_CHECKING:
    from .selection import Selection

# Intervals, and Polars' own formats for 128-bit integers.
_OTHER_WIDTHS = {"tiM": 4, "tiD": 8, "tin": 16, "_pli128": 16, "_plu128": 16}
_LIST_VIEWS = {"+vl": "i4", "+vL": "i8"}

# New memory, or the address of the chunk's own.
_Buffers = list["NDArray[Any] | int"]
_Children = list[_core.ArrowData]


def _width(chunk: Chunk) -> int:
    numbers = chunk.field.format.partition(":")[2].split(",")
    if chunk.code == "d":
        return int(numbers[2]) // 8 if len(numbers) > 2 else 16
    if chunk.code in ("w", "+w"):
        return int(numbers[0])
    if chunk.code in NUMBERS:
        return np.dtype(NUMBERS[chunk.code][0]).itemsize
    if chunk.code in _OTHER_WIDTHS:
        return _OTHER_WIDTHS[chunk.code]
    raise TypeError(
        f"the column {chunk.field.name!r} has the unknown format {chunk.field.format!r}"
    )


def _ragged(chunk: Chunk, rows: Selection) -> tuple[_Buffers, _Children]:
    offsets = chunk.offsets()
    first, size = int(offsets[0]), int(offsets[-1] - offsets[0])
    lengths = np.diff(offsets)
    inner, kept = rows.repeated(lengths), rows.move(lengths)
    new_offsets = np.zeros(kept.size + 1, offsets.dtype)
    np.cumsum(kept, out=new_offsets[1:])
    if chunk.field.children:
        return [new_offsets], [selected(chunk.child(0, first, size), inner)]
    return [new_offsets, inner.move(chunk.buffer(2, np.uint8, first, size))], []


def _runs(chunk: Chunk, rows: Selection) -> _Children:
    ends = Chunk.whole(chunk.field.children[0], chunk.data.children[0]).numbers()
    before = np.concatenate([[0], np.cumsum(rows.bits.flags)])
    new_ends = before[np.clip(ends.astype(np.int64) - chunk.first, 0, chunk.size)]
    survives = np.diff(new_ends, prepend=0) > 0
    kept = new_ends[survives].astype(ends.dtype)
    values = selected(chunk.child(1, 0, ends.size), rows.of(Bits.where(survives)))
    return [_core.ArrowData(kept.size, 0, [0, kept.ctypes.data], [], [], kept), values]


def _after_the_bitmap(chunk: Chunk, rows: Selection) -> tuple[_Buffers, _Children]:
    code, data = chunk.code, chunk.data
    if code == "n":
        return [0] * len(data.buffers), []
    if code == "b":
        return [Bits.joined([chunk.stretch(1)]).packed_by(rows.bits).words], []
    if code in OFFSETS:
        return _ragged(chunk, rows)
    if code in VIEWS:
        return [rows.move(chunk.rows(1, "V16")), *data.buffers[2:]], []
    if code in _LIST_VIEWS:
        return [rows.move(chunk.rows(k, _LIST_VIEWS[code])) for k in (1, 2)], data.children
    if code == "+ud":
        return [rows.move(chunk.rows(0, "i1")), rows.move(chunk.rows(1, "i4"))], data.children
    if code in ("+s", "+us"):
        fields = (chunk.child(k, chunk.first, chunk.size) for k in range(len(data.children)))
        tags: _Buffers = [rows.move(chunk.rows(0, "i1"))] if code == "+us" else []
        return tags, [selected(each, rows) for each in fields]
    if code == "+r":
        return [], _runs(chunk, rows)
    width = _width(chunk)
    first, size = chunk.first * width, chunk.size * width
    if code == "+w":
        inner = rows.repeated(np.full(chunk.size, width, np.int32))
        return [], [selected(chunk.child(0, first, size), inner)]
    return [rows.move(chunk.buffer(1, np.uint8, first, size).reshape(chunk.size, width))], []


def selected(chunk: Chunk, rows: Selection) -> _core.ArrowData:
    """It shares a dictionary, and what views point into, with the chunk."""
    count = rows.bits.count
    buffers, children = _after_the_bitmap(chunk, rows)
    nulls = count if chunk.code == "n" else 0
    if chunk.bitmap is not None:
        nulls = count - (chunk.bitmap & rows.bits).count
    if chunk.code not in WITHOUT_BITMAP:
        buffers.insert(0, chunk.bitmap.packed_by(rows.bits).words if chunk.bitmap and nulls else 0)
    addresses = [each if isinstance(each, int) else each.ctypes.data for each in buffers]
    owner = buffers, chunk.data if chunk.code in VIEWS else None
    return _core.ArrowData(count, nulls, addresses, children, chunk.data.dictionary, owner)
