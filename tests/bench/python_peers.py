"""Times the installed Python package beside NumPy and PyOpenCL.

Contenders take turns, and each figure is a median. By default, all keep the same half of 2^25
random float32, which needs PyOpenCL and Mako. With --large, copy_if and reduce take a NumPy array
of 1 GiB, on lanepack's default device, and only NumPy is needed. So it is with --sorts, for 2^25
items.
"""

import argparse
import math
import statistics
import time

import lanepack
import numpy as np

THRESHOLD = np.float32(0.5)
NUMPY = f"NumPy {np.__version__}"


def same_items(*results):
    return np.array_equal(*(kept.get() if hasattr(kept, "get") else kept for kept in results))


def close_sums(ours, theirs):
    return math.isclose(ours, theirs, rel_tol=1e-4)


def medians(task, ours, theirs, agree=same_items, rounds=7, untimed=0):
    """In ms. Each turn starts with `untimed` calls, which pay for switching a GPU's drivers."""
    if not agree(ours(), theirs()):
        raise SystemExit(f"{task}: lanepack and its peer disagree")
    times = {ours: [], theirs: []}
    for _ in range(rounds):
        for contender, taken in times.items():
            for _ in range(untimed):
                contender()
            start = time.perf_counter()
            contender()
            taken.append(1000 * (time.perf_counter() - start))
    return map(statistics.median, times.values())


def compare(task, name, *contenders, **options):
    mine, other = medians(task, *contenders, **options)
    print(f"{task}: lanepack {mine:.4g} ms, {name} {other:.4g} ms: {other / mine:.2f}x")


def random_items(size):
    return np.random.default_rng(1).random(size, np.float32)


def keeping_half(array, **options):
    return lambda: lanepack.copy_if(array, "x > t", extra_args={"t": THRESHOLD}, **options)


def beside_both():
    import pyopencl as cl
    import pyopencl.algorithm
    import pyopencl.array

    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    print(lanepack.Engine(queue).device_name)
    a = random_items(1 << 25)
    on_device = pyopencl.array.to_device(queue, a)

    def with_pyopencl():
        kept, count, _ = pyopencl.algorithm.copy_if(on_device, "ary[i] > t", [("t", THRESHOLD)])
        return kept[: int(count.get())]

    compare("copy_if", NUMPY, keeping_half(a, queue=queue), lambda: a[a > THRESHOLD])
    compare("copy_if", f"PyOpenCL {cl.VERSION_TEXT}", keeping_half(on_device), with_pyopencl)


def large_beside_numpy():
    engine = lanepack.Engine()
    print(engine.device_name)
    a = random_items(1 << 28)
    compare("copy_if", NUMPY, keeping_half(a, engine=engine), lambda: a[a > THRESHOLD])
    compare("reduce", NUMPY, lambda: lanepack.reduce(a, engine=engine), a.sum, close_sums)


def sorts_beside_numpy():
    engine = lanepack.Engine()
    print(engine.device_name)
    keys = np.random.default_rng(1).integers(0, 1 << 32, 1 << 25, np.uint32)
    normal = np.random.default_rng(1).standard_normal(1 << 25, np.float32)

    def same_top(ours, theirs):
        return np.array_equal(np.sort(ours[0]), np.sort(normal[theirs[-1000:]]))

    for task, a in [("sort", keys), ("sort of floats", normal)]:
        compare(task, NUMPY, lambda a=a: lanepack.sort(a, engine=engine), lambda a=a: np.sort(a))
    compare(
        "argsort",
        NUMPY,
        lambda: lanepack.argsort(keys, engine=engine),
        lambda: np.argsort(keys, kind="stable"),
    )
    compare(
        "top 1000",
        NUMPY,
        lambda: lanepack.top_k(normal, 1000, engine=engine),
        lambda: np.argpartition(normal, -1000),
        same_top,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="1 GiB, beside NumPy alone")
    parser.add_argument("--sorts", action="store_true", help="sorts and top-k, beside NumPy alone")
    options = parser.parse_args()
    if options.large:
        large_beside_numpy()
    elif options.sorts:
        sorts_beside_numpy()
    else:
        beside_both()


if __name__ == "__main__":
    main()
