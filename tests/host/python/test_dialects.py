"""Nulls, NaNs, categories and labels, against what each table's own library makes of them."""

import math
import types

import lanepack as lp
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from python_support import assert_same

WORDS = ["a", None, "b", "", "a", "c"]
TABLE = pa.table(
    {
        "f": [0.0, 1.0, math.nan, None, 3.0, -2.0],
        "narrow": pa.array([0.1, 0.0, 0.2, None, 0.1, 1], pa.float32()),
        "small": pa.array([0, 1, None, 127, 3, 2], pa.int8()),
        "text": WORDS,
        "kind": pa.array(WORDS).dictionary_encode(),
        "row": range(6),
    }
)
LIBRARIES = ["pyarrow", "pandas", "masked pandas", "pandas in Arrow", "polars"]


def table_in(library, table=TABLE):
    if library == "pyarrow":
        return table
    if library == "polars":
        return pytest.importorskip("polars").from_arrow(table)
    pd = pytest.importorskip("pandas")
    masked = {
        pa.float64(): pd.Float64Dtype(),
        pa.float32(): pd.Float32Dtype(),
        pa.int8(): pd.Int8Dtype(),
        pa.int64(): pd.Int64Dtype(),
        pa.string(): pd.StringDtype("python"),
    }
    mappers = {"pandas": None, "masked pandas": masked.get, "pandas in Arrow": pd.ArrowDtype}
    return table.to_pandas(types_mapper=mappers[library])


def listed(column):
    """With None for whatever is missing."""
    return pa.array(list(column), from_pandas=True).to_pylist()


def own_rows(library, table, condition):
    verbs = types.SimpleNamespace(null=lambda x: x.is_null(), isin=lambda x, v: x.isin(v))
    if library == "pyarrow":
        return table.filter(condition(pc.field, verbs))["row"].to_pylist()
    if library == "polars":
        verbs.isin = lambda x, values: x.is_in(values)
        return table.filter(condition(pytest.importorskip("polars").col, verbs))["row"].to_list()
    verbs.null = lambda x: x.isna()
    return table[condition(table.__getitem__, verbs)]["row"].tolist()


OURS = types.SimpleNamespace(null=lambda x: x.is_null(), isin=np.isin)
CONDITIONS = {
    "above": ("f", lambda x, _: x > 2),
    "not above": ("f", lambda x, _: ~(x > 2)),
    "equals itself": ("f", lambda x, _: x == x),
    "null": ("f", lambda x, do: do.null(x)),
    "computed null": ("f", lambda x, do: do.null(x * math.inf)),
    "in no set": ("f", lambda x, do: ~do.isin(x, [1.0, 3.0])),
    "in a set with a NaN": ("f", lambda x, do: do.isin(x, [1.0, math.nan])),
    "a double beside floats": ("narrow", lambda x, _: x > 0.1),
    "another integer": ("small", lambda x, _: ~(x == 1)),
    "other text": ("text", lambda x, _: x != "a"),
    "text in no set": ("text", lambda x, do: ~do.isin(x, ["a", "c"])),
    "another category": ("kind", lambda x, _: ~(x == "a")),
}


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("name", CONDITIONS)
def test_a_condition_is_the_librarys(library, name):
    table, (column, condition) = table_in(library), CONDITIONS[name]
    expected = own_rows(library, table, lambda take, verbs: condition(take(column), verbs))
    kept = lp.filter(table, lambda r: condition(r[column], OURS))
    assert np.asarray(kept["row"]).tolist() == expected
    assert lp.indices_if(table[column], lambda x: condition(x, OURS)).tolist() == expected


def test_a_python_integer_is_wide_beside_arrow():
    column = TABLE["small"]
    assert lp.filter(column, lambda x: x * 100 > 250).to_pylist() == [127, 3]
    doubled = lp.transform_if(column, lambda x: x * 2, lambda x: x > 100)
    assert_same(doubled, pc.multiply(column[3:4], 2).to_numpy())


def test_a_set_is_exact():
    ids = pa.array([2**63 + 1, 2**63, 5], pa.uint64())
    assert lp.indices_if(ids, lambda x: np.isin(x, [2**63 + 1, -1, 0.5, 5.0])).tolist() == [0, 2]
    for column, values in (TABLE["narrow"], [0.1]), (TABLE["small"], pa.array([1, None])):
        found = lp.filter(column, lambda x, values=values: np.isin(x, values))
        assert found.equals(column.filter(pc.is_in(column, pa.array(values))))


def test_a_nan_of_polars_is_greatest_in_every_algorithm():
    column = pytest.importorskip("polars").Series([1.0, math.nan, 3.0])
    assert_same(lp.copy_if(column, lambda x: x > 2), np.array([math.nan, 3.0]))
    assert_same(lp.remove_if(column, lambda x: x > 2), np.array([1.0]))
    assert lp.count_if(np.arange(3), lp.Stencil(column, lambda x: x > 2)) == 2
    assert lp.count_if(np.ones(3), lambda x: x < column) == 2
    assert lp.count_if(column, lambda x: np.isclose(x, x)) == 2


def test_pandas_objects_and_categories_of_numbers():
    pd = pytest.importorskip("pandas")
    for column, one in (
        (pd.Series(WORDS, dtype=object), "a"),
        (pd.Series(pd.Categorical([1, None, 2])), 1),
    ):
        pd.testing.assert_series_equal(
            lp.filter(column, lambda x, one=one: x != one), column[column != one]
        )


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_remainder_by_zero_is_missing(library):
    table = table_in(library, pa.table({"d": [0, 2, 3], "row": [0, 1, 2]}))
    expected = own_rows(library, table, lambda take, _: 4 % take("d") == 0)
    assert listed(lp.filter(table, lambda r: 4 % r.d == 0)["row"]) == expected == [1]


def test_a_quotient_that_pandas_makes_infinite_is_refused():
    column = pytest.importorskip("pandas").Series([0, 2, 3])
    for algorithm in lp.filter, lp.copy_if:
        assert algorithm(column, lambda x: (x != 0) & (4 // x > 1)).tolist() == [2]
        with pytest.raises(lp.InvalidData, match="divided by zero"):
            algorithm(column, lambda x: 4 // x > 1)


@pytest.mark.parametrize(
    ("library", "kind"),
    [
        *((each, pa.float64()) for each in LIBRARIES),
        ("pyarrow", pa.int64()),
        ("polars", pa.int64()),
    ],
)
def test_every_algorithm_sees_the_nulls(library, kind):
    column = table_in(library, pa.table({"a": pa.array([1, None, 3], kind)}))["a"]

    def null(x):
        return x.is_null()

    assert lp.count_if(column, null) == lp.reduce(column, map_expr=null) == 1
    assert lp.transform_if(column, null, [1, 1, 1]).tolist() == [False, True, False]
    assert lp.transform_if(column, lambda x: x * 2, lambda x: ~null(x)).tolist() == [2, 6]
    assert lp.inclusive_scan(column, map_expr=null).tolist() == [0, 1, 1]
    assert [len(part) for part in lp.partition_copy(column, null)] == [1, 2]
    assert lp.reduce_by_key(np.int8([1, 1, 2]), column, map_expr=null)[1].tolist() == [1, 0]
    assert lp.reduce(column) == 4
    assert lp.reduce(column, np.minimum, map_expr=lambda x: x * 2) == 2
    assert (lp.argmin(column), lp.argmax(column)) == (0, 2)


def test_a_null_is_kept_by_no_algorithm():
    column = pa.array([1.0, None, 3.0])
    for keep in "x != 1", lambda x: ~(x < 2):
        assert lp.partition_copy(column, keep)[0].tolist() == [3]
        assert lp.stable_partition(column, keep)[1] == 1
        assert lp.transform_if(column, "x", keep).tolist() == [3]
        assert lp.segmented_copy_if(column, [0, 3], keep)[0].tolist() == [3]
        assert lp.segmented_reduce(column, lp.Heads(keep)).size == 2
    assert lp.reduce(column, map_expr="x * i") == 6
    assert lp.copy_if(np.full(3, 2.0), lambda x: ~(x > column)).size == 1
    assert lp.remove_if(np.full(3, 2.0), lambda x: x > column).size == 1


def test_a_null_cell_of_a_table_is_not_kept():
    table = pa.table({"a": [1.0, None], "b": [2.0, math.nan]})
    assert lp.indices_if(table, lambda x: x.is_null()).tolist() == [2]
    for keep in "x != 2", lambda x: x != 2:
        assert lp.indices_if(table, keep).tolist() == [0, 3]
        assert lp.remove_if(table, keep).tolist() == [2]


def test_a_null_that_is_stored_is_a_nan_or_is_refused():
    floats, integers = pa.array([1.0, None]), pa.array([1, None])
    assert_same(lp.transform_if(integers, lambda x: x / 2, [1, 1]), np.array([0.5, np.nan]))
    assert lp.transform_if(floats, np.nan_to_num, [1, 1]).tolist() == [1, 0]
    with pytest.raises(lp.InvalidData, match="null, which int64 cannot hold"):
        lp.transform_if(integers, lambda x: x * 2, [1, 1])
    with pytest.raises(lp.TraceError, match=r"np\.isnan"):
        lp.sort(floats, key=lambda x: x.is_null())


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_nan_is_no_extreme(library):
    for items in [1.0, math.nan, 3.0], [1.0, math.nan, 3.0, None]:
        column = table_in(library, pa.table({"a": items}))["a"]
        assert (lp.reduce(column, np.minimum), lp.argmax(column)) == (1, 2)
    assert math.isnan(lp.reduce(pa.array([None, math.nan]), np.maximum))


def through_a_name(r):
    column = r["f"]
    return column is None or column > 2


@pytest.mark.parametrize(
    "keep",
    [
        lambda r: r["f"] is not None,
        lambda r: (r.f is not None) & (r.row > 1),
        lambda r: r.f is math.nan or r.f > 2,
        lambda r: isinstance(r.f, float),
        lambda r: True,
        through_a_name,
    ],
)
def test_a_function_that_cannot_see_the_items_is_refused(keep):
    with pytest.raises(lp.TraceError, match="is_null"):
        lp.filter(TABLE, keep)


def test_only_a_column_is_refused_before_is():
    class Limit:
        least = None

        def keep(self, r):
            return r.row > (3 if self.least is None else self.least)

    assert len(lp.filter(TABLE, Limit().keep)) == 2
    assert len(lp.filter(TABLE, lambda r, least=None: r.row > (3 if least is None else 0))) == 2
    for column in TABLE["f"], TABLE["row"]:
        with pytest.raises(lp.TraceError, match="is_null"):
            lp.count_if(column, lambda x: x is not None)


def test_ordered_categories_compare_by_their_order():
    pd = pytest.importorskip("pandas")
    column = pd.Series(pd.Categorical([3, 2, 1, None], [3, 2, 1], ordered=True))
    frame = pd.DataFrame({"a": column, "b": column.array[::-1]})
    for keep in lambda r: r.a > 2, lambda r: ~(2 >= r.a), lambda r: r.a < r.b, lambda r: r.a != 2:  # noqa: SIM300
        pd.testing.assert_frame_equal(lp.filter(frame, keep), frame[keep(frame)])
    assert lp.copy_if(column[:3], lambda x: x > 2).tolist() == [1]
    for attempt in [
        lambda: lp.filter(column, "x > 2"),
        lambda: lp.filter(column, lambda x: np.maximum(x, 2) == 2),
        lambda: lp.filter(column, lambda x: x > 5),
        lambda: lp.sort(column[:3]),
        lambda: lp.argmax(column),
        lambda: lp.reduce(column, np.maximum),
    ]:
        with pytest.raises(TypeError, match="categor"):
            attempt()
    # Arrow's own functions take a dictionary's values.
    assert lp.filter(pa.array(column), lambda x: x > 2).to_pylist() == [3]


@pytest.mark.parametrize(
    "attempt",
    [
        lambda s, other: lp.copy_if(s, other),
        lambda s, other: lp.remove_if(s, lp.Stencil(other, "x > 1")),
        lambda s, other: lp.copy_if(s, lambda x: x > other),
        lambda s, other: lp.copy_if(s.to_frame(), other),
        lambda s, other: lp.filter(s.to_frame("a"), lambda r: r.a > other),
        lambda s, other: lp.filter({"a": s, "b": other}, [1, 1, 0]),
        lambda s, other: lp.filter({"a": s}, other),
        lambda s, other: lp.copy_columns_if([s, other], [1, 1, 0]),
        lambda s, other: lp.copy_columns_if([s.to_numpy(), s], other),
        lambda s, other: lp.partition_copy(s, other),
        lambda s, other: lp.transform_if(s, lambda x: x + other, [1, 1, 0]),
        lambda s, other: lp.segmented_reduce(s, lp.Heads(other)),
        lambda s, other: lp.reduce_by_key(s, other),
    ],
)
def test_a_series_with_another_index_is_refused(attempt):
    series = pytest.importorskip("pandas").Series([1, 2, 3])
    with pytest.raises(ValueError, match="another index"):
        attempt(series, series[::-1])


def test_series_with_one_index_are_taken():
    series = pytest.importorskip("pandas").Series([1, 2, 3], index=[*"cab"])
    assert lp.copy_if(series, series > 1).tolist() == [2, 3]
    assert lp.copy_if(series * 2, lambda x: x > series + 1).tolist() == [4, 6]
    assert lp.copy_if(series, (series > 1)[::-1].array).tolist() == [1, 2]


@pytest.mark.parametrize("library", ["pyarrow", "pandas", "polars"])
def test_a_table_is_an_array_only_if_that_is_exact(library):
    big = 2**53 + 1
    for other in [0.5, 1.5], np.uint64([1, 2]), np.int64([1, 2]).view("m8[ns]"):
        table = table_in(library, pa.table({"n": [big, 1], "other": other}))
        kept = lp.copy_if(table, [True, False])
        assert (type(kept), np.asarray(kept["n"]).tolist()) == (type(table), [big])
        with pytest.raises(TypeError, match="no one dtype"):
            lp.take(table, [0], axis=0)
        with pytest.raises(TypeError, match="no one dtype"):
            lp.sort([table["n"], table["other"]])
    table = table_in(library, pa.table({"n": [7, 1], "other": [0.5, 1.5]}))
    assert_same(lp.copy_if(table, [True, False]), np.array([[7, 0.5]]))
