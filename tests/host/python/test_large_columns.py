"""What only large or much-chunked tables reach: whole words of bits, and memory that is reused."""

import mmap
import sys

import lanepack as lp
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from lanepack import _core
from lanepack._columns import arrow_column
from lanepack._columns.bits import Bits, Stretch
from lanepack._tables import predicate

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


@pytest.mark.parametrize("short", [0, 1000])
def test_chunks_are_joined_or_spread_over_several_calls(monkeypatch, short):
    monkeypatch.setattr(arrow_column, "_SHORT_CHUNK", short)
    monkeypatch.setattr(predicate, "_MOST_ROWS", 100)
    monkeypatch.setattr(predicate, "_MOST_CHUNKS", 3)
    rng = np.random.default_rng(6)
    whole = pa.array(rng.integers(0, 9, 2000), mask=rng.random(2000) < 0.1)

    def in_chunks():
        edges = np.cumsum([0, *rng.choice(SIZES[:-1], 15)])
        return pa.chunked_array(map(whole.slice, edges, [*np.diff(edges), None]))

    table = pa.table({"a": in_chunks(), "b": in_chunks()})
    for least in (3, 7):
        kept = lp.filter(table, lambda r, least=least: (r.a > least) & (r.b < 9))
        assert kept.equals(table.filter(pc.field("a") > least))


@pytest.mark.parametrize("share", [0.01, 0.6])
@pytest.mark.parametrize("chunk", [5000, 10**7])
def test_a_table_that_is_shared_among_threads_and_the_device(share, chunk):
    rng, size = np.random.default_rng(7), 1_900_003
    numbers = pa.array(rng.integers(0, 1000, size), mask=rng.random(size) < 0.1)
    offsets = pa.array(np.sort(rng.integers(0, size, size + 1)), pa.int32())
    whole = pa.table(
        {
            "number": numbers,
            "text": numbers.cast(pa.string()),
            "list": pa.ListArray.from_arrays(offsets, numbers),
            "flag": pc.less(numbers, 500),
        }
    )
    table, mask = pa.Table.from_batches(whole[5:].to_batches(chunk)), rng.random(size - 5) < share
    kept = lp.filter(table, mask)
    kept.validate(full=True)
    assert kept.equals(table.filter(mask))


@pytest.mark.parametrize("form", [lambda a: a, lambda a: a[:, 1], lambda a: a[:, :0], np.transpose])
def test_long_arrays_of_any_layout(form):
    array = form(np.arange(3 * 200_000).reshape(-1, 3).astype(">M8[s]"))
    mask = np.arange(len(array)) % 5 != 1
    kept = lp.filter({"a": array}, mask)["a"]
    assert (kept.dtype, kept.flags.writeable) == (array.dtype, True)
    assert np.array_equal(kept, array[mask])


@on_linux
def test_memory_is_used_again_only_when_no_view_is_left():
    items = pa.array(np.arange(1 << 19))
    lp.release()
    first = lp.filter(items, lambda x: x < 500_000)
    view, address = first.to_numpy()[100:], first.buffers()[1].address
    del first
    others = [lp.filter(items, lambda x: x > 300) for _ in range(8)]
    assert np.array_equal(view, np.arange(100, 500_000))
    assert address not in [each.buffers()[1].address for each in others]
    del view
    assert _core.host_block(4_000_000).ctypes.data == address
    assert all(each.equals(items[301:]) for each in others)


@on_linux
def test_spare_memory_is_bounded():
    def mapped():
        with open("/proc/self/statm") as sizes:
            return int(sizes.read().split()[0]) * mmap.PAGESIZE

    lp.release()
    block, before = 400 << 20, mapped()
    held = [_core.host_block(block) for _ in range(5)]
    del held
    assert round((mapped() - before) / block) == 2
    lp.release()
    assert round((mapped() - before) / block) == 0
