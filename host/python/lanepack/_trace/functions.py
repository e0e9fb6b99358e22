"""NumPy's elementwise functions that are not ufuncs."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._arrays.kinds import as_array, is_device_array
from .._base.dtypes import is_narrow_float, native, scalar_name
from .._errors import TraceError
from .calendar import NOT_A_TIME
from .casts import cast
from .nodes import BOOL, DOUBLE, FLOAT, LONG, Node, literal, scalar, select
from .records import Record, parts_of
from .scope import Scope
from .traced import StandIn, Traced

# So many values are compared one by one, which is faster than a search.
_FEW = 8
# Integers in so short a range get a flag each, which is quicker to make and to read.
_SHORT_RANGE, _RANGE_FOR_EACH = 1 << 18, 64

FUNCTIONS: dict[Any, Callable[..., Any]] = {}
"""The rule for each."""


def _rule(*functions: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def register(rule: Callable[..., Any]) -> Callable[..., Any]:
        FUNCTIONS.update(dict.fromkeys(functions, rule))
        return rule

    return register


def _sample(operand: Any) -> Any:
    """What NumPy can be asked about in its place."""
    return np.empty(0, operand.dtype) if isinstance(operand, Traced) else operand


@_rule(np.where)
def where(scope: Scope, condition: Any, *choices: Any) -> Any:
    if len(choices) != 2:
        raise TraceError("np.where(c) gives indices, as lanepack.indices_if does; write c alone")
    a, b = choices
    if isinstance(a, tuple) and isinstance(b, tuple):
        return tuple(where(scope, condition, *pair) for pair in zip(a, b, strict=True))
    if isinstance(a, Record) and isinstance(b, Record) and a.dtype == b.dtype:
        parts = {
            key: where(scope, condition, a.part(key), b.part(key)) for key, *_ in parts_of(a.dtype)
        }
        return Record(scope, a.dtype, parts.__getitem__)
    test, a, b = scope.array(condition), scope.operand(a), scope.operand(b)
    dtype = np.where(True, _sample(a), _sample(b)).dtype
    a, b = (
        scope.array(each if isinstance(each, Traced) else np.where(True, each, np.zeros((), dtype)))
        for each in (a, b)
    )
    holds, valid = cast(test.node, BOOL), test.valid
    if a.valid or b.valid:
        chosen = select(holds, a.valid or True, b.valid or True)
        valid = chosen & valid if valid else chosen
    return Traced(scope, select(holds, cast(a.node, dtype), cast(b.node, dtype)), valid)


@_rule(np.select)
def _select(scope: Scope, condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    choices = [scope.operand(each) for each in (*choicelist, default)]
    dtype = np.result_type(*map(_sample, choices))
    *choices, made = (scope.array(each).astype(dtype) for each in choices)
    for condition, choice in reversed([*zip(condlist, choices, strict=True)]):
        made = where(scope, condition, choice, made)
    return made


@_rule(np.clip)
def _clip(scope: Scope, a: Any, a_min: Any = None, a_max: Any = None, **named: Any) -> Any:
    low, high = named.pop("min", a_min), named.pop("max", a_max)
    for unknown in named:
        raise TraceError(f"{unknown}= of np.clip cannot be traced")
    a = scope.array(a)
    low, high = (None if each is None else scope.operand(each, a.dtype) for each in (low, high))
    made = a.astype(np.clip(_sample(a), _sample(low), _sample(high)).dtype)
    if a.dtype.kind in "iu":
        # A bound at or past the end of the items' range clips nothing, not even the other bound.
        ends, widened = np.iinfo(a.dtype), made.dtype != a.dtype
        if type(low) is int and low <= ends.min:
            low = None if widened else ends.min
        if type(high) is int and high >= ends.max:
            high = None if widened else ends.max
    made = made if low is None else np.maximum(made, low)
    return made if high is None else np.minimum(made, high)


def _comparable(items: Traced, values: NDArray[Any]) -> tuple[Node, NDArray[Any]]:
    """The items, and in the same type those of the values that an item can equal."""
    node = items.node
    if node.dtype.kind in "mM":
        values = values if values.dtype.kind in "mM" else values.astype(node.dtype.char)
        common = np.result_type(node.dtype, values.dtype)
        ticks = values.astype(common).view(LONG)
        return cast(node, common).viewed(LONG), ticks[ticks != NOT_A_TIME]
    if node.dtype.kind == "c" or not np.can_cast(values.dtype, DOUBLE):
        raise TraceError(f"np.isin cannot look for {node.dtype} among {values.dtype}")
    if is_narrow_float(node.dtype):
        node = cast(node, FLOAT)
    elif node.dtype.kind in "iu" and node.dtype.itemsize == 8 and values.dtype.kind not in "biu":
        node = cast(node, DOUBLE)
    with np.errstate(all="ignore"):
        converted = values.astype(node.dtype)
    return node, converted[converted == values]


def last_not_above(table: Node, node: Node) -> Node:
    """Its place in an ascending table of uint32 or uint64, or else 0."""
    size, word = np.int64(table.detail.size), scalar_name(table.dtype)
    return Node("search", LONG, table, scalar("value", size), node, detail=word)


def _search(node: Node, values: NDArray[Any]) -> Node:
    if node.dtype.kind == "f":
        node, values = select(node.equals(0), 0, node), values + 0  # Neither has a -0.
        word = np.dtype(f"u{node.dtype.itemsize}")
        node, values = node.viewed(word), values.view(word)
    word = np.dtype(np.uint64 if node.dtype.itemsize == 8 else np.uint32)
    node = cast(node, word)
    least = values.min(keepdims=True).astype(word)
    places = values.astype(word) - least
    if (past := int(places.max()) + 1) <= max(_SHORT_RANGE, _RANGE_FOR_EACH * values.size):
        flags = np.zeros(past + 1, np.uint8)
        flags[places] = 1
        place, last = node - scalar("value", least[0]), scalar("value", word.type(past))
        table = Node("table", flags.dtype, detail=flags)
        at = cast(select(place < last, place, last), LONG)
        return Node("read", flags.dtype, table, at, detail="").differs(0)
    table = Node("table", word, detail=np.unique(values.astype(word)))
    return Node("read", word, table, last_not_above(table, node), detail="").equals(node)


@_rule(np.isin)
def _isin(
    scope: Scope,
    element: Any,
    test_elements: Any,
    assume_unique: bool = False,
    invert: bool = False,
    *,
    kind: str | None = None,
) -> Any:
    if isinstance(test_elements, set | frozenset):
        raise TraceError("NumPy takes a set for one object; write np.isin(x, list(values))")
    if isinstance(test_elements, StandIn):
        raise TraceError("np.isin(values, x) needs all items at once; write np.isin(x, values)")
    if not isinstance(element, Traced):
        found = element.among(test_elements) if hasattr(type(element), "among") else element == 0
        return ~found if invert else found
    given = test_elements.get() if is_device_array(test_elements) else test_elements
    values = (np.asarray if element.dtype.kind in "mM" else as_array)(given).ravel()
    node, wanted = _comparable(element, values)
    if values.size > _FEW and wanted.size > 0:
        hit = _search(node, wanted)
    elif wanted.size > 0:
        # With repeats to fill them, lists of about one length share a program.
        padded = np.resize(wanted, _FEW if values.size > _FEW // 2 else _FEW // 2)
        hit = functools.reduce(operator.or_, (node.equals(scalar("value", v)) for v in padded))
    else:
        hit = literal(False, BOOL)
    return element.beside(~hit if invert else hit)


@_rule(np.round, np.around)
def _round(scope: Scope, a: Traced, decimals: int = 0) -> Any:
    if a.dtype.kind in "iu":
        return a if decimals >= 0 else _round(scope, a.astype(DOUBLE), decimals).astype(a.dtype)
    if decimals == 0:
        return np.rint(a)
    scale = 10.0 ** abs(decimals)
    there, back = (np.multiply, np.divide) if decimals > 0 else (np.divide, np.multiply)
    # Some releases of ml_dtypes make a float32 of a bfloat16 and a float.
    return back(np.rint(there(a, scale).astype(a.dtype)), scale).astype(a.dtype)


@_rule(np.isclose)
def _isclose(
    scope: Scope, a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False
) -> Any:
    a, b = scope.operand(a), scope.operand(b)
    b = b.astype(np.result_type(b.dtype, 1.0)) if isinstance(b, Traced) else b * 1.0
    close = (abs(a - b) <= atol + rtol * abs(b)) & np.isfinite(b) | (a == b)
    return close | np.isnan(a) & np.isnan(b) if equal_nan else close


@_rule(np.nan_to_num)
def _nan_to_num(
    scope: Scope,
    x: Traced,
    copy: bool = True,
    nan: Any = 0.0,
    posinf: Any = None,
    neginf: Any = None,
) -> Any:
    if x.dtype.kind == "c":
        raise TraceError("np.nan_to_num of complex numbers cannot be traced; take their parts")
    if x.dtype.kind != "f":
        return x
    most, number = np.finfo(x.dtype).max, x.dtype.type
    made = where(scope, x == np.inf, number(most if posinf is None else posinf), x)
    made = where(scope, x == -np.inf, number(-most if neginf is None else neginf), made)
    return where(scope, np.isnan(x), number(nan), made)


@_rule(np.full_like)
def _full_like(scope: Scope, a: Traced, fill_value: Any, dtype: DTypeLike | None = None) -> Any:
    return scope.array(fill_value).astype(a.dtype if dtype is None else native(np.dtype(dtype)))


FUNCTIONS[np.real] = lambda _, val: val.real
FUNCTIONS[np.imag] = lambda _, val: val.imag
FUNCTIONS[np.isneginf] = lambda _, x: np.isinf(x) & np.signbit(x)
FUNCTIONS[np.isposinf] = lambda _, x: np.isinf(x) & ~np.signbit(x)
FUNCTIONS[np.zeros_like] = functools.partial(_full_like, fill_value=0)
FUNCTIONS[np.ones_like] = functools.partial(_full_like, fill_value=1)
