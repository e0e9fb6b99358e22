"""Scans, reductions and selections by keys and by segments give a plain loop's answer."""

from itertools import pairwise

import lanepack as lp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_support import INTEGERS, assert_same, full_scope, sample, views

ITEMS = np.int32([3, 4, 5])
FOLDS = sample(
    [(np.add, "i4")],
    [(np.add, dtype) for dtype in INTEGERS[1::3]] + [(np.add, "i4"), (np.bitwise_and, "?")],
)


def folded(op, flat, offsets, initial):
    """Each segment's total, and each item's inclusive and exclusive one, with 0 in no segment."""
    dtype = op.accumulate(flat).dtype
    totals, inclusive, exclusive = [], np.zeros(flat.size, dtype), np.zeros(flat.size, dtype)
    for first, end in pairwise(offsets):
        seeded = op.accumulate(np.r_[np.array([initial], dtype), flat[first:end].astype(dtype)])
        totals.append(seeded[-1])
        inclusive[first:end], exclusive[first:end] = op.accumulate(flat[first:end]), seeded[:-1]
    return np.array(totals, dtype), inclusive, exclusive


@st.composite
def offsets_within(draw, size):
    offsets = draw(views("i8", (draw(st.integers(1, 9)),), st.integers(0, size)))
    offsets[:] = np.sort(offsets)
    return offsets


@pytest.mark.parametrize(("op", "dtype"), FOLDS)
@given(data=st.data())
def test_by_key(place, op, dtype, data):
    keys = data.draw(views("i4", elements=st.integers(0, 1)))
    values = data.draw(views(dtype, keys.shape))
    starts = np.flatnonzero(np.diff(keys.ravel(), prepend=9))
    totals, inclusive, exclusive = folded(op, values.ravel(), [*starts, keys.size], op.identity)
    k, v = place(keys), place(values)
    firsts, sums = lp.reduce_by_key(k, v, op)
    assert_same(firsts, keys.ravel()[starts], k)
    assert_same(sums, totals, k)
    assert_same(lp.inclusive_scan_by_key(k, v, op), inclusive, k)
    assert_same(lp.exclusive_scan_by_key(k, values, op), exclusive, k)
    seeded = folded(op, values.ravel(), [*starts, keys.size], 1)[2]
    assert_same(lp.exclusive_scan_by_key(k, v, op, initial=1), seeded, k)


@full_scope
def test_each_expression_takes_scalars_in_the_type_of_its_items(place):
    # As a double, t would be less than the value 0.1; as a float, `step` could not follow a %.
    keys, values = place(np.int32([10, 11, 20, 21])), np.float32([0.1, 0.2, 0.3, 0.4])
    firsts, counts = lp.reduce_by_key(
        keys,
        values,
        equal="a - a % step == b - b % step",
        map_expr="x > t",
        dtype="i4",
        extra_args={"t": 0.1, "step": 10},
    )
    assert_same(firsts, np.int32([10, 20]), keys)
    assert_same(counts, np.int32([1, 2]), keys)


def test_output_over_the_keys(place):
    i = np.arange(1 << 22, dtype="i4")
    keys = place(i // 100000)
    assert lp.exclusive_scan_by_key(keys, place(np.ones_like(i)), out=keys) is keys
    assert_same(keys, i % 100000, keys)


@pytest.mark.parametrize(("op", "dtype"), FOLDS)
@given(data=st.data())
def test_by_offsets(place, op, dtype, data):
    a = data.draw(views(dtype))
    offsets = data.draw(offsets_within(a.size))
    placed, edges = place(a), place(offsets)
    for initial in (None, 1):
        totals, inclusive, exclusive = folded(op, a.ravel(), offsets, initial or op.identity)
        assert_same(lp.segmented_reduce(placed, edges, op, initial=initial), totals, placed)
        scanned = lp.segmented_exclusive_scan(placed, edges, op, initial=initial)
        assert_same(scanned, exclusive, placed)
    assert_same(lp.segmented_inclusive_scan(placed, offsets.tolist(), op), inclusive, placed)


@given(data=st.data())
def test_by_heads(place, data):
    a = data.draw(views("i4"))
    mask = data.draw(views("?", a.shape))
    offsets = sorted({0, *np.flatnonzero(mask), a.size})
    totals, inclusive, exclusive = folded(np.add, a.ravel(), offsets, 0)
    placed, heads = place(a), lp.Heads(place(mask))
    assert_same(lp.segmented_reduce(placed, heads), totals, placed)
    assert_same(lp.segmented_inclusive_scan(placed, heads), inclusive, placed)
    assert_same(lp.segmented_exclusive_scan(placed, heads), exclusive, placed)


@pytest.mark.parametrize("offset_dtype", sample(["i8"], ["i8", "u4", "u2"]))
@given(data=st.data())
def test_segmented_copy_if(place, offset_dtype, data):
    a = data.draw(views("i4"))
    offsets = data.draw(offsets_within(a.size)).astype(offset_dtype, copy=False)
    parts = [part[part > 0] for part in np.split(a.ravel(), offsets)[1:-1]]
    placed = place(a)
    kept, rebased = lp.segmented_copy_if(placed, place(offsets), "x > 0")
    assert_same(kept, np.concatenate([ITEMS[:0], *parts]), placed)
    wide = offset_dtype if offsets.itemsize >= 4 else "i8"
    assert_same(rebased, np.cumsum([0, *map(len, parts)], dtype=wide), placed)


def test_empty_segments(place):
    placed = place(ITEMS)
    assert_same(lp.segmented_reduce(placed, [0, 0, 2, 2, 3, 3]), np.int64([0, 7, 0, 5, 0]), placed)
    assert_same(lp.segmented_reduce(place(ITEMS[:0]), [0, 0]), np.int64([0]), placed)


@pytest.mark.parametrize(("op", "totals"), [(np.minimum, [2**31 - 1, 3]), ("b", [0, 5])])
@full_scope
def test_an_empty_segment_without_an_identity(op, totals):
    assert_same(lp.segmented_reduce(ITEMS, [0, 0, 3], op), np.int32(totals))


def test_out_keeps_what_is_in_no_segment(place):
    placed, out = place(ITEMS), place(np.full(3, -1))
    assert lp.segmented_inclusive_scan(placed, [1, 2], out=out) is out
    assert_same(out, np.int64([-1, 4, -1]), placed)


@pytest.mark.parametrize("offsets", [[0, 2, 1], [0, 4], [-1, 3], [0, 2**40, 3]])
def test_bad_offsets(place, offsets):
    placed, guarded = place(ITEMS), place(np.full(9, -1))
    for attempt in (
        lambda: lp.segmented_reduce(placed, offsets, out=guarded[3:6]),
        lambda: lp.segmented_inclusive_scan(placed, offsets, out=guarded[3:6]),
        lambda: lp.segmented_exclusive_scan(placed, offsets),
        lambda: lp.segmented_copy_if(placed, offsets, "x > 0"),
    ):
        with pytest.raises(lp.InvalidData, match="offset"):
            attempt()
    assert_same(guarded[:3], np.full(3, -1), placed)
    assert_same(guarded[6:], np.full(3, -1), placed)


@full_scope
def test_the_other_byte_order():
    offsets = np.array([0, 1, 3], ">i8")
    assert_same(lp.segmented_reduce(ITEMS.astype(">i4"), offsets), np.int64([3, 9]))
    kept, rebased = lp.segmented_copy_if(ITEMS.astype(">i4"), offsets, "x > 3")
    assert (kept.tolist(), rebased.tolist()) == ([4, 5], [0, 0, 2])


@pytest.mark.parametrize(
    ("attempt", "kind", "words"),
    [
        (lambda: lp.reduce_by_key(ITEMS, ITEMS[1:]), ValueError, r"values has shape \(2,\)"),
        (lambda: lp.exclusive_scan_by_key(ITEMS, ITEMS, "a + b"), lp.Error, "initial"),
        (lambda: lp.segmented_reduce(ITEMS, []), ValueError, "at least one"),
        (lambda: lp.segmented_reduce(ITEMS, [0.0, 3.0]), TypeError, "offsets must be integers"),
        (lambda: lp.segmented_reduce(ITEMS, ITEMS > 3), TypeError, "not bool"),
        (lambda: lp.segmented_reduce(ITEMS, [[0, 3]]), ValueError, "one axis"),
        (lambda: lp.segmented_reduce(ITEMS, [0, 1, 3], out=np.int64([0])), ValueError, "needs 2"),
        (lambda: lp.segmented_reduce(ITEMS, lp.Heads([True])), ValueError, "the filter has shape"),
        (lambda: lp.segmented_copy_if(ITEMS, lp.Heads("x"), "x"), TypeError, "needs offsets"),
    ],
)
def test_refusals(attempt, kind, words):
    with pytest.raises(kind, match=words):
        attempt()
