"""Comparisons agree with NumPy 2. The references spell out its rules, so NumPy 1 gives the same."""

import numpy as np
import pytest
from cli_support import assert_refuses, assert_writes, cases, sample


def hard_floats(dtype):
    """Special values, and the neighbours of each constant that the tests compare with."""
    limits = np.finfo(dtype)
    marks = np.array([0, 0.1, 1, 1e-40, limits.tiny, limits.max], dtype)
    with np.errstate(over="ignore"):
        near = [np.nextafter(marks, np.array(toward, dtype)) for toward in (0, np.inf)]
    positive = np.concatenate([marks, *near, np.array([np.nan], dtype)])
    return np.concatenate([positive, -positive])


# NumPy 2 rounds a Python float to the array's type, which is what `c` does here.
@pytest.mark.parametrize(
    ("dtype", "where", "reference"),
    cases(
        [
            ("f4", "x > 0.1", lambda x, c: x > c(0.1)),
            ("f4", "x != 0", lambda x, c: x != 0),
            ("f2", "fabs(x) >= 0.1", lambda x, c: np.abs(x) >= c(0.1)),
            ("f8", "-0.1 < x && x <= 0.1", lambda x, c: (c(-0.1) < x) & (x <= c(0.1))),
        ],
        [
            ("f4", "fabs(x) < 1e-40", lambda x, c: np.abs(x) < c(1e-40)),
            ("f4", "!(x <= 1)", lambda x, c: ~(x <= 1)),
            ("f4", "isnan(x)", lambda x, c: np.isnan(x)),
            ("f4", "signbit(x)", lambda x, c: np.signbit(x)),
            ("f4", "x < 1e39", lambda x, c: x < c(np.inf)),
            ("f2", "x == 0.1", lambda x, c: x == c(0.1)),
            ("f2", "x == 0", lambda x, c: x == 0),
            ("f8", "x == 0.1", lambda x, c: x == c(0.1)),
            ("f8", "x != x", lambda x, c: np.isnan(x)),
        ],
    ),
)
def test_floats(dtype, where, reference):
    a = hard_floats(dtype)
    np.save("in.npy", a)
    assert_writes(a[reference(a, a.dtype.type)], "in.npy", "--where", where)


# NumPy 2 compares integers with a Python int exactly, and with a Python float as float64.
@pytest.mark.parametrize(
    ("dtype", "where", "reference"),
    cases(
        [
            ("u4", "x > -1", lambda x: x > -1),
            ("i4", "x > 16777216.5", lambda x: float(x) > 16777216.5),
        ],
        [
            ("u1", "x < 300", lambda x: x < 300),
            ("u8", "x == -1", lambda x: x == -1),
            ("u8", "x >= 18446744073709551615", lambda x: x >= 2**64 - 1),
            ("i8", "x < 9223372036854775808", lambda x: x < 2**63),
            ("i4", "x & 6", lambda x: x & 6 != 0),
        ],
    ),
)
def test_integers(dtype, where, reference):
    limits = np.iinfo(dtype)
    marks = [limits.min, limits.max, limits.max - 1, -1, 0, 1, 2, 2**24, 2**24 + 1]
    a = np.array([n for n in marks if limits.min <= n <= limits.max], dtype)
    np.save("in.npy", a)
    assert_writes(a[[reference(n) for n in a.tolist()]], "in.npy", "--where", where)


@pytest.mark.parametrize("size", [0, 10])
def test_bad_expression_is_named_even_with_nothing_to_judge(size):
    np.save("in.npy", sample(size))
    assert_refuses("threshold", "in.npy", "--where", "x > threshold")
