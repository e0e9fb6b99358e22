"""A memory cap, a home that cannot be written, a full stdout, and other processes."""

import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from cli_support import COMMAND, assert_writes, cases, run

resource = pytest.importorskip("resource", reason="these surroundings are Linux's")

pytestmark = pytest.mark.once

COMPACT = ("compact", "in.npy", "--where", "x > 6")


@pytest.fixture(autouse=True)
def ten_items(in_empty_folder):
    np.save("in.npy", np.arange(10, dtype="i4"))


def assert_right_or_refused(done, cause):
    if done.returncode == 0:
        assert np.load("out.npy").tolist() == [7, 8, 9]
    else:
        assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
        assert not Path("out.npy").exists()
    assert not list(Path().glob(".lanepack-*"))


@pytest.mark.parametrize("mebibytes", cases([250, 350, 410, 470, 600], list(range(200, 700, 16))))
def test_a_memory_cap_gives_the_result_or_is_named(mebibytes, monkeypatch):
    monkeypatch.setenv("POCL_CACHE_DIR", os.path.abspath("pocl"))
    cap = (mebibytes << 20,) * 2
    done = run(
        *COMPACT, "-o", "out.npy", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap)
    )
    assert_right_or_refused(done, f"caps at {mebibytes} MiB")


def test_a_home_that_cannot_be_written_gives_the_result_or_names_pocl_s_cache(monkeypatch):
    monkeypatch.setenv("HOME", "/proc/no-home")
    monkeypatch.setenv("LANEPACK_CACHE", "1")
    for name in ["XDG_CACHE_HOME", "POCL_CACHE_DIR"]:
        monkeypatch.delenv(name, raising=False)
    assert_right_or_refused(run(*COMPACT, "-o", "out.npy"), "POCL_CACHE_DIR")
    monkeypatch.setenv("POCL_CACHE_DIR", os.path.abspath("pocl"))
    assert_writes(np.int32([7, 8, 9]), *COMPACT[1:])


def test_a_parent_that_ignores_its_children(monkeypatch):
    ignoring = {"preexec_fn": lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)}
    failing = run("report", "--backend=none", "-o", "-", **ignoring)
    assert (failing.returncode, failing.stdout.count("It failed: status 1.")) == (1, 3)
    monkeypatch.setenv("POCL_CACHE_DIR", os.path.abspath("pocl"))  # So that PoCL runs its linker.
    assert_writes(np.int32([7, 8, 9]), *COMPACT[1:], **ignoring)


@pytest.mark.parametrize("command", ["header", "flags --backend=emulated", "devices", "--version"])
def test_a_full_stdout_is_a_failure(command):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [COMMAND, *command.split()], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 1
    assert "cannot write to the standard output" in done.stderr


def test_processes_share_no_binary_while_pocl_s_cache_is_off(monkeypatch):
    monkeypatch.setenv("LANEPACK_CACHE", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", os.getcwd())
    monkeypatch.setenv("POCL_KERNEL_CACHE", "0")
    for _ in range(2):
        processes = [subprocess.Popen([COMMAND, *COMPACT, "-o", f"{k}.npy"]) for k in range(3)]
        assert [process.wait(300) for process in processes] == [0, 0, 0]
    assert all(np.load(f"{k}.npy").tolist() == [7, 8, 9] for k in range(3))
    on_pocl = "Portable Computing Language" in run(*COMPACT, "-o", "out.npy").stdout
    assert Path("lanepack/programs").exists() != on_pocl


def test_what_was_built_with_the_environment_s_options_is_not_loaded_without_them(monkeypatch):
    monkeypatch.setenv("LANEPACK_CACHE", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", os.getcwd())
    stored = []
    for flags in "-cl-opt-disable", "-cl-opt-disable -cl-finite-math-only", "-cl-opt-disable":
        monkeypatch.setenv("POCL_EXTRA_BUILD_FLAGS", flags)
        assert_writes(np.int32([7, 8, 9]), *COMPACT[1:])
        stored.append(len(list(Path("lanepack/programs").iterdir())))
    assert stored == [stored[0], 2 * stored[0], 2 * stored[0]]


def test_float_arithmetic_where_subnormals_are_flushed(monkeypatch):
    monkeypatch.setenv("OPENCL_LAYERS", str(Path(COMMAND).with_name("liblacking_layer.so")))
    np.save("in.npy", np.float32([1, 3]))
    assert_writes(np.float32([3]), "in.npy", "--where", "x * 2 > 4")
