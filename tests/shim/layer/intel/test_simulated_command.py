"""lanepack run --simulate: its options, the driver's mode, and what it keeps from real GPUs."""

import json
import re
import signal

import pytest
from layer_support import COMMAND, DESCRIBE, execute, output_of, run
from simulator_support import TARGETS, needs_the_simulator, program, simulate

SMALL_BENCH = [COMMAND, "bench", "--items", "3000"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--simulate", "lnl"], "knows no GPU 'lnl'; it knows: skl tgllp dg2"),
        (["--simulate", ""], "name a GPU"),
        (["--simulate", "skl", "--width", "64"], "skl has widths 8, 16 and 32, not 64"),
        (["--simulate", "skl", "--like", "skl"], "excludes"),
        (["--simulate", "skl", "--check"], "excludes"),
        (["--simulate", "skl", "--intel"], "excludes"),
        (["--simulate", "skl", "--device", "0"], "excludes"),
        (["--simulate", "skl", "--backend", "ptx"], "excludes"),
        (["--profile", "counts.json"], "--profile requires --simulate"),
        (["--listing", "code.txt"], "--listing requires --simulate"),
        (["--seed", "2"], "--seed requires --check or --simulate"),
    ],
)
def test_senseless_options_are_refused(options, cause):
    done = run(*options, "--", "echo", "ran")
    assert done.returncode != 0
    assert not done.stdout
    assert cause in done.stderr


def test_a_missing_disassembler_is_named():
    done = simulate("skl", "/bin/true", PATH="/nonexistent", LANEPACK_INTEL_DRIVER="any")
    assert done.returncode == 1
    assert "install libigc-tools" in done.stderr


# Only a mock sees these. Intel's driver would dial a socket.
OTHER_MODES = {
    prefix + "SetCommandStreamReceiver": 2 for prefix in ["", "NEO_", "NEO_OCL_", "NEO_L0_"]
}


def modes_seen(done):
    return set(
        re.findall(r"^mock: (\w*(?:CommandStreamReceiver|ReadDebugKeys)=.*)", done.stderr, re.M)
    )


def library_by_itself(**variables):
    """Loads the simulator over the mock, as a program would that changed its environment."""
    library = COMMAND.parents[1] / "lib/lanepack/liblanepack_intel.so"
    return execute(
        COMMAND,
        "devices",
        OCL_ICD_VENDORS=library,
        LANEPACK_SIMULATE="dg2",
        LANEPACK_INTEL_DRIVER=program("libmock_driver.so"),
        **variables,
    )


@needs_the_simulator
def test_the_driver_s_mode_is_1_whatever_the_environment_says():
    mock = program("libmock_driver.so")
    by_the_command = simulate("dg2", "true", LANEPACK_INTEL_DRIVER=mock, **OTHER_MODES)
    for done in [by_the_command, library_by_itself(**OTHER_MODES)]:
        assert modes_seen(done) == {"SetCommandStreamReceiver=1", "NEOReadDebugKeys=1"}
        assert "cannot present dg2" in done.stderr
        assert done.returncode == 1


@needs_the_simulator
@pytest.mark.parametrize("name", ["igdrcl.config", "neo.config"])
def test_the_driver_is_not_loaded_beside_a_file_of_its_settings(tmp_path, monkeypatch, name):
    (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    by_the_command = simulate("dg2", "true", LANEPACK_INTEL_DRIVER=program("libmock_driver.so"))
    for done in [by_the_command, library_by_itself()]:
        assert not modes_seen(done)
        assert f"{name} would choose the mode" in done.stderr
        assert done.returncode == 1


@needs_the_simulator
def test_a_driver_that_is_reached_another_way_reads_no_key():
    assert output_of(simulate("skl", "printenv", "NEOReadDebugKeys")) == "0\n"


@needs_the_simulator
@pytest.mark.parametrize("target", TARGETS)
def test_the_one_device_says_that_it_is_simulated_and_leaves_no_file(tmp_path, monkeypatch, target):
    monkeypatch.chdir(tmp_path)
    home = {"HOME": tmp_path, "XDG_CACHE_HOME": tmp_path, "LANEPACK_DEVICE": "cpu"}
    [device] = json.loads(output_of(simulate(target, *DESCRIBE, **home)))
    assert device["driver"].endswith(" lanepack-simulated")
    printed = output_of(simulate(target, *SMALL_BENCH, LANEPACK_CACHE=0, **home))
    assert "nothing is timed" in printed
    assert "Every result matches" in printed
    assert not re.search(r"\d\.\d|GB/s", printed)
    assert not [*tmp_path.iterdir()]


@needs_the_simulator
@pytest.mark.parametrize("command", ["tune", "tune --json --dry-run", "report -o page.md"])
def test_its_times_are_never_recorded(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    done = simulate("skl", COMMAND, *command.split(), LANEPACK_TUNING_FILE=tmp_path / "tuning.json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "the CPU only simulates Intel" in done.stderr
    assert not [*tmp_path.iterdir()]


@needs_the_simulator
def test_what_it_caches_is_under_a_name_that_no_real_driver_has(tmp_path):
    cache = {"XDG_CACHE_HOME": tmp_path, "LANEPACK_CACHE": 1}
    assert output_of(simulate("dg2", *SMALL_BENCH, **cache)) == output_of(
        simulate("dg2", *SMALL_BENCH, **cache)
    )
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert files
    assert all(b" lanepack-simulated" in file.read_bytes()[:500] for file in files)


@needs_the_simulator
def test_one_profile_has_the_launches_of_every_process(tmp_path):
    def kernels(*command):
        output_of(simulate("tgllp", "--profile", tmp_path / "counts.json", "--", *command))
        return json.loads((tmp_path / "counts.json").read_text())

    one = kernels(*SMALL_BENCH)
    assert one
    assert len(kernels("sh", "-c", '"$@" & "$@"; wait', "sh", *SMALL_BENCH)) == 2 * len(one)
    assert kernels("true") == []


@needs_the_simulator
def test_a_width_reaches_lanepack_s_own_kernels():
    assert "khr_ballot/8," in output_of(simulate("skl", "--width", "8", "--", *SMALL_BENCH))


@needs_the_simulator
def test_a_launch_that_outruns_the_limit_fails():
    done = simulate("skl", "--max-instructions", "10", "--", *SMALL_BENCH)
    assert done.returncode == 1
    assert "--max-instructions" in done.stderr


@needs_the_simulator
def test_the_program_s_status_and_signal_are_the_command_s():
    assert simulate("skl", "sh", "-c", "exit 7").returncode == 7
    assert simulate("skl", "sh", "-c", "kill -TERM $$").returncode == -signal.SIGTERM
    assert simulate("skl", "/nonexistent").returncode == 127
