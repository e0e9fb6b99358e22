"""Times the installed Python package, and the C++ library if it is given lanepack_bench, beside
their peers, and lists the worst ratio first.

Sizes, shares and lengths are drawn from the seed, so a new seed gives inputs that nobody tuned to.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import algorithms
import lanepack as lp
import numpy as np
import polars as pl
import shapes

sys.path.append(str(Path(__file__).parents[1]))
from python_peers import medians  # noqa: E402


def equal(ours, theirs):
    if isinstance(theirs, pl.Series):
        return ours.to_pylist() == theirs.to_list()
    if hasattr(ours, "equals"):
        return ours.equals(theirs)
    if np.asarray(ours).dtype.kind == "f":
        return np.allclose(ours, theirs, rtol=1e-3)
    return np.array_equal(ours, theirs)


def in_python(kind, rng):
    for task, ours, theirs in kind(rng):
        yield task, *medians(task, ours, theirs, equal)


def in_cpp(program, seed):
    """Each task that has a peer, beside the fastest."""
    options = [f"--seed={seed}", "--benchmark_filter=^sweep", "--benchmark_format=json"]
    for row in json.loads(subprocess.check_output([program, *options]))["benchmarks"]:
        if row.get("error_occurred"):
            raise SystemExit(f"{row['name']}: {row['error_message']}")
        if peers := [(row[peer], peer) for peer in ("cub", "boost", "standard") if peer in row]:
            time, peer = min(peers)
            name = row["name"].split("/")[1]
            yield f"C++ {name}: {row['items']:.0f}, beside {peer}", row["lanepack"], time


def main():
    kinds = shapes.KINDS + algorithms.KINDS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kind", action="append", choices=[kind.__name__ for kind in kinds])
    parser.add_argument("--bench", type=Path, help="lanepack_bench, for the tasks in C++")
    options = parser.parse_args()
    found = list(in_cpp(options.bench, options.seed)) if options.bench else []
    for number, kind in enumerate(kinds):
        if options.kind is None or kind.__name__ in options.kind:
            found += in_python(kind, np.random.default_rng([options.seed, number]))
    print(lp.Engine().device_name)
    print("| Task | lanepack, ms | Peer, ms | Ratio |\n|---|---|---|---|")
    for task, mine, other in sorted(found, key=lambda row: row[2] / row[1]):
        print(f"| {task} | {mine:.3g} | {other:.3g} | {other / mine:.2g}\N{MULTIPLICATION SIGN} |")


main()
