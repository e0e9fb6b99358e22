"""The kept rows of an Arrow array, in each of its layouts."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .arrow import NUMBERS, OFFSETS, VIEWS, WITHOUT_BITMAP, Chunk
from .bits import Bits

if TYPE_CHECKING:
    from .selection import Selection

# Intervals, views, and Polars' own formats for 128-bit integers.
_OTHER_WIDTHS = {"tiM": 4, "tiD": 8, **dict.fromkeys(("tin", *VIEWS, "_pli128", "_plu128"), 16)}
_LIST_VIEWS = {"+vl": "i4", "+vL": "i8"}

# New memory, or the address of the chunk's own.
_Buffers = list["NDArray[Any] | int"]
_Children = list[_core.ArrowData]
# All but the bitmap.
_Contents = tuple[_Buffers, _Children]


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


def _ragged(chunk: Chunk, rows: Selection) -> _Contents:
    offsets = chunk.offsets()
    first, size = int(offsets[0]), int(offsets[-1] - offsets[0])
    lengths = np.diff(offsets)
    inner, kept = rows.repeated(lengths), rows.move(lengths)
    new_offsets = np.zeros(kept.size + 1, offsets.dtype)
    np.cumsum(kept, out=new_offsets[1:])
    if chunk.field.children:
        return [new_offsets], selected([chunk.child(0, first, size)], inner)
    return [new_offsets, inner.move(chunk.buffer(2, np.uint8, first, size))], []


def _runs(chunk: Chunk, rows: Selection) -> _Children:
    ends = Chunk.whole(chunk.field.children[0], chunk.data.children[0]).numbers()
    before = np.concatenate([[0], np.cumsum(rows.bits.flags)])
    new_ends = before[np.clip(ends.astype(np.int64) - chunk.first, 0, chunk.size)]
    survives = np.diff(new_ends, prepend=0) > 0
    kept = new_ends[survives].astype(ends.dtype)
    values = selected([chunk.child(1, 0, ends.size)], rows.of(Bits.where(survives)))
    return [_core.ArrowData(kept.size, 0, [0, kept.ctypes.data], [], [], kept), *values]


def _one_chunk(chunk: Chunk, rows: Selection) -> _Contents:
    code, data = chunk.code, chunk.data
    if code == "n":
        return [0] * len(data.buffers), []
    if code == "b":
        return [rows.bits.pack(chunk.stretch(1)).words], []
    if code in OFFSETS:
        return _ragged(chunk, rows)
    if code in _LIST_VIEWS:
        return [rows.move(chunk.rows(k, _LIST_VIEWS[code])) for k in (1, 2)], data.children
    if code == "+ud":
        return [rows.move(chunk.rows(0, "i1")), rows.move(chunk.rows(1, "i4"))], data.children
    if code == "+r":
        return [], _runs(chunk, rows)
    width = _width(chunk)
    inner = rows.repeated(np.full(chunk.size, width, np.int32))
    return [], selected([chunk.child(0, chunk.first * width, chunk.size * width)], inner)


def _fields(chunks: Sequence[Chunk], rows: Selection) -> Iterator[_Contents]:
    fields = [
        selected([chunk.child(k, chunk.first, chunk.size) for chunk in chunks], rows)
        for k in range(len(chunks[0].field.children))
    ]
    is_union = chunks[0].code == "+us"
    tags = rows.move_chunks([chunk.rows(0, "i1") for chunk in chunks]) if is_union else []
    for k in range(len(chunks)):
        yield [*tags[k : k + 1]], [field[k] for field in fields]


def _of_one_width(
    chunks: Sequence[Chunk], rows: Selection, meanwhile: Callable[[], object]
) -> Iterator[_Contents]:
    width = _width(chunks[0])
    items = [
        chunk.buffer(1, np.uint8, chunk.first * width, chunk.size * width).reshape(
            chunk.size, width
        )
        for chunk in chunks
    ]
    for chunk, moved in zip(chunks, rows.move_chunks(items, meanwhile), strict=True):
        yield [moved, *chunk.data.buffers[2:]], []


def _kept_bitmap(chunk: Chunk, rows: Selection) -> Bits | None:
    bitmap = chunk.bitmap()
    return rows.bits.pack(bitmap) if bitmap else None


def _with_bitmap(
    chunk: Chunk, kept: Bits, valid: Bits | None, contents: _Contents
) -> _core.ArrowData:
    buffers, children = contents
    nulls = kept.count if chunk.code == "n" else 0
    if valid is not None:
        nulls = kept.count - valid.count
    if chunk.code not in WITHOUT_BITMAP:
        buffers.insert(0, valid.words if valid is not None and nulls else 0)
    addresses = [each if isinstance(each, int) else each.ctypes.data for each in buffers]
    owner = buffers, chunk.data if chunk.code in VIEWS else None
    return _core.ArrowData(kept.count, nulls, addresses, children, chunk.data.dictionary, owner)


def selected(chunks: Sequence[Chunk], rows: Selection) -> list[_core.ArrowData]:
    """One for each chunk, with which it shares a dictionary, and what views point into."""
    if not chunks:
        return []
    code, parts = chunks[0].code, rows.parts(tuple(chunk.size for chunk in chunks))
    # The host packs them while the device moves the items, where it can.
    bitmaps = functools.cache(lambda: list(map(_kept_bitmap, chunks, parts)))
    if code in ("+s", "+us"):
        contents = _fields(chunks, rows)
    elif code in ("n", "b", *OFFSETS) or code.startswith("+"):
        contents = map(_one_chunk, chunks, parts)
    else:
        contents = _of_one_width(chunks, rows, bitmaps)
    moved = list(contents)
    return list(map(_with_bitmap, chunks, (part.bits for part in parts), bitmaps(), moved))
