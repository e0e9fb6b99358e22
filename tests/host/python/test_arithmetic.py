"""Strings and functions share their casts and their division, and a key keeps its own type."""

import lanepack as lp
import numpy as np
import pytest
from python_support import assert_same

EDGES = [np.inf, -np.inf, np.nan, -1, -300.5, 300.5, 3e9, 2.0**63, 1.5 * 2**63, 2.0**64, -1e30]


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
def test_floats_out_of_range_become_numpy_s_integers(dtype):
    with np.errstate(all="ignore"):
        a = np.array(EDGES).astype(dtype)
    found = lp.transform_if(a, lambda x: (x.astype("u8"), x.astype("i8"), x.astype("u1")), "1")
    # NumPy's results on an x86, for infinity, its negative, NaN, -1 and -300.5.
    wide, signed, byte = (found[name] for name in found.dtype.names)
    assert wide[:5].tolist() == [0, 2**63, 2**63, 2**64 - 1, 2**64 - 300]
    assert signed[:5].tolist() == [-(2**63)] * 3 + [-1, -300]
    assert byte[:5].tolist() == [0, 0, 0, 255, 212]
    if dtype != "f2":
        assert wide[-4:].tolist() == [2**63, 3 * 2**62, 0, 2**63]
    assert_same(lp.transform_if(a, "(ulong)x", "1", dtype="u8"), np.ascontiguousarray(wide))


def test_a_divisor_of_0_gives_0_in_a_string_as_in_a_function():
    a = np.int32([0, 3, 20])
    for quotient in ("10 / x", lambda x: 10 // x):
        assert lp.transform_if(a, quotient, "1").tolist() == [0, 3, 0]
    assert lp.transform_if(a, "x % d", "1", extra_args={"d": 0}).tolist() == [0, 0, 0]


def test_a_string_key_is_not_cut_to_the_items_type():
    a = np.uint8([0, 1, 2])
    assert lp.sort(a, key="-x").tolist() == [2, 1, 0]
    assert lp.argsort(a, key="-x").tolist() == [2, 1, 0]
    assert lp.top_k(a, 1, key="x - 1")[0].tolist() == [2]
    assert lp.kth_item(np.int32([3, 2, 1, 0]), 0, key="x * 0.25") == (0, 3)


def test_a_string_key_needs_no_dtype_for_records():
    rows = np.rec.fromarrays([[2**53 + 1, 2**53]], names="id")
    assert lp.sort(rows, key="x.id")["id"].tolist() == [2**53, 2**53 + 1]
