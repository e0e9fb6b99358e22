"""Keeping the driver out of a forked child, and out of an interpreter that is shutting down."""

import atexit
import contextlib
import functools
import os
import threading
import time
from collections.abc import Iterator

from .._errors import Error

# A call may be waiting for an event that will never come.
_SECONDS_AT_EXIT = 60

_callers: list[int] = []  # A thread is here once for each `enter_driver` that it has not left.
_exiting_thread: int | None = None


@functools.cache
def _first_process() -> int:
    return os.getpid()


def enter_driver() -> None:
    """Comes before everything that may wait for a driver."""
    # A driver's threads do not survive a fork, so the child would wait for ever.
    if _first_process() != os.getpid():
        raise Error("OpenCL does not survive a fork; use multiprocessing's 'spawn' start method")
    thread = threading.get_ident()
    # In this order, either the exiting thread sees this one, or this one sees it.
    _callers.append(thread)
    if _exiting_thread not in (None, thread) and _callers.count(thread) == 1:
        _callers.remove(thread)
        raise SystemExit  # Ends a daemon thread in silence, as Python is about to.


def leave_driver() -> None:
    _callers.remove(threading.get_ident())


@contextlib.contextmanager
def using_driver() -> Iterator[None]:
    enter_driver()
    try:
        yield
    finally:
        leave_driver()


@atexit.register
def _wait_for_daemon_threads() -> None:
    """Python would end them inside C++, and the driver would be unloaded under them."""
    global _exiting_thread
    if _first_process() == os.getpid():
        _exiting_thread = threading.get_ident()
        deadline = time.monotonic() + _SECONDS_AT_EXIT
        while set(_callers) - {_exiting_thread} and time.monotonic() < deadline:
            time.sleep(0.005)
