"""A traced function gives NumPy's values and dtype, for every dtype and its edge values."""

import random

import lanepack as lp
import numpy as np
import pytest
from python_support import FULL, assert_same, sample
from random_functions import (
    BINARY,
    TERNARY,
    UNARY,
    each_on_each_type,
    faults_in,
    random_texts,
    records,
)

pytestmark = [
    pytest.mark.optimised,
    pytest.mark.skipif(np.__version__ < "2", reason="the reference is NumPy 2"),
]

ROWS = records(0)
# OpenCL allows pow 16 units in the last place, and NumPy has an error of its own.
ULPS = 20
INEXACT = "exp exp2 expm1 log log2 log10 log1p cbrt sin cos tan sinh cosh tanh deg2rad rad2deg"
INVERSE = "arcsin arccos arctan arcsinh arccosh arctanh"
RARE = [
    *(f"np.{name}({{}})" for name in ("signbit", "positive", "fabs", "bitwise_count", "isposinf")),
    *(f"np.{name}({{}}, {{}})" for name in ("copysign", "heaviside", "isclose")),
    *("divmod({}, {})[1]", "np.zeros_like({})", "({} // 7)", "({} % -7)", "np.round({})"),
    *("({} // 64)", "({} % 64)", "({} // 1)", "({} % 1)"),
    "np.select([r['b'], r['b_']], [{}, {}], 3)",
    "np.isin({}, [1, 7, -0.0, np.nan, 2**53, 0.1, 0.5, 2049, 65504, -9], invert=True)",
]
CHOSEN = [
    "r['i8'] < r['u8']",
    "r['u8'] <= np.int8(-1)",
    "r['u1'] > -1",
    "r['i1'] != 2**70",
    "r['f4'] > 0.1",
    "r['bf'] == 0.1",
    "r['i4'] / r['u1']",
    "r['f4'] ** 0.5",
    "r['b'] ** 2",
    "r['i2'] ** (r['u1'] % 19)",
    "r['u8'] ** 3",
    "np.clip(r['i1'], r['u2'], 300)",
    "np.clip(r['i2'], -(2**40), r['f4'])",
    "np.round(r['bf'], 1)",
    "np.sign(r['bf'])",
    *(f"np.where(abs(r['i{n}']) < 100, abs(r['i{n}']), 1).astype('i8')" for n in (1, 2, 4, 8)),
    "r['i1'] // 4 + r['i8'] % 8",
    "r['f8'].astype('f2')",
    "r['i8'].astype('f4')",
    "r['f4'].view('u4')",
    "r['c8'] * r['c8_'].conj()",
    "r['day'] >= np.datetime64('2024-03-01T12')",
    "r['when'].astype('M8[Y]')",
    "r['month'] - r['day']",
    "(r['when'] - r['day']) // np.timedelta64(1, 'h')",
    "r['span'] / r['span_']",
    "r['span'] * 0.5",
    "r['span'] // r['i1']",
    "np.isin(r['day'], np.array(['2000-02-29', 'NaT', '1969-12-31'], 'M8[s]'))",
]


def some(texts, count):
    texts = list(texts)
    return texts if FULL else random.Random(1).sample(texts, count)


@pytest.mark.parametrize("seed", sample([1, 2], range(1, 21)))
def test_random_functions(seed):
    rows = records(seed)
    assert not faults_in(random_texts(seed, rows, 40), rows)


def test_each_exact_function_on_each_dtype():
    texts = each_on_each_type([*UNARY, *BINARY, *TERNARY, *RARE], ROWS)
    assert not faults_in([*some(texts, 80), *CHOSEN], ROWS)


def test_transcendental_functions_are_within_opencl_s_error():
    calls = [f"np.{name}({{0}})" for name in f"{INEXACT} {INVERSE}".split()]
    calls += [f"np.{name}({{0}}, {{1}})" for name in ("power", "hypot", "arctan2")]
    texts = [call.format(f"r['{f}']", f"r['{f}_']") for call in calls for f in ("f2", "f4", "f8")]
    assert not faults_in([*some(texts, 30), "np.log(r['i2'])", "abs(r['c8'])"], ROWS, ULPS)


def test_a_long_function_takes_and_gives_members_at_odd_offsets():
    rows = np.zeros(300, [("tag", "i1"), ("short", "i2"), ("share", "f4")])
    rows["tag"], rows["short"], rows["share"] = np.arange(-150, 150), np.arange(300) * -99, 0.3

    def long(r):
        mixed = r["short"]
        for _ in range(80):
            mixed = mixed * r["tag"] + r["short"]
        return r["tag"], mixed, r["share"]

    found = lp.transform_if(rows, long, "1")
    for name, wanted in zip(found.dtype.names, long(rows), strict=True):
        assert_same(found[name], wanted)


@pytest.mark.parametrize("dtype", ["i1", "i4", "u4", "i8", "u8"])
def test_isin_of_values_in_a_short_range_and_in_a_long_one(dtype):
    least, most = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
    ranges = [range(first, first + 40) for first in (least, max(least, -20), most - 39)]
    items = np.array([number for each in ranges for number in each], dtype)
    for values in *(np.array(each[::3], dtype) for each in ranges), items[::7]:
        found = lp.indices_if(items, lambda x, values=values: np.isin(x, values))
        assert found.tolist() == [k for k, each in enumerate(items) if each in values]
