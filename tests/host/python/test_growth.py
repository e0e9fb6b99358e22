"""Work grows no faster than the job. It is counted as calls, and as bytes that are allocated."""

import sys
import tracemalloc

import lanepack as lp
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest


def work_of(task):
    calls = allocated = held = 0

    def count(*_):
        nonlocal calls, allocated, held
        now, peak = tracemalloc.get_traced_memory()
        calls, allocated, held = calls + 1, allocated + peak - held, now
        tracemalloc.reset_peak()

    task()
    tracemalloc.start()
    sys.setprofile(count)
    try:
        task()
    finally:
        sys.setprofile(None)
        tracemalloc.stop()
    return np.array([calls, allocated])


def words(size):
    return [f"a text that is too long for a view, {k}" for k in range(size)]


def in_chunks(whole, count):
    rows = len(whole) // count
    return pa.chunked_array([whole[k * rows : (k + 1) * rows] for k in range(count)])


def many_columns(n):
    kinds = [pa.array([1, None, 3]), pa.array(["a", None, "c"]), pa.array([[1], None, []])]
    table = pa.table({f"c{k}": kinds[k % 3] for k in range(50 * n)})
    return lambda: lp.filter(table, [True, True, False])


def many_fields_that_are_read(n):
    names = [f"c{k}" for k in range(20 * n)]
    table = pa.table({"s": [dict.fromkeys(names, True), dict.fromkeys(names), None]})

    def keep(r):
        found = r.s[names[0]]
        for k, name in enumerate(names):
            found = found & r.s[name] if k % 2 else found | r.s[name]
        return found

    return lambda: lp.filter(table, keep)


def chunks_that_share_text(n):
    texts = words(4000 * n)
    column = in_chunks(pa.array([None, *texts]).dictionary_encode("encode"), 4 * n)
    return lambda: lp.filter(column, lambda x: x == texts[5])


def chunks_that_share_bools(n):
    size = 4000 * n
    whole = pa.DictionaryArray.from_arrays(np.arange(size), np.arange(size) % 2 == 0)
    column = in_chunks(whole, 4 * n)
    return lambda: lp.filter(column, lambda x: x)


def chunks_of_views_and_a_long_list(n):
    texts = words(2000 * n)
    column = in_chunks(pa.array(texts, pa.string_view()), 4 * n)
    return lambda: lp.filter(column, lambda x: np.isin(x, texts[::2]))


def chunks_that_share_runs(n):
    runs = pa.array(np.arange(4000 * n), mask=np.arange(4000 * n) % 2 == 0)
    column = in_chunks(pc.run_end_encode(runs), 4 * n)
    return lambda: lp.filter(column, lambda x: x.is_null())


class Text(str):
    """Each comparison is a call."""

    __hash__ = str.__hash__

    def __eq__(self, other):
        return super().__eq__(other)


def objects_and_a_long_list(n):
    texts = [Text(each) for each in words(20 * n)]
    column = np.array(texts, object)
    return lambda: lp.filter(column, lambda x: np.isin(x, texts[::2]))


@pytest.mark.parametrize(
    "job",
    [
        many_columns,
        many_fields_that_are_read,
        chunks_that_share_text,
        chunks_that_share_bools,
        chunks_of_views_and_a_long_list,
        chunks_that_share_runs,
        objects_and_a_long_list,
    ],
)
def test_a_job_of_eight_times_the_size(job):
    assert (work_of(job(16)) / work_of(job(2))).max() < 10


def test_eight_times_the_launches_in_one_call(monkeypatch):
    monkeypatch.setattr(lp._columns.arrow_column, "_SHORT_CHUNK", 0)

    def job(n):
        column = in_chunks(pa.array(np.arange(100 * n)), n)
        return lambda: lp.filter(column, lambda x: x > 5)

    assert (work_of(job(200)) / work_of(job(25))).max() < 10
