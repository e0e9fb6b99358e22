"""Building your own PyOpenCL kernels against "lanepack/subgroup.h"."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .. import _core
from .._base.process import using_driver
from .engine import Engine, checked_width, engine_for

if TYPE_CHECKING:
    import pyopencl as cl


class SubgroupProgram(NamedTuple):
    """A built program, with the back end and the width that its kernels got."""

    program: cl.Program
    backend: str
    width: int


def get_include() -> str:
    """The folder that holds lanepack/subgroup.h."""
    return str(Path(_core.__file__).with_name("include"))


@using_driver()
def build_options(
    queue: cl.CommandQueue, *, width: int | None = None, engine: Engine | None = None
) -> list[str]:
    """Options for `pyopencl.Program.build`: the include folder, and the probed back end."""
    target = _core.find_subgroup_target(engine_for(engine, queue)._core, checked_width(width))
    folder = get_include()
    return ["-I", f'"{folder}"' if " " in folder else folder, *target.options.split()]


@using_driver()
def build_program(
    queue: cl.CommandQueue,
    source: str,
    options: str | Sequence[str] = (),
    *,
    width: int | None = None,
    engine: Engine | None = None,
) -> SubgroupProgram:
    """Builds `source` with no include folder, and checks that each kernel got the width."""
    import pyopencl

    text = options if isinstance(options, str) else " ".join(options)
    owner = engine_for(engine, queue)._core
    built = _core.build_subgroup_program(owner, source, text, checked_width(width))
    program = pyopencl.Program.from_int_ptr(built.program())
    return SubgroupProgram(program, built.backend, built.width)
