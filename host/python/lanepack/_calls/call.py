"""One call of an algorithm: what is the same for NumPy's and PyOpenCL's arrays."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arrays.kinds import Formula, Generated, Shape, as_array, is_device_array, may_overlap
from .._base.dtypes import BOOL, INDEX, DType, Types, native
from .._base.process import leave_driver
from .._errors import Error
from .._trace.source import Source, in_device_type
from .._trace.tracing import Function, trace
from .engine import Engine, engine_for
from .expressions import Binding, checked, scalar_binding

if TYPE_CHECKING:
    import pyopencl as cl
    import pyopencl.array

ArrayT = TypeVar("ArrayT", NDArray[Any], "pyopencl.array.Array")
_Taken = TypeVar("_Taken", covariant=True)
_NUMBERS = float, int, np.generic


class Options(TypedDict, total=False):
    """The keywords that every algorithm takes."""

    extra_args: Mapping[str, Any] | Iterable[tuple[str, Any]] | None
    """Scalars and arrays that expressions may name. Another value compiles nothing."""
    preamble: str
    """OpenCL C, such as functions, that expressions may use."""
    queue: cl.CommandQueue | None
    """Where to run, in place of the array's own queue."""
    wait_for: Iterable[cl.Event] | None
    """Events to wait for, besides the arrays' own."""
    engine: Engine | None


class Room(Protocol[_Taken]):
    """An output."""

    @property
    def span(self) -> _core.Span: ...

    def take(self, *shape: int) -> _Taken:
        """After the call has run, its first items as an array of that shape."""


class CollectedRoom(Generic[ArrayT]):
    """A `Room` that a function collects."""

    def __init__(self, span: _core.Span, collect: Callable[[Shape], ArrayT]) -> None:
        self.span = span
        self._collect: Callable[[Shape], ArrayT] = collect

    def take(self, *shape: int) -> ArrayT:
        return self._collect(shape)


class Call(ABC, Generic[ArrayT]):
    """`start` makes one, for a `with` statement."""

    def __init__(self, array: Any, options: Options, queue: cl.CommandQueue | None) -> None:
        self.array = array
        self.size = math.prod(array.shape)
        self.dtype: DType = array.dtype
        self._options = options
        self._engine = engine = engine_for(options.get("engine"), queue)
        self.types = Types(engine._has_fp64)
        self.types.of(self.dtype)
        self._steps = _core.Steps(engine._core, 0 if queue is None else queue.int_ptr)
        self.run = self._steps.run
        if events := options.get("wait_for"):
            self._wait_for(events)
        self._extra_args = dict(named) if (named := options.get("extra_args")) else {}
        # By the id of an array, which is held so that no other gets that id.
        self._spans: dict[tuple[int, bool], tuple[Any, _core.Span]] = {}
        self._outs: list[Any] = []

    def __enter__(self) -> Call[ArrayT]:
        return self

    def __exit__(self, *_: object) -> None:
        self._steps.close()
        leave_driver()

    def read(self, array: Any, as_flags: bool = False) -> _core.Span:
        """The items in C order. However often it is read, an array goes to the device once.

        NumPy takes any byte but 0 for True. Unless they are only flags, bools are made 0 or 1.
        """
        are_bools = array.dtype.kind == "b" and not as_flags and not isinstance(array, Generated)
        key = id(array), are_bools
        if key in self._spans:
            return self._spans[key][1]
        for out in self._outs:
            self._note_overlap(array, out)
        items = self._load_bools(array) if are_bools else self._load(array)
        self._spans[key] = array, items
        return items

    def fetch(self, array: Any) -> NDArray[Any]:
        """The items on the host."""
        if not isinstance(array, np.ndarray):
            raise TypeError(f"expected a NumPy array, not {type(array).__name__}")
        return array

    def room(self, size: int, dtype: DType, out: Any = None, partial: bool = False) -> Room[ArrayT]:
        """An output for up to `size` items: `out`, or else a new one.

        Where a `partial` one is not written, `out` keeps its items, and a new one has zeros.
        """
        if out is None:
            # Most selections need far less than they could, so the device's limit is no error yet.
            return self._new_room(min(size, self.most_items(dtype)), dtype, partial)
        kind = "PyOpenCL" if is_device_array(self.array) else "NumPy"
        if not (is_device_array(out) if kind == "PyOpenCL" else isinstance(out, np.ndarray)):
            raise TypeError(f"out must be a {kind} array, as the input is")
        if kind == "NumPy" and type(out) is not np.ndarray and isinstance(out, np.ma.MaskedArray):
            raise TypeError("out is a masked array, whose mask would hide results; pass its data")
        if out.dtype != native(dtype):
            raise TypeError(f"out must have dtype {native(dtype)}, not {out.dtype}")
        if not out.flags.c_contiguous:
            raise ValueError("out must be C-contiguous")
        self._outs.append(out)
        for array in (self.array, *(array for array, _ in self._spans.values())):
            self._note_overlap(array, out)
        return self._given_room(out, partial)

    def exact_room(
        self, shape: Shape, dtype: DType, out: Any = None, partial: bool = False
    ) -> Room[ArrayT]:
        """An output for a result whose shape is known."""
        self._require_fit(math.prod(shape), dtype)
        room = self.room(math.prod(shape), dtype, out, partial)
        if out is not None and out.shape != shape:
            raise ValueError(f"out has shape {out.shape}, and the result {shape}")
        return room

    def scratch(self, size: int, dtype: DType) -> _core.Span:
        """Device memory for what one step leaves for the next."""
        self._require_fit(size, dtype)
        return self._new_scratch(size, dtype)

    @property
    def core_engine(self) -> _core.Engine:
        """For work that waits for its own steps."""
        return self._engine._core

    def most_items(self, dtype: DType) -> int:
        """How many fit in one buffer."""
        return self._engine._max_allocation // native(dtype).itemsize

    def traced(self, given: Formula | Function, /, **variables: DType) -> str | Function:
        """Traces a function of these variables, in this order. Text stays as it is."""
        if isinstance(given, (str, Function)):
            return given
        if not callable(given):
            raise TypeError(
                f"expected a function or a string of OpenCL C, not {type(given).__name__}"
            )
        return trace(given, variables, self.array.shape)

    def expression(
        self, given: Formula | Function, item: DType, result: DType | None = None
    ) -> _core.Expression:
        """`item` is the type of its variables, which are `x` and `i` unless it has been `traced`.

        It is stored as `result`. Without one it is a predicate.
        """
        text = given if isinstance(given, str) else self.traced(given, x=item, i=INDEX)
        if isinstance(text, Function):
            stored = BOOL if result is None else native(result)
            return self.bound(text.source(self.types, stored))
        bindings = []
        for name, bound in self._extra_args.items():
            bindings.append(self._binding(name, bound, text, item))
        made = checked(text, bindings, self.types, item, result)
        preamble = self._options.get("preamble", "")
        return made if preamble == "" else made.with_source(preamble)

    def _binding(self, name: str, given: Any, text: str, item: DType) -> Binding:
        if isinstance(given, _NUMBERS):
            return scalar_binding(self.types, name, given, item)
        if isinstance(given, Generated):
            raise TypeError(f"the table {name!r} must be in memory, and cannot be Generated")
        held: Any = as_array(given)
        is_on_device = is_device_array(held)
        if is_on_device and held.shape == () and _core.Expression(text).uses_as_number(name):
            held = self.fetch(held)
        elif is_on_device or held.ndim > 0:
            return name, held.dtype, self._table(held)
        return scalar_binding(self.types, name, held, item)

    def bound(self, source: Source, rows: range = range(0)) -> _core.Expression:
        """A traced function. What it has in place of a value or a table is called with `rows`."""
        made = _core.Expression(source.text)
        for name, (given, dtype) in source.values.items():
            value = in_device_type(given(rows) if callable(given) else given, dtype)
            made = made.bind(name, self.types.value(value))
        for name, (given, dtype) in source.tables.items():
            held = self.read(given(rows) if callable(given) else given, as_flags=True)
            viewed = _core.Span(
                held.memory(), self.types.of(dtype), held.byte_offset(), held.size()
            )
            made = made.bind(name, viewed)
        if source.errors:
            made = made.with_failures([str(each) for each in source.errors])
        for text in source.sources:
            made = made.with_source(text)
        return made

    def leave_result_in(self, room: Room[ArrayT]) -> None:
        """Holds for the next `run`."""
        self._steps.leave_result_in(room.span)

    def total(self, items: _core.Span, dtype: DType, operation: _core.Operation) -> Any:
        """Waits for a reduction that a later step depends on, and gives it as a NumPy scalar."""
        found = self.run(_core.reduce, items, self.types.of(dtype), operation).get()
        return np.frombuffer(found.data(), native(dtype))[0]

    def extremes(self, array: Any) -> tuple[Any, Any]:
        """The least and the greatest item of an array that has some."""
        items = self.read(array)
        least = self.total(items, array.dtype, _core.Operation.minimum())
        return least, self.total(items, array.dtype, _core.Operation.maximum())

    @abstractmethod
    def deliver(self, array: NDArray[Any]) -> ArrayT:
        """A result that was made on the host, as this call's kind of array."""

    def _load(self, array: Any) -> _core.Span:
        if isinstance(array, Generated):
            given = array.expression
            traced = trace(given, {"i": INDEX}, array.shape) if callable(given) else given
            item_at = self.expression(traced, array.dtype, array.dtype)
            return _core.Span.generated(self.types.of(array.dtype), array.size, item_at)
        if type(array) is not np.ndarray and is_device_array(array):
            raise TypeError("a PyOpenCL array cannot serve a call on a NumPy array; get() it first")
        return self._lend(np.ascontiguousarray(array, native(array.dtype)))

    def _load_bools(self, array: Any) -> _core.Span:
        if isinstance(array, np.ndarray) and array.size > 0 and array.view(np.uint8).max() > 1:
            return self._load(array.view(np.uint8) != 0)
        return self.read(array, as_flags=True)

    def _table(self, array: Any) -> _core.Span:
        return self.read(array)

    def _note_overlap(self, array: Any, out: Any) -> None:
        # The library cannot tell this where it is given a copy of the input.
        if may_overlap(array, out):
            self._steps.overwrite_input()

    def _require_fit(self, size: int, dtype: DType) -> None:
        if size > self.most_items(dtype):
            raise Error(
                f"the result needs {size} items of {dtype}, "
                f"and the device takes {self.most_items(dtype)} in one buffer"
            )

    @abstractmethod
    def _wait_for(self, events: Iterable[cl.Event]) -> None: ...

    @abstractmethod
    def _lend(self, flat: NDArray[Any]) -> _core.Span: ...

    @abstractmethod
    def _new_scratch(self, size: int, dtype: DType) -> _core.Span: ...

    @abstractmethod
    def _new_room(self, size: int, dtype: DType, partial: bool) -> Room[ArrayT]: ...

    @abstractmethod
    def _given_room(self, out: Any, partial: bool) -> Room[ArrayT]: ...
