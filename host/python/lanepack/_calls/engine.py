"""Engines, and those that serve calls which name none."""

from __future__ import annotations

import functools
import threading
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import DTypeLike

from .. import _core
from .._base.dtypes import Types
from .._base.process import using_driver

if TYPE_CHECKING:
    import pyopencl as cl


@using_driver()
def devices() -> list[str]:
    """The names of the OpenCL devices. An `Engine` takes an index into this list."""
    return _core.devices()


class Engine:
    """The programs and scratch memory of one device, for any number of threads.

    `device` is an index into `devices()`, "gpu", "cpu", part of a name, or a PyOpenCL queue.
    `backend` and `width` force a variant. What is left out comes from LANEPACK_DEVICE,
    LANEPACK_BACKEND and LANEPACK_WIDTH, or is chosen.
    """

    @using_driver()
    def __init__(
        self,
        device: int | str | cl.CommandQueue | None = None,
        *,
        backend: str | None = None,
        width: int | None = None,
    ) -> None:
        forced = (backend or "", checked_width(width))
        if device is None or isinstance(device, int | str):
            self._core = _core.Engine.on_device("" if device is None else str(device), *forced)
        else:
            self._core = _core.Engine.on_queue(handle_of(device, "CommandQueue"), *forced)
        self._has_fp64, self._max_allocation = self._core.has_fp64(), self._core.max_allocation()

    @property
    def device_name(self) -> str:
        """The device's name and, in brackets, its platform's."""
        return self._core.device_name()

    @using_driver()
    def variant_for(self, dtype: DTypeLike, size: int) -> str:
        """The variant that `copy_if` takes for so many items."""
        return self._core.variant_for(Types().of(np.dtype(dtype)), size)

    def __repr__(self) -> str:
        return f"<lanepack.Engine on {self.device_name}>"


def checked_width(width: int | None) -> int:
    if width is not None and width <= 0:
        raise ValueError(f"a width is positive, not {width}")
    return width or 0


def handle_of(wrapper: object, kind: str) -> int:
    """The handle in a PyOpenCL object of that class. A driver would crash on any other."""
    import pyopencl

    if not isinstance(wrapper, getattr(pyopencl, kind)):
        raise TypeError(f"expected a pyopencl.{kind}, not {type(wrapper).__name__}")
    return int(wrapper.int_ptr)


# Threads whose first calls come at once share one engine, and so build each program once.
_making = threading.Lock()


@functools.cache
def _default_engine() -> Engine:
    return Engine()


@functools.lru_cache(maxsize=8)
def _engine_of(context: cl.Context, device: cl.Device) -> Engine:
    import pyopencl

    return Engine(pyopencl.CommandQueue(context, device))


def engine_for(named: Engine | None, queue: cl.CommandQueue | None) -> Engine:
    if queue is not None:
        handle_of(queue, "CommandQueue")
    if named is None:
        with _making:
            return _default_engine() if queue is None else _engine_of(queue.context, queue.device)
    if not isinstance(named, Engine):
        raise TypeError(f"expected a lanepack.Engine, not {type(named).__name__}")
    return named


def release() -> None:
    """Frees spare memory, and the engines that calls have made with their hold on your contexts."""
    _core.release_host_blocks()
    _default_engine.cache_clear()
    _engine_of.cache_clear()
