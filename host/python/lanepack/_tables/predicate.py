"""Finding the rows of a table that a filter keeps. A row for which it is null is never kept."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from .. import _core
from .._arrays.kinds import Generated, as_array
from .._base.dtypes import is_real
from .._calls.call import Call, Options
from .._calls.start import start
from .._columns.bits import Bits, Stretch
from .._columns.column import Column
from .._errors import TraceError
from .._trace.nodes import BOOL, Node, in_order
from .._trace.source import Source
from .._trace.traced import Traced
from .kinds import Table, alone
from .rows import Chunked, RowTracing

_BYTE = np.dtype(np.uint8)
_JOINS = {"bitwise_and": operator.and_, "bitwise_or": operator.or_}
_MOST_ROWS, _MOST_CHUNKS = 1 << 24, 256


def _in_calls(edges: Sequence[int]) -> Iterator[list[range]]:
    """The ranges between the edges, in groups for one call each. Empty ones are left out.

    Waiting for the device takes longer than a small chunk does, but a call holds all of its chunks.
    """
    group: list[range] = []
    for rows in filter(None, itertools.starmap(range, itertools.pairwise(edges))):
        if group and (rows.stop - group[0].start > _MOST_ROWS or len(group) == _MOST_CHUNKS):
            yield group
            group = []
        group.append(rows)
    if group:
        yield group


def _judged(call: Call[Any], chunks: Sequence[tuple[Any, _core.Expression]]) -> list[Stretch]:
    """Each array by its predicate."""
    edges = [0, *itertools.accumulate((items.size + 63) // 64 * 8 for items, _ in chunks)]
    room = call.room(edges[-1], _BYTE)
    for (items, predicate), (first, end) in zip(chunks, itertools.pairwise(edges), strict=True):
        out = room.span.subspan(first, end - first)
        call.run(_core.bitmask_if, call.read(items), out, _core.Filter(predicate))
    made = room.take(edges[-1])
    return [Stretch(made, 8 * edges[k], items.size) for k, (items, _) in enumerate(chunks)]


def _terms(node: Node, op: str) -> Iterator[Node]:
    left, seen = [node], set()
    while left:
        if (term := left.pop()) in seen:
            continue
        seen.add(term)
        if term.op == op:
            left += term.operands
        else:
            yield term


class _Evaluation:
    """The host joins bitmaps a word at a time, and the device works out the rest."""

    def __init__(self, scope: RowTracing, options: Options) -> None:
        self._scope, self._options = scope, options
        self._reading_bits = set(scope.bits)

    def bits(self, result: Node) -> Bits:
        for step in in_order([result]):
            if not self._reading_bits.isdisjoint(step.operands):
                self._reading_bits.add(step)
        found, left = dict(self._scope.bits), [result]
        plans: dict[Node, list[Node]] = {}
        while left:
            if (node := left.pop()) in found:
                continue
            if node not in plans:
                plans[node] = self._parts(node)
                left += node, *plans[node]
            elif not (parts := [found[each] for each in plans[node]]):
                found[node] = self._on_device(node)
            elif node.op == "invert":
                found[node] = ~parts[0]
            else:
                found[node] = functools.reduce(_JOINS[node.op], parts)
        return found[result]

    def _parts(self, node: Node) -> list[Node]:
        """What the host makes it of. There are none if it is the device's."""
        if node.op == "invert":
            return [*node.operands]
        if node.op not in _JOINS or node not in self._reading_bits:
            return []
        terms = list(_terms(node, node.op))
        parts = [term for term in terms if term in self._reading_bits]
        if others := [term for term in terms if term not in self._reading_bits]:
            parts.append(functools.reduce(_JOINS[node.op], others))
        return parts

    def _on_device(self, node: Node) -> Bits:
        tables = (step.detail for step in in_order([node]) if isinstance(step.detail, Chunked))
        edges = sorted({0, *self._scope.shape}.union(*(table.edges for table in tables)))
        stretches = []
        for group in _in_calls(edges):
            blanks = {len(rows): Generated("0", len(rows), _BYTE) for rows in group}
            with start(np.empty(0, _BYTE), self._options) as call:
                source = Source(call.types, [("", node)], BOOL)
                chunks = [(blanks[len(rows)], call.bound(source, rows)) for rows in group]
                stretches += _judged(call, chunks)
        return Bits.joined(stretches)


def by_function(
    table: Table, function: Callable[..., Any], options: Options, invert: bool = False
) -> Bits:
    scope = RowTracing(function, table)
    made = scope.result()
    if isinstance(made, tuple):
        raise TraceError("the function returns a tuple; join its conditions with & or |")
    return _Evaluation(scope, options).bits(scope.array(made).as_filter(invert))


def counted(
    column: Column, share: Callable[..., Any] | None, is_extreme: bool, options: Options
) -> Bits | None:
    """The rows whose share in a reduction is not missing. None stands for all.

    To every library, a NaN is the least or the greatest only where there is nothing else.
    """
    rows = _with_a_share(column, share or (lambda x: x), is_extreme, options)
    return column.valid if is_extreme and rows is not None and rows.count == 0 else rows


def _with_a_share(
    column: Column, share: Callable[..., Any], skips_nan: bool, options: Options
) -> Bits | None:
    scope = RowTracing(share, alone(column), is_filter=False)
    missing, left = [], [scope.result()]
    while left:
        if isinstance(made := left.pop(), tuple):
            left += made
        elif isinstance(made, Traced):
            if made.valid or (made.dialect.nan_is_missing and made.dtype.kind in "fcmM"):
                missing.append(made.is_null().node)
            if skips_nan and made.dtype.kind == "f":
                missing.append(made.node.is_nan())
    if not missing:
        return None
    return ~_Evaluation(scope, options).bits(functools.reduce(operator.or_, missing))


def _unless_null(column: Column, holds: Bits, invert: bool) -> Bits:
    holds = ~holds if invert else holds
    return holds & column.valid if column.valid else holds


def by_expression(column: Column, text: str, options: Options, invert: bool = False) -> Bits:
    if column.dtype is None:
        raise TypeError(f"an expression cannot read {column.type_name}; pass a function or a mask")
    if column.ranked is not None:
        raise TypeError("an expression cannot see the order of categories; pass a function")
    items = column.items()
    if column.valid is not None:
        # What is under a null could be a wild index.
        items = (
            np.where(column.valid.flags, items, items[column.valid.flags.argmax()])
            if column.size
            else items
        )
    with start(as_array(items), options) as call:
        holds = Bits.joined(_judged(call, [(call.array, call.expression(text, call.dtype))]))
    return _unless_null(column, holds, invert)


def by_mask(mask: Column, invert: bool = False) -> Bits:
    if mask.dtype is None or not is_real(mask.dtype):
        raise TypeError(f"a mask holds bools or real numbers, not {mask.type_name}")
    return _unless_null(mask, mask.bits(), invert)
