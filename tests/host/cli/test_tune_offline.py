"""lanepack tune --offline, with Intel's compiler and the simulator, and no device."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from cli_support import WINDOWS, cases, run

pytestmark = pytest.mark.offline

TARGETS = ["bdw", "skl", "tgllp", "dg2"]
ITEMS = 20001
HUNGRY = Path(__file__).parents[1] / "tuning/data/hungry.cl"
ALGORITHMS = ["select", "scan", "reduce", "reduce_by_key", "scan_by_key", "segmented_reduce"]
ALGORITHMS += ["segmented_scan", "take", "repeat", "histogram"]
OTHERS = [
    (target, algorithm, size)
    for target in TARGETS
    for algorithm in ALGORITHMS
    for size in [1, 2, 4, 8, 16]
    if (algorithm, size) != ("select", 4)
]


@pytest.fixture(autouse=True)
def needs_ocloc(monkeypatch):
    if shutil.which("ocloc") is None:
        required = os.environ.get("LANEPACK_REQUIRE_TOOLS") == "1"
        (pytest.fail if required else pytest.skip)("ocloc is not installed")
    monkeypatch.setenv("OCL_ICD_VENDORS", os.getcwd())  # No device.


@pytest.fixture
def needs_the_simulator():
    done = run("run", "--simulate", "tgllp", "--", "true")
    if done.returncode != 0:
        required = os.environ.get("LANEPACK_REQUIRE_TOOLS") == "1"
        (pytest.fail if required else pytest.skip)(done.stderr)


def report(target, *arguments, **options):
    short = [] if "--source" in arguments else [f"--items={ITEMS}"]
    done = run("tune", "--json", "--offline", target, *short, *arguments, **options)
    if target in ["bdw", "skl"] and "no offline target" in done.stderr:
        pytest.skip(f"this ocloc is too new for {target}")
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def variants(target, *arguments):
    return report(target, *arguments)["variants"]


@pytest.mark.parametrize("target", TARGETS)
def test_select_builds_at_each_width_without_spills(target):
    found = report(target)
    rows = found["variants"]
    assert [(row["simd"], row["ranking"]) for row in rows] == [
        (width, ranking) for width in [8, 16, 32] for ranking in ["ballot", "scan"]
    ]
    assert [row["width"] for row in rows if row["default"]] == [16]
    assert all(row["spill_bytes"] == 0 and row["instructions_per_item"] > 0 for row in rows)
    assert rows[0]["instructions"] != rows[1]["instructions"]
    [first, *_] = [row for row in rows if row["rank"] == 1]
    assert first[found["ranked_by"]] == min(row[found["ranked_by"]] for row in rows)


@pytest.mark.usefixtures("needs_the_simulator")
def test_counts_are_executed_and_times_are_modelled_and_not_saved(monkeypatch):
    monkeypatch.setenv("LANEPACK_TUNING_FILE", "tuning.json")
    monkeypatch.setenv("LANEPACK_DEVICE", "a device that is not there")
    found = report("tgllp", "--algorithm=reduce", "--width=16")
    assert (found["executed"], found["sample_items"]) == (True, ITEMS)
    assert found["ranked_by"] == "modelled_nanoseconds_per_item"
    [row] = found["variants"]
    assert row["instructions"] == pytest.approx(row["instructions_per_item"] * ITEMS)
    assert 0 < row["modelled_dram_share"] <= 1

    done = run("tune", "--offline=tgllp", "--algorithm=reduce", "--width=16", "--items=200000")
    assert "Times are modelled" in done.stdout
    [count] = re.findall(r"reduce\w* +16 +(\d+) ", done.stdout)
    assert int(count) > 2 * row["instructions"]
    assert os.listdir() == []


@pytest.mark.usefixtures("needs_the_simulator")
@pytest.mark.parametrize(
    ("target", "algorithm", "most_per_item", "least_dram_share"),
    [
        ("skl", "select", 2.8, 0.9),
        ("skl", "scan", 3.7, 0.9),
        ("tgllp", "scan_by_key", 8.9, 0.9),
        ("tgllp", "reduce_by_key", 8.7, 0.8),
        ("dg2", "scan", 9, 0.9),
        ("skl", "sort", 48, 0.26),
    ],
)
def test_defaults_keep_their_counts(target, algorithm, most_per_item, least_dram_share):
    driver = run("run", "--simulate", target, "--", "true").stderr
    if "22.43" not in driver:
        pytest.skip("the counts are those of driver 22.43")
    done = run("tune", "--json", f"--offline={target}", f"--algorithm={algorithm}", "--width=16")
    row = json.loads(done.stdout)["variants"][0]
    assert row["instructions_per_item"] < most_per_item
    assert row["modelled_dram_share"] > least_dram_share


@pytest.mark.usefixtures("needs_the_simulator")
def test_a_wrong_output_fails():
    miscounting = "--options=-Dpopcount=ctz"
    done = run("tune", "--offline=tgllp", "--width=16", "--items=3000", miscounting)
    assert done.returncode > 0
    assert "wrong output" in done.stderr


@pytest.mark.skipif(WINDOWS, reason="the simulator needs Linux")
def test_without_the_simulator_counts_are_static_and_say_why():
    Path("ocloc").symlink_to(shutil.which("ocloc"))
    only_ocloc = os.environ | {"PATH": os.getcwd()}
    found = report("tgllp", "--algorithm=reduce", "--width=16", env=only_ocloc)
    assert not found["executed"]
    assert found["why_not_executed"]
    assert found["ranked_by"] in ["instructions_per_item", "cycles_per_item"]
    assert found["variants"][0]["rank"] == 1


@pytest.mark.parametrize("target", ["xe-hpg", "12.0.0", "dg2-g11", "bmg", "ptl"])
def test_every_target_of_the_installed_compiler_is_taken(target):
    listed = subprocess.run(["ocloc", "compile", "--help"], capture_output=True, text=True).stdout
    if target not in listed and not target[0].isdigit():
        pytest.skip(f"this ocloc has no {target}")
    rows = variants(target, "--source", HUNGRY, "--options=-DHELD=2", "--width=16")
    assert [(row["kernel"], row["simd"], row["rank"]) for row in rows] == [("hungry", 16, 1)]


@pytest.mark.parametrize("size", [1, 2])
def test_narrow_items_stay_in_registers(size):
    rows = variants("tgllp", f"--item-bytes={size}", "--width=16")
    assert [row["private_bytes"] for row in rows] == [0, 0]


@pytest.mark.parametrize(
    ("target", "algorithm", "size"), cases(OTHERS[::7], [c for k, c in enumerate(OTHERS) if k % 7])
)
def test_the_default_of_other_calls_does_not_spill(target, algorithm, size):
    width = 8 if size == 16 and ("scan" in algorithm or "by_key" in algorithm) else 16
    rows = variants(target, f"--algorithm={algorithm}", f"--item-bytes={size}", f"--width={width}")
    assert rows[0]["default"]
    assert (rows[0]["simd"], rows[0]["spill_bytes"]) == (width, 0)


def test_an_author_s_kernel_as_an_editor_saved_it():
    folder = Path('it\'s a "folder" $(here)')
    folder.mkdir()
    (folder / "held.h").write_text("#define HELD 20\n")
    text = '#include "held.h"\n' + HUNGRY.read_text()
    (folder / "k.cl").write_text(text, encoding="utf-8-sig", newline="\r\n")
    rows = variants("tgllp", "--source", str(folder / "k.cl"))
    assert [(row["kernel"], row["simd"], row["spill_bytes"] > 0) for row in rows] == [
        ("hungry", 8, False),
        ("hungry", 16, False),
        ("hungry", 32, True),
    ]
    assert os.listdir() == [folder.name]


def test_the_table_says_that_it_holds_counts():
    done = run("tune", "--offline", "dg2", "--source", HUNGRY, "--options=-DHELD=2", "--width", "8")
    assert "counts, not timings" in done.stdout
    assert done.stdout.splitlines()[-1].split()[:3] == ["khr_ballot/8", "hungry", "8"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hsw"], "no offline target 'hsw'; there are "),
        (["pvc", "--backend", "intel", "--width", "8"], "it can run"),
        (["tgllp", "--source", "absent.cl"], "absent.cl does not exist"),
        (["tgllp", "--source", "wide.cl"], "UTF-8"),
        (["tgllp", "--source", "wrong.cl"], "wrong.cl:2:"),
    ],
)
def test_mistakes_are_named(arguments, cause):
    Path("wide.cl").write_text("kernel void k() {}", encoding="utf-16")
    Path("wrong.cl").write_text("\nkernel void k() { undeclared = 1; }")
    done = run("tune", "--offline", *arguments)
    assert done.returncode > 0
    assert cause in done.stderr
    assert sorted(os.listdir()) == ["wide.cl", "wrong.cl"]


def test_a_missing_compiler_is_named(monkeypatch):
    monkeypatch.setenv("PATH", os.getcwd())
    assert "intel-opencl-icd" in run("tune", "--offline", "skl").stderr
