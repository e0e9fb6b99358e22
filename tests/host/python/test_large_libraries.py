"""pandas, Polars and PyTorch, against their own filters."""

import datetime

import lanepack as lp
import numpy as np
import pytest

DAYS = [datetime.datetime(2024, 2, 28) + datetime.timedelta(days) for days in range(5)]
BIG = [2**53 + 1, None, 5, 7, None]
CITIES = ["Oslo", None, "Rome", "a city with a very long name", "Rome"]


def load_torch():
    return pytest.importorskip("torch", reason="it is large, so only the full scope installs it")


@pytest.fixture
def frame():
    pd = pytest.importorskip("pandas")
    made = pd.DataFrame(
        {
            "fare": [5.0, 20, np.nan, 11, 30],
            "big": pd.array(BIG, "Int64"),
            "flag": pd.array([True, None, False, True, True]),
            "day": DAYS,
            "zoned": pd.DatetimeIndex(DAYS).tz_localize("Asia/Tokyo"),
            "city": CITIES,
            "python": pd.array(CITIES, "string[python]"),
            "kind": pd.Categorical(CITIES, ordered=True),
            "level": pd.Categorical([10, 20, None, 10, 30]),
            "arrow": pd.array(BIG, "int64[pyarrow]"),
            "object": [(), 1, "a", None, 2.5],
            7: pd.period_range("2024", periods=5, freq="M"),
        }
    )
    made.attrs["source"] = "a test"
    return made


@pytest.mark.parametrize(
    "keep",
    [
        lambda r: (r["fare"] > 10) & (r["day"] >= np.datetime64("2024-03-01")),
        lambda r: ~(r["fare"] > 10),
        lambda r: (r["big"] > 2**53) | r["flag"],
        lambda r: r["arrow"] != 5,
        lambda r: (r["city"] == "Rome") & (r["kind"] == "Rome") & (r["python"] != "Oslo"),
        lambda r: r["level"] == 10,
        lambda r: r["zoned"] > datetime.datetime(2024, 2, 29, 14, tzinfo=datetime.timezone.utc),
        lambda r: r["fare"] > 99,
    ],
)
@pytest.mark.usefixtures("mover")
def test_a_pandas_frame(frame, keep):
    pd = pytest.importorskip("pandas")
    for table in (frame, frame[:0:-1], frame.set_index(["day", "city"], drop=False)):
        kept = lp.filter(table, keep)
        pd.testing.assert_frame_equal(kept, table[keep(table)], check_index_type="equiv")
        assert kept.attrs == frame.attrs


def test_pandas_series_and_masks(frame):
    pd = pytest.importorskip("pandas")
    assert lp.copy_if(frame["big"], [1, 0, 1, 0, 0]).tolist() == [2**53 + 1, 5]
    assert lp.count_if(frame["big"]) == lp.count_if(frame["flag"]) == 3
    assert type(lp.copy_if(frame["fare"], "x > 10")) is np.ndarray
    pd.testing.assert_series_equal(
        lp.filter(frame["kind"], frame["flag"]), frame["kind"][frame["flag"]]
    )
    labels = frame.set_index(["day", "city"]).index
    assert lp.filter(labels, frame["fare"] > 10).equals(labels[frame["fare"] > 10])
    with pytest.raises(ValueError, match="another index"):
        lp.filter(frame, frame["flag"][::-1])


@pytest.mark.usefixtures("mover")
def test_a_polars_frame():
    pl = pytest.importorskip("polars")
    table = pl.DataFrame(
        {
            "big": BIG,
            "day": [day.date() for day in DAYS],
            "city": CITIES,
            "kind": pl.Series(CITIES, dtype=pl.Categorical),
            "enum": pl.Series(CITIES, dtype=pl.Enum(sorted(set(filter(None, CITIES))))),
            "list": [[1], None, [], [2, None], [3]],
            "nothing": [None] * 5,
            "wide": pl.Series(BIG, dtype=getattr(pl, "Int128", pl.Int64)),
        }
    )
    table = pl.concat([table, table[1:]], rechunk=False)
    for keep in (
        lambda r: (r["big"] > 5) | (r["city"] == CITIES[3]),
        lambda r: r["enum"] != "Oslo",
    ):
        kept, expected = lp.filter(table, keep), table.filter(keep(table))
        assert kept.schema == expected.schema
        assert kept.equals(expected)
    assert lp.copy_if(table["big"][:3], [True, False, True]).to_list() == [2**53 + 1, 5]
    with pytest.raises(TypeError, match="collect"):
        lp.filter(table.lazy(), lambda r: r["big"] > 5)


@pytest.mark.parametrize("name", ["float32", "bfloat16", "float16", "int64"])
def test_a_torch_tensor(name):
    torch = load_torch()
    weights = (torch.arange(-30, 30).reshape(6, 10).T / 4).to(getattr(torch, name))
    half = weights.max() / 2
    kept = lp.copy_if(weights, lambda x: abs(x) > half)
    assert kept.dtype == weights.dtype
    assert torch.equal(kept, torch.masked_select(weights, weights.abs() > half))


def test_torch_in_place_and_as_a_table():
    torch = load_torch()
    items, table = torch.arange(10), torch.arange(10) ** 2
    kept = lp.remove_if(items, lambda x: table[x] < 50, out=items)
    assert (kept.tolist(), kept.data_ptr()) == ([8, 9], items.data_ptr())
    assert lp.inclusive_scan(table, out=table) is table
    assert lp.reduce(torch.tensor([1j, 2j]).conj().imag) == -3
    with pytest.raises(ValueError, match="copy"):
        lp.inclusive_scan(torch.ones(1), out=torch.tensor([1j]).conj().imag)
    with pytest.raises(BufferError, match="detach"):
        lp.count_if(torch.ones(3, requires_grad=True))
