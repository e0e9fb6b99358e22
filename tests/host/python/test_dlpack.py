"""Tensors in and out, with a library that has nothing but DLPack."""

import ctypes
import sys
import types

import lanepack as lp
import ml_dtypes
import numpy as np
import pytest
from python_support import assert_same

ITEMS = np.arange(10, dtype="i4")
VERSIONED_NAME = b"dltensor_versioned"


class Description(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_uint64),
        ("device", ctypes.c_int64),
        ("rank", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("shape", ctypes.c_void_p),
        ("strides", ctypes.c_void_p),
        ("byte_offset", ctypes.c_uint64),
    )


def described(capsule):
    opening = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    return Description.from_address(
        opening(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
    )


class Tensor:
    __module__ = "tensor_library"

    def __init__(self, array, **changes):
        self.array, self.changes = array, changes

    def __dlpack__(self, stream=None):
        capsule = self.array.__dlpack__()
        for name, value in self.changes.items():
            setattr(described(capsule), name, value)
        return capsule

    def __dlpack_device__(self):
        return 1, 0


@pytest.fixture(autouse=True)
def library(monkeypatch):
    def from_dlpack(source):
        capsule = source.__dlpack__()
        code = described(capsule).code
        described(capsule).code = 1 if code in (4, 6) else code
        exporter = type("Exporter", (), {"__dlpack__": lambda self, **_: capsule})
        return Tensor(np.from_dlpack(exporter()), code=code)

    monkeypatch.setitem(
        sys.modules, "tensor_library", types.SimpleNamespace(from_dlpack=from_dlpack)
    )


def test_offsets_and_strides():
    offset = Tensor(ITEMS[:4], byte_offset=12, strides=None)
    assert_same(lp.copy_if(offset, "1").array, ITEMS[3:7])
    assert_same(
        lp.copy_if(Tensor(ITEMS[5::-2]), Tensor(np.ones(3, "u1"), code=6)).array,
        ITEMS[5::-2].copy(),
    )


def test_bfloat16_stays_bfloat16():
    items = np.array([0.1, -2, 3], ml_dtypes.bfloat16)
    kept = lp.copy_if(Tensor(items.view("u2"), code=4), lambda x: x > 0)
    assert kept.changes == {"code": 4}
    assert_same(kept.array, items[::2].view("u2").copy())


def test_every_array_of_a_result_is_a_tensor():
    both, count = lp.stable_partition(array=Tensor(ITEMS), keep="x > 7")
    assert (both.array.tolist()[:3], count) == ([8, 9, 0], 2)
    assert_same(lp.reduce(Tensor(ITEMS)).array, np.array(45))
    columns = lp.copy_columns_if([ITEMS, Tensor(ITEMS)], ITEMS > 7)
    assert [type(each) for each in columns] == [np.ndarray, Tensor]
    assert lp.filter({"n": Tensor(ITEMS)}, lambda r: r.n > 8)["n"].array.tolist() == [9]


def test_bools_pass_under_any_numpy():
    kept = lp.copy_if(Tensor(np.uint8([1, 0, 1]), code=6), lambda x: ~x)
    assert (kept.changes, kept.array.tolist()) == ({"code": 6}, [0])


class Versioned(Tensor):
    """It speaks DLPack 1.0 where it is asked to, which NumPy does from 2.1 on."""

    flags = 0

    class Managed(ctypes.Structure):
        _fields_ = (
            ("major", ctypes.c_uint32),
            ("minor", ctypes.c_uint32),
            ("context", ctypes.c_void_p),
            ("deleter", ctypes.c_void_p),
            ("flags", ctypes.c_uint64),
            ("tensor", Description),
        )

    def __dlpack__(self, stream=None, max_version=None, dl_device=None, copy=None):
        capsule = super().__dlpack__()
        if max_version is None:
            return capsule
        managed = self.Managed(1, 0, None, None, self.flags, described(capsule))
        vars(self).setdefault("exports", []).append((capsule, managed))
        making = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)
        make = making(("PyCapsule_New", ctypes.pythonapi))
        return make(ctypes.addressof(managed), VERSIONED_NAME, None)


class ReadOnly(Versioned):
    flags = 1


class AdmittedCopy(Versioned):
    flags = 2


class OldCopy(Tensor):
    def __dlpack__(self, stream=None):
        return self.array.copy().__dlpack__()


class SilentCopy(Tensor):
    def __dlpack__(self, **_):
        return self.array.copy().__dlpack__()


class OnlyCopies(SilentCopy):
    def __dlpack__(self, copy=None, **_):
        if copy is False:
            raise BufferError("it is compressed")
        return super().__dlpack__()


@pytest.mark.parametrize("kind", [Tensor, Versioned])
def test_out_is_written(kind):
    out = kind(np.zeros(10, "i4"))
    assert lp.inclusive_scan(kind(ITEMS.copy()), out=out) is out
    assert_same(out.array, ITEMS.cumsum(dtype="i4"))
    assert lp.copy_if(out, "x > 30", out=out).array.tolist() == out.array[:2].tolist() == [36, 45]


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (ReadOnly, "out is read-only"),
        (AdmittedCopy, "out exports a copy"),
        (OldCopy, "out exports a copy"),
        (SilentCopy, "out exports a copy"),
        (OnlyCopies, "without a copy: it is compressed"),
    ],
)
def test_an_out_that_cannot_be_written_is_refused(kind, words):
    out = kind(np.zeros(10, "i4"))
    with pytest.raises(ValueError, match=words):
        lp.inclusive_scan(Tensor(ITEMS), out=out)
    assert not out.array.any()
    assert lp.count_if(kind(ITEMS), "x > 7") == 2


def test_a_numpy_scalar_is_no_tensor():
    """From NumPy 2.6 on they have DLPack's methods, which refuse dates."""

    class Scalar(np.float32):
        def __dlpack__(self, **_):
            raise BufferError

        def __dlpack_device__(self):
            return 1, 0

    assert_same(lp.copy_if(ITEMS, lambda x: x > Scalar(7)), ITEMS[8:])
