"""Changing the unit of a datetime64 or a timedelta64, which is an int64 count of ticks."""

from __future__ import annotations

import functools
from fractions import Fraction

import numpy as np

from .._base.dtypes import DType
from .integers import floor_divide
from .nodes import Node, select

NOT_A_TIME, LAST_TICK = -(2**63), 2**63 - 1
# The Gregorian calendar repeats after an era of 400 years. Here a year starts in March, so that a
# leap day is its last, and the months then repeat as 153 days in 5.
_ERA_DAYS = 146097
_DAYS_TO_1970 = 719468
_MONTHS_TO_1970 = 1970 * 12 - 2
_DAY = 86400
_SECONDS = {
    "Y": Fraction(_ERA_DAYS * _DAY, 400),
    "M": Fraction(_ERA_DAYS * _DAY, 4800),
    **{unit: Fraction(n) for unit, n in zip("WDhm", (7 * _DAY, _DAY, 3600, 60), strict=True)},
    **{
        unit: Fraction(1, 1000**k)
        for k, unit in enumerate(["s", "ms", "us", "ns", "ps", "fs", "as"])
    },
}


def _scaled(ticks: Node, source: Fraction, target: Fraction) -> Node:
    ratio = source / target
    if max(ratio.numerator, ratio.denominator) >= 2**63:
        raise OverflowError("the two units of time are too far apart to convert")
    ticks = ticks * ratio.numerator
    return ticks if ratio.denominator == 1 else floor_divide(ticks, ratio.denominator)


def _days_before(year: Node) -> Node:
    return year * 365 + year / 4 - year / 100


def _first_day(months: Node) -> Node:
    months = months + _MONTHS_TO_1970
    era = floor_divide(months, 4800)
    in_era = months - era * 4800
    in_year = (in_era % 12 * 153 + 2) / 5
    return era * _ERA_DAYS + _days_before(in_era / 12) + in_year - _DAYS_TO_1970


def _month(days: Node) -> Node:
    days = days + _DAYS_TO_1970
    era = floor_divide(days, _ERA_DAYS)
    in_era = days - era * _ERA_DAYS
    year = (in_era - in_era / 1460 + in_era / 36524 - in_era / (_ERA_DAYS - 1)) / 365
    in_year = ((in_era - _days_before(year)) * 5 + 2) / 153
    return era * 4800 + year * 12 + in_year - _MONTHS_TO_1970


@functools.lru_cache(maxsize=256)
def reach(source: DType, target: DType) -> int:
    """The most ticks of the source's unit, on either side of zero, that the target's can hold."""
    (old, old_count), (new, new_count) = map(np.datetime_data, (source, target))
    if "generic" in (old, new):
        return LAST_TICK
    return min(LAST_TICK * _SECONDS[new] * new_count // (_SECONDS[old] * old_count), LAST_TICK)


def in_unit(ticks: Node, source: DType, target: DType) -> Node:
    """Rounds down, as NumPy does."""
    (old, old_count), (new, new_count) = map(np.datetime_data, (source, target))
    if "generic" in (old, new):
        return ticks
    have, want = _SECONDS[old] * old_count, _SECONDS[new] * new_count
    day, month = _SECONDS["D"], _SECONDS["M"]
    if source.kind == "m" or (old in "YM") == (new in "YM"):
        moved = _scaled(ticks, have, want)
    elif old in "YM":
        moved = _scaled(_first_day(_scaled(ticks, have, month)), day, want)
    else:
        moved = _scaled(_month(_scaled(ticks, have, day)), month, want)
    return select(ticks.equals(NOT_A_TIME), ticks, moved)
