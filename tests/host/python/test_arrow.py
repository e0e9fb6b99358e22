"""Arrays and tables through Arrow's C data interface, against pyarrow's own filter."""

import datetime
import decimal
import gc
import threading

import lanepack as lp
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from python_support import assert_same

SIZE = 300
RNG = np.random.default_rng(3)
WORDS = [
    "",
    "a",
    "Zürich",
    "Paris",
    "a text of more than twelve bytes",
    "a text of more than 12 more bytes",
]


def some(values, kind=None):
    """One in five is null."""
    return pa.array(
        [
            values[k] if k < len(values) else None
            for k in RNG.integers(0, len(values) * 5 // 4 + 1, SIZE)
        ],
        kind,
    )


def columns():
    numbers, lists = some(range(-5, 6)), [[], [1], [None, 2, 3]]
    tags = pa.array(RNG.integers(0, 2, SIZE), pa.int8())
    return {
        "nothing": pa.nulls(SIZE),
        "flag": some([True, False]),
        "small": numbers.cast(pa.int8()),
        "big": some([2**53 + 1, -(2**63), 5]),
        "half": pa.array(RNG.random(SIZE).astype("f2")),
        "fare": some([0.5, 10.0, 10.5, 99.0, float("nan")]),
        "money": some([decimal.Decimal("1.25")], pa.decimal128(9, 2)),
        "day": some([datetime.date(2024, 2, 29), datetime.date(2024, 3, 1)]),
        "when": some([0, 1709251200000], pa.timestamp("ms", "Asia/Tokyo")),
        "clock": some([1, 50_000], pa.time32("s")),
        "pause": some([pa.MonthDayNano([1, 2, 3])]),
        "code": some([b"abc", b"xyz"], pa.binary(3)),
        "city": some(WORDS),
        "large": some(WORDS, pa.large_string()),
        "view": some(WORDS, pa.string_view()),
        "kind": some(WORDS).dictionary_encode(null_encoding="encode"),
        "level": some([10, 20, 30]).dictionary_encode(),
        "list": some(lists),
        "texts": some([[], [WORDS, None], [WORDS[:2]]], pa.large_list(pa.list_(pa.string()))),
        "flags": some([[True, None, False] * 30, [], [True]]),
        "listed runs": pa.FixedSizeListArray.from_arrays(
            pc.run_end_encode(np.arange(2 * SIZE) // 3, run_end_type=pa.int16()), 2
        ),
        "pair": some([[1, None], [3, 4]], pa.list_(pa.int32(), 2)),
        "list view": some(lists, pa.list_view(pa.int64())),
        "map": some([[("k", 1), ("l", None)], []], pa.map_(pa.string(), pa.int32())),
        "point": some([{"x": 1, "name": "p"}, {"x": None, "name": None}, {"x": 7, "name": "q"}]),
        "sparse": pa.UnionArray.from_sparse(tags, [numbers, some(WORDS)]),
        "dense": pa.UnionArray.from_dense(
            tags, pa.array(range(SIZE), pa.int32()), [numbers, some(WORDS)]
        ),
        "runs": pc.run_end_encode(some([1])),
    }


WHOLE = pa.table(columns(), metadata={"source": "a test"})
TABLES = {
    "whole": WHOLE,
    "a slice": WHOLE.slice(13, 201),
    "chunks": pa.concat_tables([WHOLE.slice(3, 70), WHOLE.slice(9, 0), WHOLE.slice(101, 131)]),
    "a batch": WHOLE.to_batches()[0].slice(67),
    "no rows": WHOLE.slice(0, 0),
}


def unsliced(table):
    """pyarrow 18 reads a slice of a sparse union wrong."""
    if "sparse" not in table.schema.names:
        return table
    place, column = table.schema.get_field_index("sparse"), table["sparse"]
    return table.set_column(place, "sparse", column.take(np.arange(len(table))))


def assert_rows(found, table, mask):
    """pyarrow cannot filter every layout, so this compares Python's objects."""
    assert type(found) is type(table)
    assert found.schema.equals(table.schema, check_metadata=True)
    found.validate(full=True)
    rows = unsliced(table).to_pylist()
    expected = [row for row, keep in zip(rows, mask.to_pylist(), strict=True) if keep]
    assert repr(found.to_pylist()) == repr(expected)


@pytest.mark.parametrize("form", TABLES)
@pytest.mark.parametrize("share", [0, 0.02, 0.5, 0.95, 1])
def test_every_layout_comes_back_intact(form, share):
    table, rng = TABLES[form], np.random.default_rng(4)
    mask = pa.array(rng.random(len(table)) < share, mask=rng.random(len(table)) < share % 1 / 4)
    assert_rows(lp.filter(table, mask), table, mask)


MARCH = datetime.date(2024, 3, 1)
FARE, SMALL = pc.field("fare"), pc.field("small")
EVEN = np.arange(11) % 2 == 0


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (
            lambda r: (r["fare"] > 10) & (r["day"] >= np.datetime64("2024-03-01")),
            (FARE > 10) & (pc.field("day") >= MARCH),
        ),
        (lambda r: ~((r.fare > 10) & r.flag), ~((FARE > 10) & pc.field("flag"))),
        (lambda r: (r.fare > 10) | r.small.is_null(), (FARE > 10) | SMALL.is_null()),
        (
            lambda r: np.where(r.flag, r.small, r.level) > 2,
            pc.if_else(pc.field("flag"), SMALL, pc.field("level").cast(pa.int64())) > 2,
        ),
        (lambda r: EVEN[r.small], pc.bit_wise_and(SMALL, 1) == (SMALL < 0).cast(pa.int8())),
        (lambda r: r.point.x > 3, pc.field("point", "x") > 3),
        (lambda r: r.when >= MARCH, pc.field("when").cast(pa.int64()) > 0),
        (lambda r: r.city != "Zürich", pc.field("city") != "Zürich"),
        (lambda r: r.kind != "", pc.field("kind").cast(pa.string()) != ""),
        (
            lambda r: np.isin(r.view, WORDS[::2]),
            pc.field("view").cast(pa.string()).isin(WORDS[::2]),
        ),
    ],
)
def test_a_condition_treats_nulls_as_arrow_does(ours, theirs):
    for table in (TABLES["a slice"], TABLES["chunks"]):
        names = ["fare", "day", "flag", "small", "level", "point", "when", "city", "kind"]
        plain = table.select(names).append_column("view", table["view"].cast(pa.string()))
        numbered = plain.append_column("row", pa.array(range(len(table))))
        rows = numbered.combine_chunks().filter(theirs)["row"]
        assert 0 < len(rows) < len(table)
        assert_rows(lp.filter(table, ours), table, pa.array(np.isin(range(len(table)), rows)))


def test_the_index_and_captured_arrays_run_across_chunks():
    table = TABLES["chunks"].select(["fare"])
    wanted = np.arange(len(table))[::-1]
    found = lp.filter(table, lambda r, i: (i > wanted) & (r.fare * wanted >= 0))
    assert_rows(found, table, pc.and_(np.arange(len(table)) > wanted, pc.greater(table["fare"], 0)))


def test_integers_with_nulls_stay_exact():
    for items in (pa.array([2**53 + 1, None, 5]), pa.chunked_array([[2**53 + 1], [None, 5]])):
        for kept in (lp.copy_if(items, [True, False, True]), lp.filter(items, "x != 0")):
            assert (type(kept), kept.to_pylist()) == (type(items), [2**53 + 1, 5])
        assert lp.remove_if(items, lambda x: x == 5).to_pylist() == [2**53 + 1]
        assert lp.copy_if(items, [False, True, True]).to_pylist() == [None, 5]
        assert (lp.reduce(items), lp.argmin(items)) == (2**53 + 6, 2)
        with pytest.raises(TypeError, match="nulls"):
            lp.sort(items)


def test_a_null_is_not_counted():
    for items in (pa.array([1, None, 0]), pa.array([1.0, None, 0.0])):
        assert lp.count_if(items) == 1
        assert lp.nonzero(items)[0].tolist() == [0]
        assert lp.copy_if(np.int32([7, 8, 9]), items).tolist() == [7]
        assert lp.remove_if(np.int32([7, 8, 9]), items).tolist() == [9]


def test_bits_under_a_null_or_past_the_end():
    mask = pa.Array.from_buffers(pa.bool_(), 3, [pa.py_buffer(b"\xfd"), pa.py_buffer(b"\xff")])
    assert lp.copy_if(np.int32([7, 8, 9]), mask).tolist() == [7, 9]
    assert lp.filter(pa.array([7, 8, 9]), mask).to_pylist() == [7, 9]


def test_other_algorithms_give_numpy_arrays():
    assert_same(lp.copy_if(pa.array([1, 2, 3], pa.int32())[1:], "x > 2"), np.int32([3]))
    assert_same(lp.copy_if(pa.array([1.0, None]), [True, True]), np.array([1, np.nan]))


def test_the_other_filters_and_a_reader():
    table = pa.table({"n": [1, None, 3], "name": ["a", "b", None]})
    assert lp.filter(table, lp.Stencil(table["n"], "x > 1")).to_pydict() == {
        "n": [3],
        "name": [None],
    }
    assert lp.filter(table, lp.Bitmask(np.uint8([0b0110]), 1))["n"].to_pylist() == [1, None]
    assert lp.filter(table.to_reader(), [0, 1, 0]).read_all().equals(table[1:2])


def test_memory_is_given_back_whichever_thread_lets_go():
    before = pa.total_allocated_bytes()
    table = pa.table(
        {"n": pa.array(range(100_000)), "kind": pa.array(["a"] * 100_000).dictionary_encode()}
    )
    kept = [lp.filter(table, lambda r: r.n > 99_997)]
    del table
    assert pa.total_allocated_bytes() - before < 8 * 100_000
    assert kept[0].to_pydict() == {"n": [99_998, 99_999], "kind": ["a", "a"]}
    thread = threading.Thread(target=kept.clear)
    thread.start()
    thread.join()
    gc.collect()
    assert pa.total_allocated_bytes() == before


@pytest.mark.parametrize("name", ["nothing", "kind", "sparse", "dense", "runs", "list", "money"])
def test_nulls_are_found_in_every_layout(name):
    for table in (TABLES["a slice"], TABLES["chunks"]):
        nulls = pa.array([each is None for each in unsliced(table)[name].to_pylist()])
        assert pc.any(nulls).as_py()
        assert_rows(lp.filter(table, lambda r: r[name].is_null()), table, nulls)
        assert lp.count_if(table[name], lambda x: x.is_null()) == pc.sum(nulls).as_py()


@pytest.mark.parametrize("kind", [pa.string(), pa.large_binary(), pa.string_view(), pa.int16()])
@pytest.mark.parametrize("rows", [3, SIZE])
def test_a_dictionary_that_is_larger_or_smaller_than_a_chunk(kind, rows):
    values = [None, 1, 2, 3, 4] if kind == pa.int16() else [None, *WORDS]
    entries = pa.array(values[-1:] + values, kind)[1:]
    codes = some(range(len(values)), pa.uint8())
    whole = pa.DictionaryArray.from_arrays(codes, entries)
    column = pa.chunked_array([whole[k : k + rows] for k in range(0, SIZE, rows)])
    items = [None if k is None else values[k] for k in codes.to_pylist()]
    for wanted in values[2], values[-1]:
        found = lp.indices_if(column, lambda x, wanted=wanted: x != wanted)
        assert found.tolist() == [k for k, each in enumerate(items) if each not in (None, wanted)]


def test_runs_are_read_as_their_values():
    runs = pc.run_end_encode(pa.array([9, 1, 1, None, None, 3, 9]))[1:-1]
    nulls = [False, False, True, True, False]
    assert lp.transform_if(runs, lambda x: x.is_null(), [1] * 5).tolist() == nulls
    assert (lp.reduce(runs), lp.count_if(runs, lambda x: x < 2)) == (5, 2)
    texts = pc.run_end_encode(pa.array(["a", "a", None, "b"]))
    assert lp.filter(texts, lambda x: x != "b").to_pylist() == ["a", "a"]


def test_a_view_under_a_null_is_not_followed():
    views = np.int32([[99, 0, 7, 2**30], [1, ord("a"), 0, 0]])
    buffers = [pa.py_buffer(b"\x02"), pa.py_buffer(views)]
    column = pa.Array.from_buffers(pa.string_view(), 2, buffers)
    assert lp.indices_if(column, lambda x: np.isin(x, ["a", "b" * 99])).tolist() == [1]


def extension(name, storage):
    """A table of one column, `a`. It needs no release of pyarrow that knows the type."""
    metadata = {"ARROW:extension:name": name, "ARROW:extension:metadata": ""}
    return pa.table([storage], pa.schema([pa.field("a", storage.type, metadata=metadata)]))


def test_bool8_holds_bools():
    storage = pa.array([0, 2, -1, 1], pa.int8())
    table = extension("arrow.bool8", storage)
    assert lp.reduce(table) == 3
    assert [len(lp.filter(table, f)) for f in (lambda r: r.a == 1, lambda r: ~r.a)] == [3, 1]
    if hasattr(pa, "bool8"):
        column = pa.ExtensionArray.from_storage(pa.bool8(), storage)
        assert (lp.reduce(column), lp.argmax(column)) == (3, 1)
        assert lp.filter(column, column).type == pa.bool8()


def test_the_numbers_of_another_extension_are_only_moved():
    table = extension("example.cents", pa.array([150, 250]))
    assert_rows(lp.filter(table, [False, True]), table, pa.array([False, True]))
    for attempt in lambda: lp.filter(table, lambda r: r.a > 2), lambda: lp.reduce(table):
        with pytest.raises(TypeError, match=r"example\.cents"):
            attempt()


def failing_reader():
    def batches():
        yield from WHOLE.to_batches()
        raise OSError("the disk is gone")

    return pa.RecordBatchReader.from_batches(WHOLE.schema, batches())


@pytest.mark.parametrize(
    ("attempt", "kind", "words"),
    [
        (lambda: lp.filter(WHOLE, lambda r: r["Fare"] > 1), TypeError, "no column 'Fare'.*'fare'"),
        (lambda: lp.filter(WHOLE, lambda r: r.money > 1), TypeError, "'money' holds decimals"),
        (lambda: lp.filter(WHOLE, lambda r: r.city > "a"), TypeError, "== 'text'"),
        (lambda: lp.filter(WHOLE, lambda r: r.fare == None), TypeError, "is_null"),  # noqa: E711
        (lambda: lp.filter(WHOLE, lambda r: r > 1), TypeError, "take a column"),
        (lambda: lp.filter(WHOLE, "fare > 1"), TypeError, "lambda r"),
        (lambda: lp.filter(WHOLE, FARE > 1), TypeError, "Python function"),
        (lambda: lp.filter(WHOLE, WHOLE["flag"], bad=1), TypeError, "keyword argument 'bad'"),
        (lambda: lp.filter(WHOLE.select([2, 2]), lambda r: r.small > 1), TypeError, "than one"),
        (lambda: lp.filter(WHOLE, [True]), ValueError, "1 rows, and the table 300"),
        (lambda: lp.filter(WHOLE, WHOLE["city"]), TypeError, "not text"),
        (lambda: lp.filter(failing_reader(), []), lp.Error, "the disk is gone"),
        (lambda: lp.copy_if(WHOLE.select(["big"]), "x", out=np.empty(9)), TypeError, "nulls"),
    ],
)
def test_refusals(attempt, kind, words):
    with pytest.raises(kind, match=words):
        attempt()
