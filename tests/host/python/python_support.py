"""Arrays of every layout, and their comparison."""

import os
from pathlib import Path

import lanepack
import numpy as np
import pytest
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

FULL = os.environ.get("LANEPACK_TEST_SCOPE") == "full"
INTEGERS = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"]
NUMBERS = [*INTEGERS, "f2", "f4", "f8"]
full_scope = pytest.mark.skipif(not FULL, reason="its programs are built in the full scope")


def sample(few, everything):
    """Each type costs a program, so the default scope takes a few."""
    return everything if FULL else few


def require_the_transform(queue):
    """On PoCL, for a test that builds a kernel of its own."""
    is_there = Path(lanepack.__file__).with_name("lanepack-transform").exists()
    if "PoCL" in queue.device.version and not is_there:
        required = os.environ.get("LANEPACK_REQUIRE_TOOLS") == "1"
        (pytest.fail if required else pytest.skip)("the package was built without LLVM")


@st.composite
def views(draw, dtype, shape=None, elements=None):
    """An array whose axes are permuted, reversed, stepped and offset within a larger one."""
    if shape is None:
        shape = draw(hnp.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=12))
    order = draw(st.permutations(range(len(shape))))
    steps = [draw(st.sampled_from([1, 1, 2, -1, -3])) for _ in shape]
    skip = draw(st.integers(0, 3))
    outer = [shape[axis] * abs(steps[axis]) for axis in order]
    whole = np.zeros(skip + int(np.prod(outer)), dtype)[skip:].reshape(outer)
    view = whole.transpose(np.argsort(order))[(*(slice(None, None, s) for s in steps), ...)]
    view[...] = draw(hnp.arrays(dtype, shape, elements=elements))
    return view


def is_on_device(array):
    return type(array).__module__ == "pyopencl.array"


def on_device(queue, view):
    import pyopencl as cl
    import pyopencl.array as cl_array

    whole = view if view.base is None else view.base
    if view.size == 0:
        return cl_array.empty(queue, view.shape, view.dtype)
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    memory = cl.Buffer(queue.context, flags, hostbuf=whole.ravel("K").view("u1"))
    offset = view.ctypes.data - whole.ctypes.data
    return cl_array.Array(
        queue, view.shape, view.dtype, data=memory, offset=offset, strides=view.strides
    )


def assert_same(actual, expected, like=None):
    """The same type, shape and bits, and the same kind of array as `like`."""
    on_host = not is_on_device(like)
    assert isinstance(actual, np.ndarray | np.generic if on_host else type(like))
    actual = actual if on_host else actual.get()
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    assert actual.tobytes() == expected.tobytes(), f"{actual} is not {expected}"


def assert_same_outcome(ours, theirs, like=None):
    """Both functions give the same array or arrays, or raise the same kind of exception."""
    try:
        expected = theirs()
    except (IndexError, TypeError, ValueError) as refusal:
        with pytest.raises(type(refusal)):
            ours()
        return
    actual = ours()
    if not isinstance(expected, tuple):
        actual, expected = (actual,), (expected,)
    for ours_part, theirs_part in zip(actual, expected, strict=True):
        assert_same(ours_part, theirs_part, like)
