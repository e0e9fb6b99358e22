"""NumPy's other functions, where dates or a table's columns are among their arguments."""

from __future__ import annotations

import collections
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.dtypes import rounded
from .._columns.dialect import NUMPY, Zone
from .._columns.foreign import foreign_column
from .._errors import TraceError
from . import dates, ufuncs
from .captures import original
from .functions import FUNCTIONS
from .instants import instant, within_reach
from .nodes import scalar
from .scope import Scope
from .traced import WHOLE_ARRAY, StandIn, Traced, dialect_of


def _leaves(given: Any) -> Iterator[Any]:
    if isinstance(given, dict | list | tuple):
        for each in given.values() if isinstance(given, dict) else given:
            yield from _leaves(each)
    else:
        yield given


def _mapped(change: Callable[[Any], Any], given: Any) -> Any:
    if isinstance(given, dict):
        return {name: _mapped(change, each) for name, each in given.items()}
    if type(given) in (list, tuple):
        return type(given)(_mapped(change, each) for each in given)
    return change(given)


def _traced_in(given: Any) -> list[Traced]:
    return [each for each in _leaves(given) if isinstance(each, Traced)]


def _is_dated(given: Any) -> bool:
    return isinstance(given, Traced) and dates.is_date(given.node)


def _is_plain(given: Any) -> bool:
    if isinstance(given, Traced):
        return given.dialect is NUMPY and given.dtype.kind not in "mM"
    return type(given) in (int, float)


def _choices(scope: Scope, given: Any) -> Any:
    """With stand-ins for all but Python's numbers, and with dates in one unit."""
    model = next(filter(_is_dated, _leaves(given)), None)

    def stand_in(each: Any) -> Any:
        if each is None or isinstance(each, StandIn):
            return each
        if model is None:
            return scope.operand(each)
        return scope.operand(each, model.dtype, model.dialect.zone)

    given = _mapped(stand_in, given)
    dated = list(filter(_is_dated, _leaves(given)))
    if len({each.dtype.kind for each in dated}) != 1:
        return given
    dialect, common = dialect_of(dated), np.result_type(*(each.dtype for each in dated))

    def in_one_unit(each: Any) -> Any:
        if not _is_dated(each):
            return each
        node = dates.converted(each.node, common, each.valid, dialect.is_a_tables)
        return Traced(scope, node, each.valid, dialect=dialect)

    return _mapped(in_one_unit, given)


def _where(scope: Scope, condition: Any, *choices: Any) -> Any:
    if len(choices) == 2 and isinstance(choices[0], tuple) and isinstance(choices[1], tuple):
        return tuple(_where(scope, condition, *pair) for pair in zip(*choices, strict=True))
    return _by_rule(scope, np.where, [_condition(condition), *_choices(scope, choices)], {})


def _select(scope: Scope, condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    conditions = [_condition(each) for each in condlist]
    return _by_rule(scope, np.select, [conditions, *_choices(scope, [choicelist, default])], {})


def _condition(given: Any) -> Any:
    if isinstance(given, Traced) and given.dialect.null_chooses_other:
        return Traced(given.scope, given.truth[0], dialect=given.dialect)
    return given


def _clip(scope: Scope, *arguments: Any, **keywords: Any) -> Any:
    return _by_rule(scope, np.clip, *_choices(scope, [arguments, keywords]))


def _by_rule(scope: Scope, function: Any, arguments: Any, keywords: Any) -> Any:
    """The rules are NumPy's own, so in them a NaN has no order."""
    traced = _traced_in([arguments, keywords])
    dialect = dialect_of(traced)

    def plain(each: Any) -> Any:
        if isinstance(each, Traced) and each.dialect.nan_is_greatest:
            return each.speaking(each.dialect._replace(nan_is_greatest=False))
        return each

    made = FUNCTIONS[function](scope, *_mapped(plain, arguments), **_mapped(plain, keywords))
    return _mapped(lambda each: each.speaking(dialect) if isinstance(each, Traced) else each, made)


def _dates_among(element: Traced, given: Any, zone: Zone) -> Any:
    """Those that an item can equal, in its unit."""
    groups: dict[tuple[Any, Zone], Any] = collections.defaultdict(list)
    if isinstance(given, np.ndarray) and given.dtype.kind in "mM":
        groups[given.dtype, zone] = given.ravel()
    else:
        for each in _leaves(given.tolist() if isinstance(given, np.ndarray) else given):
            value, own = instant(each, element.dtype, element.dialect.zone)
            if not isinstance(value, np.datetime64 | np.timedelta64):
                return given
            groups[value.dtype, None if own is None else "UTC"].append(value)
    found = [np.empty(0, element.dtype)]
    for (dtype, own), group in groups.items():
        values: NDArray[Any] = np.asarray(group, dtype)
        for sample in values[~np.isnat(values)][:1]:
            node = scalar("value", sample)
            dialect_of([element, Traced(element.scope, node, dialect=NUMPY._replace(zone=own))])
        values = values[within_reach(values, element.dtype)]
        near = values.astype(element.dtype)
        found.append(near[(near.astype(dtype) == values) | np.isnat(values)])
    return np.concatenate(found)


def _numbers_among(element: Traced, given: Any) -> Any:
    """NumPy would make floats of integers that stand beside a float, or that share no dtype."""
    dtype = element.dtype
    if not all(isinstance(each, int | float) for each in given):
        return given
    if dtype.kind in "iu":
        ends = np.iinfo(dtype)
        whole = [int(each) for each in given if ends.min <= each <= ends.max and each % 1 == 0]
        return np.array(whole, dtype)
    if dtype.kind == "f" and element.dialect.numbers_are_wide:
        return rounded(given, dtype)
    return given


def _isin(
    scope: Scope,
    element: Any,
    test_elements: Any,
    assume_unique: bool = False,
    invert: bool = False,
    *,
    kind: str | None = None,
) -> Any:
    rule, values = FUNCTIONS[np.isin], original(test_elements)
    if not isinstance(element, Traced) or isinstance(values, StandIn):
        return rule(scope, element, test_elements, invert=invert)
    dialect, zone, seeks_null = element.dialect, None, False
    if (column := foreign_column(values)) and column.dtype is not None:
        values, zone, seeks_null = column.items(), column.dialect.zone, column.has_nulls
        values = values[column.valid.flags] if column.valid else values
    if _is_dated(element):
        values = _dates_among(element, values, zone)
    written = values
    if dialect.is_a_tables and isinstance(values, list | tuple):
        values = _numbers_among(element, values)
    found: Traced = rule(scope, element, values)
    if dialect.is_a_tables and isinstance(written, list | tuple | np.ndarray):
        held = np.asarray(written)
        if held.dtype.kind in "fmM" and np.isnan(held).any():
            seeks_null |= dialect.nan_is_missing or dialect.nan_in_a_set_is_null
            if element.dtype.kind in "fmM" and not dialect.nan_in_a_set_is_null:
                found = found.beside(found.node | ufuncs.apply(np.isnan, [element.node]))
    found = found.as_membership(seeks_null)
    return ~found if invert else found


_OWN: dict[Any, Callable[..., Any]] = {
    np.where: _where,
    np.select: _select,
    np.clip: _clip,
    np.isin: _isin,
}


def apply(scope: Scope, function: Any, arguments: Any, keywords: Any) -> Any:
    if function not in FUNCTIONS:
        known = ", ".join(sorted(f"np.{each.__name__}" for each in FUNCTIONS))
        advice = WHOLE_ARRAY.format(f"np.{function.__name__}")
        raise TraceError(f"{advice}. It may use ufuncs, {known}")
    if function is not np.isin and all(map(_is_plain, (*arguments, *keywords.values()))):
        return FUNCTIONS[function](scope, *arguments, **keywords)
    if function in _OWN:
        return _OWN[function](scope, *arguments, **keywords)
    return _by_rule(scope, function, arguments, keywords)
