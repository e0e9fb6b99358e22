"""The kept rows of an Arrow array, in each of its layouts."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .arrow import LIST_OFFSETS, NUMBERS, VIEWS, WITHOUT_BITMAP, Chunk, Field
from .bits import Bits
from .kept import Kept

_WIDTHS = {
    **{code: np.dtype(held).itemsize for code, (held, _) in NUMBERS.items()},
    # Intervals, views, and Polars' own formats for 128-bit integers.
    **{"tiM": 4, "tiD": 8, **dict.fromkeys(("tin", *VIEWS, "_pli128", "_plu128"), 16)},
}
_LIST_VIEWS = {"+vl": "i4", "+vL": "i8"}
_TEXT_COPIERS = {
    **dict.fromkeys("uz", _core.take_texts),
    **dict.fromkeys("UZ", _core.take_large_texts),
}

# New memory, or the address of the chunk's own.
_Buffers = list["NDArray[Any] | int"]
_Children = list[_core.ArrowData]
# All but the bitmap.
_Contents = tuple[_Buffers, _Children]


def _width(field: Field) -> int:
    if field.code in _WIDTHS:
        return _WIDTHS[field.code]
    numbers = field.parameters.split(",")
    if field.code == "d":
        return int(numbers[2]) // 8 if len(numbers) > 2 else 16
    if field.code in ("w", "+w"):
        return int(numbers[0])
    schema = field.schema
    raise TypeError(f"the column {schema.name!r} has the unknown format {schema.format!r}")


def _lists(chunk: Chunk, rows: Kept) -> _Contents:
    offsets = chunk.offsets()
    first, size = int(offsets[0]), int(offsets[-1] - offsets[0])
    lengths = np.diff(offsets)
    inner, kept = rows.repeated(lengths), rows.move(lengths)
    new_offsets = np.zeros(kept.size + 1, offsets.dtype)
    np.cumsum(kept, out=new_offsets[1:])
    return [new_offsets], selected([chunk.child(0, first, size)], inner)


def _runs(chunk: Chunk, rows: Kept) -> _Children:
    values, ends = chunk.runs()
    new_ends = rows.bits.places.searchsorted(ends)
    survives = np.diff(new_ends, prepend=0) > 0
    kept = new_ends[survives].astype(chunk.field.children[0].dtype)
    made = selected([values], rows.of(Bits.where(survives)))
    return [_core.ArrowData(kept.size, 0, [0, kept.ctypes.data], [], [], kept), *made]


def _one_chunk(chunk: Chunk, rows: Kept) -> _Contents:
    code, data = chunk.code, chunk.data
    if code == "n":
        return [0] * len(data.buffers), []
    if code == "b":
        return [rows.bits.pack(chunk.stretch(1)).words], []
    if code in LIST_OFFSETS:
        return _lists(chunk, rows)
    if code in _LIST_VIEWS:
        return [rows.move(chunk.rows(k, _LIST_VIEWS[code])) for k in (1, 2)], [data.child(0)]
    if code == "+ud":
        members = [data.child(k) for k in range(len(chunk.field.children))]
        return [rows.move(chunk.rows(0, "i1")), rows.move(chunk.rows(1, "i4"))], members
    if code == "+r":
        return [], _runs(chunk, rows)
    width = _width(chunk.field)
    inner = rows.repeated(np.full(chunk.size, width, np.int32))
    return [], selected([chunk.child(0, chunk.first * width, chunk.size * width)], inner)


def _fields(chunks: Sequence[Chunk], rows: Kept) -> Iterator[_Contents]:
    fields = [
        selected([chunk.child(k, chunk.first, chunk.size) for chunk in chunks], rows)
        for k in range(len(chunks[0].field.children))
    ]
    is_union = chunks[0].code == "+us"
    tags = rows.move_chunks([chunk.rows(0, "i1") for chunk in chunks]) if is_union else []
    for k in range(len(chunks)):
        yield [*tags[k : k + 1]], [field[k] for field in fields]


def _of_one_width(
    chunks: Sequence[Chunk], rows: Kept, meanwhile: Callable[[], object]
) -> Iterator[_Contents]:
    width = _width(chunks[0].field)
    items = [
        chunk.buffer(1, np.uint8, chunk.first * width, chunk.size * width).reshape(
            chunk.size, width
        )
        for chunk in chunks
    ]
    for chunk, moved in zip(chunks, rows.move_chunks(items, meanwhile), strict=True):
        yield [moved, *chunk.data.buffers[2:]], []


def _on_host(chunk: Chunk, rows: Kept) -> _core.ArrowData:
    given = chunk.data, chunk.first, rows.bits.places
    if chunk.code in _TEXT_COPIERS:
        return _TEXT_COPIERS[chunk.code](*given)
    if chunk.code == "b":
        return _core.take_bools(*given)
    return _core.take_items(*given, _width(chunk.field))


def _kept_bitmap(chunk: Chunk, rows: Kept) -> Bits | None:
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


def selected(chunks: Sequence[Chunk], rows: Kept) -> list[_core.ArrowData]:
    """One for each chunk, with which it shares a dictionary, and what views point into."""
    if not chunks:
        return []
    code, parts = chunks[0].code, rows.parts(tuple(chunk.size for chunk in chunks))
    is_flat = code != "n" and not code.startswith("+")
    if code in _TEXT_COPIERS or (is_flat and rows.are_few(len(chunks))):
        return list(map(_on_host, chunks, parts))
    # The host packs them while the device moves the items, where it can.
    bitmaps = functools.cache(lambda: list(map(_kept_bitmap, chunks, parts)))
    if code in ("+s", "+us"):
        contents = _fields(chunks, rows)
    elif is_flat and code != "b":
        contents = _of_one_width(chunks, rows, bitmaps)
    else:
        contents = map(_one_chunk, chunks, parts)
    moved = list(contents)
    return list(map(_with_bitmap, chunks, (part.bits for part in parts), bitmaps(), moved))
