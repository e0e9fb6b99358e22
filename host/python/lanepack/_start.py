"""Starting the kind of call that suits an array."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._arrays import Generated, as_array, is_device_array
from ._call import ArrayT, Call, Options
from ._host_call import HostCall
from ._process import enter_driver, leave_driver


def start(array: ArrayT | Generated, options: Options) -> Call[ArrayT]:
    """For a `with` statement."""
    for unknown in options and options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {unknown!r}; values go in extra_args")
    kind: type[Call[Any]] = HostCall
    if type(array) is not np.ndarray and is_device_array(array):
        # It imports PyOpenCL, which is optional.
        from ._device_call import DeviceCall

        kind = DeviceCall
    items = as_array(array)
    enter_driver()
    try:
        return kind(items, options)
    except BaseException:
        leave_driver()
        raise
