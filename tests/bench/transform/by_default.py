"""Times kernels on lanepack's header as `build_program` builds them with no setting.

It needs the Python package and PyOpenCL. Times are the least by the clock on the wall, on all the
cores that it is given, and outputs are compared with NumPy's.
"""

import time

import lanepack
import numpy as np
import pyopencl as cl
import pyopencl.array
from cases import KERNELS, Launch, floats, integers
from runtimes import Prepared, least_of, the_context


def main():
    queue = cl.CommandQueue(the_context())
    source = (KERNELS / "on_the_header.cl").read_text()
    program, backend, width = lanepack.build_program(queue, source)
    print(f"{queue.device.name}, {queue.device.max_compute_units} cores, {backend}/{width}")

    def report(title, name, launch, expected):
        ready = Prepared(queue, cl.Kernel(program, name), launch)
        seconds = least_of(lambda: ready.seconds(time.perf_counter), seconds=1)
        if not np.array_equal(ready.output()[: len(expected)], expected):
            raise SystemExit(f"{name}: the output is wrong")
        print(f"{title}: {1e3 * seconds:.2f} ms")
        return seconds

    items = integers(np.uint32, 1 << 22)
    sums = items.reshape(-1, width).sum(1, np.uint32)
    launch = Launch([np.zeros_like(sums), items], items.shape, (256,))
    report("One lp_reduce_add over 2^22 items", "sums", launch, sums)

    before = floats(1 << 20, 2)
    moved = np.stack([before[:, 0] + (speeds := before[:, 1] - np.float32(0.25)), speeds], 1)
    alive = np.zeros_like(moved)
    for group, own in zip(alive.reshape(-1, 256, 2), moved.reshape(-1, 256, 2), strict=True):
        group[: (own[:, 0] > 0).sum()] = own[own[:, 0] > 0]
    launch = Launch([np.zeros_like(before), before], (len(before),), (256,))
    report("A step of 2^20 particles, with compaction", "particles", launch, alive)

    items = integers(np.uint32, 1 << 24).view(np.int32)
    given = cl.array.to_device(queue, items)
    out = cl.array.empty_like(given)

    def library():
        start = time.perf_counter()
        lanepack.copy_if(given, "x > 0", out=out)
        queue.finish()
        return time.perf_counter() - start

    theirs = least_of(library, seconds=1)
    print(f"The library's copy_if of 2^24 items: {1e3 * theirs:.2f} ms")
    tiles = np.zeros(items.size // 4096 + 1, np.uint32)
    for by_ticket, tiled_by in enumerate(["group id", "ticket"]):
        arguments = [np.zeros_like(items), tiles, items, np.int32(by_ticket)]
        launch = Launch(arguments, (items.size // 16,), (256,), cleared=1)
        ours = report(f"The same on lp_pack, by {tiled_by}", "positives", launch, items[items > 0])
        print(f"  a ratio of {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
