"""The ways to say which items are kept."""

from __future__ import annotations

import dataclasses
from typing import Any, TypeAlias

import numpy as np

from .. import _core
from .._arrays.kinds import AnyArray, Formula, Shape, as_array, is_formula, require_shape
from .._base.dtypes import is_real
from .._calls.call import Call, Options
from .._calls.start import start
from .._columns.arguments import OverColumn, over
from .._columns.bits import Bits, Stretch
from .._columns.foreign import (
    cells_of,
    common_labels,
    foreign_column,
    is_foreign,
    labels_of,
    require_aligned,
)
from .._tables import predicate
from .._tables.kinds import Table, alone, table_of
from .._tables.selection import Selection


@dataclasses.dataclass(frozen=True, eq=False)
class Stencil:
    """Keeps an item where `predicate` holds for `x`, the item at the same place in `array`."""

    array: AnyArray
    predicate: Formula


@dataclasses.dataclass(frozen=True, eq=False)
class Bitmask:
    """Keeps item i where bit `first_bit + i` is set, in uint8s as `bitmask_if` writes them."""

    bits: AnyArray
    first_bit: int = 0


Filter: TypeAlias = "Formula | Stencil | Bitmask | AnyArray"


def kept_rows(table: Table, keep: Any, options: Options, invert: bool = False) -> Bits:
    """With `invert`, those for which the filter is false. A null is neither."""
    if callable(keep):
        return predicate.by_function(table, keep, options, invert)
    if isinstance(keep, str):
        if table.names is not None:
            raise TypeError(
                "say which column is judged: lambda r: r['name'] > 0, or Stencil(column, 'x > 0')"
            )
        return predicate.by_expression(table.column(0), keep, options, invert)
    if isinstance(keep, Bitmask):
        source = np.ascontiguousarray(_checked_bytes(keep, table.size)).reshape(-1)
        bits = Bits.joined([Stretch(source, keep.first_bit, table.size)])
        return ~bits if invert else bits
    judged = table_of(keep.array if isinstance(keep, Stencil) else keep)
    if judged.size != table.size:
        raise ValueError(f"the filter has {judged.size} rows, and the table {table.size}")
    judged.labels = common_labels(table.labels, judged.labels, "the filter")
    if isinstance(keep, Stencil):
        return kept_rows(judged, keep.predicate, options, invert)
    if judged.names is not None:
        raise TypeError("a mask is one column, not a table")
    return predicate.by_mask(judged.column(0), invert)


def selected(table: Table, kept: Bits, options: Options) -> Any:
    # Few rows need no device, but a wrong option is refused all the same.
    with start(np.empty(0, np.uint8), options):
        pass
    return table.selected(Selection(kept, options))


def for_items(array: Any, keep: Any, options: Options, invert: bool = False) -> tuple[Any, bool]:
    """A filter that judges NumPy's array of the items as `keep` does `array`, and its `invert`."""
    kind: Any = type(array)
    if not is_foreign(kind):  # The usual cases are spared the rest.
        if isinstance(keep, str):
            return keep, invert
        if callable(keep):
            return OverColumn(keep, is_filter=True, inverted=invert), False
    if isinstance(keep, Bitmask):
        return keep, invert
    judged: Any
    test: Any
    if isinstance(keep, Stencil):
        judged, test = keep.array, keep.predicate
    else:
        judged, test = (array, keep) if is_formula(keep) else (keep, None)
    require_aligned(array, judged, "the filter")
    column = foreign_column(judged)
    if column is not None and column.needs_the_host:
        table = alone(column)
        table.labels = common_labels(labels_of(array), table.labels, "the filter")
        if test is None:
            return predicate.by_mask(column, invert).flags, False
        return kept_rows(table, test, options, invert).flags, False
    if not callable(test):
        _, cells = cells_of(judged, column) or (None, None)
        if cells is None:
            return keep, invert
        if test is None:
            kept = predicate.by_mask(cells, invert)
        else:
            kept = predicate.by_expression(cells, test, options, invert)
        return kept.flags.reshape(len(judged), -1), False
    test = over(judged, test, is_filter=True, inverted=invert, labels=labels_of(array))
    return Stencil(judged, test) if isinstance(keep, Stencil) else test, False


def _checked_bytes(keep: Bitmask, size: int) -> Any:
    bits = as_array(keep.bits)
    if bits.dtype != np.uint8:
        raise TypeError(f"a bitmask has dtype uint8, not {bits.dtype}")
    if keep.first_bit < 0 or keep.first_bit + size > 8 * bits.size:
        raise ValueError(f"{8 * bits.size} bits lack {size} from bit {keep.first_bit}")
    return bits


def filter_of(call: Call[Any], keep: Any, row: Shape = ()) -> _core.Filter:
    """`keep` comes from `for_items`. A mask judges rows of the shape `row`."""
    if is_formula(keep):
        return _core.Filter(call.expression(keep, call.dtype))
    if isinstance(keep, Bitmask):
        bits = call.read(_checked_bytes(keep, call.size))
        return _core.Filter.bitmask(bits, call.size, keep.first_bit)
    judged = as_array(keep.array if isinstance(keep, Stencil) else keep)
    if not isinstance(keep, Stencil) and not is_real(judged.dtype):
        raise TypeError(f"a mask holds bools or real numbers, not {judged.dtype}")
    require_shape(judged.shape + row, call.array.shape, "the filter")
    if isinstance(keep, Stencil):
        test = call.expression(keep.predicate, judged.dtype)
        return _core.Filter.stencil(call.read(judged), test)
    return _core.Filter.flags(call.read(judged, as_flags=True))


def row_of(call: Call[Any], keep: Filter) -> Shape:
    """As in NumPy, a mask over the leading axes judges what lies along the others."""
    if is_formula(keep) or isinstance(keep, (Stencil, Bitmask)):
        return ()
    leading, shape = as_array(keep).shape, call.array.shape
    return tuple(shape[len(leading) :]) if shape[: len(leading)] == leading else ()
