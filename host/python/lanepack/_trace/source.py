"""Writing a graph as one OpenCL C function, with the expression that calls it."""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .._base.dtypes import BITS, DType, Types, is_narrow_float, is_vector, name_of, scalar_name
from .._errors import TraceError
from . import primitives
from .nodes import BOOL, DOUBLE, FLOAT, LONG, Node, in_order

# Each is an argument of the kernel, and a device need take only 1024 bytes of those.
_MOST_VALUES = 48
# A kernel has many copies of a function, so one of more steps would take long to compile.
_MOST_INLINED = 150
_HELPED = ("narrow", "power", "search")
_PRIMITIVES: dict[DType, dict[str, str]] = {
    BOOL: primitives.ON_BOOLS,
    FLOAT: primitives.ON_FLOATS,
    DOUBLE: primitives.ON_DOUBLES,
}


@functools.cache
def _helpers() -> str:
    return Path(__file__).with_name("helpers.cl").read_text()


@functools.lru_cache(maxsize=256)
def _computed_in(dtype: DType, without_fp64: bool) -> DType:
    if dtype.kind in "mM":
        return LONG
    if without_fp64 and dtype == DOUBLE:
        return np.dtype(np.uint64)
    return FLOAT if is_narrow_float(dtype) else dtype


def _is_struct(dtype: DType) -> bool:
    return bool(dtype.names) or dtype.kind in "cmM"


def _declared(parameters: dict[str, str]) -> str:
    return ", ".join(f"{kind} {name}" for name, kind in parameters.items()) or "void"


class Source:
    """`results` has the path of each member of a `stored` item, and its value."""

    def __init__(self, types: Types, results: Sequence[tuple[str, Node]], stored: DType) -> None:
        self._types = types
        self._soft = not types.has_fp64
        self._parameters: dict[str, str] = {}
        self._structs: set[str] = set()
        self._arguments: list[str] = []
        self._lines: list[str] = []
        self._is_helped = False
        self.values: dict[str, tuple[Any, DType]] = {}
        """By name, each with the dtype to convert it to."""
        self.tables: dict[str, tuple[Any, DType]] = {}
        """By name, each with the dtype to view it as."""
        self.errors: list[Exception] = []
        """What the function's checks stand for; see cl_kernels/launch/checks.h."""

        names: dict[Node, str] = {}
        for node in in_order(node for _, node in results):
            names[node] = self._add(node, f"s{len(names)}", [names[each] for each in node.operands])
        if self.errors:
            self._pass("const lpk_bindings*", "bound", "lpk_bound")
            self._pass("uint", "failures", "lpk_failures")
        returned = self._seen(stored)
        if results[0][0] == "" and stored.kind not in "mM":
            self._lines.append(f"return {names[results[0][1]]};")
        else:
            # NVIDIA's compiler wants more braces round the 0 of a struct that starts with one.
            zero = "0" if is_vector(stored) else "{}" if stored.names else "{0}"
            self._lines.append(f"{returned} made = {zero};")
            self._lines += (self._store(path, node.dtype, names[node]) for path, node in results)
            self._lines.append("return made;")

        body = f"({_declared(self._parameters)}) {{\n" + "\n".join(self._lines) + "\n}"
        # A program may have several.
        name = "traced_" + hashlib.blake2b((returned + body).encode(), digest_size=8).hexdigest()
        self.sources = [_helpers()] if self._is_helped else []
        self.sources.append(f"LPK_INLINE {returned} {name}{body}")
        if len(self._lines) > _MOST_INLINED:
            self.sources.append(self._one_copy(returned, name))
            name += "_called"
        self.text = f"{name}({', '.join(self._arguments)})"
        if self._is_soft(stored):
            self.text = f"as_double({self.text})"

    def _one_copy(self, returned: str, name: str) -> str:
        """Defines NAME_called, which is NAME through a call that is not inlined.

        Structs cross that by address, since NVIDIA's compiler garbles packed ones by value.
        """

        def each(mark: str) -> list[str]:
            return [mark * (given in self._structs) + given for given in self._parameters]

        apart = dict(zip(each("*"), self._parameters.values(), strict=True))
        return (
            f"static __attribute__((noinline)) void {name}_apart"
            f"({_declared({'*made': returned, **apart})}) {{\n"
            f"*made = {name}({', '.join(apart)});\n}}\n"
            f"LPK_INLINE {returned} {name}_called({_declared(self._parameters)}) {{\n"
            f"{returned} made;\n{name}_apart({', '.join(['&made', *each('&')])});\nreturn made;\n}}"
        )

    def _is_soft(self, dtype: DType) -> bool:
        return self._soft and dtype == DOUBLE

    def _held(self, dtype: DType) -> DType:
        return _computed_in(dtype, self._soft)

    def _type(self, dtype: DType) -> str:
        return "bool" if dtype == BOOL else scalar_name(self._held(dtype))

    def _seen(self, dtype: DType) -> str:
        """The type of an expression's variable, or of its value."""
        return self._types.of(dtype).name() if _is_struct(dtype) else scalar_name(self._held(dtype))

    def _pass(self, declared: str, name: str, argument: str) -> str:
        self._parameters[name] = declared
        self._arguments.append(argument)
        return name

    def _add(self, node: Node, name: str, operands: list[str]) -> str:
        """Returns what stands for the node in later steps."""
        dtype = node.dtype
        if node.op == "variable":
            argument = f"as_ulong({node.detail})" if self._is_soft(dtype) else node.detail
            if _is_struct(dtype):
                self._structs.add(name)
            return self._pass(self._seen(dtype), name, argument)
        if node.op == "table":
            viewed = np.dtype(np.uint16) if is_narrow_float(dtype) else self._held(dtype)
            self.tables[name] = node.detail, viewed
            return self._pass(f"global const {self._types.of(viewed).name()}*", name, name)
        if node.op == "value" and (callable(node.detail) or len(self.values) < _MOST_VALUES):
            self.values[name] = node.detail, self._held(dtype)
            return self._pass(self._type(dtype), name, name)
        if node.op == "checked":
            self._lines.append(f"lpk_check(bound, failures + {len(self.errors)}, {operands[1]});")
            self.errors.append(node.detail)
            return operands[0]
        self._is_helped |= node.op in _HELPED
        self._lines.append(f"{self._type(dtype)} {name} = {self._step(node, operands)};")
        return name

    def _step(self, node: Node, operands: list[str]) -> str:
        op, own = node.op, self._type(node.dtype)
        if op in ("literal", "value"):
            held = in_device_type(node.detail, self._held(node.dtype))
            bits = hex(held.view(f"u{held.itemsize}")) + ("ul" if held.itemsize == 8 else "u")
            return f"as_{own}({bits})" if held.dtype.kind == "f" else bits
        if op == "read":
            return self._read(node, operands)
        if op == "select":
            return "{} ? {} : {}".format(*operands)
        if op == "search":
            return "lpk_traced_search_{}({}, {}, {})".format(node.detail, *operands)
        if op == "narrow":
            return f"lpk_traced_{self._types.of(node.dtype).name()}({operands[0]})"
        source = node.operands[0].dtype
        if op == "view":
            return operands[0] if self._type(source) == own else f"as_{own}({operands[0]})"
        if op == "convert":
            return self._converted(operands[0], source, node.dtype)
        if self._is_soft(source):
            if op not in primitives.ON_SOFT_DOUBLES:
                raise TraceError(
                    f"the device has no fp64, which np.{op} of float64 needs; "
                    "write x.astype(np.float32) first"
                )
            return primitives.ON_SOFT_DOUBLES[op].format(*operands)
        known = _PRIMITIVES.get(self._held(source), primitives.ON_INTEGERS)
        unsigned = "ulong" if source.itemsize == 8 else "uint"
        return known[op].format(*operands, U=unsigned)

    def _converted(self, operand: str, source: DType, target: DType) -> str:
        if source.kind == "f" and target.kind != "f":
            soft = "soft_" if self._is_soft(source) else ""
            return (
                f"lpk_{soft}to_{self._type(target) if target.itemsize >= 4 else 'int'}({operand})"
            )
        if self._is_soft(source):
            return f"lpk_soft_to_float({operand})"
        return f"lpk_widen({operand})" if self._is_soft(target) else operand

    def _read(self, node: Node, operands: list[str]) -> str:
        dtype, path, in_table = node.dtype, node.detail, len(operands) == 2
        place = ("{}[{}]" if in_table else "{}").format(*operands) + path
        if self._types.is_kept_as_bits(dtype) and (path or (dtype.kind in "mM" and not in_table)):
            place += "." + BITS
        if is_narrow_float(dtype) and (path or in_table):
            return f"lpk_{self._types.of(dtype).name()}_to_float({place})"
        return f"{place} != 0" if dtype == BOOL else place

    def _store(self, path: str, dtype: DType, name: str) -> str:
        if is_narrow_float(dtype):
            name = f"lpk_float_to_{self._types.of(dtype).name()}({name})"
        return f"made{path}{'.' + BITS if self._types.is_kept_as_bits(dtype) else ''} = {name};"


def in_device_type(number: Any, held: DType) -> Any:
    """A NumPy scalar in the type that the device computes its own in."""
    return number.astype(held) if name_of(held) == "float32" else number.view(held)
