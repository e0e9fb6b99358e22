"""One call of an algorithm: what is the same for NumPy's and PyOpenCL's arrays."""

from __future__ import annotations

import contextlib
import dataclasses
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Generated, Shape, as_array, is_device_array
from ._engine import Engine, engine_for
from ._errors import Error
from ._types import DType, Types, native, scalar_beside

if TYPE_CHECKING:
    import pyopencl as cl
    import pyopencl.array

ArrayT = TypeVar("ArrayT", NDArray[Any], "pyopencl.array.Array")
_Arguments = ParamSpec("_Arguments")
_Pending = TypeVar("_Pending", bound=_core.Pending)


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


@dataclasses.dataclass
class Room(Generic[ArrayT]):
    """An output."""

    span: _core.Span
    _collect: Callable[[Shape], ArrayT]

    def take(self, *shape: int) -> ArrayT:
        """After the call has run, its first items as an array of that shape."""
        return self._collect(shape)


class Call(ABC, Generic[ArrayT]):
    def __init__(self, array: Any, options: Options, cleanup: contextlib.ExitStack) -> None:
        self.array = array
        self.size = math.prod(array.shape)
        self.dtype: DType = array.dtype
        self.types = Types()
        self.types.of(self.dtype)
        self._options = options
        self._cleanup = cleanup
        queue = options.get("queue")
        self._engine = engine_for(options.get("engine"), queue)
        core = self._engine._core
        self._on = _core.Call(core, queue.int_ptr if queue else core.queue())
        self._wait_for(options.get("wait_for") or ())
        self._extra_args = dict(options.get("extra_args") or ())
        self._started: _core.Pending | None = None
        self._result: _core.Span | None = None
        # By the id of an array, which is held so that no other gets that id.
        self._spans: dict[int, tuple[Any, _core.Span]] = {}

    @property
    def has_fp64(self) -> bool:
        return self._engine._core.has_fp64()

    def read(self, array: Any) -> _core.Span:
        """The items in C order. However often it is read, an array goes to the device once."""
        if id(array) not in self._spans:
            self._spans[id(array)] = array, self._load(array)
        return self._spans[id(array)][1]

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
        if out.dtype != native(dtype):
            raise TypeError(f"out must have dtype {native(dtype)}, not {out.dtype}")
        if not out.flags.c_contiguous:
            raise ValueError("out must be C-contiguous")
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

    def most_items(self, dtype: DType) -> int:
        """How many fit in one buffer."""
        return self._engine._core.max_allocation() // native(dtype).itemsize

    def expression(self, text: str, item: DType, result: DType | None = None) -> _core.Expression:
        """`item` is the type of its variables, and `result` that which it is stored as."""
        if not isinstance(text, str):
            raise TypeError(f"an expression is a string of OpenCL C, not {type(text).__name__}")
        made = _core.Expression(f"({text}\n) != 0" if result == np.bool_ else text)
        for name, given in self._extra_args.items():
            if isinstance(given, Generated):
                raise TypeError(f"the table {name!r} must be in memory, and cannot be Generated")
            if is_device_array(given) or np.ndim(given) > 0:
                made = made.bind(name, self.read(as_array(given)))
            else:
                made = made.bind(name, self.types.value(scalar_beside(given, native(item))))
        return made.with_source(self._options.get("preamble", ""))

    def leave_result_in(self, room: Room[ArrayT]) -> None:
        """Holds for the next `run`."""
        self._result = room.span

    def run(
        self,
        algorithm: Callable[Concatenate[_core.Call, _Arguments], _Pending],
        *arguments: _Arguments.args,
        **keywords: _Arguments.kwargs,
    ) -> _Pending:
        """Starts it after the last `run`, and the events of every array that has been named."""
        on = self._on if self._started is None else self._on.after(self._started.event())
        if self._result is not None:
            on, self._result = on.result_to(self._result), None
        started = algorithm(on, *arguments, **keywords)
        self._started = started
        return started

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
            item_at = self.expression(array.expression, array.dtype, array.dtype)
            return _core.Span.generated(self.types.of(array.dtype), array.size, item_at)
        if is_device_array(array):
            raise TypeError("a PyOpenCL array cannot serve a call on a NumPy array; get() it first")
        return self._lend(np.ascontiguousarray(array, native(array.dtype)))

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
