"""The OpenCL C of each primitive step.

{0} and so on are its operands, and {U} is an unsigned type that holds them. The functions
are those of strings too, in cl_kernels/numbers and cl_kernels/core/mixed_comparisons.h.
"""

COMPARISONS = {
    "less": "<",
    "less_equal": "<=",
    "greater": ">",
    "greater_equal": ">=",
    "equal": "==",
    "not_equal": "!=",
}
_BITWISE = {"bitwise_and": "{0} & {1}", "bitwise_or": "{0} | {1}", "bitwise_xor": "{0} ^ {1}"}
_ANY_TYPE = {name: f"{{0}} {sign} {{1}}" for name, sign in COMPARISONS.items()}

ON_BOOLS = {**_ANY_TYPE, **_BITWISE, "invert": "!{0}"}

# Signed overflow is undefined in C, so these go through unsigned types. `0 -` is the form of
# a negation that the library guards on Intel's GPUs.
ON_INTEGERS = {
    **_ANY_TYPE,
    **_BITWISE,
    "add": "({U}){0} + ({U}){1}",
    "subtract": "({U}){0} - ({U}){1}",
    "multiply": "({U}){0} * ({U}){1}",
    "negative": "0 - ({U}){0}",
    "quotient": "lpk_quotient({0}, {1})",
    "rest": "lpk_remainder({0}, {1})",
    "absolute": "lpk_abs({0})",
    "compare_signed": "lpk_compare_ulong_signed({0}, {1})",
    "invert": "~{0}",
    "left_shift": "({U}){0} << {1}",
    "right_shift": "{0} >> {1}",
    "popcount": "popcount({0})",
    "power": "lpk_traced_power({0}, {1})",
}

_SAME_NAME = "cbrt exp exp2 expm1 log log2 log10 log1p floor ceil trunc rint fabs"
_TRIGONOMETRIC = "sin cos tan sinh cosh tanh"
ON_FLOATS = {
    **_ANY_TYPE,
    **{name: name + "({0})" for name in f"{_SAME_NAME} {_TRIGONOMETRIC}".split()},
    **{f"arc{name}": f"a{name}({{0}})" for name in _TRIGONOMETRIC.split()},
    "add": "{0} + {1}",
    "subtract": "{0} - {1}",
    "multiply": "{0} * {1}",
    "negative": "-{0}",
    "quotient": "lpk_divide({0}, {1})",
    "sqrt": "lpk_sqrt({0})",
    "rest": "fmod({0}, {1})",
    "arctan2": "atan2({0}, {1})",
    "copysign": "copysign({0}, {1})",
    "hypot": "hypot({0}, {1})",
    "power": "pow({0}, {1})",
}

ON_DOUBLES = {**ON_FLOATS, "quotient": "{0} / {1}", "sqrt": "sqrt({0})"}

# Without fp64, a double is a ulong of its bits.
ON_SOFT_DOUBLES = {
    **{name: f"lpk_compare_ulong({{0}}, {{1}}) {sign} 0" for name, sign in COMPARISONS.items()},
    **{
        name: f"lpk_soft_{name}({{0}})"
        for name in ("sqrt", "floor", "ceil", "trunc", "rint", "fabs")
    },
    **{
        name: f"lpk_soft_{name}({{0}}, {{1}})"
        for name in ("add", "subtract", "multiply", "quotient", "copysign")
    },
    "rest": "lpk_soft_fmod({0}, {1})",
    "negative": "lpk_negated({0})",
}
