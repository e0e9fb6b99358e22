"""bincount and histogram give NumPy's answer, or raise as it does."""

import lanepack as lp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_support import assert_same, assert_same_outcome, full_scope, sample, views

ITEMS = np.linspace(0, 1, 8)
# Their sums are exact, in any order.
whole_weights = st.integers(-9, 9)
edges = st.lists(st.integers(-40, 40).map(lambda n: n / 4), min_size=2, max_size=6).map(sorted)


@pytest.mark.parametrize("dtype", sample(["i8"], ["i8", "i1", "u4"]))
@given(data=st.data())
def test_bincount(place, dtype, data):
    x = data.draw(views(dtype, (data.draw(st.integers(0, 60)),), st.integers(0, 99)))
    weights, least = data.draw(views("f8", x.shape, whole_weights)), data.draw(st.integers(0, 120))
    placed = place(x)
    assert_same(lp.bincount(placed, minlength=least), np.bincount(x, minlength=least), placed)
    assert_same(lp.bincount(placed, place(weights), least), np.bincount(x, weights, least), placed)


def test_bincount_of_nothing_of_high_items_and_of_more_than_a_float_counts(place):
    like = place(ITEMS)
    assert_same(lp.bincount(place(np.int64([])), minlength=3), np.zeros(3, "i8"), like)
    assert_same(lp.bincount([]), np.int64([]))
    expected = np.zeros(65536, "i8")
    expected[[65535, 40000]] = 1
    assert_same(lp.bincount(place(np.uint16([65535, 40000]))), expected, like)
    assert_same(lp.bincount(place(np.zeros(2**24 + 3, "u2"))), np.int64([16777219]), like)


def test_a_negative_item(place):
    with pytest.raises(ValueError, match="must not be negative"):
        lp.bincount(place(np.int64([3, -1])))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("dtype", "weight_dtype"),
    sample([("f8", "f8")], [("f8", "f8"), ("f4", "f4"), ("i1", "i4"), ("i8", "c8"), ("?", "i8")]),
)
@given(data=st.data())
def test_histogram(place, dtype, weight_dtype, data):
    numbers = {"f": st.integers(-80, 80).map(lambda n: n / 8), "i": st.integers(-9, 9), "b": None}
    a = data.draw(views(dtype, elements=numbers[np.dtype(dtype).kind]))
    weights = data.draw(st.none() | views(weight_dtype, a.shape, whole_weights))
    bins = data.draw(st.integers(1, 30) | edges | st.just("sturges"))
    limits = data.draw(st.none() | edges.map(lambda e: (e[0], e[-1])))
    density = data.draw(st.booleans())
    placed, beside = place(a), None if weights is None else place(weights)
    assert_same_outcome(
        lambda: lp.histogram(placed, bins, limits, density, beside),
        lambda: np.histogram(a, bins, limits, density, weights),
        placed,
    )


def test_a_value_on_an_edge(place):
    placed = place(ITEMS)
    for bins, limits in ((7, (0, 1)), (7, None), (placed, None)):
        counts, found = lp.histogram(placed, bins, limits)
        assert_same(counts, np.int64([1, 1, 1, 1, 1, 1, 2]), placed)
        assert_same(found, ITEMS, placed)


def test_nans_are_left_out_of_a_range_and_spoil_one_that_is_found(place):
    placed = place(np.array([0.5, np.nan, np.inf]))
    assert_same(lp.histogram(placed, 1, (0, 1))[0], np.int64([1]), placed)
    with pytest.raises(ValueError, match="not finite"):
        lp.histogram(placed)


@full_scope
@pytest.mark.parametrize("bins", [3, 2**62 + np.int64([2, 3, 3, 5000, 100001])])
def test_integers_that_no_double_holds(place, bins):
    a = 2**62 + np.int64([1, 2, 3, 4999, 5000, 100001])
    placed = place(a)
    assert_same_outcome(lambda: lp.histogram(placed, bins), lambda: np.histogram(a, bins), placed)


def test_an_input_goes_to_the_device_once(monkeypatch):
    lent, lend = [], lp._calls.host.HostCall._lend
    monkeypatch.setattr(
        lp._calls.host.HostCall, "_lend", lambda call, flat: lent.append(flat) or lend(call, flat)
    )
    lp.histogram(ITEMS)
    lp.bincount([1, 2])
    lp.repeat(np.int32([7, 8, 9]), [1, 0, 2])
    assert sorted(flat.size for flat in lent) == [2, 3, 3, 8]


@pytest.mark.parametrize(
    ("attempt", "kind", "words"),
    [
        (lambda: lp.bincount(ITEMS), TypeError, "must be integers"),
        (lambda: lp.bincount([[1]]), ValueError, "one axis"),
        (lambda: lp.bincount([1], minlength=-1), ValueError, "minlength"),
        (lambda: lp.bincount([1], [1, 2]), ValueError, "weights has shape"),
        (lambda: lp.bincount([1], [1j]), TypeError, "complex"),
        (lambda: lp.bincount([2**60]), lp.Error, "in one buffer"),
        (lambda: lp.histogram(ITEMS, 0), ValueError, "positive"),
        (lambda: lp.histogram(ITEMS, [1, 0]), ValueError, "monotonically"),
        (lambda: lp.histogram(ITEMS, range=(1, 0)), ValueError, "larger than min"),
        (lambda: lp.histogram(ITEMS, "auto", weights=ITEMS), TypeError, "with weights"),
        (lambda: lp.histogram(ITEMS * 1j), TypeError, "real numbers"),
    ],
)
def test_refusals(attempt, kind, words):
    with pytest.raises(kind, match=words):
        attempt()
