"""Seeded random NumPy functions of a record that has a field of every dtype, and their check."""

import itertools
import random
import warnings

import lanepack as lp
import ml_dtypes
import numpy as np
from python_support import INTEGERS

TYPES = {name: np.dtype(name) for name in [*INTEGERS, "f2", "f4", "f8", "c8"]}
TYPES |= {"b": np.dtype("?"), "bf": np.dtype(ml_dtypes.bfloat16)}
TYPES |= {"day": np.dtype("M8[D]"), "when": np.dtype("M8[s]"), "month": np.dtype("M8[M]")}
TYPES |= {"span": np.dtype("m8[ms]")}
FIELDS = [name + twin for name in TYPES for twin in ("", "_")]
NAMES = {"np": np, "bfloat16": ml_dtypes.bfloat16}

LITERALS = "0 1 2 3 -1 -7 100 300 2**31 2**40 -2**63 0.1 0.5 -2.5 1e-40 1e30 np.inf np.nan True"
SCALARS = LITERALS.split()
SCALARS += ["np.int8(-3)", "np.uint64(2**63 + 5)", "np.int64(-1)", "np.float32(0.1)"]
SCALARS += ["np.float64(0.1)", "np.float16(3)", "np.timedelta64(36, 'h')"]
SCALARS += ["np.datetime64('1999-12-31')", "np.datetime64('2024-03-01T12')"]

SIGNS = "+ - * / // % & | ^ << >> < <= > >= == !="
ARITHMETIC = [f"({{}} {sign} {{}})" for sign in SIGNS.split()]
# NumPy leaves open which zero is the greater, so the sum makes both +0.
BINARY = [
    *ARITHMETIC,
    *(f"np.{name}({{}}, {{}})" for name in ("fmod", "logical_and", "logical_or", "logical_xor")),
    *(f"(np.{name}({{}}, {{}}) + False)" for name in ("maximum", "minimum", "fmax", "fmin")),
]
EXACT = "abs sign square sqrt floor ceil rint trunc isnan isinf isfinite logical_not negative"
UNARY = [
    *(f"np.{name}({{}})" for name in f"{EXACT} real imag conjugate nan_to_num isnat".split()),
    *("(~{})", "({} ** 2)", "np.round({}, 1)", "np.isin({}, [0, -1, 2.5, 255])"),
    "np.isin({}, np.arange(-130, 130, 3))",
    *(f"{{}}.astype({name!r})" for name in ("?", "f2", "f4", "f8", "M8[M]", "M8[W]", "M8[h]")),
    "{}.astype(bfloat16)",
    # Out of range, the processor decides what a float becomes.
    *(f"np.where(np.abs({{0}}) < 100, np.abs({{0}}), 1).astype({name!r})" for name in INTEGERS),
]
TERNARY = ["np.where({}, {}, {})", "(np.clip({}, {}, {}) + False)"]


def edge_values(dtype, rng):
    if dtype.kind == "b":
        return np.array([False, True])
    if dtype.kind in "iu":
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        ends = [low, low + 1, high, high - 1, high // 2 + 1]
        ends += [*range(-9, 10), 31, 32, 63, 64, 2**53 + 1]
        wide = rng.integers(low, high, 16, dtype) >> rng.integers(0, 8 * dtype.itemsize, 16, dtype)
        return np.concatenate([np.array([n for n in ends if low <= n <= high], dtype), wide])
    if dtype.kind in "mM":
        reach = {"D": 200_000, "M": 7000}.get(np.datetime_data(dtype)[0], 10**10)
        ticks = [-(2**63), -1, 0, 1, 59, 11016, 11017, *rng.integers(-reach, reach, 30)]
        return np.array(ticks, np.int64).view(dtype)
    if dtype.kind == "c":
        parts = rng.integers(-9, 9, (40, 2)) / 4
        return np.append(parts @ [1, 1j], [0, complex(np.nan, 1), np.inf]).astype(dtype)
    facts = ml_dtypes.finfo(dtype)
    ends = [0, 0.1, 0.5, 1, 1.5, 2, 2.5, 3, 255, 2049, 65519, 65520, 2**31, 1 + 2**-11 + 2**-30]
    ends += [facts.max, facts.tiny, facts.smallest_subnormal, facts.eps, np.inf]
    sizes = np.array([*map(float, ends), *np.exp(rng.normal(0, 5, 24))])
    with np.errstate(over="ignore"):
        return np.concatenate([sizes, -sizes, [np.nan]]).astype(dtype)


def records(seed, size=3000):
    rng = np.random.default_rng(seed)
    dtype = np.dtype([(name, TYPES[name.rstrip("_")]) for name in FIELDS], align=True)
    made = np.zeros(size, dtype)
    for name in FIELDS:
        made[name] = rng.choice(edge_values(dtype[name], rng), size)
    return made


def function_of(text):
    return eval(f"lambda r: {text}", NAMES)


def by_numpy(text, rows):
    """None where NumPy refuses."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            found = function_of(text)(rows)
        except (TypeError, ValueError, OverflowError, AttributeError):
            return None
    return found if np.shape(found) == rows.shape else None


def by_lanepack(function, rows, **options):
    # As a table, since such large items are slow to compile.
    with np.errstate(over="ignore"):
        return lp.transform_if(np.arange(rows.size), lambda k: function(rows[k]), "1", **options)


def is_promised(text, operands, rows):
    """Leaves out what the manual does, and what NumPy leaves to the processor."""
    found = by_numpy(text, rows)
    if found is None or found.dtype.hasobject or found.dtype.kind in "SU":
        return False
    with np.errstate(all="ignore"):
        kinds = {np.asarray(function_of(each)(rows)).dtype.kind for each in operands}
    outer = text
    for each in sorted(operands, key=len, reverse=True):
        outer = outer.replace(each, "")
    words = set(outer.replace("(", " ").replace(")", " ").replace(",", " ").split())
    if "c" in kinds and not kinds & set("mM"):  # Products may be fused.
        return words <= {"+", "-", "==", "!=", "np.real", "np.imag", "np.conjugate", "np.isnan"}
    if found.dtype.kind in "mM" and not kinds & set("mM"):
        return False
    if kinds & set("mM"):
        # NumPy finds them unequal, and the trace raises.
        if words & {"==", "!="} and len(kinds) > 1:
            return False
        return not kinds & set("cfV") and not any(
            word in outer for word in ("isin", "abs(", "round", "sign")
        )
    return True


def random_text(chance, rows, depth):
    if depth == 0:
        return f"r[{chance.choice(FIELDS)!r}]"
    while True:
        count = chance.choice([1, 1, 2, 2, 2, 3])
        operands = [random_text(chance, rows, depth - 1)]
        for _ in range(count - 1):
            is_scalar = chance.random() < 0.4
            operands.append(
                f"({chance.choice(SCALARS)})"
                if is_scalar
                else random_text(chance, rows, chance.randrange(depth))
            )
        if count == 2:
            chance.shuffle(operands)
        text = chance.choice([UNARY, BINARY, TERNARY][count - 1]).format(*operands)
        if is_promised(text, operands, rows):
            return text


def random_texts(seed, rows, count):
    chance = random.Random(seed)
    return [random_text(chance, rows[:64], chance.choice([1, 2, 2, 3])) for _ in range(count)]


def each_on_each_type(templates, rows):
    for template, name in itertools.product(templates, TYPES):
        operands = [f"r[{field!r}]" for field in (name, name + "_", name)]
        text = template.format(*operands)
        if is_promised(text, [each for each in operands if each in text], rows[:64]):
            yield text


def differences(found, expected, ulps):
    if expected.dtype.kind == "c":
        parts = (np.real, np.imag)
        return np.logical_or(*(differences(part(found), part(expected), ulps) for part in parts))
    if expected.dtype.kind in "mM":
        return found.view("i8") != expected.view("i8")
    if expected.dtype.kind in "biu":
        return found != expected
    bits = f"i{expected.dtype.itemsize}"
    with np.errstate(invalid="ignore"):
        ours, theirs = (np.abs(each).view(bits).astype("i8") for each in (found, expected))
        # The two zeros are one step apart.
        apart = np.where(
            np.signbit(found) == np.signbit(expected),
            abs(ours - theirs),
            (ours | theirs).clip(0, 99) + 1,
        )
        return np.where(np.isnan(expected), ~np.isnan(found), (apart > ulps) | np.isnan(found))


def faults_in(texts, rows, ulps=0, **options):
    """Each program takes as many functions as fit in one item."""
    texts, faults = list(texts), []
    while texts:
        expected = {}
        while (
            texts and sum(each.itemsize for each in expected.values()) <= 240 and len(expected) < 60
        ):
            text = texts.pop()
            expected[text] = by_numpy(text, rows)
        found = by_lanepack(function_of(f"({', '.join(expected)},)"), rows, **options)
        for name, (text, wanted) in zip(found.dtype.names, expected.items(), strict=True):
            if found.dtype[name] != wanted.dtype:
                faults.append(f"{text} is {found.dtype[name]}, not {wanted.dtype}")
            elif (wrong := np.flatnonzero(differences(found[name], wanted, ulps))).size:
                k = wrong[0]
                given = {field: rows[field][k] for field in FIELDS if repr(field) in text}
                faults.append(f"{text} is {found[name][k]}, not {wanted[k]}, for {given}")
    return faults
