"""Content decides a file's format, and raw items that resemble one stay raw."""

import bz2
import codecs
import gzip
import lzma
import pickle
import struct
from pathlib import Path

import numpy as np
import pytest
from cli_support import (
    assert_reaches_the_device,
    assert_refuses,
    npy_bytes,
    npz_bytes,
    safetensors_bytes,
    sample,
)

pytestmark = [pytest.mark.offline, pytest.mark.usefixtures("without_devices")]

WHERE = ("--where", "x > 0")
NOISE = sample(64).tobytes()
CSV = "größe,fare\n1.5,-2e3\n,7\n12,0.25\n"
PROSE = "The quick brown fox, so it is said, jumps over the lazy dog.\n"
ARROW_SCHEMA = struct.pack("<iII", -1, 64, 16) + bytes.fromhex("00000a000c000600050008000a000000")
POLARS_SCHEMA = struct.pack("<iIIi", -1, 64, 4, -14)


def ids(value):
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize(
    "contents",
    [npy_bytes(sample(4)), npz_bytes(a=sample(4)), safetensors_bytes({"w": ("F32", sample(4))})],
    ids=["npy", "npz", "safetensors"],
)
def test_a_header_overrules_dtype_under_any_name(contents):
    Path("data.bin").write_bytes(contents)
    assert_refuses("holds float32, but --dtype says uint8", "data.bin", *WHERE, "--dtype", "uint8")
    Path("data.bin").write_bytes(contents[:-4])
    assert_refuses("is truncated", "data.bin", *WHERE, "--dtype", "float32")


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("Parquet", b"PAR1" + NOISE + struct.pack("<I", 40) + b"PAR1"),
        ("Arrow (Feather)", b"ARROW1\0\0" + NOISE + b"ARROW1"),
        ("Arrow stream", ARROW_SCHEMA + NOISE + struct.pack("<ii", -1, 0)),
        ("Arrow stream", POLARS_SCHEMA + NOISE + struct.pack("<ii", -1, 0)),
        ("Feather", b"FEA1" + NOISE + struct.pack("<I", 40) + b"FEA1"),
        ("MATLAB", b"MATLAB 5.0 MAT-file" + NOISE),
        ("GGUF", b"GGUF" + struct.pack("<IQQ", 3, 291, 24) + NOISE),
        ("HDF5", b"\x89HDF\r\n\x1a\n" + NOISE),
        ("SQLite", b"SQLite format 3\0" + NOISE),
        ("gzip", gzip.compress(NOISE)),
        ("bzip2", bz2.compress(NOISE)),
        ("xz", lzma.compress(NOISE)),
        ("Zstandard", bytes.fromhex("28b52ffd2003190000") + b"abc"),
        ("PyTorch checkpoint", pickle.dumps(0x1950A86A20F9469CFC6C, 2) + NOISE),
        *[("pickle", pickle.dumps(sample(3), protocol)) for protocol in [2, 3, 4, 5]],
        ("Git LFS", b"version https://git-lfs.github.com/spec/v1\n"),
    ],
    ids=ids,
)
def test_other_formats_are_named(name, contents):
    Path("input").write_bytes(contents)
    assert_refuses(name, "input", *WHERE)
    assert_refuses(name, "input", *WHERE, "--dtype", "uint8")


@pytest.mark.parametrize(
    "contents",
    [
        *[CSV.encode(encoding) for encoding in ["utf-8", "utf-8-sig", "latin-1", "utf-16"]],
        codecs.BOM_UTF16_BE + CSV.encode("utf-16-be"),
        CSV.encode("utf-16-le"),
        CSV.replace(",", "\t").replace("\n", "\r\n").encode(),
        CSV.encode() * 9000,
        "名前,値\n東京,1\n大阪,2\n".encode(),
        "名前,値\n東京,1\n大阪,2\n".encode("utf-16"),
        b"1,2\n3,4\n",
        b"1,2\n   \n3,4\n5,6\n",
        b"1.0 2.0 3.5\n",
        b"1.000000000000000000e+00\n" * 8,
        b"cat,dog\n" * 8,
        b'name,note\nAda,"one, two"\nBo,"three\nfour"\n',
        b'{"a": [1, 2, 3], "b": "nothing of an index"}',
        PROSE.encode(),
        ("Café " + PROSE * 3).encode("latin-1"),
        PROSE.encode("utf-16"),
    ],
    ids=lambda contents: ascii(contents[:12]),
)
def test_text_is_called_text(contents):
    Path("input").write_bytes(contents)
    assert "--dtype" not in assert_refuses("this is text", "input", *WHERE).stderr
    for dtype in ["int16", "float64"]:
        assert "--raw" in assert_refuses("this is text", "input", *WHERE, "--dtype", dtype).stderr


def test_a_name_settles_what_is_too_short_to_tell():
    Path("a.CSV").write_text("1,2\n")
    Path("a.bin").write_bytes(b"1,2\n")
    assert_refuses("this is text", "a.CSV", *WHERE, "--dtype", "float32")
    assert assert_reaches_the_device("a.bin", *WHERE, "--dtype", "float32") == ""


def test_a_mask_is_not_told_to_be_raw():
    np.save("in.npy", sample(4))
    Path("mask").write_bytes(bytes(4))
    assert "--dtype" not in assert_refuses("mask: is not .npy", "in.npy", "--mask", "mask").stderr


@pytest.mark.parametrize(
    "start",
    [
        *[b"\x93NUMPY", b"PK\x03\x04", b"PK\x05\x06", struct.pack("<Q", 16) + b"{", b'{"'],
        *[b"\x1f\x8b\x08", b"\x28\xb5\x2f\xfd", b"BZh9", b"PAR1", b"GGUF", b"\x89HDF", b"\x80\x04"],
        *[b"\xff\xff\xff\xff", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, CSV.encode()],
    ],
    ids=ascii,
)
def test_items_that_only_start_like_a_format_are_raw(start):
    Path("input").write_bytes(start + NOISE[len(start) :])
    assert assert_reaches_the_device("input", *WHERE, "--dtype", "float32") == ""


@pytest.mark.parametrize(
    "items",
    [
        np.frombuffer(b"abcd", "f4"),
        np.frombuffer(b"Hi there", "i2"),
        np.full(100, 0.54, "f4"),
        np.tile(np.float32([0.54, 0.7, 0.51]), 50),
        np.frombuffer(b"?=J=Z=.=\xa5=\xfb<v=(=i=\xd8=\xd1=\t>N>r=\xb8=\xd3;", "f2"),
        np.full(100, 0x2020, "u2"),
        np.arange(32, 127, dtype="u2"),
        np.int16([-257, 300, 1000, -5000] * 20),
        np.int32([-1, 16, 8, 5, 6, 7, 8, 9, -1, 0]),
        np.frombuffer(PROSE.encode(), "u1"),
    ],
    ids=lambda items: f"{items.dtype} {items[0]}",
)
def test_items_whose_bytes_resemble_text_are_raw(items):
    items.tofile("input")
    assert assert_reaches_the_device("input", *WHERE, "--dtype", items.dtype.name) == ""
