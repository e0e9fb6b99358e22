"""take, repeat and nonzero give NumPy's answer, or raise as it does."""

import lanepack as lp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from python_support import assert_same, assert_same_outcome, sample, views

ITEMS = np.arange(10, dtype="i4")
TABLE = np.arange(45, dtype="i4").reshape(3, 5, 3)
# Rows of 2 or 4 items move as wider words, and each width costs a program.
shapes = st.lists(st.sampled_from(sample([0, 1, 3, 5], range(9))), max_size=3).map(tuple)


def axes_of(a):
    return st.none() | st.integers(-a.ndim - 1, a.ndim)


@pytest.mark.parametrize("mode", sample(["raise"], ["raise", "wrap", "clip"]))
@given(data=st.data())
def test_take(place, mode, data):
    # NumPy never returns from wrapping an index into an empty axis of an empty array.
    a = data.draw(views("i4", data.draw(shapes.filter(lambda s: mode != "wrap" or 0 not in s))))
    shape = data.draw(hnp.array_shapes(min_dims=0, max_dims=2, min_side=0, max_side=3))
    indices, axis = data.draw(views("i8", shape, st.integers(-4, 3))), data.draw(axes_of(a))
    placed = place(a)
    assert_same_outcome(
        lambda: lp.take(placed, place(indices), axis, mode=mode),
        lambda: np.take(a, indices, axis, mode=mode),
        placed,
    )


@pytest.mark.parametrize("mode", ["wrap", "clip"])
def test_indices_out_of_range(place, mode):
    placed, indices = place(ITEMS), [-11, -1, 3, 10, 25]
    assert_same(lp.take(placed, indices, mode=mode), ITEMS.take(indices, mode=mode), placed)
    with pytest.raises(IndexError, match="out of bounds for an axis of size 10"):
        lp.take(placed, indices)


@pytest.mark.parametrize("axis", [None, 0, 1, -1])
def test_each_axis(place, axis):
    placed, counts = place(TABLE), np.arange(TABLE.size if axis is None else TABLE.shape[axis]) % 3
    assert_same(lp.take(placed, [[2, -1]], axis), TABLE.take([[2, -1]], axis), placed)
    assert_same(lp.repeat(placed, 2, axis), TABLE.repeat(2, axis), placed)
    assert_same(lp.repeat(placed, counts, axis), TABLE.repeat(counts, axis), placed)


@pytest.mark.parametrize("axis", [None, 0, 1])
def test_a_few_items_of_a_strided_array(axis):
    base = np.arange(12_000, dtype="i4").reshape(100, 120)
    for view in base[::-2, 3::2], base.T, np.broadcast_to(base[5, ::-3], (40, 40)):
        assert_same(lp.take(view, [7, -1, 0], axis), view.take([7, -1, 0], axis))
    with pytest.raises(IndexError, match="out of bounds"):
        lp.take(base[::2, ::2], [3000], axis)


def test_take_over_its_input(place):
    placed = place(ITEMS.copy())
    assert lp.take(placed, list(range(9, -1, -1)), out=placed) is placed
    assert_same(placed, ITEMS[::-1], placed)


@given(data=st.data())
def test_repeat(place, data):
    a = data.draw(views("i4", data.draw(shapes)))
    axis = data.draw(axes_of(a))
    shape = data.draw(st.sampled_from([(), (1,), (a.size,), *((n,) for n in a.shape)]))
    counts, placed = data.draw(views("i8", shape, st.integers(0, 4))), place(a)
    assert_same_outcome(
        lambda: lp.repeat(placed, place(counts), axis), lambda: np.repeat(a, counts, axis), placed
    )


@pytest.mark.parametrize("counts", [-1, [1, -1, 1], [2**62, 2**62, 2**62]])
def test_bad_counts(place, counts):
    with pytest.raises(ValueError, match="negative"):
        lp.repeat(place(ITEMS[:3]), place(np.array(counts)))


@pytest.mark.parametrize("dtype", sample(["?"], ["?", "i2", "f2", "f4", "c8"]))
@given(data=st.data())
def test_nonzero(place, dtype, data):
    a = data.draw(views(dtype).filter(np.ndim))
    placed = place(a)
    assert_same_outcome(lambda: lp.nonzero(placed), a.nonzero, placed)


@pytest.mark.parametrize(
    ("attempt", "kind", "words"),
    [
        (lambda: lp.take(ITEMS, [0.5]), TypeError, "indices must be integers"),
        (lambda: lp.take(ITEMS, [0], mode="fill"), ValueError, "'wrap'"),
        (lambda: lp.take(ITEMS[:0], [0], mode="clip"), IndexError, "empty axis"),
        (lambda: lp.take(ITEMS, [0], out=ITEMS.copy()), ValueError, "out has shape"),
        (lambda: lp.repeat(ITEMS, 1.5), TypeError, "repeats must be integers"),
        (lambda: lp.repeat(ITEMS, [1, 2]), ValueError, "10 to repeat"),
        (lambda: lp.repeat(ITEMS, 2**60), lp.Error, "in one buffer"),
        (lambda: lp.nonzero(np.int32(1)), ValueError, "at least one axis"),
        (lambda: lp.nonzero(ITEMS.astype("S2")), TypeError, "bools and numbers"),
    ],
)
def test_refusals(attempt, kind, words):
    with pytest.raises(kind, match=words):
        attempt()
