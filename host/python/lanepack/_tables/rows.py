"""What a traced function is given in place of a table."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from .._base.dtypes import DType
from .._columns.arguments import OverColumn
from .._columns.arrow_column import ArrowColumn
from .._columns.bits import Bits
from .._columns.column import Column
from .._columns.dialect import NUMPY
from .._errors import TraceError
from .._trace.nodes import BOOL, LONG, Node
from .._trace.traced import StandIn, Traced
from .._trace.tracing import Tracing
from .kinds import Table, of_arrow


class Chunked:
    """An entry for each row, as a table that is bound anew for each range of rows in one chunk."""

    def __init__(self, chunks: Sequence[NDArray[Any]], dtype: DType) -> None:
        self._chunks, self.dtype = chunks, dtype
        self.edges = [0, *itertools.accumulate(len(chunk) for chunk in chunks)]

    def __call__(self, rows: range) -> NDArray[Any]:
        k = bisect.bisect_right(self.edges, rows.start) - 1
        return self._chunks[k][rows.start - self.edges[k] : rows.stop - self.edges[k]]


class _Flags:
    dtype = BOOL

    def __init__(self, bits: Bits) -> None:
        self._bits = bits

    def __call__(self, rows: range) -> NDArray[Any]:
        return self._bits.flags[rows.start : rows.stop]


class RowTracing(Tracing):
    """The device's `i` counts from the start of a range of rows."""

    def __init__(self, function: Callable[..., Any], table: Table, is_filter: bool = True) -> None:
        function = function.function if isinstance(function, OverColumn) else function
        over = OverColumn(function, is_filter, NUMPY, labels=table.labels, is_share=not is_filter)
        super().__init__(over, (table.size,), has_index=True)
        self._table = table
        self.bits: dict[Node, Bits] = {}
        """The steps whose result the host has already."""

    def result(self) -> Any:
        return self.call({"x": lambda: self.table(self._table), "i": self._row_number})

    def _row_number(self) -> Traced:
        first = Node("value", LONG, detail=lambda rows: np.int64(rows.start))
        return Traced(self, self.index.viewed(LONG) + first)

    def broadcast(self, array: Any) -> Any:
        if array.shape != self.shape:
            return super().broadcast(array)
        return self.entry(Chunked([array], array.dtype), self.index)

    def flags(self, bits: Bits) -> Node:
        node: Node = self.entry(_Flags(bits), self.index).node
        self.bits[node] = bits
        return node

    def table(self, table: Table) -> Any:
        return self.column(table.column(0), "") if table.names is None else Row(self, table)

    def column(self, column: Column, name: Any) -> Any:
        if isinstance(column, ArrowColumn) and column.names is not None:
            return self.table(of_arrow(column))
        valid = self.flags(column.valid) if column.valid else None
        if column.dtype is None:
            return Unread(self, column, valid, name)
        if column.dtype == BOOL:
            node = self.flags(column.bits())
        else:
            chunks = column.chunks()
            entries = Chunked(chunks, chunks[0].dtype if chunks else column.dtype)
            node = self.entry(entries, self.index).astype(column.dtype).node
        made = Traced(self, node, valid, dialect=column.dialect)
        return made if column.ranked is None else Ranked(self, made, column.ranked)


class Ranked(Traced):
    """Categories whose order is not that of their values. pandas compares them."""

    scope: RowTracing

    def __init__(self, scope: RowTracing, values: Traced, categorical: Any) -> None:
        super().__init__(scope, values.node, values.valid, dialect=values.dialect)
        self.categorical = categorical

    def _apply(self, ufunc: np.ufunc, inputs: tuple[Any, ...]) -> Any:
        if ufunc in (np.maximum, np.minimum, np.fmax, np.fmin):
            self._refuse()
        if ufunc not in (np.less, np.less_equal, np.greater, np.greater_equal):
            return super()._apply(ufunc, inputs)
        given = [each.categorical if isinstance(each, Ranked) else each for each in inputs]
        if any(isinstance(each, StandIn) for each in given):
            self._refuse()
        return Traced(self.scope, self.scope.flags(Bits.where(ufunc(*given))), dialect=self.dialect)

    def __array_function__(self, function: Any, _: Any, arguments: Any, keywords: Any) -> Any:
        if function is np.clip:
            self._refuse()
        return super().__array_function__(function, _, arguments, keywords)

    def clip(self, min: Any = None, max: Any = None) -> Any:
        self._refuse()

    def copy(self) -> Traced:
        return Ranked(self.scope, self, self.categorical)

    def _refuse(self) -> NoReturn:
        raise TraceError(
            "the categories have an order of their own; compare them with one of them, "
            "or take their values with x.astype(x.dtype)"
        )


class Row:
    def __init__(self, scope: RowTracing, table: Table) -> None:
        self._scope, self._table = scope, table
        self._columns: dict[Any, Any] = {}
        self._places: dict[Any, list[int]] = {}
        for k, name in enumerate(table.names or ()):
            self._places.setdefault(name, []).append(k)

    def __getitem__(self, name: Any) -> Any:
        places = self._places.get(name, []) if isinstance(name, Hashable) else []
        if len(places) != 1:
            names, how_many = self._table.names or (), "more than one" if places else "no"
            listed = ", ".join(map(repr, names[:50])) + ", ..." * (len(names) > 50)
            raise TraceError(f"the table has {how_many} column {name!r}; it has {listed}")
        if name not in self._columns:
            self._columns[name] = self._scope.column(self._table.column(places[0]), name)
        return self._columns[name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __array_ufunc__(self, *_: Any, **__: Any) -> NoReturn:
        raise TraceError("the function is given the whole table; take a column, as in r['name']")

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __array__ = __bool__ = __array_ufunc__


class Unread(StandIn):
    """A column that the device cannot read. The host compares text."""

    scope: RowTracing

    def __init__(self, scope: RowTracing, column: Column, valid: Node | None, name: Any) -> None:
        self.scope, self._column, self._valid, self._name = scope, column, valid, name

    def is_null(self) -> Traced:
        return self._beside(self.scope.index).is_null()

    def among(self, texts: Iterable[Any]) -> Traced:
        return self._found(texts).as_membership()

    def _beside(self, node: Node) -> Traced:
        return Traced(self.scope, node, self._valid, dialect=self._column.dialect)

    def _found(self, texts: Iterable[Any]) -> Traced:
        wanted = (
            [texts] if isinstance(texts, str | bytes) else np.array(texts, object).ravel().tolist()
        )
        if not self._column.is_text or not all(isinstance(each, str | bytes) for each in wanted):
            self.__array_ufunc__()
        found = Bits.where(self._column.among(wanted))
        return self._beside(self.scope.flags(found))

    def __eq__(self, text: object) -> Any:
        if not isinstance(text, str | bytes):
            self.__array_ufunc__()
        return self.among(text) if self._column.dialect.null_is_unequal else self._found(text)

    def __ne__(self, text: object) -> Any:
        return ~(self == text)

    def __array_ufunc__(self, *_: Any, **__: Any) -> NoReturn:
        allowed = "== 'text', != 'text', np.isin and " * self._column.is_text + "is_null()"
        raise TraceError(
            f"the column {self._name!r} holds {self._column.type_name}, which has only {allowed}; "
            "cast it to numbers, or pass a mask"
        )

    __lt__ = __le__ = __gt__ = __ge__ = __add__ = __sub__ = __mul__ = __array_ufunc__
    __truediv__ = __and__ = __or__ = __invert__ = __getitem__ = __array_ufunc__

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        self.__array_ufunc__()
