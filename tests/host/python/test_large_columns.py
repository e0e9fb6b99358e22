"""What only large or much-chunked tables reach: whole words of bits, and memory that is reused."""

import mmap
import sys

import lanepack as lp
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from lanepack import _core
from lanepack._base import blocks
from lanepack._columns.bits import Bits, Stretch
from lanepack._tables import selection

SIZES = [0, 1, 7, 56, 63, 64, 65, 127, 128, 129, 1000]

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux takes spare pages back")


def stretch_of(flags, first):
    """The bits around it are set, and no byte is to spare."""
    padded = np.concatenate([np.ones(first, bool), flags, np.ones(-(first + flags.size) % 8, bool)])
    return Stretch(np.packbits(padded, bitorder="little"), first, flags.size)


@pytest.mark.parametrize("first", [0, 1, 7, 8, 61])
def test_bits_are_joined_from_any_offset(first):
    rng = np.random.default_rng(first)
    for _ in range(50):
        parts = [rng.random(size) < 0.5 for size in rng.choice(SIZES, 4)]
        joined, whole = Bits.joined([stretch_of(p, first) for p in parts]), np.concatenate(parts)
        assert np.array_equal(joined.flags, whole)
        assert (joined.count, (~joined).count) == (whole.sum(), (~whole).sum())


@pytest.mark.parametrize("pack", [_core.pack_bits, _core.pack_bits_by_table])
@pytest.mark.parametrize("share", [0, 0.1, 0.5, 1])
def test_bits_are_packed_by_a_mask(monkeypatch, pack, share):
    monkeypatch.setattr(_core, "pack_bits", pack)
    rng = np.random.default_rng(5)
    for size in SIZES:
        for first in (0, 3, 15):
            flags, mask = rng.random(size) < 0.7, rng.random(size) < share
            packed = Bits.where(mask).pack(stretch_of(flags, first))
            assert np.array_equal(packed.flags, flags[mask])
            assert packed.count == _core.count_bits(packed.words) == flags[mask].sum()


def test_chunks_are_spread_over_several_calls(monkeypatch):
    monkeypatch.setattr(selection, "_FEW_ROWS", 0)
    monkeypatch.setattr(selection, "_MOST_ROWS", 100)
    monkeypatch.setattr(selection, "_MOST_CHUNKS", 3)
    rng = np.random.default_rng(6)
    whole = pa.array(rng.integers(0, 9, 2000), mask=rng.random(2000) < 0.1)

    def in_chunks():
        edges = np.cumsum([0, *rng.choice(SIZES[:-1], 15)])
        return pa.chunked_array(map(whole.slice, edges, [*np.diff(edges), None]))

    table = pa.table({"a": in_chunks(), "b": in_chunks()})
    for least in (3, 7):
        kept = lp.filter(table, lambda r, least=least: (r.a > least) & (r.b < 9))
        assert kept.equals(table.filter(pc.field("a") > least))


@on_linux
def test_memory_is_used_again_only_when_no_view_is_left(monkeypatch):
    monkeypatch.setattr(blocks, "LEAST", 1)
    monkeypatch.setattr(selection, "_FEW_ROWS", 0)
    items = pa.array(np.arange(1000), mask=np.arange(1000) == 999)
    lp.release()
    first = lp.filter(items, lambda x: x < 500)
    view, address = first.to_numpy()[100:], first.buffers()[1].address
    del first
    others = [lp.filter(items, lambda x: x > 300) for _ in range(8)]
    assert np.array_equal(view, np.arange(100, 500))
    assert address not in [each.buffers()[1].address for each in others]
    lp.release()
    del view
    assert blocks.empty(4000).ctypes.data == address
    assert all(each.to_pylist() == list(range(301, 999)) for each in others)


@on_linux
def test_memory_is_used_again_by_a_python_built_for_an_older_linux(monkeypatch):
    for name in ["MADV_FREE", "MADV_HUGEPAGE"]:
        assert getattr(mmap, name, None) in (None, getattr(blocks, f"_{name}"))
        monkeypatch.delattr(mmap, name, raising=False)
    lp.release()
    address = blocks.empty(100).ctypes.data
    assert len(blocks._spare) == 1
    assert blocks.empty(100).ctypes.data == address


@on_linux
def test_spare_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(blocks, "_MOST_SPARE", 2 * _core.huge_page)
    lp.release()
    held = [blocks.empty(100) for _ in range(5)]
    del held
    assert len(blocks._spare) == 2
    lp.release()
    assert not blocks._spare
