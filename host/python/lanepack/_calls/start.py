"""Starting the kind of call that suits an array."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from .._arrays.kinds import Generated, as_array, is_device_array
from .._base.process import enter_driver, leave_driver
from .call import ArrayT, Call, Options
from .host import HostCall

_KEYWORDS = Options.__optional_keys__


@functools.cache
def _device_call() -> type[Call[Any]]:
    from .device import DeviceCall  # It imports PyOpenCL, which is optional.

    return DeviceCall


def start(array: ArrayT | Generated, options: Options) -> Call[ArrayT]:
    """For a `with` statement."""
    for keyword in options:
        if keyword not in _KEYWORDS:
            raise TypeError(f"unexpected keyword argument {keyword!r}; values go in extra_args")
    is_on_device = type(array) is not np.ndarray and is_device_array(array)
    kind: type[Call[Any]] = _device_call() if is_on_device else HostCall
    items = as_array(array)
    enter_driver()
    try:
        return kind(items, options, options.get("queue"))
    except BaseException:
        leave_driver()
        raise
