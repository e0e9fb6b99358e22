"""What a column needs of the rows that are kept, in order to make another of its kind."""

from __future__ import annotations

from typing import Any, Protocol

from numpy.typing import NDArray

from .. import _core
from .bits import Bits


class Kept(Protocol):
    bits: Bits

    @property
    def indices(self) -> NDArray[Any]: ...

    def are_few(self) -> bool:
        """Whether to take them by their places, which spares a launch."""

    def move(self, array: NDArray[Any]) -> NDArray[Any]:
        """The kept rows, which lie along the first axis."""

    def move_arrow(self, column: _core.ArrowColumn) -> _core.ArrowColumn: ...
