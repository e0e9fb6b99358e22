"""Indices outside a table, and what a call that fails leaves in place."""

import lanepack as lp
import numpy as np
import pytest
from python_support import assert_same

TABLE = np.array([10, 11, 12, 13], np.int32)
NAMED = {"extra_args": {"t": TABLE}}


def items_with_one_outside(size=5000):
    items = (np.arange(size, dtype=np.int32) * 7) % 4
    items[-2] = 4
    return items


@pytest.mark.parametrize("index", [4, 2**31 - 1, -1])
def test_a_string_reports_an_index_outside_its_table(place, index):
    with pytest.raises(lp.InvalidData, match="outside the table 't', which has 4 entries"):
        lp.copy_if(place(np.array([0, index], np.int32)), "t[x] > 0", **NAMED)


def test_a_call_that_returns_no_count_reports_it_too(place):
    with pytest.raises(IndexError, match="table 't'"):
        lp.inclusive_scan(place(items_with_one_outside()), map_expr="t[x]", **NAMED)


def test_the_host_refuses_what_it_can_tell(place):
    with pytest.raises(IndexError, match="past the end of the table 't'"):
        lp.copy_if(place(np.zeros(5, np.int32)), "t[i] > 0", **NAMED)


def test_a_function_fails_for_no_item_that_is_dropped_or_in_no_segment(place):
    items = place(np.array([99, 1, 2, 3, 99], np.int32))
    assert_same(lp.transform_if(items, lambda x: TABLE[x], "x < 4"), TABLE[1:], like=items)
    sums = lp.segmented_reduce(items, [1, 3, 4], map_expr=lambda x: TABLE[x], dtype=np.int32)
    assert_same(sums, np.array([23, 13], np.int32), like=items)


IN_PLACE = {
    "copy_if": lambda a: lp.copy_if(a, lambda x: TABLE[x] & 1, out=a),
    "remove_if": lambda a: lp.remove_if(a, "t[x] & 1", out=a, **NAMED),
    "scan": lambda a: lp.inclusive_scan(a, map_expr="t[x]", out=a, **NAMED),
    "sort": lambda a: lp.sort(a, key=lambda x: TABLE[x], out=a),
    "offsets": lambda a: lp.segmented_copy_if(a, [0, 9, 5, a.size], "x & 1", out=a),
    # The library is given a copy of these.
    "reversed": lambda a: lp.copy_if(a[::-1], lambda x: TABLE[x] & 1, out=a),
    "reversed offsets": lambda a: lp.segmented_copy_if(a[::-1], [0, 9, 5, 99], "x & 1", out=a),
}


@pytest.mark.parametrize("name", IN_PLACE)
def test_a_call_that_fails_in_place_leaves_its_input(place, name):
    items = place(items_with_one_outside())
    with pytest.raises(lp.InvalidData):
        IN_PLACE[name](items)
    assert_same(items, items_with_one_outside(), like=items)


def test_an_input_and_an_output_may_nest_one_record():
    vec = np.dtype([("x", "i4"), ("y", "i4")])
    rays = np.arange(8, dtype=np.int32).view([("start", vec), ("end", vec)])
    hit = np.dtype([("at", vec)])
    hits = lp.transform_if(rays, lambda r: (r["end"],), lambda r: r["start"]["x"] > 1, dtype=hit)
    assert_same(hits, np.array([6, 7], np.int32).view(hit))
