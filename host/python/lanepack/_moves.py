"""Steps that move items on the device: each is a `take` with indices that are computed."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from . import _core
from ._arrays import Shape
from ._call import Call

INDEX = np.dtype(np.int64)
_TRUSTED = _core.TakeOptions(_core.IndexMode.CLIP, 1, 1)


def formula(call: Call[Any], text: str, **numbers: int) -> _core.Expression:
    """Index arithmetic of the package's own. Other numbers compile nothing."""
    made = _core.Expression(text)
    for name, number in numbers.items():
        made = made.bind(name, call.types.value(np.asarray(number, np.uint64)))
    return made


def indices(call: Call[Any], size: int, text: str = "i", /, **numbers: int) -> _core.Span:
    return _core.Span.generated(call.types.of(INDEX), size, formula(call, text, **numbers))


def copy(call: Call[Any], items: _core.Span, target: _core.Span) -> _core.Span:
    if items.size() > 0:
        call.run(_core.take, items, indices(call, items.size()), target, _TRUSTED)
    return target


def _walk(shape: Shape, order: tuple[int, ...]) -> list[tuple[int, int]]:
    """The extent and the stride of as few axes as make up a transposition, innermost first."""
    axes: list[tuple[int, int]] = []
    for axis in reversed(order):
        extent, stride = shape[axis], math.prod(shape[axis + 1 :])
        if axes and stride == math.prod(axes[-1]):
            axes[-1] = (axes[-1][0] * extent, axes[-1][1])
        elif extent > 1:
            axes.append((extent, stride))
    return axes


def reorders(shape: Shape, order: tuple[int, ...]) -> bool:
    """Whether that transposition changes the C order of the items."""
    return 0 not in shape and len(_walk(shape, order)) > 1


def transpose(
    call: Call[Any], items: _core.Span, shape: Shape, order: tuple[int, ...], target: _core.Span
) -> _core.Span:
    """Writes `items.reshape(shape).transpose(order)`."""
    axes, terms, rest = _walk(shape, order), [], "i"
    numbers = {"outer_stride": axes[-1][1]}
    for k, (extent, stride) in enumerate(axes[:-1]):
        terms.append(f"{rest} % extent{k} * stride{k}")
        numbers |= {f"extent{k}": extent, f"stride{k}": stride}
        rest += f" / extent{k}"
    text = " + ".join([*terms, f"{rest} * outer_stride"])
    sources = indices(call, items.size(), text, **numbers)
    call.run(_core.take, items, sources, target, _TRUSTED)
    return target
