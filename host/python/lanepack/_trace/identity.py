"""Finding `is` in a function. Python has no hook for it, so a trace cannot see it."""

from __future__ import annotations

import dis
import functools
import types


@functools.lru_cache(maxsize=256)
def tests_identity(code: types.CodeType, argument: int) -> bool:
    """Whether `is` is applied to that argument, or to a column that is taken from it."""
    taken = set(code.co_varnames[: code.co_argcount][argument : argument + 1])
    # For the values on top of Python's stack, whether each is one of those.
    stack: list[bool] = []
    for step in dis.get_instructions(code):
        name = step.opname
        if name == "IS_OP" and any(stack[-2:]):
            return True
        if name.endswith("_NONE") and name.startswith("POP_JUMP") and any(stack[-1:]):
            return True
        if name == "BINARY_SUBSCR" or (name == "BINARY_OP" and step.argrepr == "[]"):
            del stack[-1:]
        elif "_FAST" in name or name in ("LOAD_DEREF", "STORE_DEREF"):
            # One instruction may do the work of two, as STORE_FAST_LOAD_FAST does.
            actions = [word for word in name.split("_") if word in ("LOAD", "STORE")]
            variables = step.argval if isinstance(step.argval, tuple) else (step.argval,)
            for action, variable in zip(actions, variables, strict=False):
                if action == "LOAD":
                    stack.append(variable in taken)
                elif stack and stack.pop():
                    taken.add(variable)
                else:
                    taken.discard(variable)
        elif name in ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_GLOBAL", "LOAD_COMMON_CONSTANT"):
            stack.append(False)
        elif name not in ("LOAD_ATTR", "EXTENDED_ARG", "NOP") or step.argval == "dtype":
            stack.clear()
    return False
