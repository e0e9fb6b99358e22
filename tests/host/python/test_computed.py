"""Inputs and outputs that are expressions: Generated, and scan_into."""

import lanepack as lp
import numpy as np
import pytest
from hypothesis import given
from python_support import assert_same, full_scope, sample, views

ITEMS = np.arange(10, dtype="i4")
SQUARES = lp.Generated("i * i", 10, "i4")


@pytest.mark.optimised
def test_a_count_over_more_items_than_a_buffer_holds():
    assert lp.count_if(lp.Generated("i", 2**33, np.uint64), "x % 4 != 0") == 3 * 2**31


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (lambda a: lp.copy_if(a, "x > 9"), lambda a: a[a > 9]),
        (lp.inclusive_scan, np.cumsum),
        *sample(
            [],
            [
                (lp.reduce, np.sum),
                (lp.indices_if, np.flatnonzero),
                (lambda a: lp.exclusive_scan(a, axis=0), lambda a: a.cumsum() - a),
                (lambda a: lp.take(np.arange(99), a), lambda a: a.astype("i8")),
                (lambda a: lp.repeat(a, a), lambda a: a.repeat(a)),
                (lambda a: lp.histogram(a)[0], lambda a: np.histogram(a)[0]),
            ],
        ),
    ],
)
def test_generated_items_are_as_stored_ones(ours, theirs):
    assert_same(ours(SQUARES), theirs(ITEMS**2))


@given(views("i4"))
def test_scan_into_compacts(place, a):
    placed, kept = place(a), a[a > 0]
    compact = {"map_expr": "x > 0", "position": "x > 0 ? before : -1"}
    fresh = lp.scan_into(placed, "x", result_dtype="i4", **compact)
    assert_same(fresh, np.r_[kept, np.zeros(a.size - kept.size, "i4")], placed)
    out = place(np.full((2, 2), -1, "i4"))
    assert lp.scan_into(placed, "x", out=out, **compact) is out
    assert_same(out, np.r_[kept, np.full(4, -1, "i4")][:4].reshape(2, 2), placed)


@pytest.mark.parametrize("dtype", ["i4", "u8", "f4"])
@pytest.mark.parametrize("initial", [None, 4])
@full_scope
def test_scan_into_a_drawdown(place, dtype, initial):
    a = np.array([3, 1, 5, 2, 9, 8], dtype)
    placed, peaks = place(a), np.maximum(np.maximum.accumulate(a), initial or 0)
    assert_same(lp.scan_into(placed, "total - x", np.maximum, initial=initial), peaks - a, placed)


@full_scope
def test_scan_into_reads_a_scalar_alike_in_every_expression():
    a = np.float32([0.1, 0.2, 0.1])
    compact = {"map_expr": "x > t", "position": "x > t ? before : -1", "extra_args": {"t": 0.1}}
    kept = lp.scan_into(a, "x", dtype="i8", result_dtype="f4", **compact)
    assert_same(kept, np.float32([0.2, 0, 0]))


@pytest.mark.parametrize(
    ("attempt", "kind", "words"),
    [
        (lambda: lp.Generated("i", -1, "i4"), ValueError, "not -1"),
        (lambda: lp.count_if(lp.Generated(7, 1, "i4")), TypeError, "string"),
        (lambda: lp.count_if(ITEMS, "t[x]", extra_args={"t": SQUARES}), TypeError, "in memory"),
        (lambda: lp.scan_into(ITEMS, "total", "a + b"), ValueError, "initial"),
        (lambda: lp.scan_into(ITEMS, "total", out=np.empty(3)), lp.OutputTooSmall, "needs 10"),
    ],
)
def test_refusals(attempt, kind, words):
    with pytest.raises(kind, match=words):
        attempt()
