"""The output's name or --format decides what is written."""

from pathlib import Path

import numpy as np
import pytest
from cli_support import (
    assert_reaches_the_device,
    assert_writes,
    random_mask,
    read_safetensors,
    run,
    safetensors_bytes,
    sample,
)

WHERE = ("--where", "x > 0")
A = sample((9, 4))


def written(*arguments, output="out.safetensors"):
    done = run("compact", *arguments, "-o", output)
    assert done.returncode == 0, done.stderr
    assert "lanepack: warning" not in done.stderr
    return read_safetensors(Path(output).read_bytes())


def tensor(name, dtype, array):
    return name, dtype, array.shape, array.tobytes()


@pytest.mark.once
def test_bfloat16_and_the_tensor_s_name_are_kept():
    bits, name = sample(300, "u2"), 'h.0/größe "w"'
    Path("in").write_bytes(safetensors_bytes({name: ("BF16", bits)}))
    kept = bits[(bits.astype("u4") << 16).view("f4") > 0]
    assert written("in", *WHERE, output="OUT.SafeTensors") == tensor(name, "BF16", kept)


@pytest.mark.once
def test_big_endian_items_become_little_endian():
    a = sample(300, ">f4")
    np.save("in.npy", a)
    assert written("in.npy", *WHERE) == tensor("kept", "F32", a[a > 0].byteswap())


@pytest.mark.once
def test_indices():
    np.save("in.npy", A)
    assert written("in.npy", *WHERE, "--indices") == tensor("indices", "I64", np.flatnonzero(A > 0))


@pytest.mark.once
@pytest.mark.parametrize("mask", [random_mask(9), np.zeros(9, bool)], ids=["some", "none"])
def test_rows_of_a_member_whose_name_the_format_reserves(mask):
    np.savez("in.npz", __metadata__=A, keep=mask)
    picked = ("--tensor", "__metadata__", "--mask-tensor", "keep")
    assert written("in.npz", *picked) == tensor("kept", "F32", A[mask])


@pytest.mark.once
def test_top_by_format_and_not_by_name():
    np.save("in.npy", np.float16([1, -5, 2, 4]))
    found = written("in.npy", "--top", "2", "--format", "safetensors", output="out.bin")
    assert found == tensor("kept", "F16", np.float16([-5, 4]))


@pytest.mark.once
def test_a_misleading_name_still_gets_npy():
    np.save("in.npy", A)
    done = assert_writes(A[A > 0], "in.npy", *WHERE, output="kept.csv")
    assert done.stderr.count("lanepack: warning: kept.csv: is written as .npy") == 1


@pytest.mark.offline
@pytest.mark.parametrize(
    ("output", "options", "promise"),
    [
        *[(f"k{end}", [], end.lower()) for end in [".TXT", ".npz", ".json", ".parquet", ".pt"]],
        ("k.npy.gz", [], ".gz"),
        ("k.npy", ["--format", "safetensors"], ".npy"),
        ("k.safetensors", ["--format", "npy"], ".safetensors"),
        *[(name, [], None) for name in ["k", "k.NPY", "k.bin", "k.csv.npy", "k.safetensors", "-"]],
    ],
)
def test_only_a_broken_promise_gets_a_warning(output, options, promise, without_devices):
    np.save("in.npy", A)
    said = assert_reaches_the_device("in.npy", *WHERE, *options, output=output)
    assert f"its name says {promise}" in said if promise else said == ""
