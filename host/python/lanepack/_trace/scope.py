"""What stand-ins need of the trace that they are part of."""

from __future__ import annotations

from collections.abc import Container
from typing import Any, Protocol

from .._base.dtypes import DType
from .._columns.dialect import Zone


class Scope(Protocol):
    literals: Container[Any]
    """The numbers that are written in the function."""

    def operand(self, given: Any, beside: DType | None = None, zone: Zone = None) -> Any:
        """A stand-in for anything that the function uses. A Python number stays as it is."""

    def array(self, given: Any) -> Any:
        """The same, with a Python number as NumPy makes an array of it."""

    def apply(self, function: Any, arguments: Any, keywords: Any) -> Any:
        """One of NumPy's functions that is no ufunc."""

    def look_up(self, table: Any, indices: tuple[Any, ...]) -> Any:
        """A stand-in for `table[indices]`."""
