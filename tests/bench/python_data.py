"""Times the installed Python package on other libraries' data, beside those libraries.

Contenders take turns, and each figure is a median. About half of the items are kept.
"""

import argparse
import functools
import statistics
import subprocess
import time

import lanepack
import numpy as np
from python_peers import compare, random_items

SIZE = 1 << 25


def functions(_):
    a, t = random_items(SIZE), 0.5
    pairs = {
        "x > t": lambda x: x > t,
        "x > t && !isnan(x)": lambda x: (x > t) & ~np.isnan(x),
        "fabs(x * 2 - 1) > t": lambda x: abs(x * 2 - 1) > t,
        "i % 2 == 0": lambda _, i: i % 2 == 0,
    }
    for text, function in pairs.items():
        compare(
            text,
            "the string",
            lambda function=function: lanepack.copy_if(a, function),
            lambda text=text: lanepack.copy_if(a, text, extra_args={"t": t}),
            rounds=41,
        )


def trips():
    """Each column has 5% nulls."""
    import pyarrow as pa

    rng = np.random.default_rng(1)
    columns = {
        "fare": rng.random(SIZE) * 40,
        "seats": rng.integers(0, 10, SIZE, np.int32),
        "miles": rng.random(SIZE, np.float32),
        "rider": rng.integers(0, 1 << 60, SIZE),
    }
    return pa.table({n: pa.array(c, mask=rng.random(SIZE) < 0.05) for n, c in columns.items()})


def wanted(r):
    return (r["fare"] > 12) & (r["seats"] < 8)


def tables(_):
    import pandas as pd
    import polars as pl
    import pyarrow as pa
    import pyarrow.compute as pc

    def beside(task, library, table, theirs, rounds=7):
        name = f"{library.__name__} {library.__version__}"
        ours = functools.partial(lanepack.filter, table, wanted)
        compare(task, name, ours, theirs, lambda a, b: a.equals(b), rounds)

    def mask(t):
        return pc.and_kleene(pc.greater(t["fare"], 12), pc.less(t["seats"], 8))

    whole = trips()
    for rows in (SIZE, 1 << 20, 1 << 17):
        table, task = pa.Table.from_batches(whole.to_batches(rows)), f"chunks of {rows}"
        beside(f"{task}, a mask", pa, table, lambda t=table: t.filter(mask(t)))
        condition = (pc.field("fare") > 12) & (pc.field("seats") < 8)
        beside(f"{task}, an expression", pa, table, lambda t=table, c=condition: t.filter(c))
    # Polars joins a frame's chunks when it exports them.
    frame, condition = pl.from_arrow(whole), (pl.col("fare") > 12) & (pl.col("seats") < 8)
    beside("one chunk", pl, frame, lambda: frame.filter(condition), rounds=41)
    nullable = {pa.int32(): pd.Int32Dtype(), pa.int64(): pd.Int64Dtype()}
    frame = whole.to_pandas(types_mapper=nullable.get)
    beside("NaN and masked integers", pd, frame, lambda: frame[wanted(frame)])


def tensors(_):
    import torch

    for dtype in (torch.float32, torch.bfloat16):
        a = torch.from_numpy(random_items(SIZE)).to(dtype)
        compare(
            str(dtype),
            f"PyTorch {torch.__version__}",
            lambda a=a: lanepack.copy_if(a, lambda x: x > 0.5),
            lambda a=a: torch.masked_select(a, a > 0.5),
            torch.equal,
        )


def card(_):
    import pyopencl as cl
    import pyopencl.array
    import torch

    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    pool = cl.tools.MemoryPool(cl.tools.ImmediateAllocator(queue))
    print(queue.device.name, "beside", "CUDA" if torch.cuda.is_available() else "the CPU")
    for size in (1 << power for power in range(12, 25, 4)):
        ours = pyopencl.array.to_device(queue, random_items(size), allocator=pool)
        theirs = torch.from_numpy(ours.get()).to("cuda" if torch.cuda.is_available() else "cpu")

        def with_torch(a=theirs):
            kept = torch.masked_select(a, a > 0.5)
            if a.is_cuda:
                torch.cuda.synchronize()
            return kept

        compare(
            f"{size} items",
            f"PyTorch {torch.__version__}",
            lambda a=ours: lanepack.copy_if(a, "x > t", extra_args={"t": 0.5}),
            with_torch,
            lambda a, b: np.array_equal(a.get(), b.cpu().numpy()),
            rounds=101,
            untimed=3,
        )


def small(options):
    def microseconds(call):
        times = []
        for _ in range(3000):
            start = time.perf_counter()
            call()
            times.append(1e6 * (time.perf_counter() - start))
        return statistics.median(times)

    a, t = random_items(1000), 0.5
    contenders = {
        "C++": lambda: float(subprocess.check_output(options.program)),
        "a string": lambda: microseconds(lambda: lanepack.copy_if(a, "x > t", extra_args={"t": t})),
        "a function": lambda: microseconds(lambda: lanepack.copy_if(a, lambda x: x > t)),
    }
    turns = [[contender() for contender in contenders.values()] for _ in range(7)]
    medians = np.median(turns, axis=0)
    for name, median in zip(contenders, medians, strict=True):
        print(f"{name}: {median:.0f} us, {median / medians[0]:.2f}x C++'s time")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    tasks = parser.add_subparsers(required=True)
    for task, what in [
        (functions, "traced functions, beside strings"),
        (tables, "four columns with nulls, beside pyarrow, Polars and pandas"),
        (tensors, "a tensor, beside PyTorch"),
        (card, "PyOpenCL arrays, beside PyTorch on CUDA if it has that"),
        (small, "1,000 items, beside C++"),
    ]:
        tasks.add_parser(task.__name__, help=what).set_defaults(task=task)
    tasks.choices["small"].add_argument("program", help="the built lanepack_small_call")
    options = parser.parse_args()
    print(lanepack.Engine().device_name)
    options.task(options)


if __name__ == "__main__":
    main()
