"""Running the command, and making and checking its files."""

import io
import json
import os
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

COMMAND = os.path.abspath(os.environ["LANEPACK_COMMAND"])
SCOPE = os.environ.get("LANEPACK_TEST_SCOPE", "sample")
CHUNK = 1 << 20

large = pytest.mark.skipif(SCOPE == "tiny", reason="too much work for LANEPACK_TEST_SCOPE=tiny")
WINDOWS = sys.platform == "win32"
# Windows' loader cannot be told to find no driver.
NO_DEVICE = "no device matches" if WINDOWS else "no OpenCL device"
posix = pytest.mark.skipif(WINDOWS, reason="needs POSIX's signals, limits, links or devices")


def cases(sampled, others):
    """Parameters that each cost a kernel build: `others` run only in the full scope."""
    return sampled + others if SCOPE == "full" else sampled


def run(*arguments, **options):
    command = [COMMAND, *arguments]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", timeout=300, **options
    )


def tune(*arguments):
    """With a budget that grows until it suffices, since a machine may be slow or busy."""
    unoptimised = os.environ | {"POCL_EXTRA_BUILD_FLAGS": "-cl-opt-disable"}
    for budget in ["3", "6", "12", "24", "72", "216"]:
        done = run("tune", "--items", "3000", "--budget", budget, *arguments, env=unoptimised)
        if "give a larger --budget" not in done.stderr:
            break
    assert done.returncode == 0, done.stderr
    return done


def folder_contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def npy_bytes(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, np.asarray(array), version)
    return stream.getvalue()


def npy_with_header(header, data=b""):
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header.encode() + data


def safetensors_with_header(header, data=b""):
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def safetensors_bytes(tensors):
    """`tensors` maps a name to the format's dtype and an array."""
    header, data = {"__metadata__": {"format": "pt"}}, b""
    for name, (dtype, array) in tensors.items():
        span = [len(data), len(data) + array.nbytes]
        header[name] = {"dtype": dtype, "shape": array.shape, "data_offsets": span}
        data += array.tobytes()
    return safetensors_with_header(header, data)


def read_safetensors(contents):
    """The name, dtype, shape and bytes of the one tensor, by the format's strictest reading."""
    (length,) = struct.unpack_from("<Q", contents)
    assert (length % 8, contents[8:9]) == (0, b"{")
    ((name, entry),) = json.loads(contents[8 : 8 + length].decode()).items()
    data = contents[8 + length :]
    assert entry["data_offsets"] == [0, len(data)]
    return name, entry["dtype"], tuple(entry["shape"]), data


def npz_bytes(save=np.savez, /, **arrays):
    stream = io.BytesIO()
    save(stream, **arrays)
    return stream.getvalue()


def zip_bytes(members, method=zipfile.ZIP_STORED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, contents in members.items():
            archive.writestr(zipfile.ZipInfo(name), contents, method)
    return stream.getvalue()


def index_bytes(weight_map):
    return json.dumps({"metadata": {"total_size": 0}, "weight_map": weight_map}, indent=2).encode()


def sample(shape, dtype="float32"):
    """Random bits, so that floats include NaN with all manner of payloads."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer(np.random.default_rng(1).bytes(size), dtype).reshape(shape)


def random_mask(shape):
    return np.asarray(np.random.default_rng(2).random(shape) < 0.5)


def assert_writes(expected, *arguments, output="out.npy", **options):
    """The output has the very bytes that NumPy would save for `expected`."""
    done = run("compact", "-o", output, *arguments, **options)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(f"kept {len(expected)} of ")
    np.testing.assert_array_equal(np.load(f"./{output}"), expected, strict=True)
    identical = Path(output).read_bytes() == npy_bytes(np.ascontiguousarray(expected))
    assert identical
    assert not list(Path().glob(".lanepack-*"))
    return done


def assert_refuses(cause, *arguments, output="out.npy", **options):
    """The command fails with a short message that holds `cause`, and changes no file."""
    Path("out.npy").write_text("an earlier result")
    before = folder_contents()
    done = run("compact", "-o", output, *arguments, **options)
    assert done.returncode > 0, done.stderr
    assert cause in done.stderr
    assert len(done.stderr) < 1000
    assert done.stdout == ""
    unchanged = folder_contents() == before
    assert unchanged
    return done


def assert_reaches_the_device(*arguments, output="out.npy"):
    """For a test without devices: the files were accepted. Returns what was said before."""
    done = assert_refuses(NO_DEVICE, *arguments, output=output)
    return done.stderr.partition(f"lanepack: {NO_DEVICE}")[0]
