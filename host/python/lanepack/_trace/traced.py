"""What a traced function is given in place of an array of numbers."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike

from .._base.dtypes import DType, is_narrow_float, is_number, native
from .._columns.dialect import NUMPY, PANDAS, PANDAS_QUOTIENT, Dialect
from .._errors import InvalidData, TraceError
from . import dates, libraries, ufuncs
from .casts import cast
from .nodes import BOOL, Node, literal
from .scope import Scope

_THREE_VALUED: dict[Any, Any] = {
    **dict.fromkeys((np.logical_and, np.bitwise_and), lambda a, b: (a[0] & b[0], a[1] | b[1])),
    **dict.fromkeys((np.logical_or, np.bitwise_or), lambda a, b: (a[0] | b[0], a[1] & b[1])),
    **dict.fromkeys((np.logical_not, np.invert), lambda a: a[::-1]),
}
WHOLE_ARRAY = (
    "{} cannot be traced, since the function sees one item at a time; "
    "compute it from the array first, and use that result in the function"
)


def all_valid(operands: Iterable[Any]) -> Node | None:
    valid = [each.valid for each in operands if isinstance(each, Traced) and each.valid]
    return functools.reduce(operator.and_, valid) if valid else None


def dialect_of(operands: Sequence[Any]) -> Dialect:
    """That of a result. It refuses times with a zone beside times without."""
    for each in operands:
        if isinstance(each, Traced) and each.dialect is not NUMPY:
            break
    else:
        return NUMPY
    traced = [each for each in operands if isinstance(each, Traced)]
    traced.sort(key=lambda each: -each.dialect.rank)
    dialect = traced[0].dialect
    zone = next((each.dialect.zone for each in traced if each.dialect.zone is not None), None)
    if not dialect.is_a_tables:
        return dialect._replace(zone=None)
    if zone is not None and any(_is_naive(each, dialect) for each in traced):
        raise TraceError(
            "a time with a zone cannot stand beside one without; give both a zone, write the "
            "time as text, or take a column in UTC with x.view(x.dtype)"
        )
    return dialect._replace(zone=zone)


def _is_naive(each: Traced, dialect: Dialect) -> bool:
    if each.dtype.kind != "M" or each.dialect.zone is not None:
        return False
    if each.node.op == "value" and np.isnat(each.node.detail):
        return False
    return not (dialect.days_are_in_utc and each.dtype == "M8[D]")


class StandIn:
    """Refuses what needs the items themselves, and hands NumPy's functions to their rules."""

    scope: Scope

    def __array_function__(self, function: Any, _: Any, arguments: Any, keywords: Any) -> Any:
        return self.scope.apply(function, arguments, keywords)

    def __bool__(self) -> NoReturn:
        raise TraceError(
            "if, and, or, not, in, min, max and a < x < b need one truth value for all items. "
            "Write np.where(c, a, b), (p) & (q), (p) | (q), ~(p), np.isin(x, values), "
            "np.minimum, np.maximum and (a < x) & (x < b)"
        )

    def __float__(self) -> NoReturn:
        raise TraceError(
            "float(x), int(x) and the math module need one number, and a list cannot be indexed by "
            "many. Write x.astype(dtype), np.sqrt(x) and the like, and np.array(table)[x]"
        )

    __int__ = __index__ = __complex__ = __float__

    def __array__(self, *_: Any, **__: Any) -> NoReturn:
        raise TraceError(
            "the items cannot become an array while the function is traced. To convert them, write "
            "x.astype(dtype). To look them up, give the table a name outside the function, and "
            "write table[x]"
        )

    def __iter__(self) -> NoReturn:
        raise TraceError(WHOLE_ARRAY.format("len(x), or a loop over x,"))

    __len__ = __iter__


class Traced(StandIn, NDArrayOperatorsMixin):
    """An item is null where `valid` is false. `truth` says where it is true, and where false."""

    def __init__(
        self,
        scope: Scope,
        node: Node,
        valid: Node | None = None,
        truth: tuple[Node, Node] | None = None,
        dialect: Dialect = NUMPY,
    ) -> None:
        self.scope, self.node, self.valid, self._truth = scope, node, valid, truth
        if dialect.zone is not None and node.dtype.kind != "M":
            dialect = dialect._replace(zone=None)
        self.dialect = dialect

    @property
    def dtype(self) -> DType:
        return self.node.dtype

    @property
    def truth(self) -> tuple[Node, Node]:
        if self._truth is not None:
            return self._truth
        holds = cast(self.node, BOOL)
        return (holds & self.valid, ~holds & self.valid) if self.valid else (holds, ~holds)

    def as_filter(self, inverted: bool) -> Node:
        """Where it is true, or else where it is false."""
        if self.valid is None or self.dialect != PANDAS_QUOTIENT:
            return self.truth[inverted]
        failure = InvalidData("an integer is divided by zero; write (b != 0) & (a // b > 1)")
        return dates.checked(self.truth[inverted], ~self.valid, None, failure)

    def beside(self, node: Node) -> Traced:
        """Null where this is."""
        return Traced(self.scope, node, self.valid, dialect=self.dialect)

    def speaking(self, dialect: Dialect) -> Traced:
        return Traced(self.scope, self.node, self.valid, self._truth, dialect)

    def as_membership(self, has_null: bool = False) -> Traced:
        """These are the answers for the items that are not null, in a set that may have a null."""
        if self.valid is None or not self.dialect.null_is_in_no_set:
            return self
        found = self.node | ~self.valid if has_null else self.node & self.valid
        return Traced(self.scope, found, dialect=self.dialect)

    def unless(self, bad: Node, failure: Exception) -> Traced:
        """The call raises `failure` if `bad` holds for any item that is not null."""
        return self.beside(dates.checked(self.node, bad, self.valid, failure))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        if method != "__call__":
            raise TraceError(WHOLE_ARRAY.format(f"np.{ufunc.__name__}.{method}"))
        out = keywords.pop("out", None)
        if keywords or (out and (len(out) > 1 or not isinstance(out[0], Traced))):
            raise TraceError(
                f"{next(iter(keywords), 'out')}= of np.{ufunc.__name__} cannot be traced; "
                "write x.astype(dtype) or np.where(c, a, b)"
            )
        made = self._apply(ufunc, inputs)
        return made if out is None else out[0]._become(made)

    def _apply(self, ufunc: np.ufunc, inputs: tuple[Any, ...]) -> Any:
        if ufunc is np.divmod:
            return self._apply(np.floor_divide, inputs), self._apply(np.remainder, inputs)
        operands = [self.scope.operand(each, self.dtype, self.dialect.zone) for each in inputs]
        dialect = dialect_of(operands)
        if dialect.rank and not dialect.nan_is_missing:
            operands = [
                each._with_nan_null() if isinstance(each, Traced) else each for each in operands
            ]
        nodes = [each.node if isinstance(each, Traced) else each for each in operands]
        given = all_valid(operands)
        node, valid = libraries.apply(dialect, ufunc, nodes, given, self.scope.literals)
        if ufunc is np.floor_divide and valid is not given and dialect == PANDAS:
            dialect = PANDAS_QUOTIENT
        if valid and ufunc in _THREE_VALUED and node.dtype == BOOL:
            # As in Arrow and SQL, false & null is false, and true | null is true.
            true, false = _THREE_VALUED[ufunc](*(self.scope.array(e).truth for e in operands))
            return Traced(self.scope, true, true | false, (true, false), dialect)
        made = Traced(self.scope, node, valid, dialect=dialect)
        if ufunc is np.power and node.dtype.kind == "i":
            failure = ValueError("integers to negative integer powers are not allowed")
            exponent = ufuncs.typed(nodes[1], node.dtype)
            if exponent.op != "value":
                return made.unless(exponent < 0, failure)
            if exponent.detail < 0:
                raise failure
        return made

    def _with_nan_null(self) -> Traced:
        """What pandas makes of a column of NumPy's, beside one that has nulls."""
        if not self.dialect.nan_is_missing or self.dtype.kind not in "fmM":
            return self
        return Traced(self.scope, self.node, ~self.is_null().node)

    def _become(self, made: Traced) -> Traced:
        """For `y += 1`, which every name of `y` sees."""
        if not np.can_cast(made.dtype, self.dtype, "same_kind"):
            raise TraceError(f"{made.dtype} cannot be stored in {self.dtype}; write y = y + ...")
        self.node, self.valid, self._truth = cast(made.node, self.dtype), made.valid, made._truth
        self.dialect = made.dialect
        return self

    def __pow__(self, exponent: Any) -> Any:
        # NumPy's operator takes this path too, which gives bools another dtype.
        is_square = type(exponent) is int and exponent == 2 and self.dtype == BOOL
        return np.square(self) if is_square else np.power(self, exponent)

    def astype(self, dtype: DTypeLike, *, copy: bool = True) -> Traced:
        target = native(np.dtype(dtype))
        if target.kind != self.dtype.kind or not dates.is_date(self.node):
            return self.beside(cast(self.node, target))
        if self.dialect.zone is not None and np.datetime_data(target)[0] in "YMWDhm":
            raise TraceError(
                f"a time in the zone {self.dialect.zone} cannot be cut to {target}; "
                "compare it with text, or take it in UTC with x.view(x.dtype)"
            )
        return self.beside(dates.converted(self.node, target, self.valid, self.dialect.is_a_tables))

    def view(self, dtype: DTypeLike) -> Traced:
        target = np.dtype(dtype)
        for each in (self.dtype, target):
            if not is_number(each) or is_narrow_float(each) or each.kind in "bc":
                raise TraceError(f"view of {each} cannot be traced; view the array before the call")
        if target.itemsize != self.dtype.itemsize or not target.isnative:
            raise TraceError(f"a view of {self.dtype} as {target} would rearrange the items")
        return self.beside(self.node.viewed(target)).speaking(self.dialect._replace(zone=None))

    def copy(self) -> Traced:
        return self.speaking(self.dialect)

    def clip(self, min: Any = None, max: Any = None) -> Any:
        return self.scope.apply(np.clip, (self, min, max), {})

    def round(self, decimals: int = 0) -> Any:
        return self.scope.apply(np.round, (self, decimals), {})

    def conj(self) -> Any:
        return np.conjugate(self)

    @property
    def real(self) -> Traced:
        return self.beside(self.node.operands[0]) if self.dtype.kind == "c" else self

    @property
    def imag(self) -> Traced:
        is_complex = self.dtype.kind == "c"
        return self.beside(self.node.operands[1] if is_complex else literal(0, self.dtype))

    def is_null(self) -> Traced:
        if self.dialect.hides_nulls:
            raise TraceError("here a null is a NaN or a NaT, like any other; write np.isnan(x)")
        found = ~self.valid if self.valid else literal(False, BOOL)
        if self.dialect.nan_is_missing and self.dtype.kind in "fcmM":
            found = found | ufuncs.apply(np.isnan, [self.node])
        return Traced(self.scope, found, dialect=self.dialect)

    def __getitem__(self, key: Any) -> NoReturn:
        if isinstance(key, str):
            raise TraceError(
                f"items of {self.dtype} have no field {key!r}; for a table, call lanepack.filter"
            )
        raise TraceError(WHOLE_ARRAY.format("x[...]"))

    def __setitem__(self, key: Any, value: Any) -> NoReturn:
        raise TraceError("x[c] = v cannot be traced; write np.where(c, v, x)")

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        if isinstance(getattr(np, name, None), np.ufunc) or name == "isin":
            raise TraceError(f"the items are a NumPy array; write np.{name}(x)")
        if name in ("isna", "isnull", "notna", "notnull", "is_not_null", "is_nan"):
            raise TraceError("the items are a NumPy array; write x.is_null() or np.isnan(x)")
        if hasattr(np.ndarray, name):
            raise TraceError(WHOLE_ARRAY.format(f"x.{name}"))
        raise TraceError(f"a NumPy array of {self.dtype} has no attribute {name!r}")

    def __repr__(self) -> str:
        return f"<traced array of {self.dtype}>"
