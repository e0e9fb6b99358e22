"""docs/profiling.md shows its example's own files, and what the simulator says of them."""

import re
import sys
from pathlib import Path

import pytest
from layer_support import execute
from profile_support import profiled
from simulator_support import TRIAL, needs_the_simulator, program

pytestmark = needs_the_simulator
ROOT = Path(__file__).parents[4]
EXAMPLE = ROOT / "tests/examples/profiling"
PAGE = (ROOT / "docs/profiling.md").read_text()
STEPS = ["by_lane.cl", "by_subgroup.cl", "by_words.cl"]

with_the_page_s_driver = pytest.mark.skipif(
    "driver 22.43" not in TRIAL.stderr, reason="the page has the counts of driver 22.43"
)


@pytest.fixture(scope="module")
def profiles(tmp_path_factory):
    """By file, with the folder that has its counts.json."""
    folders = {name: tmp_path_factory.mktemp("step") for name in STEPS}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(EXAMPLE)
        return {
            name: (profiled(folder, "tgllp", program("row_sums"), name, listing=True), folder)
            for name, folder in folders.items()
        }


@pytest.mark.parametrize("name", STEPS)
def test_the_page_has_the_kernel(name):
    assert f"```c\n{(EXAMPLE / name).read_text()}```" in PAGE


def test_each_step_has_another_bound_and_is_faster_in_the_model(profiles):
    models = [profile["row_sums"]["modelled"] for profile, _ in profiles.values()]
    assert [model["bound"] for model in models] == ["cache", "latency", "DRAM"]
    assert models[0]["nanoseconds"] > models[1]["nanoseconds"] > models[2]["nanoseconds"]


@with_the_page_s_driver
@pytest.mark.parametrize("name", STEPS)
def test_the_page_has_the_table(profiles, name):
    _, table = profiles[name][0].table.split("\n", 1)
    assert f"```\n{table}```" in PAGE, table


@with_the_page_s_driver
def test_the_page_quotes_the_listing(profiles):
    quoted = re.findall(r"^(?: +executed|by_subgroup\.cl:).*\n", PAGE, re.MULTILINE)
    assert len(quoted) == 6
    assert [line for line in quoted if line not in profiles["by_subgroup.cl"][0].listing] == []


@with_the_page_s_driver
def test_only_the_last_kernel_keeps_to_the_page_s_limits(profiles):
    [limits] = re.findall(r"^python3 hold_counts\.py counts\.json (.*)", PAGE, re.MULTILINE)
    for name, (_, folder) in profiles.items():
        script = [sys.executable, EXAMPLE / "hold_counts.py"]
        done = execute(*script, folder / "counts.json", *limits.split())
        assert (done.returncode, "is over" in done.stderr) == (
            (0, False) if name == STEPS[-1] else (1, True)
        )


def test_the_page_names_every_field(profiles):
    launch = profiles[STEPS[0]][0]["row_sums"]
    parts = [launch, launch["messages"][0]]
    parts += [part for part in launch.values() if isinstance(part, dict)]
    assert [field for part in parts for field in part if f"`{field}`" not in PAGE] == []
