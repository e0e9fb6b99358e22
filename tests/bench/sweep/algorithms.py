"""Each algorithm of the Python package beside NumPy, on a small input and a large one."""

import lanepack as lp
import numpy as np
from shapes import between

DTYPES = "u1", "i2", "i4", "i8", "f4", "f8"
SPREADS = "even", "normal", "few values", "rising"


def items(rng, size, dtype, spread):
    top = 1 if dtype[0] == "f" else np.iinfo(dtype).max // 2
    fractions = {
        "even": lambda: rng.random(size),
        "normal": lambda: rng.normal(0.5, 0.05, size).clip(0, 1),
        "few values": lambda: rng.random(7)[rng.integers(0, 7, size)],
        "rising": lambda: np.linspace(0, 1, size),
    }[spread]()
    return (fractions * top).astype(dtype)


def heads(keys):
    return np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))


def selections(rng, a):
    t = a[rng.integers(a.size)]
    mask = a > t
    yield "copy_if", lambda: lp.copy_if(a, lambda x: x > t), lambda: a[a > t]
    yield "copy_if by a mask", lambda: lp.copy_if(a, mask), lambda: a[mask]
    yield "count_if", lambda: lp.count_if(a, lambda x: x > t), lambda: np.count_nonzero(a > t)
    yield "nonzero", lambda: lp.nonzero(mask)[0], lambda: np.nonzero(mask)[0]
    yield (
        "transform_if",
        lambda: lp.transform_if(a, lambda x: x + x, lambda x: x > t),
        lambda: 2 * a[a > t],
    )
    yield (
        "bitmask_if",
        lambda: lp.bitmask_if(a, lambda x: x > t),
        lambda: np.packbits(a > t, bitorder="little"),
    )
    yield (
        "stable_partition",
        lambda: lp.stable_partition(a, lambda x: x > t)[0],
        lambda: np.concatenate([a[mask := a > t], a[~mask]]),
    )
    yield "unique", lambda: lp.unique(a), lambda: a[heads(a)]
    yield (
        "run_length_encode",
        lambda: lp.run_length_encode(a)[1],
        lambda: np.diff(heads(a), append=a.size),
    )


def folds(rng, a):
    length = between(rng, 2, a.size // 8)
    keys = (np.arange(a.size) // length).astype("i4")
    offsets = np.append(np.arange(0, a.size, length), a.size)
    grid = a[: a.size // length * length].reshape(-1, length)
    most = np.maximum
    yield "sum", lambda: lp.reduce(a), a.sum
    yield "argmax", lambda: lp.argmax(a), a.argmax
    yield "running maximum", lambda: lp.inclusive_scan(a, most), lambda: most.accumulate(a)
    for axis in 0, 1:
        name = f"along axis {axis} of {grid.shape}"
        yield (
            f"max {name}",
            lambda k=axis: lp.reduce(grid, most, axis=k),
            lambda k=axis: grid.max(k),
        )
        yield f"argmin {name}", lambda k=axis: lp.argmin(grid, k), lambda k=axis: grid.argmin(k)
        yield (
            f"running maximum {name}",
            lambda k=axis: lp.inclusive_scan(grid, most, axis=k),
            lambda k=axis: most.accumulate(grid, k),
        )
    yield (
        f"reduce_by_key in runs of {length}",
        lambda: lp.reduce_by_key(keys, a, most)[1],
        lambda: most.reduceat(a, heads(keys)),
    )
    yield (
        f"segmented_reduce in segments of {length}",
        lambda: lp.segmented_reduce(a, offsets, most),
        lambda: most.reduceat(a, offsets[:-1]),
    )


def moves(rng, a):
    places, counts = rng.integers(0, a.size, a.size // 2), rng.integers(0, 4, a.size)
    bins = between(rng, 4, 1e5)
    ids = rng.integers(0, bins, a.size)
    yield "take", lambda: lp.take(a, places), lambda: a[places]
    yield "repeat", lambda: lp.repeat(a, counts), lambda: a.repeat(counts)
    yield f"bincount of int64 below {bins}", lambda: lp.bincount(ids), lambda: np.bincount(ids)
    yield (
        f"histogram in {bins} bins",
        lambda: lp.histogram(a, bins)[0],
        lambda: np.histogram(a, bins)[0],
    )


def sorts(rng, a):
    k, length = between(rng, 1, a.size // 8), between(rng, 2, a.size // 8)
    grid = a[: a.size // length * length].reshape(-1, length)
    yield "sort", lambda: lp.sort(a), lambda: np.sort(a)
    yield "argsort", lambda: lp.argsort(a), lambda: np.argsort(a, kind="stable")
    yield f"sort of {grid.shape}", lambda: lp.sort(grid), lambda: np.sort(grid)
    yield (
        "sorted_unique",
        lambda: lp.sorted_unique(a)[1],
        lambda: np.unique(a, return_counts=True)[1],
    )
    yield (
        f"least {k}",
        lambda: lp.top_k(a, k, largest=False)[0],
        lambda: np.sort(a[np.argpartition(a, k)[:k]]),
    )
    yield f"kth_item({k})", lambda: lp.kth_item(a, k)[0], lambda: np.partition(a, k)[k]


def on_drawn_items(rng, least, most):
    for family in selections, folds, moves, sorts:
        size, dtype, spread = between(rng, least, most), rng.choice(DTYPES), rng.choice(SPREADS)
        for task, ours, theirs in family(rng, items(rng, size, dtype, spread)):
            yield f"{task}: {size} {np.dtype(dtype)}, {spread}", ours, theirs


def small(rng):
    return on_drawn_items(rng, 1e3, 1e5)


def large(rng):
    return on_drawn_items(rng, 2e6, 2e7)


KINDS = [small, large]
