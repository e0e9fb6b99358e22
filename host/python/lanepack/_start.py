"""Starting the kind of call that suits an array."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from ._arrays import Generated, as_array, is_device_array
from ._call import ArrayT, Call, Options
from ._host_call import HostCall
from ._process import using_driver


@contextlib.contextmanager
def start(array: ArrayT | Generated, options: Options) -> Iterator[Call[ArrayT]]:
    for unknown in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {unknown!r}; values go in extra_args")
    kind: type[Call[Any]] = HostCall
    if is_device_array(array):
        # It imports PyOpenCL, which is optional.
        from ._device_call import DeviceCall

        kind = DeviceCall
    with using_driver(), contextlib.ExitStack() as cleanup:
        yield kind(as_array(array), options, cleanup)
