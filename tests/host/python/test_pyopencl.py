"""Queues, events, contexts and threads, and authors' own kernels."""

import gc
import mmap
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lanepack as lp
import numpy as np
import pytest
from python_support import assert_same, require_the_transform

cl = pytest.importorskip("pyopencl")
cl_array = pytest.importorskip("pyopencl.array")
cl_tools = pytest.importorskip("pyopencl.tools")

ITEMS = np.arange(1000, dtype="i4")
ODD = ITEMS % 2 == 1
COMPLETE = cl.command_execution_status.COMPLETE

RANKS = """
#include "lanepack/subgroup.h"
LP_KERNEL void ranks(global uint* out) {
  LP_SUBGROUP(sg);
  out[get_global_id(0)] = lp_rank(sg, 1);
}
"""


@pytest.mark.parametrize("step", [1, 2])
def test_a_scan_waits_for_the_arrays_events_and_the_host_does_not(queue, step):
    other = cl.CommandQueue(queue.context)
    items = cl_array.zeros(other, ITEMS.size, "i1")
    gate = cl.UserEvent(queue.context)
    items.add_event(cl.enqueue_fill_buffer(other, items.data, np.int8(1), 0, items.size, [gate]))
    other.flush()
    try:
        view = cl_array.Array(
            queue, 500, "i1", data=items.data, strides=(step,), events=items.events
        )
        totals = lp.inclusive_scan(view)
        assert totals.queue == queue
        assert totals.events[-1].command_queue == queue
        assert totals.events[-1].command_execution_status != COMPLETE
    finally:
        gate.set_status(COMPLETE)
    assert_same(totals, np.arange(1, 501), totals)


def test_the_gil_is_released_while_a_call_waits(queue):
    # With the GIL held, the timer's thread could never open the gate.
    items, gate = cl_array.to_device(queue, ITEMS), cl.UserEvent(queue.context)
    assert lp.count_if(items) == 999
    threading.Timer(0.2, gate.set_status, [COMPLETE]).start()
    assert lp.count_if(items, wait_for=[gate]) == 999
    assert gate.command_execution_status == COMPLETE


def test_threads_share_an_engine(place):
    def keeps_its_own(step):
        items = place(ITEMS * step)
        for _ in range(50):
            assert_same(lp.copy_if(items, ODD), ITEMS[ODD] * step, items)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(keeps_its_own, range(4)))


def test_nothing_passes_through_the_host(queue):
    flags = cl.mem_flags.COPY_HOST_PTR | cl.mem_flags.HOST_NO_ACCESS
    sealed = cl.Buffer(queue.context, flags, hostbuf=ITEMS)
    pool = cl_tools.MemoryPool(cl_tools.ImmediateAllocator(queue))
    items = cl_array.Array(queue.context, ITEMS.shape, "i4", data=sealed, allocator=pool)
    kept = lp.copy_if(items[::-1], ODD, queue=queue)
    assert_same(kept, ITEMS[::-1][ODD], items)
    assert pool.active_blocks == 1


def test_large_results_are_right_and_are_freed(queue):
    def resident_bytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE

    ones = cl_array.to_device(queue, np.ones((1 << 20) + 3, "i1"))
    totals = lp.inclusive_scan(ones)
    assert_same(totals, np.arange(1, ones.size + 1), ones)
    before = resident_bytes()
    for _ in range(30):
        lp.inclusive_scan(ones)  # Dropped while it runs.
        queue.finish()
    assert resident_bytes() - before < 15 * totals.nbytes


def test_release_lets_go_of_a_context(queue):
    context = cl.Context([queue.device])
    before = context.reference_count
    lp.count_if(ITEMS, ODD, queue=cl.CommandQueue(context))
    assert context.reference_count > before
    lp.release()
    gc.collect()
    assert context.reference_count == before


def test_refusals(queue):
    items = cl_array.to_device(queue, ITEMS)
    with pytest.raises(ValueError, match="no queue"):
        lp.copy_if(items.with_queue(None), ODD)
    with pytest.raises(ValueError, match="another context"):
        lp.copy_if(items, ODD, queue=cl.CommandQueue(cl.Context([queue.device])))
    with pytest.raises(TypeError, match="NumPy array"):
        lp.copy_if(ITEMS, items)
    with pytest.raises(TypeError, match="byte order"):
        lp.copy_if(items.view(">i4"), ODD)
    with pytest.raises(TypeError, match="Event"):
        lp.copy_if(items, ODD, wait_for=[queue])
    with pytest.raises(ValueError, match="outside its buffer"):
        lp.count_if(cl_array.Array(queue, 600, "i4", data=items.data, strides=(8,)))


def test_a_forced_variant(queue):
    engine = lp.Engine(queue, backend="emulated", width=8)
    assert engine.variant_for("i4", ITEMS.size).startswith("emulated/8")
    assert "-DLP_WIDTH=8" in lp.build_options(queue, engine=engine)


@pytest.mark.parametrize("how", ["build_options", "build_program"])
def test_an_authors_kernel(queue, how):
    if how == "build_options":
        emulating = lp.Engine(queue, backend="emulated")
        options = lp.build_options(queue, width=16, engine=emulating)
        program = cl.Program(queue.context, RANKS).build(options)
    else:
        require_the_transform(queue)
        program, backend, width = lp.build_program(queue, RANKS, width=16)
        assert width == 16
        assert "PoCL" not in queue.device.version or backend == "khr_ballot"
    out = cl_array.empty(queue, 64, "u4")
    program.ranks(queue, (64,), (64,), out.data)
    assert_same(out, np.arange(64, dtype="u4") % 16, out)


@pytest.fixture
def pool(queue):
    return cl_tools.MemoryPool(cl_tools.ImmediateAllocator(queue))


@pytest.mark.parametrize("limit", [-1, 499, np.int32(998), 5000])
@pytest.mark.parametrize("part", [np.s_[:], np.s_[7:], np.s_[::2], np.s_[:0]], ids=str)
def test_a_selection_from_a_pool_is_a_whole_array(queue, pool, part, limit):
    items, plain = cl_array.to_device(queue, ITEMS, allocator=pool)[part], ITEMS[part]
    for select, mask in [(lp.copy_if, plain > limit), (lp.remove_if, plain <= limit)]:
        kept, right = select(items, "x > t", extra_args={"t": limit}), plain[mask]
        assert (kept.shape, kept.size, kept.nbytes) == (right.shape, right.size, right.nbytes)
        assert (kept.queue, kept.allocator) == (queue, pool)
        assert kept.flags.c_contiguous
        assert_same(kept, right, kept)
        assert_same(lp.copy_if(kept, "x > t", extra_args={"t": limit}), right[right > limit], kept)


def test_a_selection_from_a_pool_waits_for_events_and_warns_each_time(queue, pool):
    other, gate = cl.CommandQueue(queue.context), cl.UserEvent(queue.context)
    items = cl_array.to_device(queue, ITEMS.reshape(10, 100), allocator=pool)
    lp.copy_if(items, "x > t", extra_args={"t": 0})
    items.add_event(cl.enqueue_fill_buffer(other, items.data, np.int32(-1), 0, 40, [gate]))
    other.flush()
    threading.Timer(0.2, gate.set_status, [COMPLETE]).start()
    assert lp.copy_if(items, "x > t", extra_args={"t": 0}).get().tolist() == list(range(10, 1000))
    for _ in range(2):
        with pytest.warns(lp.ExpressionWarning) as warned:
            lp.copy_if(items, "0 < x < 9")
        assert warned[0].filename == __file__


@pytest.mark.parametrize("shape", [(), (0,), (6,), (2, 0, 3), (2, 1, 3)])
def test_a_result_is_as_pyopencl_s_own_constructor_makes_it(queue, shape):
    pool = cl_tools.MemoryPool(cl_tools.ImmediateAllocator(queue))
    places = np.zeros(shape, "i8")
    made = lp.take(cl_array.to_device(queue, ITEMS + 1, allocator=pool), places)
    model = cl_array.Array(queue, shape, ITEMS.dtype, allocator=pool)
    for name in vars(model).keys() - {"base_data", "events", "_flags"}:
        assert getattr(made, name) == getattr(model, name), name
    assert_same(made.get(), np.ones(shape, ITEMS.dtype))
