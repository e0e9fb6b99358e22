"""What a filter needs of a column, whichever library holds it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._types import DType, is_number
from .bits import Bits

if TYPE_CHECKING:
    from .selection import Selection


class Column(ABC):
    size: int
    type_name: str
    dtype: DType | None
    """NumPy's for the items, if they are bools, numbers or dates."""
    is_text = False

    @property
    def valid(self) -> Bits | None:
        """The rows that are not null; None if that is all."""
        return None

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
    def selected(self, rows: Selection) -> Any: ...


class NumPyColumn(Column):
    """Its rows lie along the first axis."""

    def __init__(self, array: NDArray[Any]) -> None:
        self._array, self.size = array, len(array)
        self.type_name = f"{array.dtype} {array.shape[1:]}" if array.ndim > 1 else str(array.dtype)
        self.dtype = array.dtype if array.ndim == 1 and is_number(array.dtype) else None
        self.is_text = array.ndim == 1 and array.dtype.kind in "SUTO"

    @property
    def valid(self) -> Bits | None:
        if isinstance(self._array, np.ma.MaskedArray) and self._array.ndim == 1:
            return Bits.where(~np.ma.getmaskarray(self._array))
        return None

    def chunks(self) -> list[NDArray[Any]]:
        return [np.asarray(self._array)]

    def among(self, texts: Sequence[str | bytes]) -> NDArray[np.bool_]:
        return np.isin(np.asarray(self._array), np.array(texts, self._array.dtype.kind))

    def selected(self, rows: Selection) -> Any:
        if type(self._array) is np.ndarray and not self._array.dtype.hasobject:
            return rows.move(self._array)
        return self._array[rows.bits.flags]
