"""What expressions may name, where results may go, and what is refused."""

import pickle

import lanepack as lp
import numpy as np
import pytest
from python_support import assert_same

ITEMS = np.arange(10, dtype="i4")
ODD = ITEMS % 2 == 1


def test_a_list_and_read_only_memory(tmp_path):
    assert_same(lp.copy_if([np.int32(3), np.int32(4)], [False, True]), ITEMS[4:5])
    np.save(tmp_path / "items.npy", ITEMS)
    assert_same(lp.copy_if(np.load(tmp_path / "items.npy", mmap_mode="r"), ODD), ITEMS[ODD])


def test_a_small_result_holds_little_memory():
    items = np.arange(1 << 20, dtype="i4")
    kept = lp.copy_if(items, items < 5)
    assert_same(kept, items[:5])
    assert kept.base.nbytes < 8192


def test_tables_values_and_a_preamble(place):
    placed = place(ITEMS)
    options = {
        "extra_args": [("allowed", ODD), ("low", 3), ("scale", np.float32(0.5))],
        "preamble": "float scaled(int x, float by) { return x * by; }",
    }
    kept = lp.transform_if(
        placed, "scaled(x, scale) + i", "allowed[x] && i > low", dtype="f4", **options
    )
    assert_same(kept, np.array([7.5, 10.5, 13.5], "f4"), placed)


def test_a_python_integer_out_of_the_items_range():
    assert lp.count_if(ITEMS.astype("u4"), "x > t", extra_args={"t": -1}) == ITEMS.size
    with pytest.raises(OverflowError, match="uint64"):
        lp.count_if(ITEMS.astype("u8"), "x > t", extra_args={"t": -1})


def test_the_members_of_records():
    items = np.zeros(10, [("global", "u1"), ("at", ">f4", (2,)), ("z", "c8"), ("no name", "i2")])
    items["at"][:, 1], items["z"], items["no name"] = ITEMS, 1j * ODD, ITEMS
    assert_same(lp.copy_if(items, "x.at[1] > 4 && x.z.imag"), items[5::2])


def test_vectors_with_an_operator_of_ones_own():
    # Composes maps y -> s0 * y + s1, which do not commute.
    maps = np.array([(2, 1), (3, 0), (1, 5)], pytest.importorskip("pyopencl.cltypes").int2)
    total = lp.reduce(maps, "(int2)(a.x * b.x, a.y * b.x + b.y)")
    assert total.tolist() == (6, 8)


def test_a_mapped_reduction():
    assert lp.reduce(ITEMS, "a + b", map_expr="x * i", commutative=True) == ITEMS @ ITEMS


def test_out_and_work_in_place(place):
    items, out = place(ITEMS.copy()), place(np.full(8, -1, "i4")[1:])
    assert_same(lp.copy_if(items, ODD, out=out), ITEMS[ODD], items)
    assert_same(out, np.array([1, 3, 5, 7, 9, -1, -1], "i4"), items)
    assert_same(lp.remove_if(items, ODD, out=items), ITEMS[~ODD], items)
    assert_same(items[:5], ITEMS[~ODD], items)
    with pytest.raises(lp.OutputTooSmall) as refusal:
        lp.copy_if(place(ITEMS), ODD, out=out[:2])
    assert refusal.value.needed == 5


@pytest.mark.parametrize("length", [3, 40])
def test_rows_in_place_and_by_a_mask_that_is_among_them(place, length):
    table = (np.arange(length * length, dtype="i4") % 2).reshape(length, length)
    table[:, 0] += np.arange(length, dtype="i4")
    placed, expected = place(table.copy()), table[table[1] != 0]
    assert_same(lp.copy_if(placed, placed[1], out=placed), expected, placed)
    with pytest.raises(lp.OutputTooSmall) as refusal:
        lp.copy_if(place(table), table[1], out=place(np.empty(length + 1, "i4")))
    assert refusal.value.needed == expected.size


def test_a_predicate_that_does_not_compile():
    with pytest.raises(ValueError, match="the predicate 'x > y' does not compile") as refusal:
        lp.copy_if(ITEMS, "x > y")
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert isinstance(copy, lp.BuildError)
    assert "'y'" in copy.log


@pytest.mark.parametrize(
    ("attempt", "kind", "words"),
    [
        (lambda: lp.copy_if(ITEMS, ODD[1:]), ValueError, r"shape \(9,\)"),
        (lambda: lp.transform_if(ITEMS, 2, ODD), TypeError, "a function or a string"),
        (lambda: lp.copy_if(ITEMS.astype(object), ODD), TypeError, "Python objects"),
        (lambda: lp.copy_if(np.ma.array(ITEMS), ODD), TypeError, "masked"),
        (lambda: lp.copy_if(ITEMS, "x > t", t=1), TypeError, "extra_args"),
        (lambda: lp.copy_if(ITEMS, "x", extra_args={"a b": 1}), lp.Error, "identifier"),
        (lambda: lp.copy_if(ITEMS, ODD, out=np.empty(10)), TypeError, "dtype int32"),
        (lambda: lp.copy_if(ITEMS, ODD, out=ITEMS[::2]), ValueError, "contiguous"),
        (lambda: lp.copy_if(ITEMS, ODD, out=np.frombuffer(b"1234", "i4")), ValueError, "read-only"),
        (lambda: lp.copy_if(ITEMS.astype("U65"), ODD), TypeError, "256 bytes"),
        (lambda: lp.copy_if(ITEMS, ODD.astype("c8")), TypeError, "real numbers"),
        (lambda: lp.copy_if(ITEMS, ODD, wait_for=[7]), TypeError, "Event"),
        (lambda: lp.copy_if(ITEMS, ODD, queue=7), TypeError, "CommandQueue"),
        (lambda: lp.copy_if(ITEMS, lp.Bitmask(np.uint8([1]))), ValueError, "8 bits"),
        (lambda: lp.copy_columns_if([ITEMS], "x"), TypeError, "Stencil"),
        (lambda: lp.indices_if(ITEMS, dtype=str), TypeError, "cannot go"),
        (lambda: lp.indices_if(ITEMS, dtype="i2"), lp.Error, "not short"),
        (lambda: lp.reduce(ITEMS, np.subtract), TypeError, "np.add"),
        (lambda: lp.reduce(ITEMS[:0], np.minimum), ValueError, "initial"),
        (lambda: lp.reduce(ITEMS.astype("c8"), np.minimum), TypeError, "np.minimum of complex64"),
        (lambda: lp.argmin(ITEMS[:0]), ValueError, "empty"),
        (lambda: lp.Engine("no such device"), lp.Error, "no device matches"),
        (lambda: lp.Engine(width=-8), ValueError, "positive"),
        (lambda: lp.Engine(backend="emulated", width=7), lp.Error, "emulated"),
    ],
)
def test_refusals(attempt, kind, words):
    with pytest.raises(kind, match=words):
        attempt()


@pytest.mark.parametrize("size", [1, 1000, 16_384, 16_385])
def test_a_short_selection_is_an_array_like_any_other(size):
    items = np.arange(size + 1, dtype="i4")[1:]
    items.flags.writeable = False
    for select, mask in [(lp.copy_if, items > 700), (lp.remove_if, items <= 700)]:
        kept = select(items, "x > t", extra_args={"t": 700})
        assert_same(kept, items[mask])
        assert kept.flags.writeable
        assert not np.shares_memory(kept, items)
