"""Tables that are made of plain arrays."""

import lanepack as lp
import numpy as np
import pytest
from python_support import assert_same

FARES = np.array([5.0, 20, np.nan, 11, 30])


@pytest.mark.usefixtures("mover")
def test_a_dict_of_any_arrays():
    table = {
        "fare": FARES,
        "city": np.array(["Oslo", "Rome", "Rome", "Oslo", "Bern"]),
        "place": np.arange(200, dtype=">i2").reshape(5, 20, 2)[::-1],
        "note": np.array([None, "a", 2, (), "b"], object),
        "seats": np.ma.array([1, 2, 3, 4, 5], mask=[0, 0, 0, 0, 1]),
    }
    kept = lp.filter(
        table, lambda r: (r["fare"] > 10) & (r["city"] != "Oslo") | (r["seats"] % 2 == 0)
    )
    assert list(kept) == list(table)
    for name, column in table.items():
        assert (type(kept[name]), kept[name].dtype) == (type(column), column.dtype)
        assert kept[name].tolist() == column[[1, 3, 4]].tolist()


def test_records_and_columns_on_a_device(place):
    records = np.array([(fare, "ab"[k % 2]) for k, fare in enumerate(FARES)], "f8, U1")
    assert_same(lp.filter(records, lambda r: (r["f0"] > 10) & (r["f1"] == "b")), records[[1, 3]])
    table = {"fare": place(FARES), "row": place(np.arange(5))}
    kept = lp.filter(table, lambda r: r["fare"] > 10)
    assert_same(kept["row"], np.array([1, 3, 4]), table["row"])


def test_text_equals_only_what_numpy_finds_equal():
    table = {"text": np.array(["a", "b"]), "any": np.array([[], "a"], object), "n": np.arange(2)}
    assert lp.filter(table, lambda r: r.text == b"a")["n"].size == 0
    assert lp.filter(table, lambda r: np.isin(r.any, [*"abcdefghijkl", b"a"]))["n"].tolist() == [1]


def test_none_among_objects_is_null():
    column = np.array(["a", None, "b"])
    assert lp.filter(column, lambda x: x.is_null()).tolist() == [None]
    assert lp.filter(column, lambda x: x != "a").tolist() == column[column != "a"].tolist()


def test_masked_records():
    records = np.ma.array([(1, 2), (3, 4)], "i8, i8", mask=[(1, 0), (0, 0)])
    assert lp.filter(records, lambda r: r.f0.is_null()).tolist() == [(None, 2)]


def test_a_mask_would_hide_what_is_written():
    with pytest.raises(TypeError, match="masked array"):
        lp.inclusive_scan(FARES, out=np.ma.masked_all(5))


def test_columns_of_two_lengths():
    with pytest.raises(ValueError, match="'b' has 4 rows, and 'a' 5"):
        lp.filter({"a": FARES, "b": FARES[1:]}, FARES > 0)
