"""The output appears whole or not at all, and a long run stays small and shows its progress."""

import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from cli_support import CHUNK, COMMAND, assert_refuses, assert_writes, large, posix, sample

pytestmark = pytest.mark.once

WHERE = ("--where", "x > 0")


def start_on_zeros(shape, fortran_order=False, output="out.npy", **options):
    """The input is a sparse file, which costs no time to make."""
    np.lib.format.open_memmap("in.npy", "w+", "f4", shape, fortran_order)
    return subprocess.Popen([COMMAND, "compact", "in.npy", *WHERE, "-o", output], **options)


def test_output_may_be_the_input():
    a = sample(300)
    np.save("in.npy", a)
    assert_writes(a[a > 0], "in.npy", *WHERE, output="in.npy")


@posix
def test_link_and_permissions_of_an_existing_output_survive():
    a = sample(300)
    np.save("in.npy", a)
    Path("real.npy").touch(0o640)
    os.symlink("real.npy", "out.npy")
    assert_writes(a[a > 0], "in.npy", *WHERE)
    assert Path("out.npy").is_symlink()
    assert Path("real.npy").stat().st_mode & 0o777 == 0o640


@posix
@pytest.mark.parametrize("name", ["-a b;$(c)'\"%s\n\udcff", "é" * 127])
def test_odd_names(name):
    a = sample(300)
    np.save("in.npy", a)
    mode = Path("in.npy").stat().st_mode
    os.rename("in.npy", name)
    assert_writes(a[a > 0], *WHERE, "--", name, output=name + "2")
    assert Path(name + "2").stat().st_mode == mode


@posix
@large
@pytest.mark.parametrize("output", ["out.npy", "in.npy"])
def test_failed_write_loses_nothing(output):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6 * CHUNK, 6 * CHUNK))

    np.save("in.npy", np.ones(2 * CHUNK, "f4"))
    cause = f"{output}: File too large"
    assert_writes(np.ones(2 * CHUNK, "f4"), "in.npy", *WHERE)  # The driver fills its cache first.
    assert_refuses(cause, "in.npy", *WHERE, output=output, preexec_fn=limit_file_size)


@posix
@large
@pytest.mark.parametrize(
    ("name", "output"),
    [("SIGINT", "in.npy"), ("SIGTERM", "out.npy"), ("SIGUSR2", "out.npy"), ("SIGALRM", "out.npy")],
)
def test_interrupt_loses_nothing(name, output):
    stop = signal.Signals[name]
    Path("out.npy").write_text("an earlier result")
    terminal, stderr = os.openpty()
    with start_on_zeros(
        (4096 * CHUNK,),
        output=output,
        stderr=stderr,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as process:
        os.close(stderr)
        shown = b""
        while b"compacting [" not in shown:
            shown += os.read(terminal, 100)
        process.send_signal(stop)
    os.close(terminal)
    assert process.returncode == -stop
    assert sorted(os.listdir()) == ["in.npy", "out.npy"]
    assert Path("out.npy").read_text() == "an earlier result"
    assert np.load("in.npy", "r").shape == (4096 * CHUNK,)


@large
def test_no_progress_bar_away_from_a_terminal():
    process = start_on_zeros((3 * CHUNK,), stderr=subprocess.PIPE)
    assert b"compacting" not in process.communicate()[1]
    assert process.returncode == 0


@posix
@large
@pytest.mark.parametrize("fortran_order", [False, True])
def test_memory_stays_flat_as_the_input_grows(fortran_order):
    def peak_kib(rows):
        _, status, usage = os.wait4(start_on_zeros((rows, CHUNK), fortran_order).pid, 0)
        assert status == 0
        return usage.ru_maxrss

    peak_kib(4)  # The driver fills its cache first.
    assert peak_kib(40) < peak_kib(4) + 40 * 1024
