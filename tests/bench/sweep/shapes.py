"""Awkward shapes beside a plain peer. Each kind yields a task, lanepack's call and the peer's."""

import lanepack as lp
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc


def between(rng, least, most):
    """Each power of ten is as likely."""
    return int(np.exp(rng.uniform(np.log(least), np.log(most))))


def in_chunks(whole, rows):
    return pa.chunked_array(whole[k : k + rows] for k in range(0, len(whole), rows))


def by_mask(task, table, mask):
    return task, lambda: lp.filter(table, mask), lambda: table.filter(mask)


def columns(rng):
    for count in between(rng, 500, 2000), between(rng, 5000, 20_000):
        table = pa.table({f"c{k}": rng.random(100) for k in range(count)})
        yield (
            f"100 rows of {count} Arrow columns",
            lambda t=table: lp.filter(t, lambda r: r["c0"] > 0.5),
            lambda t=table: t.filter(pc.greater(t["c0"], 0.5)),
        )
    frame = pd.DataFrame(rng.random((between(rng, 5000, 20_000), 1000)))
    yield (
        f"{len(frame)} rows of 1000 columns of pandas",
        lambda: lp.filter(frame, lambda r: r[0] > 0.5),
        lambda: frame[frame[0] > 0.5],
    )


def chunks(rng):
    size, rows = between(rng, 1e6, 4e6), between(rng, 500, 2000)
    words = pa.array([f"a text too long for a view, {k:05}" for k in range(100_000)])
    codes, text = rng.integers(0, len(words), size, np.int32), words[5].as_py()
    mask = pa.array(rng.random(size) < 0.5)
    yield by_mask(f"{size} texts in chunks of {rows}", in_chunks(words.take(codes), rows), mask)
    for length in rows, between(rng, 2e4, 2e5):
        numbers = in_chunks(pa.array(rng.random(size), mask=rng.random(size) < 0.05), length)
        yield (
            f"{size} doubles by >, in chunks of {length}",
            lambda c=numbers: lp.filter(c, lambda x: x > 0.5),
            lambda c=numbers: c.filter(pc.greater(c, 0.5)),
        )
    shared = in_chunks(pa.DictionaryArray.from_arrays(codes, words), 8 * rows)
    yield (
        f"{size} texts by ==, in chunks of {8 * rows} that share a dictionary",
        lambda: lp.filter(shared, lambda x: x == text),
        lambda: shared.filter(pc.equal(shared, text)),
    )
    # pyarrow cannot filter views.
    views = in_chunks(words.take(codes).cast(pa.string_view()), 8 * rows)
    series = pl.from_arrow(views, rechunk=False)
    yield (
        f"{size} string views by ==, in chunks of {8 * rows}, beside Polars",
        lambda: lp.filter(views, lambda x: x == text),
        lambda: series.filter(series == text),
    )


def dropped_rows(rng):
    size, one_in = between(rng, 1e5, 3e5), between(rng, 300, 3000)
    texts = pa.repeat("x" * 1000, size)
    mask = pa.array(rng.random(size) * one_in < 1)
    yield by_mask(f"1 in {one_in} of {size} texts of 1 KB", texts, mask)
    size, one_in = between(rng, 3e4, 1e5), between(rng, 30, 300)
    vectors = pa.FixedSizeListArray.from_arrays(rng.random(size * 384, np.float32), 384)
    mask = pa.array(rng.random(size) * one_in < 1)
    yield by_mask(f"1 in {one_in} of {size} embeddings", vectors, mask)
    size = between(rng, 5e5, 2e6)
    offsets = np.sort(rng.integers(0, 4 * size, size + 1, np.int32))
    lists = pa.ListArray.from_arrays(offsets, rng.random(4 * size))
    yield by_mask(f"half of {size} short lists", lists, pa.array(rng.random(size) < 0.5))


def short_rows(rng):
    length = between(rng, 5, 30)
    a = rng.random((between(rng, 3e6, 1e7) // length, length), np.float32)
    yield f"top_k(1) of {a.shape}", lambda: lp.top_k(a, 1)[1][:, 0], lambda: a.argmax(axis=1)
    yield f"sort of {a.shape}", lambda: lp.sort(a), lambda: np.sort(a)


def axes(rng):
    length = between(rng, 300, 3000)
    a = rng.random((between(rng, 3e6, 1e7) // length, length), np.float32)
    few = rng.integers(0, len(a), 10)
    yield f"sum of {a.shape} along axis 0", lambda: lp.reduce(a, axis=0), lambda: a.sum(axis=0)
    yield f"sum of {a.shape} transposed", lambda: lp.reduce(a.T), a.T.sum
    yield f"argmax of {a.shape} along axis 1", lambda: lp.argmax(a, 1), lambda: a.argmax(axis=1)
    view = a.reshape(-1)[::2]
    yield f"take of 10 from a view of {len(view)}", lambda: lp.take(view, few), lambda: view[few]


def built_ins(rng):
    a = rng.random(between(rng, 3e6, 1e7)) + 0.5
    for name, function in ("x**1.5", lambda x: x**1.5), ("log", lambda x: np.log(x)):
        yield (
            f"sum of {name} of {a.size} doubles",
            lambda f=function: lp.reduce(a, map_expr=f),
            lambda f=function: f(a).sum(),
        )


def bins(rng):
    a, count = rng.random(between(rng, 3e6, 1e7)), between(rng, 3e5, 2e6)
    yield (
        f"histogram of {a.size} in {count} bins",
        lambda: lp.histogram(a, count)[0],
        lambda: np.histogram(a, count)[0],
    )
    ids = rng.integers(0, most := between(rng, 1e7, 1e8), 1000)
    yield f"bincount of 1000 ids below {most}", lambda: lp.bincount(ids), lambda: np.bincount(ids)


def keys(rng):
    size = between(rng, 3e6, 1e7)
    ordered, skewed, doubles = np.arange(size), rng.zipf(1.3, size), rng.random(size)
    yield (
        f"argsort of {size} sorted int64",
        lambda: lp.argsort(ordered),
        lambda: np.argsort(ordered, kind="stable"),
    )
    yield f"sort of {size} Zipf keys", lambda: lp.sort(skewed), lambda: np.sort(skewed)
    yield (
        f"median of {size} doubles",
        lambda: lp.kth_item(doubles, size // 2)[0],
        lambda: np.partition(doubles, size // 2)[size // 2],
    )


def sets(rng):
    a = rng.integers(0, 100_000, between(rng, 3e6, 1e7))
    values = rng.integers(0, 100_000, between(rng, 300, 3000))
    yield (
        f"isin of {a.size} with {values.size} values",
        lambda: lp.copy_if(a, lambda x: np.isin(x, values)),
        lambda: a[np.isin(a, values)],
    )
    texts, wanted = pd.Series(a[:100_000].astype(str), dtype=object), list(map(str, values))
    yield (
        f"isin of 100000 Python strings with {len(wanted)}",
        lambda: lp.filter(texts, lambda x: np.isin(x, wanted)),
        lambda: texts[texts.isin(wanted)],
    )


KINDS = [columns, chunks, dropped_rows, short_rows, axes, built_ins, bins, keys, sets]
