"""One call of an algorithm: what is the same for NumPy's and PyOpenCL's arrays."""

from __future__ import annotations

import contextlib
import dataclasses
import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._engine import Engine, engine_for
from ._process import using_driver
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


def is_device_array(array: object) -> bool:
    # Whoever has such an array has imported its module.
    module = sys.modules.get("pyopencl.array")
    return module is not None and isinstance(array, module.Array)


def as_array(array: Any) -> Any:
    """A PyOpenCL array as it is, and anything else as a NumPy array that a device can take."""
    if isinstance(array, np.ma.MaskedArray):
        raise TypeError("the mask of a masked array would be lost; pass its compressed() items")
    converted = array if is_device_array(array) else np.asarray(array)
    if converted.dtype.hasobject:
        raise TypeError(f"expected an array without Python objects, not {array!r:.60}")
    return converted


@dataclasses.dataclass
class Room(Generic[ArrayT]):
    """An output. After the call has run, `take(n)` gives its first n items as an array."""

    span: _core.Span
    take: Callable[[int], ArrayT]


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

    def read(self, array: Any, repeat: int = 1) -> _core.Span:
        """The items in C order, each `repeat` times."""
        if is_device_array(array):
            raise TypeError("a PyOpenCL array cannot serve a call on a NumPy array; get() it first")
        flat = np.ascontiguousarray(array, native(array.dtype))
        return self._lend(flat if repeat == 1 else flat.repeat(repeat))

    def room(self, size: int, dtype: DType, out: Any = None) -> Room[ArrayT]:
        """An output for up to `size` items: `out`, or else a new one."""
        if out is None:
            # Most selections need far less than they could, so the device's limit is no error yet.
            most = self._engine._core.max_allocation() // native(dtype).itemsize
            return self._new_room(min(size, most), dtype)
        kind = "PyOpenCL" if is_device_array(self.array) else "NumPy"
        if not (is_device_array(out) if kind == "PyOpenCL" else isinstance(out, np.ndarray)):
            raise TypeError(f"out must be a {kind} array, as the input is")
        if out.dtype != native(dtype):
            raise TypeError(f"out must have dtype {native(dtype)}, not {out.dtype}")
        if not out.flags.c_contiguous:
            raise ValueError("out must be C-contiguous")
        return self._given_room(out)

    def expression(self, text: str, item: DType, result: DType | None = None) -> _core.Expression:
        """`item` is the type of its variables, and `result` that which it is stored as."""
        if not isinstance(text, str):
            raise TypeError(f"an expression is a string of OpenCL C, not {type(text).__name__}")
        made = _core.Expression(f"({text}\n) != 0" if result == np.bool_ else text)
        for name, given in self._extra_args.items():
            if is_device_array(given) or np.ndim(given) > 0:
                made = made.bind(name, self.read(as_array(given)))
            else:
                made = made.bind(name, self.types.value(scalar_beside(given, native(item))))
        return made.with_source(self._options.get("preamble", ""))

    def leave_result_in(self, room: Room[ArrayT]) -> None:
        self._on = self._on.result_to(room.span)

    def run(
        self,
        algorithm: Callable[Concatenate[_core.Call, _Arguments], _Pending],
        *arguments: _Arguments.args,
        **keywords: _Arguments.kwargs,
    ) -> _Pending:
        """Starts it after the events of every array that has been named."""
        started = algorithm(self._on, *arguments, **keywords)
        self._started: _core.Pending = started
        return started

    @abstractmethod
    def _wait_for(self, events: Iterable[cl.Event]) -> None: ...

    @abstractmethod
    def _lend(self, flat: NDArray[Any]) -> _core.Span: ...

    @abstractmethod
    def _new_room(self, size: int, dtype: DType) -> Room[ArrayT]: ...

    @abstractmethod
    def _given_room(self, out: Any) -> Room[ArrayT]: ...


@contextlib.contextmanager
def start(array: ArrayT, options: Options) -> Iterator[Call[ArrayT]]:
    for unknown in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {unknown!r}; values go in extra_args")
    kind: type[Call[Any]]
    if is_device_array(array):
        from ._device_call import DeviceCall as kind
    else:
        from ._host_call import HostCall as kind
    with using_driver(), contextlib.ExitStack() as cleanup:
        yield kind(as_array(array), options, cleanup)
