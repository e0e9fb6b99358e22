"""Calling a function with stand-ins, and collecting what it returns."""

from __future__ import annotations

import functools
import inspect
import math
import types
from collections.abc import Callable, Container, Hashable, Iterator, Mapping
from typing import Any

import numpy as np

from .._arrays.kinds import Generated, Shape, as_array, is_device_array
from .._base.dtypes import DType, Types, is_number, native
from .._columns.arguments import OverColumn
from .._columns.column import Column
from .._columns.dialect import NUMPY, Dialect, Zone
from .._columns.foreign import common_labels, foreign_column, labels_of
from .._errors import InvalidData, TraceError
from . import captures, library_functions
from .casts import cast
from .dates import checked
from .identity import tests_identity
from .instants import instant
from .nodes import BOOL, LONG, Node, literal, scalar, select
from .plain import fingerprint
from .records import Record, parts_of, stored
from .source import Source
from .traced import StandIn, Traced, all_valid

_UNSIGNED = np.dtype(np.uint64)
_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def _parameters(function: Callable[..., Any]) -> tuple[str, ...]:
    """Those that it must be given."""
    if isinstance(function, np.ufunc):
        return ("",) * function.nin
    if isinstance(function, types.FunctionType):
        code = function.__code__
        named = code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())]
        if named or not code.co_flags & inspect.CO_VARARGS:
            return named
    try:
        declared = inspect.signature(function).parameters.values()
    except ValueError:
        return ("",)
    if any(each.kind == each.VAR_POSITIONAL for each in declared):
        return ("",)
    return tuple(p.name for p in declared if p.kind in _POSITIONAL and p.default is p.empty)


class Tracing:
    """The `Scope` of a function of the items of an array of that shape."""

    def __init__(self, function: Callable[..., Any], shape: Shape, has_index: bool) -> None:
        self.over = function if isinstance(function, OverColumn) else OverColumn(function)
        self._function, self._labels = self.over.function, self.over.labels
        code = getattr(self._function, "__code__", None)
        self.literals: Container[Any] = captures.words_of(code).numbers if code else ()
        self.shape = shape
        self._has_index = has_index
        self.has_tables = False
        if code and self.over.dialect and tests_identity(code, inspect.ismethod(self._function)):
            raise TraceError(
                "`is` sees the whole column, and not its items; to find nulls, write x.is_null()"
            )

    @functools.cached_property
    def index(self) -> Node:
        if not self._has_index:
            raise TraceError("this function has no index, so an array in it must be a table: t[x]")
        return Node("read", _UNSIGNED, Node("variable", _UNSIGNED, detail="i"), detail="")

    def variable(self, name: str, dtype: DType) -> Any:
        if name == "i":
            return Traced(self, self.index.viewed(LONG))
        made = stored(self, native(dtype), (Node("variable", native(dtype), detail=name),))
        dialect, column = self.over.dialect, self.over.column
        if dialect is None or name not in ("x", "a", "b") or not isinstance(made, Traced):
            return made
        if column is not None and self._has_index:
            return self._of_column(made, column, self.shape)
        return made.speaking(dialect.without_nulls() if column and column.has_nulls else dialect)

    def _of_column(self, items: Traced, column: Column, shape: Shape) -> Traced:
        dialect = column.dialect
        if column.valid is None or not column.has_nulls:
            return items.speaking(dialect)
        if column.has_a_nan and not self.over.skips_nulls:
            dialect = dialect._replace(null_is_unequal=True)
        valid = self.broadcast(column.valid.flags.reshape(shape))
        return Traced(self, items.node, valid.node, dialect=dialect)

    def call(self, arguments: Mapping[str, Callable[[], Any]]) -> Any:
        """Passes as many of the first arguments as it takes, or of over two those that it names."""
        wanted, names = _parameters(self._function), tuple(arguments)
        if len(wanted) > len(names):
            raise TraceError(
                f"the function takes {len(wanted)} arguments, and is given {', '.join(names)}"
            )
        if len(names) <= 2 or not set(wanted) <= set(names):
            wanted = names[: len(wanted)]
        made = captures.prepared(self._function)(*(arguments[name]() for name in wanted))
        if made is None:
            raise TraceError("the function returns None; it needs a return statement")
        if self.over.is_filter and self.over.dialect and np.isscalar(made):
            raise TraceError(
                f"the function returns {made!r}, whatever the items are; "
                "to find nulls, write x.is_null()"
            )
        return made

    def operand(self, given: Any, beside: DType | None = None, zone: Zone = None) -> Any:
        if isinstance(given, Traced) or type(given) in (int, float, complex):
            return given
        if isinstance(given, StandIn):
            return np.positive(given)  # It refuses in its own words.
        if given is None or isinstance(given, Generated):
            raise TraceError(f"{given} is no number; to find nulls, write x.is_null()")
        given, zone = instant(captures.original(given), beside, zone)
        array = as_array(given)
        if not is_number(array.dtype):
            raise TraceError(f"{given!r:.60} is no number, so it cannot stand beside {beside}")
        if array.shape == () and not is_device_array(array):
            node = scalar("value", array.astype(native(array.dtype)))
            return Traced(self, node, dialect=NUMPY if zone is None else Dialect(zone=zone))
        self._labels = common_labels(self._labels, labels_of(given), "a Series in the function")
        made, column = self.broadcast(array), foreign_column(given)
        if column is None or column.dtype is None:
            return made
        return self._of_column(made, column, array.shape)

    def apply(self, function: Any, arguments: Any, keywords: Any) -> Any:
        return library_functions.apply(self, function, arguments, keywords)

    def array(self, given: Any) -> Traced:
        made = self.operand(given)
        return made if isinstance(made, Traced) else self.array(np.asarray(made))

    def broadcast(self, array: Any) -> Any:
        """The entry of an array that is beside each item."""
        shape = (1,) * (len(self.shape) - len(array.shape)) + tuple(array.shape)
        place = literal(0, _UNSIGNED)
        if math.prod(shape) != 1:
            index = self.index
            if len(shape) > len(self.shape) or any(
                n not in (1, whole) for n, whole in zip(shape, self.shape, strict=True)
            ):
                raise TraceError(
                    f"an array of shape {array.shape} does not fit items of shape {self.shape}; "
                    "write table[x] to look them up, or np.isin(x, values)"
                )
            if shape == self.shape:
                return self.entry(array, index)
            for axis in (axis for axis, extent in enumerate(shape) if extent != 1):
                step, extent = (
                    scalar("value", np.uint64(max(n, 1)))
                    for n in (math.prod(self.shape[axis + 1 :]), shape[axis])
                )
                place = place * extent + index / step % extent
        return self.entry(array, place)

    def look_up(self, table: Any, indices: tuple[Any, ...]) -> Any:
        if len(indices) != len(table.shape) or any(isinstance(k, slice) for k in indices):
            raise TraceError(f"a table of shape {table.shape} needs one integer for each axis")
        if table.size == 0:
            raise InvalidData("cannot look items up in an empty table")
        along = [self._within(self.array(k), n) for k, n in zip(indices, table.shape, strict=True)]
        place = along[0].node
        for index, extent in zip(along[1:], table.shape[1:], strict=True):
            place = place * scalar("value", np.int64(extent)) + index.node
        return self.entry(table, place, all_valid(along))

    def _within(self, index: Traced, extent: int) -> Traced:
        if index.dtype.kind not in "iu":
            raise TraceError(
                f"a table's index is an integer, not {index.dtype}; write x.astype(np.int64)"
            )
        wide = index.astype(LONG)
        if index.dtype.kind == "u" and np.iinfo(index.dtype).max < extent:
            return wide
        size = scalar("value", np.int64(extent))
        place = select(wide.node < 0, wide.node + size, wide.node)
        outside = place.viewed(_UNSIGNED) >= size.viewed(_UNSIGNED)
        failure = InvalidData(f"an index is out of bounds for a table's axis of size {extent}")
        return index.beside(select(outside, 0, place)).unless(outside, failure)

    def entry(self, table: Any, place: Node, valid: Node | None = None) -> Any:
        dtype, self.has_tables = native(table.dtype), True
        return stored(self, dtype, (Node("table", dtype, detail=table), place), valid)


class Function:
    """A traced function of the variables, which are the items of an array of that shape."""

    def __init__(
        self, function: Callable[..., Any], variables: Mapping[str, DType], shape: Shape
    ) -> None:
        scope = self._scope = Tracing(function, shape, "i" in variables)
        self._made = scope.call(
            {name: functools.partial(scope.variable, name, own) for name, own in variables.items()}
        )
        self._sources: dict[tuple[DType, bool], Source] = {}

    @property
    def has_tables(self) -> bool:
        """Only then may it depend on the shape."""
        return self._scope.has_tables

    def source(self, types: Types, dtype: DType) -> Source:
        """For a result that is stored as `dtype`."""
        if (key := (dtype, types.has_fp64)) not in self._sources:
            self._sources[key] = Source(types, self.stored_as(dtype), dtype)
        return self._sources[key]

    @property
    def dtype(self) -> DType:
        """NumPy's for the result. A tuple is a record."""
        return self._dtype_of(self._made)

    def stored_as(self, dtype: DType) -> list[tuple[str, Node]]:
        """The path of each number in an item of that dtype, and its value."""
        return list(self._members(self._made, dtype, ""))

    def _dtype_of(self, made: Any) -> DType:
        if isinstance(made, tuple):
            return np.dtype([(f"f{k}", self._dtype_of(each)) for k, each in enumerate(made)])
        return (made if isinstance(made, Record) else self._scope.array(made)).dtype

    def _stored(self, made: Traced, dtype: DType) -> Node:
        over = self._scope.over
        if over.is_filter and (over.inverted or made.valid):
            return made.as_filter(over.inverted)
        if made.valid is None or over.is_share:
            return cast(made.node, dtype)
        if dtype.kind in "fcmM":
            missing = literal(None if dtype.kind in "mM" else math.nan, dtype)
            return select(made.valid, cast(made.node, dtype), missing)
        failure = InvalidData(
            f"the function gives a null, which {dtype} cannot hold; "
            "write np.where(x.is_null(), 0, ...), or drop the nulls with lanepack.filter"
        )
        return cast(checked(made.node, ~made.valid, None, failure), dtype)

    def _members(self, made: Any, dtype: DType, path: str) -> Iterator[tuple[str, Node]]:
        parts = list(parts_of(dtype))
        if is_number(dtype):
            if isinstance(made, tuple):
                what = "one truth value; join them with & or |" if dtype == BOOL else f"one {dtype}"
                raise TraceError(f"the function returns a tuple, and not {what}")
            node = self._stored(self._scope.array(made), dtype)
            steps = [step for *_, step in parts] or [""]
            yield from zip(
                (path + s for s in steps), node.operands if parts else [node], strict=True
            )
            return
        if isinstance(made, Record):
            made = tuple(made.part(key) for key, *_ in parts_of(made.dtype))
        if not parts or not isinstance(made, tuple) or len(made) != len(parts):
            raise TraceError(f"the function must return a tuple with each part of {dtype}")
        for each, (_, own, step) in zip(made, parts, strict=True):
            yield from self._members(each, own, path + step)


_MOST_REMEMBERED = 256
_remembered: dict[Hashable, Function] = {}


def trace(function: Callable[..., Any], variables: Mapping[str, DType], shape: Shape) -> Function:
    """A plain function of NumPy's items is traced only once for the same numbers."""
    over = function if isinstance(function, OverColumn) else OverColumn(function)
    is_over_numpy = over.dialect is None and over.column is None and over.labels is None
    if not is_over_numpy or (mark := fingerprint(over.function)) is None:
        return Function(function, variables, shape)
    key = mark, over.is_filter, over.inverted, over.is_share, *variables.items()
    if (known := _remembered.get(key)) is None or known.has_tables:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        known = _remembered[key] = Function(function, variables, shape)
    return known
