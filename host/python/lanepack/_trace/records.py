"""Stand-ins for items that have parts: records, and the small arrays in their fields."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np

from .._base.dtypes import DType, is_number, member_name
from .._errors import TraceError
from .nodes import Node
from .scope import Scope
from .traced import StandIn, Traced


def parts_of(dtype: DType) -> Iterator[tuple[Any, DType, str]]:
    """The key of each part, its dtype, and how OpenCL C reaches it."""
    if dtype.shape:
        inner = np.dtype((dtype.base, dtype.shape[1:]))
        yield from ((k, inner, f"[{k}]") for k in range(dtype.shape[0]))
    elif dtype.kind == "c":
        yield from ((name, np.finfo(dtype).dtype, f".{name}") for name in ("real", "imag"))
    for name in dtype.names or ():
        yield name, dtype[name], f".{member_name(dtype, name)}"


class Record(StandIn):
    def __init__(self, scope: Scope, dtype: DType, part: Callable[[Any], Any]) -> None:
        self.scope, self.dtype, self.part = scope, dtype, part

    def __getitem__(self, key: Any) -> Any:
        if self.dtype.shape:
            return self._entry(key)
        fields: Any = self.dtype.fields
        names = self.dtype.names or ()
        for name in names if isinstance(key, str) else ():
            if key in (name, *fields[name][2:]):  # Or its title.
                return self.part(name)
        raise TraceError(f"the records have no field {key!r}; they have {', '.join(names)}")

    def _entry(self, key: Any) -> Any:
        first, *rest = key if isinstance(key, tuple) else (key,)
        if not (first is ... or first == slice(None)) or len(rest) != len(self.dtype.shape):
            indices = ", ".join("k" * len(self.dtype.shape))
            raise TraceError(f"an entry of a field of shape {self.dtype.shape} is [..., {indices}]")
        found = self
        for index, extent in zip(rest, self.dtype.shape, strict=True):
            found = found.part(range(extent)[operator.index(index)])
        return found

    def __array_ufunc__(self, *_: Any, **__: Any) -> NoReturn:
        what = "[..., k]" if self.dtype.shape else f"[{(self.dtype.names or ('',))[0]!r}]"
        raise TraceError(f"items of {self.dtype} are not numbers; take a part, as in x{what}")

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __array_ufunc__
    __add__ = __sub__ = __mul__ = __truediv__ = __array_ufunc__

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]


def stored(
    scope: Scope, dtype: DType, place: tuple[Node, ...], valid: Node | None = None, path: str = ""
) -> Any:
    """The item in a variable, or in a table at an index, or the part of it at `path`."""
    if dtype.kind == "c":
        parts = (Node("read", own, *place, detail=path + step) for _, own, step in parts_of(dtype))
        return Traced(scope, Node("complex", dtype, *parts), valid)
    if is_number(dtype):
        return Traced(scope, Node("read", dtype, *place, detail=path), valid)
    if not dtype.names and not dtype.shape:
        return Opaque(scope, dtype)

    def part(key: Any) -> Any:
        own, step = next((own, step) for each, own, step in parts_of(dtype) if each == key)
        return stored(scope, own, place, valid, path + step)

    return Record(scope, dtype, part)


class Opaque(Record):
    """Items that are only moved, such as strings."""

    def __init__(self, scope: Scope, dtype: DType) -> None:
        super().__init__(scope, dtype, self.__array_ufunc__)

    def __array_ufunc__(self, *_: Any, **__: Any) -> NoReturn:
        raise TraceError(
            f"the device cannot read items of {self.dtype}; pass a mask that NumPy makes of them"
        )

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __getitem__ = __array_ufunc__
