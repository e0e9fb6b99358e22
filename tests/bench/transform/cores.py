"""Times kernels that compute on one core and on many, by the clock on the wall.

A machine without the transform can run this on a folder that --keep has filled on another.
"""

import os
import time
from pathlib import Path

from cases import LONG, source_of
from runtimes import Runtime, parser_for, time_launch, transformed


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--cores", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--width", type=int, default=32)
    parser.add_argument("--keep", type=Path, help="a folder for the transformed kernels")
    asked = parser.parse_args()
    runtimes = [Runtime(asked.pocl, cores) for cores in (1, asked.cores)]
    for name, case in LONG.items():
        kept = asked.keep and asked.keep / f"{name}{asked.width}.cl"
        if kept and kept.exists():
            source = kept.read_text()
        else:
            source = transformed(asked.command, source_of(name), asked.width)
        if kept:
            kept.write_text(source)
        launch = case(asked.width)
        (one, expected), (many, output) = (
            runtime(time_launch, source, "", name, launch, time.perf_counter)
            for runtime in runtimes
        )
        if not expected.any() or (output != expected).any():
            raise SystemExit(f"{name}: the outputs differ")
        print(f"{name}: {1e3 * one:.1f} ms, then {1e3 * many:.1f} ms: {one / many:.1f}x")


if __name__ == "__main__":
    main()
