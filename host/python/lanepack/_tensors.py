"""Other libraries' arrays in host memory, in and out through DLPack and without a copy."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._types import is_complex, is_real, name_of

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

# DLPack's codes for types, and for the CPU's own memory and that which CUDA or ROCm has pinned.
_UNSIGNED, _BFLOAT = 1, 4
_HOST_MEMORY = (1, 3, 11)


@functools.cache
def _exports_tensors(kind: Any) -> bool:
    is_other = issubclass(kind, np.ndarray | np.generic) or hasattr(kind, "__arrow_c_array__")
    return hasattr(kind, "__dlpack__") and not is_other and not hasattr(kind, "__arrow_c_stream__")


def is_tensor(array: Any) -> bool:
    kind: Any = type(array)
    return _exports_tensors(kind) and array.__dlpack_device__()[0] in _HOST_MEMORY


class _Relabelled:
    def __init__(self, tensor: Any, old: int, new: int) -> None:
        self._tensor, self._codes = tensor, (old, new)
        self.changed = False

    def __dlpack__(self, **keywords: Any) -> Any:
        capsule = self._tensor.__dlpack__(**keywords)
        self.changed = _core.relabel_tensor(capsule, *self._codes)
        return capsule

    def __dlpack_device__(self) -> Any:
        return self._tensor.__dlpack_device__()


def view_of(tensor: Any) -> NDArray[Any]:
    # PyTorch can hold a negation or a conjugate as a flag, which DLPack has no place for.
    if hasattr(tensor, "resolve_neg"):
        tensor = tensor.resolve_conj().resolve_neg()
    source = _Relabelled(tensor, _BFLOAT, _UNSIGNED)
    array: NDArray[Any] = np.from_dlpack(source)
    if source.changed:
        import ml_dtypes

        array = array.view(np.dtype(ml_dtypes.bfloat16))
    return array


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
    if name_of(array.dtype) == "bfloat16":
        return library.from_dlpack(_Relabelled(array.view(np.uint16), _UNSIGNED, _BFLOAT))
    return library.from_dlpack(array)


def taking_tensors(algorithm: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Lets `out` be a tensor, and gives tensors back if the first argument is one."""
    signature = inspect.signature(algorithm)
    first = next(iter(signature.parameters))

    @functools.wraps(algorithm)
    def call(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> Any:
        model = arguments[0] if arguments else keywords.get(first)
        if type(model) is np.ndarray or not is_tensor(model):
            return algorithm(*arguments, **keywords)
        bound = signature.bind(*arguments, **keywords)
        out = bound.arguments.get("out")
        if is_tensor(out):
            bound.arguments["out"] = view_of(out)
        made = algorithm(*bound.args, **bound.kwargs)
        if out is not None and made is bound.arguments["out"]:
            return out
        return made if isinstance(out, np.ndarray) else like(model, made)

    return call
