"""Letting a function index the arrays that it has captured by traced items.

NumPy has no hook for `table[x]`. So the function runs as a copy, in which each such array is a
view of a class that has one.
"""

from __future__ import annotations

import functools
import types
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._arrays.kinds import as_array, is_device_array
from .._arrays.tensors import is_tensor
from .._errors import TraceError
from .traced import StandIn

# Of functions that call functions, and of objects or dicts that hold others.
_DEEPEST = 3
_LARGEST_DICT = 256
_EMPTY_CELL = types.CellType()
_HOLDS_NO_TABLE = (int, float, np.generic, type, types.ModuleType)


def _traced_among(key: Any) -> StandIn | None:
    keys = key if isinstance(key, tuple) else (key,)
    return next((each for each in keys if isinstance(each, StandIn)), None)


def _entry(table: Any, key: Any) -> Any:
    if (traced := _traced_among(key)) is None:
        return table[key]
    return traced.scope.look_up(as_array(table), key if isinstance(key, tuple) else (key,))


class _Table(np.ndarray[Any, Any]):
    def __getitem__(self, key: Any) -> Any:
        return (
            super().__getitem__(key)
            if _traced_among(key) is None
            else _entry(self.view(np.ndarray), key)
        )

    def take(self, indices: Any, axis: Any = None, out: Any = None, mode: Any = "raise") -> Any:
        if not isinstance(indices, StandIn):
            return super().take(indices, axis, out, mode)
        if out is not None or (axis is not None and self.ndim > 1):
            raise TraceError("take along an axis cannot be traced; write table[x, k]")
        places: Any = np.where(True, indices, np.int64(0))
        if mode != "raise":
            places = places % self.size if mode == "wrap" else places.clip(0, self.size - 1)
        return self.ravel()[places]


class Held:
    """Stands for another library's array, or for an object that has arrays."""

    def __init__(self, original: Any, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes, _original=original)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._original, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._original, name, value)
        vars(self).pop(name, None)

    def __getitem__(self, key: Any) -> Any:
        return _entry(self._original, key)

    def __len__(self) -> int:
        return len(self._original)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._original(*arguments, **keywords)


def original(captured: Any) -> Any:
    return captured._original if isinstance(captured, Held) else captured


class Words(NamedTuple):
    """What is written in a function, and in those that it defines."""

    names: frozenset[str]
    numbers: frozenset[Any]


@functools.lru_cache(maxsize=256)
def words_of(code: types.CodeType) -> Words:
    inner = [words_of(each) for each in code.co_consts if isinstance(each, types.CodeType)]
    numbers = frozenset(each for each in code.co_consts if type(each) in (int, float))
    return Words(
        frozenset(code.co_names).union(*(each.names for each in inner)),
        numbers.union(*(each.numbers for each in inner)),
    )


def _changed(held: dict[Any, Any], keys: Any, names: frozenset[str], depth: int) -> dict[Any, Any]:
    ready = {key: _prepared(held[key], names, depth) for key in keys if key in held}
    return {key: value for key, value in ready.items() if value is not held[key]}


def _cell(cell: types.CellType, names: frozenset[str], depth: int) -> types.CellType:
    if cell == _EMPTY_CELL:
        return cell
    ready = _prepared(cell.cell_contents, names, depth)
    return cell if ready is cell.cell_contents else types.CellType(ready)


def _function(function: types.FunctionType, depth: int) -> Any:
    names = words_of(function.__code__).names
    variables = _changed(function.__globals__, names, names, depth)
    keywords = function.__kwdefaults__ or {}
    given, cells = function.__defaults__ or (), function.__closure__ or ()
    defaults = tuple(_prepared(each, names, depth) for each in given)
    closure = tuple(_cell(cell, names, depth) for cell in cells)
    named = _changed(keywords, keywords, names, depth)
    pairs = zip((*defaults, *closure), (*given, *cells), strict=True)
    if not variables and not named and all(new is old for new, old in pairs):
        return function
    space = function.__globals__ | variables if variables else function.__globals__
    copy = types.FunctionType(function.__code__, space, function.__name__, defaults, closure)
    copy.__kwdefaults__ = keywords | named
    return copy


def _prepared(value: Any, names: frozenset[str], depth: int) -> Any:
    """`names` are the attributes that may be asked of it."""
    if type(value) in (np.ndarray, np.memmap, np.recarray):
        return value.view(_Table) if value.ndim else value
    if depth == 0 or isinstance(value, _HOLDS_NO_TABLE):
        return value
    if isinstance(value, types.FunctionType):
        return _function(value, depth - 1)
    if isinstance(value, types.MethodType) and isinstance(value.__func__, types.FunctionType):
        owner = _prepared(value.__self__, words_of(value.__func__.__code__).names, depth)
        return types.MethodType(_function(value.__func__, depth - 1), owner)
    if isinstance(value, functools.partial):
        given = (_prepared(each, names, depth - 1) for each in value.args)
        named = value.keywords | _changed(value.keywords, value.keywords, names, depth - 1)
        return functools.partial(_prepared(value.func, names, depth), *given, **named)
    if is_device_array(value) or is_tensor(value):
        return Held(value, {}) if value.shape else value
    if type(value) is dict and len(value) <= _LARGEST_DICT:
        entries = _changed(value, value, names, 0)
        return value | entries if entries else value
    attributes = _changed(getattr(value, "__dict__", {}), names, names, 0)
    return Held(value, attributes) if attributes else value


def prepared(function: Callable[..., Any]) -> Any:
    return _prepared(function, frozenset(), _DEEPEST)
