"""Other libraries' arrays in host memory, in and out through DLPack and without a copy."""

from __future__ import annotations

import functools
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.dtypes import is_complex, is_real, name_of

# DLPack's codes for types, and for the CPU's own memory and that which CUDA or ROCm has pinned.
_UNSIGNED, _BFLOAT, _BOOL = 1, 4, 6
_HOST_MEMORY = (1, 3, 11)
# Its flags.
_READ_ONLY, _COPIED = 1, 2
# By their bits, the types that pass through NumPy as unsigned integers. It has no bfloat16, and
# before 1.25 its DLPack has no bool.
_RELABELLED = {16: _BFLOAT, 8: _BOOL}


@functools.cache
def exports_tensors(kind: Any) -> bool:
    is_other = issubclass(kind, np.ndarray | np.generic) or hasattr(kind, "__arrow_c_array__")
    return hasattr(kind, "__dlpack__") and not is_other and not hasattr(kind, "__arrow_c_stream__")


def is_tensor(array: Any) -> bool:
    kind: Any = type(array)
    return exports_tensors(kind) and array.__dlpack_device__()[0] in _HOST_MEMORY


class _Relabelled:
    def __init__(self, tensor: Any, to_numpy: bool) -> None:
        self._tensor, self._to_numpy = tensor, to_numpy
        self.code: int | None = None
        """The type's own, if it was changed."""

    def __dlpack__(self, **keywords: Any) -> Any:
        capsule = self._tensor.__dlpack__(**keywords)
        for bits, code in _RELABELLED.items():
            old, new = (code, _UNSIGNED) if self._to_numpy else (_UNSIGNED, code)
            if _core.relabel_tensor(capsule, bits, old, new):
                self.code = code
        return capsule

    def __dlpack_device__(self) -> Any:
        return self._tensor.__dlpack_device__()


def view_of(tensor: Any) -> NDArray[Any]:
    # PyTorch can hold a negation or a conjugate as a flag, which DLPack has no place for.
    if hasattr(tensor, "resolve_neg"):
        tensor = tensor.resolve_conj().resolve_neg()
    source = _Relabelled(tensor, to_numpy=True)
    array: NDArray[Any] = np.from_dlpack(source)
    if source.code == _BFLOAT:
        import ml_dtypes

        array = array.view(np.dtype(ml_dtypes.bfloat16))
    return array.view(np.bool_) if source.code == _BOOL else array


class _Writable:
    def __init__(self, view: NDArray[Any]) -> None:
        self._view = view
        self.__array_interface__ = view.__array_interface__ | {"data": (view.ctypes.data, False)}


def view_to_write(tensor: Any) -> NDArray[Any]:
    """NumPy would take a copy for the tensor, and can take one that is writable for read-only."""
    copied = "out exports a copy of its memory through DLPack, so it cannot be written"
    try:
        capsule = tensor.__dlpack__(max_version=(1, 0), copy=False)
    except TypeError:  # Before DLPack 1.0 there were no such keywords, and no flags.
        capsule = tensor.__dlpack__()
    except BufferError as refusal:
        raise ValueError(f"out cannot be exported without a copy: {refusal}") from refusal
    (address, flags), view = _core.locate_tensor(capsule), view_of(tensor)
    # Two copies that are alive at once lie apart.
    if flags & _COPIED or (view.size > 0 and view.ctypes.data != address):
        raise ValueError(copied)
    if flags & _READ_ONLY:
        raise ValueError("out is read-only")
    return np.asarray(_Writable(view.view(f"V{view.itemsize}"))).view(view.dtype)


def like(model: Any, made: Any) -> Any:
    """The NumPy arrays and scalars in a result, as tensors of the library that `model` is from."""
    if isinstance(made, tuple):
        return tuple(like(model, each) for each in made)
    if not isinstance(made, np.ndarray | np.generic):
        return made
    libraries = [sys.modules.get(kind.__module__.partition(".")[0]) for kind in type(model).__mro__]
    if hasattr(model, "__array_namespace__"):
        libraries.insert(0, model.__array_namespace__())
    library: Any = next((each for each in libraries if hasattr(each, "from_dlpack")), None)
    if library is None or not (is_real(made.dtype) or is_complex(made.dtype)):
        return made
    array = np.asarray(made)
    if name_of(array.dtype) in ("bfloat16", "bool"):
        return library.from_dlpack(_Relabelled(array.view(f"u{array.itemsize}"), to_numpy=False))
    return library.from_dlpack(array)
