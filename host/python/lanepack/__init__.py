"""Stream compaction, scans and sorts on any OpenCL device, for arrays, tensors and tables.

    >>> lanepack.copy_if(np.array([3, -1, 4]), lambda x: x > 0)
    array([3, 4])

An algorithm returns the kind of array that it is given, and also takes the keywords in `Options`.
"""

from ._algorithms.bins import bincount, histogram
from ._algorithms.by_key import exclusive_scan_by_key, inclusive_scan_by_key, reduce_by_key
from ._algorithms.extremes import argmax, argmin
from ._algorithms.filter import filter
from ._algorithms.filters import Bitmask, Stencil
from ._algorithms.fold import exclusive_scan, inclusive_scan, reduce, scan_into
from ._algorithms.segments import (
    Heads,
    segmented_copy_if,
    segmented_exclusive_scan,
    segmented_inclusive_scan,
    segmented_reduce,
)
from ._algorithms.select import (
    bitmask_if,
    copy_columns_if,
    copy_if,
    count_if,
    indices_if,
    nonzero,
    partition_copy,
    remove_if,
    stable_partition,
    transform_if,
)
from ._algorithms.sort import (
    argsort,
    kth_item,
    segmented_sort,
    sort,
    sort_by_key,
    sorted_unique,
    top_k,
)
from ._algorithms.take import repeat, take
from ._algorithms.unique import run_length_encode, unique, unique_by_key
from ._arrays.kinds import Generated
from ._calls.call import Options
from ._calls.engine import Engine, devices, release
from ._calls.kernels import SubgroupProgram, build_options, build_program, get_include
from ._core import version as __version__
from ._errors import (
    BuildError,
    Error,
    ExpressionWarning,
    InvalidData,
    OpenCLError,
    OutputTooSmall,
    TraceError,
)

__all__ = [
    "Bitmask",
    "BuildError",
    "Engine",
    "Error",
    "ExpressionWarning",
    "Generated",
    "Heads",
    "InvalidData",
    "OpenCLError",
    "Options",
    "OutputTooSmall",
    "Stencil",
    "SubgroupProgram",
    "TraceError",
    "__version__",
    "argmax",
    "argmin",
    "argsort",
    "bincount",
    "bitmask_if",
    "build_options",
    "build_program",
    "copy_columns_if",
    "copy_if",
    "count_if",
    "devices",
    "exclusive_scan",
    "exclusive_scan_by_key",
    "filter",
    "get_include",
    "histogram",
    "inclusive_scan",
    "inclusive_scan_by_key",
    "indices_if",
    "kth_item",
    "nonzero",
    "partition_copy",
    "reduce",
    "reduce_by_key",
    "release",
    "remove_if",
    "repeat",
    "run_length_encode",
    "scan_into",
    "segmented_copy_if",
    "segmented_exclusive_scan",
    "segmented_inclusive_scan",
    "segmented_reduce",
    "segmented_sort",
    "sort",
    "sort_by_key",
    "sorted_unique",
    "stable_partition",
    "take",
    "top_k",
    "transform_if",
    "unique",
    "unique_by_key",
]
