"""An expression that is legal C, but almost surely not meant, gets a warning."""

import numpy as np
import pytest
from cli_support import CHUNK, assert_reaches_the_device, assert_writes, large


@pytest.mark.once
@large
def test_the_warning_comes_once_and_the_result_stays():
    a = np.resize(np.float32([-1, 0.5, 2]), CHUNK + 1)
    np.save("in.npy", a)
    done = assert_writes(a[a <= 0], "in.npy", "--where", "0 < x < 1")
    assert done.stderr.count("lanepack: warning: ") == 1
    assert "&&" in done.stderr


@pytest.mark.offline
@pytest.mark.parametrize(
    ("dtype", "arguments", "warnings"),
    [
        ("f4", ["--where", "~isnan(x)"], 1),
        ("i4", ["--where", "x & 1 == 0"], 1),
        ("f4", ["--where", "x > 0 && i % 2 == 0"], 0),
        ("i4", ["--top", "1", "--by", "x // 2"], 1),
        ("f2", ["--top", "1", "--by", "x * 0,5"], 1),
        ("i4", ["--top", "1", "--by", "x * 0.5"], 0),
        ("i4", ["--top", "1", "--by", "~x"], 0),
        ("i4", ["--top", "1"], 0),
    ],
)
def test_where_and_by(dtype, arguments, warnings, without_devices):
    np.save("in.npy", np.ones(3, dtype))
    said = assert_reaches_the_device("in.npy", *arguments)
    assert said.count("lanepack: warning: ") == warnings
