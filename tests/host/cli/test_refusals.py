"""Bad files and arguments are refused by name, before any device is needed."""

import gzip
import os
import pickle
import random
import struct
from pathlib import Path

import numpy as np
import pytest
from cli_support import (
    SCOPE,
    WINDOWS,
    assert_refuses,
    index_bytes,
    npy_bytes,
    npy_with_header,
    npz_bytes,
    posix,
    run,
    safetensors_bytes,
    safetensors_with_header,
    sample,
)

pytestmark = [pytest.mark.offline, pytest.mark.usefixtures("without_devices")]

WHERE = ("--where", "x > 0")
NPY = npy_bytes(sample((3, 4)))
TENSORS = safetensors_bytes({"w": ("F32", sample((3, 4)))})


def npy_of_shape(shape):
    return npy_with_header(f"{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}")


def tensor_with(**fields):
    entry = {"dtype": "F32", "shape": [2], "data_offsets": [0, 8], **fields}
    return safetensors_with_header({"w": entry}, bytes(8))


@pytest.mark.parametrize(
    ("cause", "contents"),
    [
        ("is empty", b""),
        ("--dtype", bytes(range(64))),
        ("pickle", pickle.dumps(sample(3))),
        ("gzip", gzip.compress(NPY)),
        ("Git LFS", b"version https://git-lfs.github.com/spec/v1\n"),
        ("objects", npy_bytes(np.array([None]))),
        ("complex", npy_bytes(np.zeros(2, complex))),
        *[("strings", npy_bytes(np.array(["a"], f"U{length}"))) for length in [1, 8, 16, 32, 64]],
        ("strings", npy_bytes(np.array([1.5, "cat", 2.5], ">U32"))),
        ("strings", npz_bytes(a=np.array([1.5, "cat", 2.5]))),
        ("dtype 'I8'", npy_with_header("{'descr': 'I8', 'fortran_order': False, 'shape': (0,)}")),
        ("datetime", npy_bytes(np.zeros(2, "M8[s]"))),
        ("structured", npy_bytes(np.zeros(2, [('it\'s "π"', "f4"), ("b", "i2", 3)]), (3, 0))),
        ("--dtype bfloat16", npy_bytes(np.zeros(2, "V2"))),
        ("version 4.0", NPY[:6] + b"\x04" + NPY[7:]),
        ("1 MiB", b"\x93NUMPY\x02\x00\xff\xff\xff\xff"),
        ("damaged", npy_with_header("{'descr': '<f4', 'shape': ()}")),
        ("damaged", npy_with_header("(" * 60000)),
        ("not a list of sizes", npy_of_shape((-1,))),
        ("64 axes", npy_of_shape((1,) * 65)),
        ("too large", npy_of_shape((2**32, 2**32))),
        ("truncated", npy_of_shape((2**50,))),
        ("no tensors", safetensors_with_header({})),
        ("100 MB", struct.pack("<Q", 2**31) + b"{}"),
        ("4 million", struct.pack("<Q", 4_000_001) + b"{" + b"[" * 4_000_000),
        ("no tensors", safetensors_with_header({"__metadata__": {"a": '"' + "," * 4_000_001}})),
        *[(name, tensor_with(dtype=name)) for name in ["F8_E4M3", "f4", ">F32", "float32"]],
        ("damaged", tensor_with(data_offsets=[0])),
        ("do not fit", tensor_with(shape=[3])),
        ("do not fit", tensor_with(data_offsets=[8, 0])),
        ("truncated", tensor_with(data_offsets=[2**64 - 9, 2**64 - 1])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(cause, contents):
    Path("input").write_bytes(contents)
    assert_refuses(cause, "input", *WHERE)


@pytest.mark.parametrize(("name", "contents"), [("in.npy", NPY), ("in.safetensors", TENSORS)])
def test_file_cut_anywhere(name, contents):
    for size in [*range(1, 14), 40, len(contents) - 48, len(contents) - 1]:
        Path(name).write_bytes(contents[:size])
        assert_refuses(f"{name}: is truncated", name, *WHERE)


@pytest.mark.parametrize(
    ("cause", "arguments"),
    [
        ("--where EXPR, --mask FILE or --top K", ["in.npy"]),
        ("--where EXPR, --mask FILE or --top K", ["in.npy", "--where", ""]),
        ("excludes", ["in.npy", *WHERE, "--mask", "in.npy"]),
        ("absent.npy: No such file", ["absent.npy", *WHERE]),
        ("is a directory", [".", *WHERE]),
        ("not a regular file", ["/dev/zero", *WHERE]),
        ("unknown --dtype 'float'", ["in.bin", *WHERE, "--dtype", "float"]),
        ("unknown --dtype '<U32'", ["in.bin", *WHERE, "--dtype", "<U32"]),
        ("whole number of float32", ["in.bin", *WHERE, "--dtype", "float32"]),
        ("holds float32, but --dtype says int8", ["in.npy", *WHERE, "--dtype", "int8"]),
        ("holds float32, but --dtype says int8", ["in.npz", *WHERE, "--dtype", "int8"]),
        ("--raw requires --dtype", ["in.bin", *WHERE, "--raw"]),
        ("unknown --dtype ''", ["in.bin", *WHERE, "--raw", "--dtype", ""]),
        ("csv not in {npy,safetensors}", ["in.npy", *WHERE, "--format", "csv"]),
        ("excludes", ["in.npz", *WHERE, "--mask-tensor", "a"]),
        ("--mask-tensor does not apply", ["in.npy", "--mask-tensor", "a"]),
        ("choose one with --mask-tensor", ["in.npy", "--mask", "many.safetensors"]),
        ("only tensor is 'a', not 'b'", ["in.npy", "--mask", "in.npz", "--mask-tensor", "b"]),
        ("--tensor does not apply", ["in.npy", *WHERE, "--tensor", "w"]),
        ("only tensor is 'w', not 'v'", ["one.safetensors", *WHERE, "--tensor", "v"]),
        ("holds 30 tensors", ["many.safetensors", *WHERE]),
        ('it has:\n  "h.17.w"\n', ["many.safetensors", *WHERE, "--tensor", "17"]),
    ],
)
def test_bad_arguments(cause, arguments):
    Path("in.npy").write_bytes(NPY)
    Path("in.npz").write_bytes(npz_bytes(a=sample(3)))
    Path("in.bin").write_bytes(bytes(7))
    Path("one.safetensors").write_bytes(TENSORS)
    tensors = {f"h.{n}.w": ("F32", sample(1)) for n in range(30)}
    Path("many.safetensors").write_bytes(safetensors_bytes(tensors))
    assert_refuses(cause, *arguments)


@pytest.mark.parametrize("shape", [(12,), (4,), (4, 3), (3, 1), (3, 4, 1)], ids=str)
def test_mask_of_another_shape(shape):
    Path("in.npy").write_bytes(NPY)
    np.save("mask.npy", np.ones(shape, bool))
    assert_refuses(f"{shape} does not match the input's (3, 4)", "in.npy", "--mask", "mask.npy")


@pytest.mark.parametrize(
    ("cause", "output"),
    [
        ("absent/out.npy: No such file", "absent/out.npy"),
        ("is a directory", "."),
        pytest.param("must be a regular file", "pipe", marks=posix),
        ("no file name", ""),
        pytest.param("symbolic links", "loop", marks=posix),
        ("replaced by the kept items", "./in.safetensors"),
    ],
)
def test_bad_output(cause, output):
    Path("in.safetensors").write_bytes(TENSORS)
    if not WINDOWS:
        os.mkfifo("pipe")
        os.symlink("loop", "loop")
    assert_refuses(cause, "in.safetensors", *WHERE, output=output)


def test_replacing_an_input_loses_nothing_else():
    Path("twice.npy").write_bytes(NPY + NPY)
    Path("mask.safetensors").write_bytes(TENSORS)
    assert_refuses("would lose what follows", "twice.npy", *WHERE, output="twice.npy")
    masked = ("twice.npy", "--mask", "mask.safetensors")
    assert_refuses("would be replaced", *masked, output="mask.safetensors")
    Path("once.npy").write_bytes(NPY)
    reformatted = ("once.npy", *WHERE, "--format", "safetensors")
    assert_refuses("another format", *reformatted, output="once.npy")


@posix
def test_no_platform():
    Path("in.npy").write_bytes(NPY)
    assert_refuses("no OpenCL device found; install your GPU's driver", "in.npy", *WHERE)


@pytest.mark.parametrize(
    "original",
    [
        NPY,
        TENSORS,
        npz_bytes(w=sample(2)),
        npz_bytes(np.savez_compressed, w=sample(2)),
        index_bytes({"w": "input.shard"}),
    ],
    ids=["npy", "safetensors", "npz", "compressed npz", "index"],
)
def test_mutated_headers_end_in_a_message(original):
    rng = random.Random(3)
    pieces = [*(bytes([c]) for c in b"\0\xff\\'\"()[]{},:-.L09e"), b"", b"9" * 25, b"null"]
    is_zip = original.startswith(b"PK")  # Which has headers at both ends.
    if is_zip:
        pieces += [b"\xff" * 4, b"\xff" * 8, bytes(4), b"\x01", b"\x08"]
    Path("input.shard").write_bytes(TENSORS)
    outcomes = set()
    for _ in range(20_000 if SCOPE == "full" else 200):
        mutant = bytearray(original)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(original if is_zip else original.rpartition(b"}")[0]))
            piece = rng.choice(pieces)
            mutant[at : at + rng.choice([len(piece), len(piece), 0, 3])] = piece
        Path("input").write_bytes(mutant)
        done = run("compact", "input", *WHERE, "-o", "out.npy")
        accepted = " device " in done.stderr
        assert done.returncode == 1, mutant
        assert accepted or done.stderr.startswith("lanepack: input"), (mutant, done.stderr)
        assert sorted(os.listdir()) == ["input", "input.shard"]
        outcomes.add(accepted)
    assert outcomes == {False, True}
