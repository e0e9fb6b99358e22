"""compact --top keeps what a stable sort in NumPy would."""

import numpy as np
import pytest
from cli_support import CHUNK, assert_refuses, assert_writes, large, safetensors_bytes

pytestmark = pytest.mark.once


def top(scores, count):
    return np.sort(np.argsort(-scores.ravel(), kind="stable")[:count])


@large
def test_a_tenth_of_a_tensor_by_magnitude(tmp_path):
    a = np.random.default_rng(1).standard_normal((CHUNK // 100 + 7, 101)).astype("f2")
    a[3, :5] = np.nan
    (tmp_path / "in.safetensors").write_bytes(safetensors_bytes({"w": ("F16", a)}))
    places = top(np.abs(a), a.size // 10)
    assert_writes(a.ravel()[places], tmp_path / "in.safetensors", "--top", "10%")
    assert_writes(places, tmp_path / "in.safetensors", "--top", "10%", "--indices")


@pytest.mark.parametrize(
    ("amount", "count"),
    [("0", 0), ("3", 3), ("99999", 10000), ("0.29%", 29), (".015%", 1), ("100%", 10000)],
)
def test_counts_and_shares(amount, count):
    a = np.asfortranarray((np.arange(10000) % 61 - 30).astype(">f2").reshape(100, 100))
    np.save("in.npy", a)
    assert_writes(a.ravel()[top(np.abs(a), count)], "in.npy", "--top", amount)


@pytest.mark.parametrize(
    ("by", "places"), [((), [1, 3]), (("--by", "x"), [2, 3]), (("--by", "x * -0.5f"), [1, 4])]
)
def test_long_integers_keep_every_digit(by, places):
    a = np.int64([2**62, -(2**63), 2**62 + 1, 2**62 + 2, -7])
    np.save("in.npy", a)
    assert_writes(a[places], "in.npy", "--top", "2", *by)


def test_a_key_is_not_rounded_to_the_items_type():
    a = np.float32([1, 3, 2])
    np.save("in.npy", a)
    assert_writes(a[1:2], "in.npy", "--top", "1", "--by", "(long)x + (1L << 40)")


@pytest.mark.parametrize(
    ("cause", "arguments"),
    [
        *[("--top takes a count", [f"--top={bad}"]) for bad in ["-1", "0.1", "101%", "1e3", "%"]],
        ("excludes", ["--top", "1", "--where", "x"]),
        ("requires --top", ["--by", "x", "--where", "x"]),
        ("the key 'y'", ["--top", "1", "--by", "y"]),
    ],
)
def test_refusals(cause, arguments):
    np.save("in.npy", np.float16([1, 2]))
    assert_refuses(cause, "in.npy", *arguments)
