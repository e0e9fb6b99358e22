"""Files as users have them give what NumPy gives."""

from pathlib import Path

import numpy as np
import pytest
from cli_support import (
    CHUNK,
    assert_writes,
    cases,
    large,
    npy_bytes,
    npy_with_header,
    random_mask,
    safetensors_bytes,
    sample,
)

pytestmark = pytest.mark.once

POSITIVE = ("--where", "x > 0")
SOME_INDICES = ("--where", "i % 3 == 1")


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_every_format_version(version):
    a = sample(300)
    Path("in.npy").write_bytes(npy_bytes(a, version))
    assert_writes(a[a > 0], "in.npy", *POSITIVE)


@pytest.mark.parametrize(
    "dtype",
    cases(["i1", ">f2", ">f4", ">i8"], ["u1", "i2", ">u2", "i4", ">u4", "u8", "f2", "f8", ">f8"]),
)
def test_type_and_byte_order_are_kept(dtype):
    a = sample(300, dtype)
    np.save("in.npy", a)
    assert_writes(a[a > 0], "in.npy", *POSITIVE)


def test_any_nonzero_byte_of_a_bool_is_true():
    np.save("in.npy", np.array([0, 1, 2, 0, 255], "u1").view(bool))
    assert_writes(np.ones(3, bool), "in.npy", "--where", "x == 1")


@pytest.mark.parametrize("shape", [(), (0,), (3, 0, 2), (1, 1), (5, 7, 3)])
def test_any_shape(shape):
    a = np.abs(sample(shape))
    np.save("in.npy", a)
    assert_writes(a[a > 0], "in.npy", *POSITIVE)


@pytest.mark.parametrize(
    "header",
    [
        "{'descr': '<f4', 'fortran_order': False, 'shape': (2L, 3L), }    \n",
        "{u'descr': u'<f4', u'fortran_order': False, u'shape': (2, 3)}\n",
        '{"shape":(6 , ),\n\t"fortran_order":True,"descr":"=f4"}',
    ],
)
def test_headers_of_python_2_and_other_writers(header):
    a = sample(6)
    Path("in.npy").write_bytes(npy_with_header(header, a.tobytes()))
    assert_writes(a[a > 0], "in.npy", *POSITIVE)


def test_of_several_saves_to_one_file_the_first_is_read_with_a_warning():
    a = sample(6)
    Path("in.npy").write_bytes(npy_bytes(a) + npy_bytes(-a))
    assert "ignoring 152 bytes" in assert_writes(a[a > 0], "in.npy", *POSITIVE).stderr


@pytest.mark.parametrize(
    "shape",
    [(7, 9), (2, 1, 3, 4, 5)]
    + [
        pytest.param(shape, marks=large)
        for shape in [(1501, 1703), (3, CHUNK + 5), (CHUNK + 5, 3), (5, 70001, 7), (3,) * 14]
    ],
    ids=str,
)
def test_fortran_order_counts_in_c_order(shape):
    a = sample(shape)
    np.save("in.npy", np.asfortranarray(a))
    assert_writes(a.ravel()[1::3], "in.npy", *SOME_INDICES)


@pytest.mark.parametrize("size", [0, 100, pytest.param(2 * CHUNK + 1, marks=large)])
def test_indices(size):
    a = sample((2, size))
    np.save("in.npy", np.asfortranarray(a))
    assert_writes(np.flatnonzero(a > 0), "in.npy", *POSITIVE, "--indices")


@pytest.mark.parametrize("orders", ["CC", "CF", "FC"])
def test_mask_in_either_order(orders):
    a, mask = sample((9, 11)), random_mask((9, 11))
    np.save("in.npy", np.asarray(a, order=orders[0]))
    np.save("mask.npy", np.asarray(mask, order=orders[1]))
    assert_writes(a[mask], "in.npy", "--mask", "mask.npy")
    assert_writes(np.flatnonzero(mask), "in.npy", "--mask", "mask.npy", "--indices")


@pytest.mark.parametrize(
    ("shape", "axes"),
    [((9, 4), 1), ((4, 5, 3), 2), ((4, 5), 0), ((9, 0), 1), ((0, 4), 1)]
    + [pytest.param(shape, 1, marks=large) for shape in [(400_001, 7), (4, CHUNK + 3)]],
    ids=str,
)
def test_mask_over_leading_axes_keeps_rows(shape, axes):
    a, mask = sample(shape), random_mask(shape[:axes])
    np.save("in.npy", a)
    np.save("mask.npy", mask)
    assert_writes(a[mask], "in.npy", "--mask", "mask.npy")
    assert_writes(np.flatnonzero(mask), "in.npy", "--mask", "mask.npy", "--indices")


def test_mask_of_numbers_keeps_what_is_not_zero():
    a, mask = sample((6, 2)), np.array([0, -0.0, 1e-45, np.nan, 256, 0], ">f4")
    np.save("in.npy", a)
    np.save("mask.npy", mask)
    assert_writes(a[2:5], "in.npy", "--mask", "mask.npy")


@pytest.mark.parametrize("dtype", ["float32", ">f4"])
def test_raw_binary(dtype):
    a = sample(300, dtype)
    Path("in.bin").write_bytes(b"PK\x03\x04" + a[1:].tobytes())
    a = np.fromfile("in.bin", dtype)
    assert_writes(a[a > 0], "in.bin", "--dtype", dtype, *POSITIVE)


def test_raw_takes_the_bytes_of_any_file():
    Path("in.npy").write_bytes(npy_bytes(sample(3)))
    a = np.fromfile("in.npy", "f4")
    assert_writes(a[a > 0], "in.npy", "--raw", "--dtype", "float32", *POSITIVE)


def test_bytes_of_a_table_are_read_with_a_warning():
    Path("in.csv").write_text("a,b\n1,2\n3,4\n")
    done = assert_writes(np.fromfile("in.csv", "i1"), "in.csv", "--dtype", "int8", *POSITIVE)
    assert "warning: in.csv: this is text" in done.stderr


def test_empty_raw_binary():
    Path("in.bin").touch()
    assert_writes(sample(0), "in.bin", "--dtype", "float32", *POSITIVE)


def test_only_tensor_needs_no_name_nor_its_file_an_extension():
    a = sample((5, 6))
    Path("blob").write_bytes(safetensors_bytes({"w": ("F32", a)}))
    assert_writes(a[a > 0], "blob", *POSITIVE)
    assert_writes(a[a > 0], "blob", "--dtype", "float32", *POSITIVE)


def test_tensor_and_its_mask_by_name():
    a, mask, name = sample((5, 6)), random_mask((5, 6)), 'h.0/größe "w"'
    other = ("F8_E4M3", sample(3, "u1"))
    Path("in.safetensors").write_bytes(safetensors_bytes({"a": other, name: ("F32", a)}))
    Path("mask.safetensors").write_bytes(safetensors_bytes({name: ("BOOL", mask), "z": other}))
    np.save("mask.npy", mask)
    Path("one.safetensors").write_bytes(safetensors_bytes({"keep": ("BOOL", mask)}))
    for mask_file in ["mask.safetensors", "one.safetensors", "mask.npy"]:
        assert_writes(a[mask], "in.safetensors", "--tensor", name, "--mask", mask_file)


def test_bfloat16_is_written_as_float32():
    bits = sample(300, "u2")
    a = (bits.astype("u4") << 16).view("f4")
    Path("in.safetensors").write_bytes(safetensors_bytes({"w": ("BF16", bits)}))
    np.save("in.npy", bits.view("V2"))
    assert_writes(a[a > 0], "in.safetensors", *POSITIVE)
    assert_writes(a[a > 0], "in.npy", "--dtype", "bfloat16", *POSITIVE)
