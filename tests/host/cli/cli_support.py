"""Running the command, and making and checking its files."""

import io
import json
import os
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

COMMAND = os.path.abspath(os.environ["LANEPACK_COMMAND"])
SCOPE = os.environ.get("LANEPACK_TEST_SCOPE", "sample")
CHUNK = 1 << 20

large = pytest.mark.skipif(SCOPE == "tiny", reason="too much work for LANEPACK_TEST_SCOPE=tiny")


def cases(sampled, others):
    """Parameters that each cost a kernel build: `others` run only in the full scope."""
    return sampled + others if SCOPE == "full" else sampled


def run(*arguments, **options):
    command = [COMMAND, *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, errors="replace", timeout=300, **options
    )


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


def sample(shape, dtype="float32"):
    """Random bits, so that floats include NaN with all manner of payloads."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer(np.random.default_rng(1).bytes(size), dtype).reshape(shape)


def random_mask(shape):
    return np.asarray(np.random.default_rng(2).random(shape) < 0.5)


def assert_writes(expected, *arguments, output="out.npy"):
    """The output has the very bytes that NumPy would save for `expected`."""
    done = run("compact", "-o", output, *arguments)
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
