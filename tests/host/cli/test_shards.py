"""Tensors of a sharded model, by its index."""

import codecs
import os
from pathlib import Path

import pytest
from cli_support import (
    WINDOWS,
    assert_refuses,
    assert_writes,
    index_bytes,
    posix,
    random_mask,
    safetensors_bytes,
    sample,
    zip_bytes,
)

WHERE = ("--where", "x > 0")
A, MASK = sample((5, 6)), random_mask((5, 6))
INDEX = "model.safetensors.index.json"
PLACES = {"a": "1.safetensors", "b": "1.safetensors", "keep": "2.safetensors", "z": "3.safetensors"}


@pytest.fixture(autouse=True)
def model_that_lacks_its_last_shard(in_empty_folder):
    Path(INDEX).write_bytes(index_bytes(PLACES))
    Path("1.safetensors").write_bytes(safetensors_bytes({"b": ("F32", -A), "a": ("F32", A)}))
    Path("2.safetensors").write_bytes(safetensors_bytes({"keep": ("BOOL", MASK)}))


@pytest.mark.once
def test_tensor_and_mask_from_two_shards():
    assert_writes(A[MASK], INDEX, "--tensor", "a", "--mask-tensor", "keep")


@pytest.mark.once
@posix
def test_links_as_in_the_hugging_face_cache():
    os.mkdir("blobs")
    os.mkdir("snapshot")
    for blob, name in enumerate([INDEX, "1.safetensors"]):
        os.rename(name, f"blobs/{blob}")
        os.symlink(f"../blobs/{blob}", f"snapshot/{name}")
    assert_writes(A[A > 0], f"snapshot/{INDEX}", "--tensor", "a", *WHERE)


@pytest.mark.once
def test_index_of_any_name_with_a_byte_order_mark():
    Path("index").write_bytes(codecs.BOM_UTF8 + b"\r\n" + index_bytes({"a": "./1.safetensors"}))
    assert_writes(A[A > 0], "index", "--dtype", "float32", *WHERE)


@pytest.mark.offline
@pytest.mark.parametrize(
    ("cause", "contents"),
    [
        ("has no tensor named 'a'; it has:\n  \"aa\"\n", index_bytes({"aa": "1", "b": "1"})),
        ("holds no tensors", index_bytes({})),
        ('"3.safetensors", which is missing', index_bytes({"a": "3.safetensors"})),
        ("2.safetensors: its only tensor is 'keep'", index_bytes({"a": "2.safetensors"})),
        ("not a .safetensors file", index_bytes({"a": INDEX})),
        ("PyTorch checkpoint", index_bytes({"a": "pytorch_model.bin"})),
        pytest.param("pipe, not a regular file", index_bytes({"a": "pipe"}), marks=posix),
        ("not a file name", index_bytes({"a": 1})),
        ('no "weight_map"', index_bytes(["1.safetensors"])),
        ('no "weight_map"', b'{"model_type": "gpt2"}'),
        ("JSON is damaged", index_bytes(PLACES)[:-9]),
        *[
            ("not a file in the index's folder", index_bytes({"a": name}))
            for name in ["../1.safetensors", "d/../../1", "/1.safetensors", "", "1.safetensors\0"]
        ],
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_index(cause, contents, without_devices):
    Path(INDEX).write_bytes(contents)
    Path("pytorch_model.bin").write_bytes(zip_bytes({"model/data.pkl": b"\x80\x02}."}))
    if not WINDOWS:
        os.mkfifo("pipe")
    assert_refuses(cause, INDEX, "--tensor", "a", *WHERE)


@pytest.mark.offline
@pytest.mark.parametrize("name", ["-", pytest.param("/dev/stdin", marks=posix)])
def test_a_piped_index_has_no_folder(name, without_devices):
    assert_refuses("give its path", name, "--tensor", "a", *WHERE, input=Path(INDEX).read_text())


@pytest.mark.offline
@pytest.mark.parametrize("output", [INDEX, "1.safetensors", "2.safetensors"])
def test_no_file_of_the_model_is_replaced(output, without_devices):
    assert_refuses("would be replaced", INDEX, "--tensor", "a", *WHERE, output=output)
    Path("w").write_bytes(safetensors_bytes({"w": ("F32", A)}))
    assert_refuses("would be replaced", "w", "--mask", INDEX, "--mask-tensor", "a", output=output)
