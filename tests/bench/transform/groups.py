"""Times kernels without subgroups beside plain PoCL, at the default width and in many work-groups.

Each has one core, and a time is the least processor time of a launch.
"""

from dataclasses import replace

import cases
from runtimes import Runtime, parser_for, time_launch, transformed

# With None, PoCL chooses.
LINES = [None, (1,), (8,), (100,), (64,)]
SQUARES = [None, (1, 1), (4, 4), (8, 8), (10, 10), (16, 16), (32, 8)]
LAUNCHES = {
    "saxpy": (cases.saxpy(32, n=10**6), LINES),
    "blend": (cases.blend(32, n=10**6), LINES),
    "search": (cases.search(32, n=80000), LINES),
    "random_walk": (cases.random_walk(32, n=32000), LINES),
    "mandelbrot": (cases.mandelbrot(32, side=480), SQUARES),
    "blur": (replace(cases.blur(32), size=(1000, 1000)), SQUARES[:5]),
    "ray_march": (cases.ray_march(32, side=160), SQUARES),
    "heat": (cases.heat(32), [None, (4, 4, 4), (8, 8, 8), (16, 4, 4)]),
    "sobel": (cases.sobel(32), [(16, 16)]),
    "gemm": (cases.gemm(32), [(16, 16)]),
    "transpose": (cases.transpose(32), [(16, 16)]),
}


def main() -> None:
    asked = parser_for(__doc__).parse_args()
    pocl = Runtime(asked.pocl)
    for name, (usual, groups) in LAUNCHES.items():
        source = cases.source_of(name)
        ours = transformed(asked.command, source, 32)
        print(f"{name:12}", end="")
        for group in groups:
            launch = replace(usual, group=group)
            plain, expected = pocl(time_launch, source, "", name, launch)
            seconds, output = pocl(time_launch, ours, "", name, launch)
            if not launch.agree(output, expected):
                raise SystemExit(f"{name}, in work-groups of {group}: the outputs differ")
            print(f"  {'x'.join(map(str, group or ['any']))}: {plain / seconds:.2f}", end="")
        print(flush=True)


if __name__ == "__main__":
    main()
