"""lanepack run --check."""

import re
import signal
import subprocess

import pytest
from layer_support import COMMAND, output_of, run
from transform_support import KERNELS, UNOPTIMISED, on_pocl, program

pytestmark = on_pocl

LAUNCH = program("transform_launch")
FAULTS = KERNELS / "faults.cl"
OPTIONS = f"-cl-std=CL3.0 -I{KERNELS.parents[3] / 'shim/include'}"
NAMES = re.findall(r"^KERNEL\((\w+)\)", FAULTS.read_text(), re.MULTILINE)
PLANTED = [
    (number, match[1].split("; "))
    for number, line in enumerate(FAULTS.read_text().splitlines(), 1)
    if (match := re.search(r";  // (.*)", line))
]
SCAN = [lane % 20 % 8 + 1 for lane in range(40)]


def findings(*options):
    done = run("--intel", "--check", *options, "--", LAUNCH, FAULTS, *NAMES, OPTIONS=OPTIONS)
    assert done.returncode == 66, done.stderr
    found = re.findall(r"^source:(\d+): in kernel (\w+): (.*\n.*)", done.stderr, re.MULTILINE)
    assert f"lanepack: {len(found)} findings" in done.stderr
    return sorted((int(line), kernel, text) for line, kernel, text in found)


def test_each_fault_is_found_once_at_its_line():
    found = findings("--check-shuffles")
    assert len(NAMES) > 12
    assert [each[:2] for each in found] == [
        (line, name) for (line, _), name in zip(PLANTED, NAMES, strict=True)
    ]
    for (_, _, text), (_, parts) in zip(found, PLANTED, strict=True):
        assert all(part in text for part in parts), text


def test_shuffles_are_checked_only_on_request():
    names = [name for name in NAMES if not name.startswith("shuffle")]
    assert [kernel for _, kernel, _ in findings()] == names


def words(kernel, *options):
    done = run("--width", "8", *options, "--", LAUNCH, KERNELS / "orders.cl", kernel)
    assert ("no findings in 1 launch" in done.stderr) == ("--check" in options)
    return [int(word) for word in output_of(done).split()]


def test_a_scan_may_read_past_the_edge():
    assert words("scan_by_shuffles", "--check", "--check-shuffles") == SCAN


def test_code_that_counts_on_lockstep_fails_only_under_the_checker():
    assert words("scan_in_lockstep") == SCAN
    assert words("scan_in_lockstep", "--check", "--lockstep") == SCAN
    assert words("scan_in_lockstep", "--check") != SCAN


@pytest.mark.parametrize("width", ["8", "64"])
def test_probing_for_other_widths_is_no_fault(width):
    options = ["--width", width, "--check", "--check-shuffles"]
    done = run(*options, "--", COMMAND, "devices", **UNOPTIMISED)
    verdicts = dict(re.findall(r"khr/(\d+) +(.*)", output_of(done)))
    assert verdicts.pop(width) == "passed"
    assert len(verdicts) == 3
    assert all(verdict.startswith("failed: lp_size") for verdict in verdicts.values())


def test_the_seed_settles_the_order():
    first, again, other = (words("arrivals", "--check", "--seed", seed) for seed in "778")
    assert first == again != other
    assert sorted(first[:20]) == list(range(20))


@pytest.mark.parametrize(("ending", "status"), [("exit 3", 3), ("kill -KILL $$", -signal.SIGKILL)])
def test_findings_of_any_process_outlast_a_failure(ending, status):
    script = ["sh", "-c", f'"$@" 2>/dev/null; {ending}', "sh", LAUNCH, FAULTS, NAMES[0]]
    done = run("--intel", "--check", "--", *script, OPTIONS=OPTIONS)
    assert (done.returncode, "lanepack: 1 finding in" in done.stderr) == (status, True)


def test_a_signal_reaches_the_program():
    script = 'trap "exit 9" TERM; echo ready; while :; do sleep 0.1; done'
    command = [COMMAND, "run", "--check", "--", "sh", "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as running:
        running.stdout.readline()
        running.terminate()
        assert running.wait(60) == 9


def test_a_missing_program_gives_a_shell_s_status():
    assert run("--check", "--", "/no/such/program").returncode == 127
