"""Scans and reductions along axes give NumPy's answer."""

import lanepack as lp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from python_support import assert_same, assert_same_outcome, full_scope, sample, views

CUBE = np.arange(24, dtype="i4").reshape(2, 3, 4)
FOLDS = sample([(np.add, "i4")], [(np.add, "i4"), (np.maximum, "i2"), (np.minimum, "?")])


@pytest.mark.parametrize(("op", "dtype"), FOLDS)
@given(data=st.data())
def test_reduce(place, op, dtype, data):
    a = data.draw(views(dtype))
    axis = data.draw(st.integers(-a.ndim - 1, a.ndim) | hnp.valid_tuple_axes(a.ndim))
    seed = data.draw(st.sampled_from([{}, {"initial": 1}]))
    placed = place(a)
    assert_same_outcome(
        lambda: lp.reduce(placed, op, axis=axis, **seed),
        lambda: op.reduce(a, axis=axis, **seed),
        placed,
    )


@pytest.mark.parametrize(("op", "dtype"), FOLDS)
@given(data=st.data())
def test_scans(place, op, dtype, data):
    a = data.draw(views(dtype).filter(np.ndim))
    axis = data.draw(st.integers(-a.ndim, a.ndim - 1))
    placed, totals = place(a), op.accumulate(a, axis)
    assert_same(lp.inclusive_scan(placed, op, axis=axis), totals, placed)
    seeded = op.accumulate(np.insert(a, 0, 1, axis), axis)
    scanned = lp.exclusive_scan(placed, op, axis=axis, initial=1)
    assert_same(scanned, np.delete(seeded, -1, axis), placed)
    assert scanned.flags.c_contiguous


@pytest.mark.parametrize("a", [CUBE, CUBE.T, CUBE[:, :0], CUBE[:, :1], CUBE[0, 0, 1, ...]])
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_each_layout(place, a, axis):
    placed = place(a)
    assert_same_outcome(lambda: lp.reduce(placed, axis=axis), lambda: a.sum(axis), placed)
    assert_same_outcome(
        lambda: lp.inclusive_scan(placed, axis=axis), lambda: a.cumsum(axis), placed
    )


@pytest.mark.parametrize("order", [(2, 0, 1, 3), (3, 2, 1, 0), (0, 3, 1, 2)])
@pytest.mark.parametrize("axis", [0, 2, (1, 2), (0, 3), None])
def test_a_transposed_array_is_reduced_where_it_lies(order, axis, monkeypatch):
    a = np.random.default_rng(1).integers(0, 99, (2, 3, 4, 5), "i4").transpose(order)
    contiguous = np.ascontiguousarray

    def uncopied(array, dtype):
        assert array.flags.c_contiguous
        return contiguous(array, dtype)

    monkeypatch.setattr(np, "ascontiguousarray", uncopied)
    assert_same(lp.reduce(a, axis=axis), a.sum(axis))
    if isinstance(axis, int):
        assert_same(lp.argmax(a, axis), a.argmax(axis))


@pytest.mark.parametrize("axis", [None, 0, 1])
def test_extremes_of_dates(axis):
    dates = np.array([[3, 9, 9], [-5, "NaT", 4], [7, "NaT", -5]], "m8[s]")
    assert np.array_equal(lp.argmax(dates, axis), dates.argmax(axis))
    assert np.array_equal(lp.argmin(dates, axis), dates.argmin(axis))


@full_scope
def test_a_map_sees_the_index_in_the_array(place):
    placed = place(CUBE)
    assert_same(lp.reduce(placed, axis=(2, 0), map_expr="x * i"), (CUBE**2).sum((0, 2)), placed)


@full_scope
def test_a_scan_in_place(place):
    placed = place(CUBE.copy())
    assert lp.inclusive_scan(placed, axis=0, out=placed) is placed
    assert_same(placed, CUBE.cumsum(0, "i4"), placed)


@pytest.mark.parametrize(
    ("attempt", "kind", "words"),
    [
        (lambda: lp.reduce(CUBE, axis=3), IndexError, "axis 3 is out of bounds"),
        (lambda: lp.reduce(CUBE, axis=(0, -3)), ValueError, "duplicate"),
        (lambda: lp.reduce(CUBE[:0], np.minimum, axis=0), ValueError, "the axis is empty"),
        (lambda: lp.inclusive_scan(CUBE, axis=(0, 1)), TypeError, "tuple"),
        (lambda: lp.inclusive_scan(CUBE, axis=0, out=np.empty(24)), ValueError, "out has shape"),
    ],
)
def test_refusals(attempt, kind, words):
    with pytest.raises(kind, match=words):
        attempt()


def test_a_transposed_array_is_reduced_in_c_order_where_the_order_shows():
    array = np.arange(12).reshape(3, 4).T
    assert lp.reduce(array) == 66
    assert lp.reduce(array, map_expr=lambda x, i: x * i) == array.ravel() @ np.arange(12)
    assert lp.reduce(array, lambda a, b: np.where(a != 0, a, b)) == 4
