"""Turns lanepack_bench's JSON into the tables, and the plot, of docs/speed.md."""

import argparse
import json
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

PEERS = {
    "cub": "CUB",
    "boost": "Boost.Compute",
    "highway": "Highway, 1 thread",
    "standard": "`std::sort`, 1 thread",
    "copy": "Copy",
}


def figure(milliseconds: float) -> str:
    return f"{milliseconds:.0f}" if milliseconds >= 99.95 else f"{milliseconds:#.3g}"


@dataclass
class Row:
    group: str
    algorithm: str
    item_bytes: int
    log_size: int
    percent: int
    counters: dict[str, float]

    def lead(self, peer: str) -> float:
        return self.counters[peer] / self.counters["lanepack"]

    def label(self) -> str:
        if self.group == "headline":
            return f"2^{self.log_size}, {self.percent}%"
        if self.group in ("sort", "order", "corner"):
            return f"{self.algorithm}, 2^{self.log_size}" + " of 64 bits" * (self.item_bytes == 8)
        varies = self.algorithm in ("reduce_by_key", "scan_by_key")
        return f"{self.algorithm}, {self.percent}% heads" if varies else self.algorithm

    def cell(self, peer: str) -> str:
        if peer not in self.counters:
            return ""
        return f"{figure(self.counters[peer])} ({self.lead(peer):.2f}×)"

    def share_of_copy_speed(self) -> str:
        share = self.lead("copy") * self.counters["bytes"] / (2 * self.item_bytes << self.log_size)
        return f"{share:.0%}" if self.log_size > 20 else ""


def read(path: Path) -> list[Row]:
    rows = []
    for result in json.loads(path.read_text())["benchmarks"]:
        if result.get("error_occurred"):
            raise SystemExit(f"{result['name']}: {result['error_message']}")
        group, algorithm, item_bytes, log_size, percent, *_ = result["name"].split("/")
        rows.append(Row(group, algorithm, int(item_bytes), int(log_size), int(percent), result))
    return rows


def print_table(head: list[str], lines: Iterable[list[str]]) -> None:
    for cells in [head, ["---"] * len(head), *lines]:
        print("| " + " | ".join(cells) + " |")
    print()


def print_times(rows: list[Row]) -> None:
    names = PEERS | {own: f"`{own}`" for own in ["emulated", "khr_ballot/32", "intel/16", "khr/16"]}
    peers = [peer for peer in names if any(peer in row.counters for row in rows)]
    has_copy = "copy" in peers
    print_table(
        ["Task", "lanepack", *(names[peer] for peer in peers), *["Of copy speed"] * has_copy],
        (
            [
                row.label(),
                figure(row.counters["lanepack"]),
                *(row.cell(peer) for peer in peers),
                *([row.share_of_copy_speed()] if has_copy else []),
            ]
            for row in rows
        ),
    )


def leads_by_size(grid: list[Row]) -> dict[int, dict[int, list[float]]]:
    leads: dict[int, dict[int, list[float]]] = {}
    for row in grid:
        leads.setdefault(row.item_bytes, {}).setdefault(row.log_size, []).append(row.lead("cub"))
    return leads


def print_grid(grid: list[Row]) -> None:
    leads = leads_by_size(grid)
    print_table(
        ["Item bytes", *(f"2^{n}" for n in sorted({row.log_size for row in grid}))],
        ([str(size), *(f"{min(v):.2f}" for v in by.values())] for size, by in leads.items()),
    )


def plot_grid(grid: list[Row], path: Path) -> None:
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(figsize=(7, 3.8), layout="constrained")
    for item_bytes, by_size in leads_by_size(grid).items():
        sizes, leads = [2**n for n in by_size], by_size.values()
        axes.plot(sizes, list(map(statistics.median, leads)), "o-", label=f"{item_bytes}-byte")
        axes.fill_between(sizes, list(map(min, leads)), list(map(max, leads)), alpha=0.15)
    axes.axhline(1, color="black", linewidth=0.8)
    axes.set_xscale("log", base=2)
    axes.set(xlabel="Items", ylabel="CUB's time / lanepack's")
    axes.legend(title="Items", loc="upper left")
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="what --benchmark_out wrote")
    parser.add_argument("--plot", type=Path, help="draw the grid here; needs matplotlib")
    options = parser.parse_args()
    rows = read(options.results)
    for group in ["headline", "family", "sort", "order", "corner", "portable"]:
        if chosen := [row for row in rows if row.group == group]:
            print_times(chosen)
    if grid := [row for row in rows if row.group == "grid" and "cub" in row.counters]:
        print_grid(grid)
        if options.plot:
            plot_grid(grid, options.plot)


if __name__ == "__main__":
    main()
