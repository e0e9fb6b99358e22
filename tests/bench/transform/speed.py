"""Times transformed kernels on PoCL beside Intel's CPU runtime, and beside plain PoCL.

Each contender has one core and its best width, and a time is the least processor time of a launch.
Outputs are compared with Intel's at every width. It needs NumPy and PyOpenCL.
"""

import statistics
from pathlib import Path

from cases import CASES, TUNED, UNSEEN, source_of, uses_subgroups
from runtimes import (
    INSTRUCTION_SETS,
    Runtime,
    parser_for,
    time_if_it_builds,
    time_launch,
    transformed,
)


def arguments():
    parser = parser_for(__doc__)
    parser.add_argument("-k", nargs="+", choices=CASES, default=list(CASES), help="the kernels")
    parser.add_argument("--widths", nargs="+", type=int, default=[8, 16, 32])
    parser.add_argument("--isa", nargs="+", choices=INSTRUCTION_SETS, default=[*INSTRUCTION_SETS])
    intel = Path.home() / ".cache/lanepack-ci/intel"
    parser.add_argument("--intel", type=Path, default=intel, help="the prefix of Intel's runtime")
    parser.add_argument("--layer", action="store_true", help="transform under `lanepack run`")
    return parser.parse_args()


class Contenders:
    def __init__(self, asked, settings):
        self.asked = asked
        self.plain = self.ours = Runtime(asked.pocl, **settings)
        if asked.layer:
            self.ours = Runtime(
                asked.pocl, under=[asked.command, "run", "--intel", "--"], **settings
            )
        self.intel = Runtime(
            asked.intel / "etc/OpenCL/vendors/intel-ocl-cpu.icd",
            LD_PRELOAD=str(asked.intel / "lib/libstdc++.so.6"),
            **settings,
        )

    def measure(self, name):
        """Our times and Intel's by width, and plain PoCL's time if it can run the kernel."""
        source = source_of(name)
        ours, intel, plain = {}, {}, None
        for width in self.asked.widths:
            launch, options = CASES[name](width), f"-DW={width}"
            if timed := self.intel(time_if_it_builds, source, options, name, launch):
                intel[width], expected = timed
            else:
                print(f"Intel's runtime cannot build {name} at width {width}")
            program = source, options
            if not self.asked.layer:
                program = transformed(self.asked.command, source, width, options), ""
            ours[width], output = self.ours(time_launch, *program, name, launch)
            if not expected.any() or not launch.agree(output, expected):
                raise SystemExit(f"{name}, at width {width}: the outputs differ")
        if not uses_subgroups(name):
            intel["any"] = self.intel(time_launch, source, "", name, launch)[0]
            plain = self.plain(time_launch, source, "", name, launch)[0]
        return ours, intel, plain


def best(times):
    width = min(times, key=times.get)
    return f"{1e3 * times[width]:9.3f} {width:>4}"


def summarise(title, ratios, names):
    if ratios := {name: ratio for name, ratio in ratios.items() if name in names}:
        worst = min(ratios, key=ratios.get)
        mean = statistics.geometric_mean(ratios.values())
        print(f"{title}: geometric mean {mean:.2f}, worst {ratios[worst]:.2f} ({worst})")


def main():
    asked = arguments()
    for isa in asked.isa:
        contenders = Contenders(asked, INSTRUCTION_SETS[isa])
        print(f"{isa:14}  ours ms    W  Intel ms    W  speed  plain ms  speed  ours at each width")
        over_intel, over_plain = {}, {}
        for name in asked.k:
            ours, intel, plain = contenders.measure(name)
            over_intel[name] = min(intel.values()) / min(ours.values())
            row = f"{name:14}{best(ours)} {best(intel)} {over_intel[name]:6.2f}"
            if plain is not None:
                over_plain[name] = plain / min(ours.values())
                row += f" {1e3 * plain:9.3f} {over_plain[name]:6.2f}"
            print(f"{row:68}", *(f"{1e3 * each:.3f}" for each in ours.values()), flush=True)
        summarise("Over Intel's runtime, all kernels", over_intel, CASES)
        summarise("  those that the transform was tuned on", over_intel, TUNED)
        summarise("  those written afterwards", over_intel, UNSEEN)
        summarise("Over plain PoCL", over_plain, CASES)


if __name__ == "__main__":
    main()
