"""Times the installed Python package beside NumPy and PyOpenCL.

Contenders take turns, and each figure is a median. By default, all keep the same half of 2^25
random float32, which needs PyOpenCL and Mako. With --large, copy_if and reduce take a NumPy array
of 1 GiB, on lanepack's default device, and only NumPy is needed.
"""

import argparse
import math
import statistics
import time

import lanepack
import numpy as np

ROUNDS = 7
THRESHOLD = np.float32(0.5)
NUMPY = f"NumPy {np.__version__}"


def same_items(*results):
    return np.array_equal(*(kept.get() if hasattr(kept, "get") else kept for kept in results))


def close_sums(ours, theirs):
    return math.isclose(ours, theirs, rel_tol=1e-4)


def compare(task, name, ours, theirs, agree=same_items):
    if not agree(ours(), theirs()):
        raise SystemExit(f"{task}: lanepack and {name} disagree")
    times = {ours: [], theirs: []}
    for _ in range(ROUNDS):
        for contender, taken in times.items():
            start = time.perf_counter()
            contender()
            taken.append(1000 * (time.perf_counter() - start))
    mine, other = map(statistics.median, times.values())
    print(f"{task}: lanepack {mine:.1f} ms, {name} {other:.1f} ms: {other / mine:.1f}x")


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="1 GiB, beside NumPy alone")
    if parser.parse_args().large:
        large_beside_numpy()
    else:
        beside_both()


if __name__ == "__main__":
    main()
