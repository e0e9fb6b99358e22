"""What a filter needs of a column, whichever library holds it."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.dtypes import DType, is_number
from .bits import Bits
from .dialect import MASKED_NUMPY, NUMPY, NUMPY_OBJECTS, Dialect
from .kept import Kept


class Column(ABC):
    size: int
    type_name: str
    dtype: DType | None
    """NumPy's for the items, if they are bools, numbers or dates."""
    is_text = False
    dialect = NUMPY
    labels: Any = None
    """The index of a pandas Series."""
    ranked: Any = None
    """A pandas Categorical, if its order is not that of its values."""

    @functools.cached_property
    def valid(self) -> Bits | None:
        """The rows that are not null; None if that is all."""
        return None

    @property
    def has_nulls(self) -> bool:
        return self.valid is not None and self.valid.count < self.size

    @property
    def needs_the_host(self) -> bool:
        """Whether a filter must know more of it than NumPy's array of its items tells."""
        return self.has_nulls or self.is_text or self.ranked is not None

    @property
    def has_a_nan(self) -> bool:
        """Whether its dtype has something to stand for a null."""
        return self.dtype is not None and self.dtype.kind in "fmM"

    @abstractmethod
    def chunks(self) -> list[NDArray[Any]]:
        """Items that `astype` turns into `dtype`. Under a null they are arbitrary."""

    def items(self) -> NDArray[Any]:
        chunks = self.chunks() or [np.empty(0, self.dtype)]
        whole = chunks[0] if len(chunks) == 1 else np.concatenate(chunks)
        return whole.astype(self.dtype, copy=False)

    def bits(self) -> Bits:
        """The rows that are not zero."""
        return Bits.where(self.items().astype(np.bool_, copy=False))

    @abstractmethod
    def among(self, texts: Sequence[str | bytes]) -> NDArray[np.bool_]:
        """For a column of text."""

    @abstractmethod
    def selected(self, rows: Kept) -> Any: ...


class NumPyColumn(Column):
    """Its rows lie along the first axis."""

    def __init__(self, array: NDArray[Any], dialect: Dialect = NUMPY) -> None:
        self._array, self.size = array, len(array)
        self.dialect = NUMPY_OBJECTS if array.dtype.kind in "OT" else dialect
        if isinstance(array, np.ma.MaskedArray):
            self.dialect = MASKED_NUMPY
        self.type_name = f"{array.dtype} {array.shape[1:]}" if array.ndim > 1 else str(array.dtype)
        self.dtype = array.dtype if array.ndim == 1 and is_number(array.dtype) else None
        self.is_text = array.ndim == 1 and array.dtype.kind in "SUTO"

    @functools.cached_property
    def valid(self) -> Bits | None:
        array = self._array
        if array.ndim != 1 or array.dtype.names:
            return None
        if isinstance(array, np.ma.MaskedArray):
            return Bits.where(~np.ma.getmaskarray(array))
        if array.dtype.kind == "T":
            return Bits.where(np.array([type(each) is str for each in array.tolist()], np.bool_))
        if array.dtype.kind == "O":
            return Bits.where(np.array([each is not None for each in array.tolist()], np.bool_))
        return None

    def chunks(self) -> list[NDArray[Any]]:
        return [np.asarray(self._array)]

    def among(self, texts: Sequence[str | bytes]) -> NDArray[np.bool_]:
        array, kind = np.asarray(self._array), self._array.dtype.kind
        if kind in "SU":
            own = [text for text in texts if isinstance(text, bytes) == (kind == "S")]
            return np.isin(array, np.array(own, kind))
        # Here np.isin would pass over the array once for each text.
        wanted = set(texts)
        found = (isinstance(each, str | bytes) and each in wanted for each in array.tolist())
        return np.fromiter(found, np.bool_, self.size)

    def selected(self, rows: Kept) -> Any:
        if type(self._array) is np.ndarray and not self._array.dtype.hasobject:
            return rows.move(self._array)
        return self._array[rows.bits.flags]
