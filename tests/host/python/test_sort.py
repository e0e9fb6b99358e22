"""Sorts and top-k give the answer of NumPy's stable sort."""

import lanepack as lp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_support import NUMBERS, assert_same, sample, views

DTYPES = sample(["f4"], [*NUMBERS, "?", ">i4"])


def stable_order(a, axis, descending):
    """NaNs are last either way."""
    turned = (-a if a.dtype.kind == "f" else ~a) if descending else a
    return np.argsort(turned, axis, kind="stable")


def along(a, order, axis):
    return np.take_along_axis(a.reshape(-1) if axis is None else a, order, axis or 0)


def draw_case(data, dtype):
    a = data.draw(views(dtype).filter(np.ndim))
    axis = data.draw(st.none() | st.integers(-a.ndim, a.ndim - 1))
    return a, axis, data.draw(st.booleans())


@pytest.mark.parametrize("dtype", DTYPES)
@given(data=st.data())
def test_sort_and_argsort(place, dtype, data):
    a, axis, descending = draw_case(data, dtype)
    placed, order = place(a), stable_order(a, axis, descending)
    assert_same(lp.argsort(placed, axis, descending=descending), order, placed)
    assert_same(lp.sort(placed, axis, descending=descending), along(a, order, axis), placed)


@pytest.mark.parametrize("dtype", DTYPES)
@given(data=st.data(), k=st.integers(0, 14), in_order=st.booleans())
def test_top_k_and_kth_item(place, dtype, data, k, in_order):
    a, axis, largest = draw_case(data, dtype)
    placed, order = place(a), stable_order(a, axis, largest)
    length = order.shape[axis or 0]
    first = order.take(np.arange(min(k, length)), axis or 0)
    first = first if in_order else np.sort(first, axis or 0)
    items, places = lp.top_k(placed, k, axis, largest=largest, sorted=in_order)
    assert_same(places, first, placed)
    assert_same(items, along(a, first, axis), placed)

    if k >= length:
        with pytest.raises(IndexError, match="out of bounds"):
            lp.kth_item(placed, k, axis)
        return
    item, at = lp.kth_item(placed, k - length, axis, descending=largest)
    assert_same(at, order.take(k, axis or 0), placed)
    assert_same(item, along(a, order, axis).take(k, axis or 0), placed)


def test_a_long_array_in_place_and_its_top(place):
    a = np.random.default_rng(1).standard_normal(300_001).astype("f4").round(2)
    placed = place(a.copy())
    assert_same(lp.top_k(placed, 1000)[1], stable_order(a, 0, True)[:1000], placed)
    assert lp.sort(placed, out=placed) is placed
    assert_same(placed, np.sort(a, kind="stable"), placed)


def test_sort_by_key_moves_any_values(place):
    keys = place(np.float32([2, np.nan, -0.0, 0, 2]))
    ordered, moved = lp.sort_by_key(keys, np.array(list("abcde"), "U2"), descending=True)
    assert_same(ordered, np.float32([2, 2, -0.0, 0, np.nan]), keys)
    assert_same(moved, np.array(list("aecdb"), "U2"), keys)


def test_records_by_a_key_and_a_range_of_its_bits():
    a = np.array([(0x31, 1), (0x12, 2), (0x30, 3), (0x120, 4)], [("id", "u4"), ("n", "i4")])
    ordered = lp.sort(a, key="x.id + t", key_dtype="u4", bits=(4, 8), extra_args={"t": 1})
    assert ordered["n"].tolist() == [2, 4, 1, 3]


def test_segmented_sort():
    a = np.float32([9, 8, 7, 6, 5, 4, 3])
    assert lp.segmented_sort(a, [2, 4, 4, 6]).tolist() == [9, 8, 6, 7, 4, 5, 3]
    with pytest.raises(lp.InvalidData):
        lp.segmented_sort(a, [0, 8])


@given(a=views("f4", elements=st.sampled_from([0, 1, -1, 2.5, np.inf, np.nan])))
def test_sorted_unique(place, a):
    placed = place(a)
    for ours, theirs in zip(
        lp.sorted_unique(placed), np.unique(a, return_counts=True), strict=True
    ):
        assert_same(ours, theirs, placed)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: lp.sort(np.complex64([1])), TypeError, "give a key"),
        (lambda: lp.sorted_unique(np.array(["a"])), TypeError, "only real numbers"),
        (lambda: lp.sort([1], key_dtype="i4"), TypeError, "key, which is not given"),
        (lambda: lp.sort(np.int8([1]), bits=(0, 9)), ValueError, "of the 8 in int8"),
        (lambda: lp.sort([1], axis=1), IndexError, "axis 1"),
        (lambda: lp.top_k([1], -1), ValueError, "negative"),
        (lambda: lp.top_k([1], 0.5), TypeError, "integer"),
        (lambda: lp.sort_by_key([1, 2], [1]), ValueError, "values has shape"),
    ],
)
def test_refusals(call, kind, words):
    with pytest.raises(kind, match=words):
        call()
