"""Recognising a function that must trace as it did before.

It is plain if it changes nothing, and all that it can reach is its arguments, numbers, and NumPy's
ufuncs and scalar types. Any other function is traced at each call.
"""

from __future__ import annotations

import builtins
import dis
import functools
import types
from collections.abc import Hashable
from typing import Any

import numpy as np

_HAVE_EFFECTS = ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR", "STORE_SUBSCR", "DELETE", "IMPORT")
_PURE = abs, np.where, np.clip, np.round, getattr(np, "astype", abs)
_IN_NUMPY = frozenset(dir(np))


@functools.lru_cache(maxsize=256)
def _names_in(code: types.CodeType) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """The globals and the attributes that it reads. None if it does more than compute."""
    steps = list(dis.get_instructions(code))
    variables = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    attributes = {step.argval for step in steps if step.opname.startswith(("LOAD_AT", "LOAD_ME"))}
    if (
        any(step.opname.startswith(_HAVE_EFFECTS) for step in steps)
        or any(isinstance(each, types.CodeType) for each in code.co_consts)
        or any(name.startswith("_") for name in attributes)
    ):
        return None
    return tuple(sorted(variables)), tuple(sorted(attributes))


def _mark_of(value: Any, attributes: tuple[str, ...]) -> Hashable:
    """None for what may change. Numbers that are equal may yet differ, as the two zeros do."""
    if type(value) in (int, float, bool):
        return type(value) is bool, value.hex() if type(value) is float else value
    if isinstance(value, np.number | np.bool_):
        return value.dtype, value.tobytes()
    if value is np:
        # NumPy loads some of its modules only when they are asked for.
        asked = (vars(np).get(name) for name in attributes if name in _IN_NUMPY)
        marks = tuple(_mark_of(each, ()) for each in asked)
        return None if any(mark is None for mark in marks) else marks
    is_ufunc = isinstance(value, np.ufunc) and vars(np).get(value.__name__) is value
    is_type = isinstance(value, type) and value in np.ScalarType
    return value if is_ufunc or is_type or any(value is each for each in _PURE) else None


def fingerprint(function: Any) -> Hashable:
    """Equal for plain functions that do the same, and None for any other."""
    if type(function) is not types.FunctionType or function.__kwdefaults__:
        return None
    if (names := _names_in(function.__code__)) is None:
        return None
    variables, attributes = names
    space = function.__globals__
    try:
        values = [space[name] if name in space else vars(builtins)[name] for name in variables]
        values += [cell.cell_contents for cell in function.__closure__ or ()]
    except (KeyError, ValueError):  # Calling it will say what is undefined.
        return None
    marks = tuple(_mark_of(each, attributes) for each in (*values, *(function.__defaults__ or ())))
    return None if any(mark is None for mark in marks) else (function.__code__, marks)
