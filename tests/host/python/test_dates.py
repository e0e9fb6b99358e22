"""Dates and durations: their units, their text, their zones and their extremes."""

import zoneinfo
from datetime import date, datetime, timedelta, timezone

import lanepack as lp
import numpy as np
import pyarrow as pa
import pytest
from python_support import assert_same

NANOSECONDS = np.array(["2024-02-29T22:00", "NaT", "2024-03-01T00:00", "1969-12-31"], "M8[ns]")
NEW_YORK = zoneinfo.ZoneInfo("America/New_York")
# In New York: 22:00 on 29 February, midnight after it, and the first 01:30 of 3 November.
IN_UTC = np.array(["2024-03-01T03:00", "2024-03-01T05:00", "2024-11-03T05:30"], "M8[us]")


def column_of(library, items, zone=None):
    column = pa.array(items, from_pandas=True)
    column = column.cast(pa.timestamp(column.type.unit, zone)) if zone else column
    if library == "polars":
        return pytest.importorskip("polars").from_arrow(column)
    if library.startswith("pandas"):
        pd = pytest.importorskip("pandas")
        return column.to_pandas(types_mapper=pd.ArrowDtype if "Arrow" in library else None)
    return items if library == "numpy" else column


TABLES = ["pyarrow", "pandas", "pandas in Arrow", "polars"]


def kept(column, keep):
    """Both ways in which a function can be traced agree."""
    found = lp.indices_if(column, keep).tolist()
    table = {"t": column, "row": np.arange(len(column))}
    assert lp.filter(table, lambda r: keep(r.t))["row"].tolist() == found
    return found


@pytest.mark.parametrize("library", ["numpy", *TABLES])
def test_a_date_beyond_the_range_of_the_items_unit(library):
    column = column_of(library, NANOSECONDS)
    for late in datetime(9999, 12, 31), "9999-12-31", np.datetime64("3000"), date.max:
        assert kept(column, lambda x, late=late: x < late) == [0, 2, 3]
    assert kept(column, lambda x: x < datetime.min) == []
    # This is what the last item's nanoseconds wrap round to.
    twin = np.datetime64(-86_400_000_000 + 2**61, "us")
    assert kept(column, lambda x: np.isin(x, [twin, np.datetime64("2024-03-01")])) == [2]


def test_items_beyond_the_range_of_the_other_unit():
    days = np.array(["9999-12-31", "0001-01-01", "NaT", "2024-03-01"], "M8[D]")
    assert kept(days, lambda x: x > NANOSECONDS[0]) == [0, 3]
    assert kept(days, lambda x: x != NANOSECONDS[2]) == [0, 1, 2]
    assert kept(days, lambda x: x < NANOSECONDS[::-1]) == [1]
    assert kept(NANOSECONDS - NANOSECONDS[0], lambda x: x < timedelta(200_000)) == [0, 2, 3]


@pytest.mark.parametrize(
    "function",
    [
        lambda x: np.minimum(x, datetime.max),
        lambda x: np.clip(x, "2024", "9999"),
        lambda x: np.where(x > "2024", x, date.max),
        lambda x: x - datetime.min,
        lambda x: x + timedelta.max,
        lambda x: x < "9999-12-31T23:59:59.999999999",
    ],
)
def test_a_scalar_that_does_not_fit_is_refused(function):
    with pytest.raises(OverflowError, match="out of the range"):
        lp.transform_if(NANOSECONDS, function, "1")


def test_a_tables_dates_do_not_wrap_round():
    table = pa.table({"t": NANOSECONDS[[0, 2]], "day": [date.max, None]})
    with pytest.raises(lp.InvalidData, match=r"item of datetime64\[D\] is out of the range"):
        lp.filter(table, lambda r: r.day - r.t > timedelta(0))
    assert len(lp.filter(table[1:], lambda r: r.day - r.t > timedelta(0))) == 0

    def later_after(days):
        return len(lp.filter(table, lambda r: r.t + timedelta(days) > r.t))

    assert (later_after(1), later_after(-100_000)) == (2, 0)
    with pytest.raises(lp.InvalidData, match=r"np\.add"):
        later_after(100_000)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("20240301", [2]),
        ("2024-03", [2]),
        ("2024", [0, 2]),
        ("20240229T2200", [0, 2]),
        ("2024-02-29 22:00:00.000000001", [2]),
        ("2024-02-29T21:59:59.99", [0, 2]),
        ("2024-03-01T00:00+02:00", [0, 2]),
        ("2024-02-29T21:31-0030", [2]),
        ("NaT", []),
    ],
)
def test_text_is_iso_8601(text, rows):
    assert kept(NANOSECONDS, lambda x: x >= text) == rows


@pytest.mark.parametrize("library", TABLES)
def test_text_without_dashes_in_a_table(library):
    column = column_of(library, NANOSECONDS)
    assert kept(column, lambda x: x >= "20240301") == [2]
    assert kept(column, lambda x: np.isin(x, ["20240301", "1969-12-31"])) == [2, 3]


@pytest.mark.parametrize("text", ["202403", "24-03-01", "03/01/2024", "1709251200", "", "today"])
def test_other_text_is_refused(text):
    for keep in lambda x: x >= text, lambda x: np.isin(x, [text]), lambda x: x.clip(text) == x:
        with pytest.raises(lp.TraceError, match="ISO 8601"):
            lp.count_if(NANOSECONDS, keep)


@pytest.mark.parametrize("library", TABLES)
def test_text_is_read_in_the_columns_zone(library):
    column = column_of(library, IN_UTC, "America/New_York")
    assert kept(column, lambda x: x >= "2024-03-01") == [1, 2]
    assert kept(column, lambda x: x >= "2024-03-01T00:00Z") == [0, 1, 2]
    assert kept(column, lambda x: x >= "2024-11-03T01:30-05:00") == []
    assert kept(column, lambda x: x >= datetime(2024, 3, 1, tzinfo=NEW_YORK)) == [1, 2]
    assert kept(column, lambda x: x < "9999-12-31") == [0, 1, 2]
    assert kept(column, lambda x: np.isin(x, ["2024-03-01"])) == [1]
    assert kept(column, lambda x: x.view(x.dtype) >= np.datetime64("2024-03-01T04")) == [1, 2]
    later = lp.transform_if(column, lambda x: x + timedelta(hours=1) >= "2024-03-01", "1")
    assert later.tolist() == [False, True, True]
    for keep, words in [
        (lambda x: x >= "2024-11-03T01:30", "twice"),
        (lambda x: x >= "2024-03-10T02:30", "never"),
        (lambda x: x >= datetime(2024, 3, 1), "with a zone"),
        (lambda x: x >= IN_UTC, "with a zone"),
        (lambda x: np.isin(x, IN_UTC), "with a zone"),
        (lambda x: np.where(True, x, IN_UTC[0]) == x, "with a zone"),
        (lambda x: x.astype("M8[D]") == "2024-03-01", "cannot be cut"),
    ]:
        with pytest.raises(lp.TraceError, match=words):
            lp.count_if(column, keep)
    with pytest.raises(lp.TraceError, match="with a zone"):
        lp.count_if(column_of(library, IN_UTC), lambda x: x > datetime.now(timezone.utc))


def test_a_zone_that_is_an_offset():
    assert kept(column_of("pyarrow", IN_UTC, "-03:30"), lambda x: x >= "2024-03-01") == [1, 2]


@pytest.mark.parametrize("dtype", ["M8[D]", "m8[ns]"])
@pytest.mark.parametrize(("op", "ticks"), [(np.minimum, 2**63 - 1), (np.maximum, 1 - 2**63)])
def test_the_total_of_no_dates_is_the_greatest_or_the_least(dtype, op, ticks):
    items = np.int64([20_000, -5]).view(dtype)
    nothing, first, both = np.int64([ticks]).view(dtype)[0], items[0], op.reduce(items)
    totals = np.array([nothing, first])
    assert_same(lp.segmented_reduce(items, [0, 0, 2], op), np.array([nothing, both]))
    assert_same(lp.exclusive_scan(items, op), totals)
    if (dtype == "M8[D]") == (op is np.minimum):
        return  # The rest take the same identity, and each costs a program.
    assert_same(lp.exclusive_scan(items[None], op, axis=1), totals[None])
    assert_same(lp.segmented_exclusive_scan(items, [0, 2], op), totals)
    assert_same(lp.exclusive_scan_by_key([7, 7], items, op), totals)
    assert_same(lp.scan_into(items, lambda before: before, op), totals)
    with pytest.raises(ValueError, match="axis is empty"):
        lp.reduce(items.reshape(2, 1)[:, :0], op, axis=1)


def test_an_initial_date_is_read_as_any_other():
    items = NANOSECONDS[2:3]
    assert lp.reduce(items, np.minimum, initial="20240201") == np.datetime64("2024-02-01")
    with pytest.raises(OverflowError, match="out of the range"):
        lp.reduce(items, np.minimum, initial=datetime.max)
