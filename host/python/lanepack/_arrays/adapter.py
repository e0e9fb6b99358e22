"""What an algorithm does first and last where it is given another library's tensor or column."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np

from .._columns.arguments import bind_columns
from .._columns.foreign import is_foreign
from .tensors import exports_tensors, is_tensor, like, view_to_write

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _is_anothers(given: Any) -> bool:
    kind: Any = type(given)
    return kind is not np.ndarray and (exports_tensors(kind) or is_foreign(kind))


def taking_tensors_and_columns(
    algorithm: Callable[_Arguments, _Result],
) -> Callable[_Arguments, _Result]:
    """Lets `out` be a tensor, and gives tensors back if the first argument is one.

    If that is a column, the algorithm's functions are told so.
    """
    signature = inspect.signature(algorithm)
    first, has_values = next(iter(signature.parameters)), "values" in signature.parameters

    @functools.wraps(algorithm)
    def call(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> Any:
        model = arguments[0] if arguments else keywords.get(first)
        if not _is_anothers(model) and not (
            has_values and _is_anothers(arguments[1] if arguments[1:] else keywords.get("values"))
        ):
            return algorithm(*arguments, **keywords)
        bound = signature.bind(*arguments, **keywords)
        bind_columns(first, bound.arguments)
        if not is_tensor(model):
            return algorithm(*bound.args, **bound.kwargs)
        out = bound.arguments.get("out")
        if is_tensor(out):
            bound.arguments["out"] = view_to_write(out)
        made = algorithm(*bound.args, **bound.kwargs)
        if out is not None and made is bound.arguments["out"]:
            return out
        return made if isinstance(out, np.ndarray) else like(model, made)

    return call
