"""Where a function may stand, what it may capture, and what it is refused for."""

import datetime
import functools
import math
import types

import lanepack as lp
import numpy as np
import pytest
from python_support import assert_same

ITEMS = np.arange(10, dtype="i4")
FLOATS = np.float32([-1, 0.5, np.nan, 2])
SQUARES = ITEMS**2
LIMIT = 0


def is_large(x):
    return SQUARES[x] > 20


def test_a_predicate_is_traced_once_and_a_new_threshold_compiles_nothing(place, queue):
    engine, calls, placed = lp.Engine(queue), [], place(FLOATS)
    for t in (0, 0.75, -5, 1e30):

        def keep(x, t=t):
            calls.append(t)
            return (x > t) & ~np.isnan(x)

        assert_same(lp.copy_if(placed, keep, engine=engine), FLOATS[t < FLOATS], placed)
    assert calls == [0, 0.75, -5, 1e30]
    assert engine._core.programs_built() == 1


def test_a_ufunc_and_the_index():
    assert lp.count_if(FLOATS, np.isnan) == 1
    assert_same(lp.transform_if(ITEMS, lambda x, i: x / 2 - i, "x > 7"), np.array([-4, -4.5]))


@pytest.mark.parametrize("form", ["global", "default", "partial", "attribute", "dict", "method"])
def test_a_table_is_found_however_it_is_captured(form):
    holder, held = types.SimpleNamespace(table=SQUARES), {"table": SQUARES}

    class Judge:
        def __init__(self):
            self.table = SQUARES

        def keep(self, x):
            return self.table[x] > 20

    keep = {
        "global": lambda x: is_large(x),
        "default": lambda x, table=SQUARES: table[x] > 20,
        "partial": functools.partial(lambda table, x: table[x] > 20, SQUARES),
        "attribute": lambda x: holder.table[x] > 20,
        "dict": lambda x: held["table"][x] > 20,
        "method": Judge().keep,
    }[form]
    assert_same(lp.copy_if(ITEMS, keep), ITEMS[5:])
    assert type(SQUARES) is type(holder.table) is type(held["table"]) is np.ndarray


def test_a_look_up_counts_from_the_end_and_raises_past_it(place):
    table = place(SQUARES)
    assert lp.count_if(place(ITEMS - 10), lambda x: table[x] > 20) == 5
    for shift in (1, -11):
        with pytest.raises(IndexError, match="axis of size 10"):
            lp.count_if(place(ITEMS + shift), lambda x: table[x] > 20)


def test_arrays_are_broadcast_and_tables_may_have_axes():
    grid = np.arange(24, dtype="i4").reshape(2, 3, 4)
    by_row, whole, halves = np.int8([[3], [5], [9]]), grid[::-1] % 5, np.float16([[1, 2], [3, 4]])

    def mixed(x):
        return (x - by_row) * whole + halves[x % 2, -1] + np.take(SQUARES, x, mode="wrap")

    assert_same(lp.transform_if(grid, mixed, "1"), mixed(grid).ravel())


def test_fields_of_any_name_and_type():
    inner = [("at", "f2", (2,)), ("on", "?")]
    items = np.zeros(10, [("global", "u1"), ("no name", ">i2"), ("in", inner), ("day", "M8[D]")])
    items["no name"], items["in"]["at"][:, 1], items["day"] = ITEMS, ITEMS / 2, 19780 + ITEMS
    items["in"]["on"] = ITEMS % 2

    def keep(x):
        is_late = (x["day"] >= datetime.date(2024, 2, 29)) & (x["day"] != "2024-03-07")
        return (x["no name"] > x["global"]) & x["in"]["on"] & is_late & (x["in"]["at"][:, 1] > 1.5)

    assert_same(lp.copy_if(items, keep), items[[5, 7]])


def test_dates_as_items_and_results():
    days = np.array(["2024-02-29", "NaT", "2023-12-31"], "M8[D]")
    months = lp.transform_if(days, lambda x: x.astype("M8[M]"), lambda x: ~np.isnat(x))
    assert_same(months, np.array(["2024-02", "2023-12"], "M8[M]"))
    assert lp.reduce(days[::2], np.minimum) == days[2]


def test_functions_in_folds():
    assert_same(lp.reduce(ITEMS, map_expr=lambda x: x * 0.5), np.float64(22.5))
    maps = np.array([(2, 1), (3, 0), (1, 5)], pytest.importorskip("pyopencl.cltypes").int2)
    composed = lp.reduce(maps, lambda a, b: (a["x"] * b["x"], a["y"] * b["x"] + b["y"]))
    assert composed.tolist() == (6, 8)
    shares = lp.scan_into(ITEMS[1:5], lambda total, x: x / total, position=lambda i: 3 - i)
    assert_same(shares, (ITEMS[1:5] / np.cumsum(ITEMS[1:5]))[::-1].copy())


def test_functions_as_keys_equalities_and_generators():
    best, _ = lp.top_k(ITEMS, 3, key=lambda x: -abs(x - 4.25).astype("f4"))
    assert best.tolist() == [4, 5, 3]
    assert lp.unique(ITEMS, lambda a, b: a // 4 == b // 4).tolist() == [0, 4, 8]
    assert lp.count_if(lp.Generated(lambda i: i - 5, 100, "i2"), lambda x: x % 7 == 6) == 14


def test_an_assignment_in_place_is_seen_under_every_name():
    def twice(x):
        y = z = x.copy()
        y += x
        return z

    assert_same(lp.transform_if(ITEMS, twice, "1"), 2 * ITEMS)


@pytest.mark.parametrize(
    ("keep", "words"),
    [
        (lambda x: 1 if x > 0 else 0, r"np\.where"),
        (lambda x: x > 0 and x < 5, r"\(p\) & \(q\)"),
        (lambda x: 0 < x < 1, r"\(a < x\) & \(x < b\)"),
        (lambda x: x in (1, 2), r"np\.isin"),
        (lambda x: max(x, 1), r"np\.maximum"),
        (lambda x: math.sqrt(x), r"np\.sqrt"),
        (lambda x: [1, 0][x], r"np\.array\(table\)\[x\]"),
        (lambda x: np.arange(10)[x], "give the table a name"),
        (lambda x: np.float32(x), "astype"),
        (lambda x: x > x.mean(), "x.mean cannot be traced.*compute it from the array first"),
        (lambda x: x > np.median(x), "np.median cannot be traced"),
        (lambda x: np.add.accumulate(x), "np.add.accumulate"),
        (lambda x: x[1:], "one item at a time"),
        (lambda x: x["fare"], r"lanepack\.filter"),
        (lambda x: x.abs(), r"np\.abs\(x\)"),
        (lambda x: np.gcd(x, 4), "np.gcd of int32"),
        (lambda x: np.add(x, 1, dtype="f4"), "dtype="),
        (lambda x: np.isin(x, {1, 2}), r"list\(values\)"),
        (lambda x: x > np.arange(3), r"shape \(3,\)"),
        (lambda x: x == "3", "no number"),
        (lambda x: SQUARES[x / 2], "astype"),
        (lambda x: (x > 0, x < 5), "join them with &"),
        (lambda x: None, "return statement"),
        (lambda x, i, j: x, "takes 3 arguments"),
    ],
)
def test_what_cannot_be_traced_says_what_to_write(keep, words):
    with pytest.raises(lp.TraceError, match=words):
        lp.copy_if(ITEMS, keep)


def test_what_numpy_refuses():
    with pytest.raises(OverflowError, match="300"):
        lp.copy_if(ITEMS.astype("u1"), lambda x: x + 300)
    with pytest.raises(TypeError, match="invert"):
        lp.copy_if(FLOATS, lambda x: ~x)
    for power in (lambda x: x**-1, lambda x: 2 ** (x - 1)):
        with pytest.raises(ValueError, match="negative integer powers"):
            lp.count_if(ITEMS, power)


def test_a_plain_function_is_traced_once_for_the_same_numbers(monkeypatch):
    traced, prepared = [], lp._trace.captures.prepared
    monkeypatch.setattr(lp._trace.captures, "prepared", lambda f: traced.append(f) or prepared(f))
    for limit in 2, 2, 7, 2, np.int32(7), 2:
        kept = lp.copy_if(ITEMS, lambda x, limit=limit: np.minimum(x, 8) > limit)
        assert_same(kept, ITEMS[limit + 1 :])
    assert len(traced) == 3


def test_whatever_a_function_can_reach_is_read_afresh(monkeypatch):
    box, table, limits = types.SimpleNamespace(), np.zeros(1, "i4"), iter([3, 6])

    def of_box(x):
        return x > box.limit

    functions = [
        of_box,
        lambda x: of_box(x),
        lambda x: x > table[0],
        lambda x: x > next(limits),
        lambda x: x > limit,
        lambda x: x > LIMIT,
    ]
    for limit in 3, 6:
        box.limit = table[0] = limit
        monkeypatch.setitem(globals(), "LIMIT", limit)
        for function in functions:
            assert_same(lp.copy_if(ITEMS, function), ITEMS[limit + 1 :])


def test_the_two_zeros_are_not_taken_for_one():
    for zero in 0.0, -0.0:
        signed = lp.transform_if(FLOATS[:1], lambda x, zero=zero: np.copysign(x, zero), "1")
        assert_same(signed, np.copysign(FLOATS[:1], zero))
