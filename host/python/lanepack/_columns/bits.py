"""A bit for each row, least significant first, as in Arrow."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _core

Places: TypeAlias = "NDArray[np.int64] | None"


class Stretch(NamedTuple):
    """Bits in somebody's bytes. Without bytes, all are set."""

    bytes: NDArray[np.uint8] | None
    first: int
    size: int

    def flags(self, at: Places = None) -> NDArray[np.bool_]:
        """Those at some places, or else all."""
        if at is None:
            return Bits.joined([self]).flags
        assert self.bytes is not None
        at = at + self.first
        return np.asarray(self.bytes[at >> 3] >> (at & 7) & 1, np.bool_)


def new_words(size: int) -> NDArray[np.uint64]:
    """Room for so many bits. Only the words that reach past them are cleared."""
    count = size // 64 + 2
    words = _core.host_block(8 * count).view(np.uint64)[:count]
    words[-2:] = 0
    return words


class Bits:
    """Those past `size` are 0."""

    def __init__(self, size: int, words: NDArray[np.uint64] | None = None) -> None:
        self.size = size
        self.words = np.zeros(size // 64 + 2, np.uint64) if words is None else words

    @staticmethod
    def joined(stretches: Sequence[Stretch]) -> Bits:
        total = sum(each.size for each in stretches)
        made, at = Bits(total, new_words(total)), 0
        for source, first, size in stretches:
            _core.append_bits(source, first, size, made.words, at)
            at += size
        return made

    @staticmethod
    def where(flags: NDArray[Any]) -> Bits:
        return Bits.joined([Stretch(np.packbits(flags, bitorder="little"), 0, flags.size)])

    @property
    def bytes(self) -> NDArray[np.uint8]:
        return self.words.view(np.uint8)

    @functools.cached_property
    def count(self) -> int:
        return _core.count_bits(self.words)

    @functools.cached_property
    def flags(self) -> NDArray[np.bool_]:
        return np.unpackbits(self.bytes, count=self.size, bitorder="little").view(np.bool_)

    @functools.cached_property
    def places(self) -> NDArray[np.int64]:
        """Of those that are set."""
        made = np.empty(self.count, np.int64)
        _core.find_bits(self.words, made)
        return made

    def stretch(self) -> Stretch:
        return Stretch(self.bytes, 0, self.size)

    def __and__(self, other: Bits) -> Bits:
        return Bits(self.size, np.bitwise_and(self.words, other.words, new_words(self.size)))

    def __or__(self, other: Bits) -> Bits:
        return Bits(self.size, np.bitwise_or(self.words, other.words, new_words(self.size)))

    def __invert__(self) -> Bits:
        words = np.invert(self.words, new_words(self.size))
        words[self.size // 64] &= np.uint64((1 << self.size % 64) - 1)
        words[-1] = 0
        return Bits(self.size, words)


def all_of(masks: Iterable[Bits | None]) -> Bits | None:
    """None stands for all rows."""
    given = [mask for mask in masks if mask is not None]
    return functools.reduce(Bits.__and__, given) if given else None
