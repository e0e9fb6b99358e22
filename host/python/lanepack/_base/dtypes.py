"""NumPy's types and scalars, as the device sees them."""

from __future__ import annotations

import functools
import re
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _core

DType: TypeAlias = "np.dtype[Any]"

BOOL = np.dtype(np.bool_)
INDEX = np.dtype(np.int64)

_SCALARS = {
    "bool": "uchar",
    "int8": "char",
    "uint8": "uchar",
    "int16": "short",
    "uint16": "ushort",
    "int32": "int",
    "uint32": "uint",
    "int64": "long",
    "uint64": "ulong",
    "float32": "float",
    "float64": "double",
}
# Expressions see these as float, and OpenCL C has no struct members or vectors of them.
_NARROW_FLOATS = {"float16": "half", "bfloat16": "bfloat16"}
# The time to compile a kernel grows steeply with the size of its items.
_LARGEST_ITEM = 256
_LARGEST_HALF = 65504
BITS = "lp_bits"
"""The one member of a struct that stands for a number which OpenCL C has no type for."""
_MEMBER = re.compile(
    r"(?!(?:auto|bool|break|case|char|const|constant|continue|default|do|double|else|enum|extern"
    r"|false|float|for|generic|global|goto|half|if|inline|int|kernel|local|long|pipe|private"
    r"|read_only|read_write|register|restrict|return|short|signed|sizeof|static|struct|switch|true"
    r"|typedef|union|unsigned|void|volatile|while|write_only)$)[A-Za-z]\w*",
    re.ASCII,
)


@functools.lru_cache(maxsize=256)
def name_of(dtype: DType) -> str:
    """NumPy takes microseconds to work it out."""
    return dtype.name


def native(dtype: DType) -> DType:
    """The same type in the host's byte order."""
    if dtype.hasobject or dtype.itemsize == 0:
        raise TypeError(f"items of dtype {dtype} cannot go to an OpenCL device")
    if dtype.itemsize > _LARGEST_ITEM:
        raise TypeError(
            f"items have at most {_LARGEST_ITEM} bytes, not {dtype.itemsize}; "
            "index the array with the result of indices_if"
        )
    return dtype if dtype.isnative and not dtype.names else dtype.newbyteorder("=")


def result_type(dtype: DTypeLike | None, out: Any, default: DType) -> DType:
    """The type of computed items: the one asked for, else that of `out`, else the default."""
    return native(getattr(out, "dtype", default)) if dtype is None else np.dtype(dtype)


@functools.lru_cache(maxsize=256)
def is_narrow_float(dtype: DType) -> bool:
    return name_of(dtype) in _NARROW_FLOATS


def is_real(dtype: DType) -> bool:
    return name_of(dtype) in _SCALARS or is_narrow_float(dtype)


def is_complex(dtype: DType) -> bool:
    return name_of(dtype) in ("complex64", "complex128")


def is_number(dtype: DType) -> bool:
    """Bools, dates and durations count too."""
    return is_real(dtype) or is_complex(dtype) or dtype.kind in "mM"


def scalar_name(dtype: DType) -> str:
    return _SCALARS[name_of(dtype)]


@functools.lru_cache(maxsize=256)
def _built_in(dtype: DType) -> _core.Type | None:
    if not dtype.names:
        name = _SCALARS.get(dtype.name) or _NARROW_FLOATS.get(dtype.name)
        return _core.Type(name) if name else None
    # pyopencl.cltypes describes vectors so.
    size, component = len(dtype.names), dtype[0]
    if size not in (2, 4, 8, 16) or component.name not in _SCALARS:
        return None
    vector = [(k * component.itemsize, f"s{k}", component) for k in range(size)]
    is_vector = _members(dtype) == vector and dtype.itemsize == size * component.itemsize
    return _core.Type(f"{_SCALARS[component.name]}{size}") if is_vector else None


def is_vector(dtype: DType) -> bool:
    return bool(dtype.names) and _built_in(dtype) is not None


def _members(dtype: DType) -> list[tuple[int, str, DType]]:
    """By offset, without those that are empty or overlap an earlier one."""
    if dtype.kind == "c":
        part = np.finfo(dtype).dtype
        return [(0, "real", part), (part.itemsize, "imag", part)]
    fields: Any = dtype.fields
    members, end = [], 0
    for offset, name in sorted((fields[name][1], name) for name in dtype.names or ()):
        if offset >= end and dtype[name].itemsize > 0:
            members.append((offset, name, dtype[name]))
            end = offset + dtype[name].itemsize
    return members


def member_name(dtype: DType, field: str) -> str:
    """A field whose name OpenCL C does not allow gets one by its offset."""
    for k, (offset, name, _) in enumerate(_members(dtype)):
        if name == field and is_vector(dtype):
            return f"s{k:x}"
        if name == field:
            return name if _MEMBER.fullmatch(name) else f"lp_member{offset}"
    raise TypeError(f"the field {field!r} is empty, or overlaps another")


class Types:
    """Describes the dtypes of one call. Its structs are `record`, `record2` and so on."""

    def __init__(self, has_fp64: bool = True) -> None:
        self.has_fp64 = has_fp64
        self._records: dict[DType, _core.Type] = {}

    def of(self, dtype: DType) -> _core.Type:
        if known := _built_in(dtype):
            return known
        dtype = native(dtype)
        return _built_in(dtype) or self._records.get(dtype) or self._record(dtype)

    def value(self, held: NDArray[Any]) -> _core.Value:
        if held.ndim != 0:
            raise ValueError(f"expected one value, not an array of shape {held.shape}")
        dtype = native(held.dtype)
        return _core.Value(self.of(dtype), np.asarray(held, dtype))

    def is_kept_as_bits(self, dtype: DType) -> bool:
        """Whether a struct has it as a struct of `BITS`."""
        is_soft = dtype == np.float64 and not self.has_fp64
        return is_soft or is_narrow_float(dtype) or dtype.kind in "mM"

    def _record(self, dtype: DType) -> _core.Type:
        name = f"record{len(self._records) + 1}" if self._records else "record"
        made = _core.Type(name, dtype.itemsize, f"typedef {self._declared(dtype)} {name};")
        return self._records.setdefault(dtype, made)

    def _declared(self, dtype: DType) -> str:
        """What OpenCL C cannot express becomes padding."""
        lines, end = [], 0

        def pad_to(offset: int) -> None:
            if offset > end:
                lines.append(f"uchar lp_padding{end}[{offset - end}];")

        if self.is_kept_as_bits(dtype) and dtype != np.float64:
            word = "long" if dtype.kind in "mM" else "ushort"
            lines, end = [f"{word} {BITS};"], dtype.itemsize
        elif dtype.name in _SCALARS:
            return _SCALARS[dtype.name]
        for offset, name, member in _members(dtype):
            pad_to(offset)
            extents = "".join(f"[{extent}]" for extent in member.shape)
            called = name if _MEMBER.fullmatch(name) else f"lp_member{offset}"
            lines.append(f"{self._declared(member.base)} {called}{extents};")
            end = offset + member.itemsize
        pad_to(dtype.itemsize)
        return f"struct __attribute__((packed)) {{ {' '.join(lines)} }}"


def rounded(number: complex, dtype: DType) -> NDArray[Any]:
    """A Python number that is too large for a floating type becomes infinite, without a warning."""
    if type(number) is float and abs(number) <= _LARGEST_HALF:
        return np.asarray(number, dtype)  # The usual case is spared the time of `errstate`.
    with np.errstate(over="ignore"):
        return np.asarray(number, dtype)


@functools.lru_cache(maxsize=256)
def _integers_of(dtype: DType) -> range:
    return range(np.iinfo(dtype).min, np.iinfo(dtype).max + 1) if dtype.kind in "iu" else range(0)


@functools.lru_cache(maxsize=256)
def _float_beside(item: DType) -> DType:
    return item if name_of(item) in ("float32", *_NARROW_FLOATS) else np.dtype(np.float64)


def scalar_beside(number: Any, item: DType) -> NDArray[Any]:
    """A value for an expression. As in NumPy 2, a Python number takes the items' type."""
    if isinstance(number, (np.generic, np.ndarray, bool)):
        held = np.asarray(number)
    elif isinstance(number, int):
        fits = int(number) in _integers_of(item)
        # Beside any narrower integer, an int64 still compares as it should.
        if not fits and (name_of(item) == "uint64" or not -(2**63) <= number < 2**63):
            raise OverflowError(f"the Python integer {number} is out of bounds beside {item}")
        held = np.asarray(number, item if fits else np.int64)
    elif isinstance(number, float):
        held = rounded(number, _float_beside(item))
    else:
        held = np.asarray(number)
    return held.astype(np.float32) if is_narrow_float(held.dtype) else held
