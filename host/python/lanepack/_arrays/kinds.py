"""The kinds of array that algorithms take."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from .._base.dtypes import DType
from .._columns.foreign import numpy_items
from .tensors import is_tensor, view_of

if TYPE_CHECKING:
    import pyopencl.array

Shape: TypeAlias = tuple[int, ...]
Formula: TypeAlias = "str | Callable[..., Any]"
"""An expression in OpenCL C, or a function of NumPy arrays to be traced."""
AnyArray: TypeAlias = "ArrayLike | pyopencl.array.Array | Generated"


class Generated:
    """An input of one axis that takes no memory: item `i` is `expression`, stored as `dtype`.

    A call on one returns NumPy arrays.
    """

    def __init__(self, expression: Formula, size: int, dtype: DTypeLike) -> None:
        self.expression = expression
        self.size = operator.index(size)
        self.dtype: DType = np.dtype(dtype)
        if not 0 <= self.size < 2**63:
            raise ValueError(f"a size is from 0 to 2**63 - 1, not {size}")

    @property
    def shape(self) -> Shape:
        return (self.size,)

    def __repr__(self) -> str:
        return f"lanepack.Generated({self.expression!r}, {self.size}, {str(self.dtype)!r})"


def is_device_array(array: object) -> bool:
    # Whoever has such an array has imported its module.
    module = sys.modules.get("pyopencl.array")
    return module is not None and isinstance(array, module.Array)


def is_formula(given: object) -> bool:
    return isinstance(given, str) or callable(given)


def _is_array(array: object) -> bool:
    return isinstance(array, np.ndarray | Generated) or is_device_array(array)


def as_array(array: Any) -> Any:
    """A PyOpenCL or generated array as it is, and anything else as a NumPy array."""
    if type(array) is np.ndarray or isinstance(array, Generated) or is_device_array(array):
        converted = array
    elif isinstance(array, np.ma.MaskedArray):
        raise TypeError("the mask of a masked array would be lost; pass its compressed() items")
    else:
        converted = view_of(array) if is_tensor(array) else numpy_items(array)
    if converted.dtype.hasobject:
        raise TypeError(f"expected an array without Python objects, not {array!r:.60}")
    return converted


def as_integers(given: Any, what: str, kinds: str = "biu") -> Any:
    array = as_array(given)
    # NumPy makes floats of an empty list.
    if array.size == 0 and not _is_array(given):
        return array.astype(np.int64)
    if array.dtype.kind not in kinds:
        raise TypeError(f"{what} must be integers, not {array.dtype}")
    return array


def require_shape(shape: Shape, wanted: Shape, what: str) -> None:
    if shape != wanted:
        raise ValueError(f"{what} has shape {shape}, and the array {wanted}")


def may_overlap(array: Any, out: Any) -> bool:
    if is_device_array(array) and is_device_array(out):
        return bool(array.size and out.size and array.base_data.int_ptr == out.base_data.int_ptr)
    both_on_host = isinstance(array, np.ndarray) and isinstance(out, np.ndarray)
    return both_on_host and np.may_share_memory(array, out)


def scalar_if_host(result: Any) -> Any:
    """As in NumPy, a result without axes is a scalar. PyOpenCL has none."""
    return result[()] if isinstance(result, np.ndarray) and result.ndim == 0 else result
