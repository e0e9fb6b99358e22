"""Times cold builds, from the source to the end of the first launch, in processor seconds.

Every cache is off, and each process has built one program before. With --baseline, another build of
the command does the same. Both run under `lanepack run`, which every version has.
"""

import statistics
from pathlib import Path

import numpy as np
from cases import CASES, Launch, floats, source_of
from runtimes import Runtime, parser_for, time_build

COLD = {"LANEPACK_CACHE": "0", "POCL_KERNEL_CACHE": "0"}
# A step of a kernel that grows.
STEPS = {
    "guarded calls": "if (x[{k}] > 0) v += sub_group_reduce_add(v * {k});",
    "divergent loops": "for (int n = id % 3; n < {k} % 5; ++n) v = v * v + x[id + n];",
    "local pairs": "s[get_local_id(0)] = v; v = s[(get_local_id(0) + {k}) % 64] * 3;",
    "barriers": "s[get_local_id(0)] = v; barrier(1); v += s[{k} % 64]; barrier(1);",
}


def grown(step, count, width):
    steps = "\n".join(step.format(k=k) for k in range(count))
    source = f"""kernel __attribute__((intel_reqd_sub_group_size({width})))
        void grown(global float* out, global const float* x) {{
          local float s[64];
          const int id = get_global_id(0);
          float v = x[id];
          {steps}
          out[id] = v;
        }}"""
    return source, "", "grown", Launch([np.zeros(64, np.float32), floats(2048)], (64,), (64,))


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--baseline", type=Path, help="another lanepack command")
    parser.add_argument("--width", type=int, default=32)
    parser.add_argument("-k", nargs="*", choices=CASES, default=list(CASES), help="the kernels")
    parser.add_argument("--sizes", nargs="*", type=int, default=[32, 128, 512])
    asked = parser.parse_args()
    commands = [asked.command, *filter(None, [asked.baseline])]
    runtimes = [
        Runtime(asked.pocl, under=[command, "run", "--intel", "--"], **COLD) for command in commands
    ]
    for runtime in runtimes:
        runtime(time_build, *grown("", 0, asked.width))

    def row(title, *program):
        times = [runtime(time_build, *program) for runtime in runtimes]
        print(f"{title:22}", *(f"{each:8.2f}" for each in times), end="")
        print(f"{times[0] / times[-1]:8.2f}" if asked.baseline else "", flush=True)
        return times[0] / times[-1]

    print(f"{'':22}     ours" + ("    base   ratio" if asked.baseline else ""))
    ratios = [
        row(name, source_of(name), f"-DW={asked.width}", name, CASES[name](asked.width))
        for name in asked.k
    ]
    if ratios and asked.baseline:
        print(f"Geometric mean {statistics.geometric_mean(ratios):.2f}, worst {max(ratios):.2f}")
    for title, step in STEPS.items():
        for count in asked.sizes:
            row(f"{count} {title}", *grown(step, count, asked.width))


if __name__ == "__main__":
    main()
