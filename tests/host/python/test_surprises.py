"""Inputs that are easy to get a wrong answer from, in silence."""

import lanepack as lp
import ml_dtypes
import numpy as np
import pytest
from python_support import assert_same, is_on_device, sample

ITEMS = np.arange(10, dtype="i4")
FLOATS = np.float32([-1, 0.5, np.nan, 2])


@pytest.mark.parametrize(
    ("items", "text", "kept", "advice"),
    [
        (FLOATS, "~isnan(x)", 4, "!"),
        (ITEMS, "x // 2 == 1", 9, "comment"),
        *sample(
            [],
            [
                (FLOATS, "~(x > 0)", 4, "!"),
                (FLOATS, "x > 0,5", 4, r"0\.5"),
                (FLOATS, "0 < x < 1", 2, "&&"),
                (ITEMS, "abs(x) - 3 < 0", 0, "unsigned"),
                (ITEMS, "x & 1 == 0", 0, r"\(x & 1\)"),
            ],
        ),
    ],
)
def test_legal_c_keeps_its_result_and_warns_at_the_callers_line(items, text, kept, advice):
    for _ in range(2):
        with pytest.warns(lp.ExpressionWarning, match=advice) as caught:
            assert lp.count_if(items, text) == kept
        assert [each.filename for each in caught] == [__file__]


def test_a_share_that_is_cut_to_an_integer():
    with pytest.warns(lp.ExpressionWarning, match="dtype"):
        assert lp.reduce(ITEMS, map_expr="x * 0.5") == 20
    assert lp.reduce(ITEMS, map_expr="x * 0.5", dtype="f8") == 22.5


def test_an_array_is_no_number_unless_it_has_no_axes(place):
    with pytest.raises(lp.BuildError, match=r"t\[i\]"):
        lp.count_if(place(ITEMS), "x > t", extra_args={"t": place(ITEMS)})
    with pytest.raises(lp.Error, match="'t'"):
        lp.count_if(place(ITEMS), "x > t[i]", extra_args={"t": place(ITEMS[:9])})
    total = lp.reduce(place(ITEMS[:4]), dtype="i4")
    assert lp.count_if(place(ITEMS), "x > t", extra_args={"t": total}) == 3
    assert lp.count_if(place(ITEMS), lambda x: x > total) == 3
    if is_on_device(total):
        assert lp.count_if(place(ITEMS), "x > t[0]", extra_args={"t": total}) == 3


def test_values_keep_their_sign_and_precision():
    assert lp.count_if(np.uint32([0, 5, 4e9]), "x > t", extra_args={"t": np.int32(-1)}) == 3
    items = np.array([0.1], ml_dtypes.bfloat16)
    assert (
        lp.count_if(items, "x == t", extra_args={"t": 0.1}) == lp.count_if(items, "x == 0.1") == 1
    )


def test_bools_whose_bytes_are_not_0_or_1(place):
    flags = place(np.uint8([0, 2, 255, 1, 0]).view("?"))
    assert_same(lp.reduce(flags), np.int64(3), flags)
    assert lp.argmax(flags) == 1
    assert lp.run_length_encode(flags)[1].size == 3
    assert lp.count_if(place(ITEMS[:5]), "t[i] == 1", extra_args={"t": flags}) == 3
    assert_same(lp.remove_if(flags, "x == 0", out=flags), np.ones(3, "?"), flags)


@pytest.mark.parametrize("dtype", sample(["c8"], ["c8", "c16"]))
def test_complex_sums_and_products(dtype):
    grid = (np.arange(12) % 3 + 1j * (np.arange(12) % 2)).astype(dtype).reshape(3, 4) + 1
    assert_same(lp.reduce(grid), grid.sum())
    assert_same(lp.reduce(grid[:0]), grid[:0].sum())
    assert_same(lp.reduce(grid, np.multiply, axis=1), grid.prod(1))
    assert_same(lp.exclusive_scan(grid), np.cumsum(grid) - grid.ravel())
    assert_same(lp.reduce(ITEMS, dtype=dtype), ITEMS.sum(dtype=dtype))


@pytest.mark.parametrize("axis", [0, -1])
def test_argmax_along_an_axis(place, axis):
    grid = np.random.default_rng(1).integers(0, 9, (40, 3, 700)).astype("f4")
    grid[3, 1, 5::9] = grid[9, 1, 5] = np.nan
    placed = place(grid)
    assert_same(lp.argmax(placed, axis), grid.argmax(axis), placed)
    with pytest.raises(ValueError, match="empty axis"):
        lp.argmin(np.empty((0, 3, 0)), axis)


@pytest.mark.parametrize("axis", [None, -1])
def test_a_scan_of_floats_never_falls_and_is_level_on_a_zero(axis):
    items = np.tile(np.float32([0, 0.1]), (3, 20_000))
    totals = lp.inclusive_scan(items, axis=axis)
    steps = np.diff(totals, prepend=0).reshape(items.shape)
    assert steps.min() == 0
    assert not steps[items == 0].any()
    np.testing.assert_allclose(totals, np.cumsum(items, axis, "f8"), rtol=1e-4)
