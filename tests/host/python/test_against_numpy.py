"""Every algorithm, on both kinds of array in any layout, gives NumPy's answer."""

import lanepack as lp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_support import INTEGERS, NUMBERS, assert_same, sample, views

few_values = views("i4", elements=st.integers(-1, 1))


@pytest.mark.parametrize("dtype", sample(["f4", "u1"], NUMBERS))
@given(data=st.data())
def test_copy_if_against_a_value(place, dtype, data):
    a = data.draw(views(dtype))
    t = data.draw(views(dtype, shape=())).item()
    placed = place(a)
    assert_same(lp.copy_if(placed, "x > t", extra_args={"t": t}), a[a > t], placed)


@given(data=st.data())
def test_masks_over_leading_axes(place, data):
    # Each length of short rows costs a program.
    few_shapes = st.sampled_from([(), (0, 3), (4, 0), (7, 1), (9, 1, 3), (5, 7, 3)])
    a = data.draw(views("i4", data.draw(sample(few_shapes, st.none()))))
    mask = data.draw(views("?", a.shape[: data.draw(st.integers(0, a.ndim))]))
    placed = place(a)
    assert_same(lp.copy_if(placed, place(mask)), a[mask], placed)
    assert_same(lp.remove_if(placed, mask), a[~mask], placed)


@given(data=st.data())
def test_the_select_family(place, data):
    a = data.draw(views("i4"))
    mask = data.draw(views("?", a.shape))
    placed, keep = place(a), place(mask)
    assert lp.count_if(placed, keep) == np.count_nonzero(mask)
    assert_same(lp.indices_if(placed, keep), np.flatnonzero(mask), placed)
    assert_same(lp.transform_if(placed, "x", keep, dtype="f4"), a[mask].astype("f4"), placed)

    kept, dropped = lp.partition_copy(placed, keep)
    assert_same(kept, a[mask], placed)
    assert_same(dropped, a[~mask], placed)
    both, count = lp.stable_partition(placed, keep)
    assert_same(both, np.concatenate([a[mask], a[~mask]]), placed)
    assert count == kept.size

    unordered = lp.copy_if(placed, keep, ordered=False)
    assert sorted(unordered if placed is a else unordered.get()) == sorted(a[mask])


@given(few_values, st.integers(0, 9))
def test_stencils_bitmasks_and_columns(place, a, first_bit):
    placed, mask = place(a), a != 0
    assert lp.count_if(placed) == np.count_nonzero(a)
    assert_same(lp.indices_if(placed, dtype="u4"), np.flatnonzero(a).astype("u4"), placed)
    assert_same(lp.bitmask_if(placed), np.packbits(mask, bitorder="little"), placed)

    bits = np.packbits(np.r_[np.ones(first_bit, bool), mask.ravel()], bitorder="little")
    assert_same(lp.copy_if(placed, lp.Bitmask(place(bits), first_bit)), a[mask], placed)

    numbers = np.arange(a.size, dtype="f4").reshape(a.shape)
    columns = lp.copy_columns_if([placed, place(numbers)], lp.Stencil(placed, "x != 0"))
    assert_same(columns[0], a[mask], placed)
    assert_same(columns[1], numbers[mask], placed)


@given(few_values)
def test_runs(place, a):
    placed, flat = place(a), a.ravel()
    starts = np.flatnonzero(np.diff(flat, prepend=9))
    assert_same(lp.unique(placed), flat[starts], placed)

    firsts, lengths = lp.run_length_encode(placed)
    assert_same(firsts, flat[starts], placed)
    assert_same(lengths, np.diff(starts, append=a.size), placed)

    keys, values = lp.unique_by_key(placed, place(np.arange(a.size).reshape(a.shape)))
    assert_same(keys, flat[starts], placed)
    assert_same(values, starts, placed)


UFUNCS = [np.add, np.multiply, np.minimum, np.maximum, np.bitwise_and, np.bitwise_xor]


@pytest.mark.parametrize(
    ("op", "dtype"),
    sample(
        [(np.add, "i1"), (np.minimum, "?")],
        [(op, dtype) for op in UFUNCS for dtype in ["?", *INTEGERS[::3]]],
    ),
)
@given(data=st.data())
def test_scans_and_reductions(place, op, dtype, data):
    a = data.draw(views(dtype))
    placed, totals = place(a), op.accumulate(a.ravel())
    assert_same(lp.inclusive_scan(placed, op), totals, placed)
    seeded = op.accumulate(np.r_[np.ones(1, totals.dtype), a.ravel()])
    assert_same(lp.exclusive_scan(placed, op, initial=1), seeded[:-1], placed)
    assert_same(lp.reduce(placed, op, initial=1), seeded[-1], placed)
    if a.size > 0 or op.identity is not None:
        assert_same(lp.reduce(placed, op), op.reduce(a.ravel()), placed)


@pytest.mark.parametrize("dtype", sample(["f4"], NUMBERS))
@given(data=st.data())
def test_argmin_and_argmax(place, dtype, data):
    a = data.draw(views(dtype).filter(np.size))
    assert (lp.argmin(place(a)), lp.argmax(place(a))) == (a.argmin(), a.argmax())


@given(views(">f4"))
def test_the_other_byte_order(a):
    assert_same(lp.copy_if(a, "x > t", extra_args={"t": 0.1}), a[a > 0.1])


@pytest.mark.parametrize("dtype", sample(["c8", "S3"], ["c8", "c16", "S3", "U5", "M8[s]", "g"]))
@given(data=st.data())
def test_masks_move_items_of_any_dtype(place, dtype, data):
    size = data.draw(st.integers(0, 40))
    a = np.random.default_rng(size).integers(1, 99, size * np.dtype(dtype).itemsize, "u1")
    a, mask = a.view(dtype)[::-1], data.draw(views("?", (size,)))
    placed = place(a)
    assert_same(lp.copy_if(placed, mask), a[mask], placed)
