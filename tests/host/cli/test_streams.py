"""Standard input and output, and other pipes."""

import contextlib
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from cli_support import (
    CHUNK,
    COMMAND,
    NO_DEVICE,
    WINDOWS,
    assert_refuses,
    assert_writes,
    large,
    npy_bytes,
    npz_bytes,
    posix,
    random_mask,
    read_safetensors,
    sample,
)

SCRATCH = "TMP" if WINDOWS else "TMPDIR"
WHERE = ("--where", "x > 0")
A, MASK = sample((9, 11)), random_mask((9, 11))


@pytest.fixture(autouse=True)
def files(in_empty_folder, monkeypatch):
    np.save("in.npy", np.asfortranarray(A))
    np.save("mask.npy", MASK)
    monkeypatch.setenv(SCRATCH, os.getcwd())


def to_stdout(*arguments, stdout=subprocess.PIPE, **options):
    command = [COMMAND, "compact", "-o", "-", *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, timeout=300, **options)


@posix
@pytest.mark.once
@pytest.mark.parametrize(
    "script",
    [
        'cat in.npy | "$0" compact /dev/stdin --mask mask.npy -o out.npy',
        '"$0" compact in.npy --mask - -o out.npy < mask.npy',
        '"$0" compact <(cat in.npy) --mask <(cat mask.npy) -o out.npy',
        'mkfifo pipe; cat in.npy > pipe & "$0" compact pipe --mask mask.npy -o out.npy',
        'echo title | cat - in.npy > f; (read; "$0" compact - --mask mask.npy -o -) < f > out.npy',
        '"$0" compact in.npy --mask mask.npy -o out.npy 2>&- <&-',
    ],
)
def test_from_a_shell(script):
    subprocess.run(["bash", "-c", script, COMMAND], check=True, timeout=300)
    assert Path("out.npy").read_bytes() == npy_bytes(A[MASK])


@pytest.mark.once
@large
def test_long_pipes_both_ways():
    a = sample(CHUNK + 5)
    done = to_stdout("-", "--dtype", "float32", *WHERE, input=a.tobytes())
    assert done.returncode == 0, done.stderr
    identical = done.stdout == npy_bytes(a[a > 0])
    assert identical
    assert f"kept {np.sum(a > 0)} of {a.size} items".encode() in done.stderr
    assert sorted(os.listdir()) == ["in.npy", "mask.npy"]


@pytest.mark.once
def test_piped_archive_to_piped_safetensors():
    picked = ("--tensor", "a", "--mask-tensor", "keep", "--format", "safetensors")
    done = to_stdout("-", *picked, input=npz_bytes(a=A, keep=MASK))
    assert read_safetensors(done.stdout) == ("a", "F32", (MASK.sum(),), A[MASK].tobytes())


@pytest.mark.once
def test_a_file_called_dash():
    os.rename("in.npy", "-")
    assert_writes(A[A > 0], "./-", *WHERE, output="./-", stdin=subprocess.DEVNULL)


@pytest.mark.once
def test_a_closed_pipe_is_a_failure():
    reader, writer = os.pipe()
    os.close(reader)
    done = to_stdout("in.npy", *WHERE, stdout=writer)
    os.close(writer)
    assert done.returncode == 1
    assert b"standard output: Broken pipe" in done.stderr
    assert b"kept" not in done.stderr


@pytest.mark.offline
@pytest.mark.parametrize(
    ("cause", "arguments", "text"),
    [
        ("standard input: is empty", ["-", *WHERE], ""),
        ("standard input: this is text", ["-", *WHERE], "1,2\n"),
        ("both come from one stream", ["-", "--mask", "-"], ""),
        pytest.param("both come from one stream", ["/dev/stdin", "--mask", "-"], "", marks=posix),
        (NO_DEVICE, ["in.npy", *WHERE], ""),
    ],
)
def test_a_failure_writes_nothing(cause, arguments, text, without_devices):
    assert_refuses(cause, *arguments, output="-", input=text)


@pytest.mark.offline
def test_a_long_pipe_of_text_is_refused_before_it_ends(without_devices):
    command = [COMMAND, "compact", "-", "--dtype", "float32", *WHERE, "-o", "out.npy"]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        with contextlib.suppress(OSError):
            process.stdin.write(b"1,2\n" * CHUNK)
        assert process.wait(60) == 1
        assert b"this is text" in process.stderr.read()


@posix
@pytest.mark.offline
def test_a_terminal_is_refused(without_devices):
    keyboard, terminal = os.openpty()
    assert_refuses("standard input: is a terminal", "-", *WHERE, stdin=terminal)
    done = to_stdout("in.npy", *WHERE, stdout=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, b"standard output: is a terminal" in done.stderr) == (1, True)


@pytest.mark.offline
def test_stdout_may_not_be_an_input(without_devices):
    with open("mask.npy", "r+b") as stdout:
        done = to_stdout("in.npy", "--mask", "mask.npy", stdout=stdout)
    assert (done.returncode, b"mask.npy: is also the standard output" in done.stderr) == (1, True)


@pytest.mark.offline
def test_a_missing_temporary_folder_is_named(without_devices, monkeypatch):
    monkeypatch.setenv(SCRATCH, "absent")
    done = assert_refuses(f" ({SCRATCH}", "in.npy", *WHERE, output="-")
    assert "absent" in done.stderr
