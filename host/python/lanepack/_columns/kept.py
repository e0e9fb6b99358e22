"""What a column needs of the rows that are kept, in order to make another of its kind."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from numpy.typing import NDArray

from .bits import Bits


class Kept(Protocol):
    bits: Bits

    @property
    def indices(self) -> NDArray[Any]: ...

    def of(self, bits: Bits) -> Kept:
        """Other rows, which are moved in the same way."""

    def are_few(self, chunks: int = 1) -> bool:
        """Whether the host is quicker than a launch for each of so many chunks."""

    def parts(self, sizes: tuple[int, ...]) -> Sequence[Kept]:
        """For chunks of so many rows."""

    def move(self, array: NDArray[Any]) -> NDArray[Any]:
        """The kept rows, which lie along the first axis."""

    def move_chunks(
        self, chunks: Sequence[NDArray[Any]], meanwhile: Callable[[], object] = ...
    ) -> list[NDArray[Any]]:
        """The kept rows of each chunk of one column. `meanwhile` comes before each wait."""

    def repeated(self, lengths: NDArray[Any]) -> Kept:
        """The items to keep of rows that have so many each."""
