"""Keeping the driver out of a forked child, and out of an interpreter that is shutting down."""

import atexit
import contextlib
import functools
import os
import threading
from collections.abc import Iterator

from ._errors import Error

# A call may be waiting for an event that will never come.
_SECONDS_AT_EXIT = 60

_changed = threading.Condition()
_callers: list[int] = []  # A thread is here once for each `using_driver` that it is in.
_exiting_thread: int | None = None


@functools.cache
def _first_process() -> int:
    return os.getpid()


@contextlib.contextmanager
def using_driver() -> Iterator[None]:
    """Stands around everything that may wait for a driver."""
    # A driver's threads do not survive a fork, so the child would wait for ever.
    if _first_process() != os.getpid():
        raise Error("OpenCL does not survive a fork; use multiprocessing's 'spawn' start method")
    thread = threading.get_ident()
    with _changed:
        if _exiting_thread not in (None, thread) and thread not in _callers:
            raise SystemExit  # Ends a daemon thread in silence, as Python is about to.
        _callers.append(thread)
    try:
        yield
    finally:
        with _changed:
            _callers.remove(thread)
            _changed.notify_all()


@atexit.register
def _wait_for_daemon_threads() -> None:
    """Python would end them inside C++, and the driver would be unloaded under them."""
    global _exiting_thread
    if _first_process() == os.getpid():
        with _changed:
            _exiting_thread = threading.get_ident()
            _changed.wait_for(lambda: set(_callers) <= {_exiting_thread}, _SECONDS_AT_EXIT)
