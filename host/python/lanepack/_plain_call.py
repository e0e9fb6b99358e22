"""The commonest selection without a `Call`, which takes longer than the device for few items."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._call import Options
from ._engine import engine_for
from ._expressions import checked, scalar_binding
from ._process import enter_driver, leave_driver
from ._types import DType, Types

_NUMBERS = int, float, np.generic
# A longer result is worth laying out so that any driver can share it.
_MOST_HOST_BYTES = 1 << 16


def is_plain(array: Any, options: Options) -> bool:
    """Whether these are contiguous numbers, with no option but scalars."""
    given = options.get("extra_args", {})
    return (
        len(options) == ("extra_args" in options)
        and type(given) is dict
        and all(isinstance(number, _NUMBERS) for number in given.values())
        and array.dtype.kind in "iuf"
        and array.dtype.isnative
        and array.flags.c_contiguous
    )


def plain_filter(
    types: Types, dtype: DType, keep: str, options: Options, invert: bool
) -> _core.Filter:
    numbers: Any = options.get("extra_args", {})
    bindings = [scalar_binding(types, name, number, dtype) for name, number in numbers.items()]
    chosen = _core.Filter(checked(keep, bindings, types, dtype, None))
    return ~chosen if invert else chosen


def copy_on_host(
    array: NDArray[Any], keep: str, options: Options, invert: bool
) -> NDArray[Any] | None:
    """None unless the array is short and `is_plain`."""
    if not (0 < array.nbytes <= _MOST_HOST_BYTES and is_plain(array, options)):
        return None
    kept = np.empty(array.size, array.dtype)
    loans: list[_core.HostArray] = []
    enter_driver()
    try:
        engine = engine_for(None, None)
        types = Types(engine._has_fp64)
        item = types.of(array.dtype)
        chosen = plain_filter(types, array.dtype, keep, options, invert)
        on = _core.Call(engine._core, engine._core.queue())
        loans.append(_core.HostArray.input(on, array.ctypes.data, item, array.size))
        loans.append(_core.HostArray.output(on, kept.ctypes.data, item, array.size))
        count = _core.copy_if(on, loans[0].items(), loans[1].items(), chosen).count()
        loans[1].collect(count)
    finally:
        for lent in loans:
            lent.close()
        leave_driver()
    kept.resize(count, refcheck=False)
    return kept
