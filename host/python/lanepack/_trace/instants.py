"""The ways to write a date or a duration that NumPy makes objects or strings of."""

from __future__ import annotations

import datetime
import re
import zoneinfo
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.dtypes import DType
from .._columns.dialect import Zone
from .._errors import TraceError
from .calendar import LAST_TICK, NOT_A_TIME, reach

# NumPy's own parser takes "20240301" for a year.
_DATE = r"(?P<year>\d{4}|[+-]?\d{4,9}(?=-))(?:-(?P<month>\d\d)(?:-(?P<day>\d\d))?)?"
_BASIC_DATE = r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)"
_OFFSET = r"(?P<sign>[+-])(?P<hours>\d\d)(?::?(?P<minutes>\d\d))?"
_TIME = (
    r"(?:[T ](?P<hour>\d\d)(?::?(?P<minute>\d\d)(?::?(?P<second>\d\d)(?P<part>\.\d{1,9})?)?)?"
    rf" ?(?P<zone>Z|{_OFFSET})?)?"
)
_SEPARATORS = {"year": "", "month": "-", "day": "-", "hour": "T", "minute": ":", "second": ":"}
_DAY, _MICROSECOND = datetime.timedelta(days=1), datetime.timedelta(microseconds=1)
_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.timezone.utc)
# In seconds, the times that Python can hold with some days to spare.
_EARLIEST, _LATEST = -62_135_000_000, 253_402_000_000


class Instant(NamedTuple):
    value: Any
    zone: Zone = None
    """With one, the value is in UTC."""


def _offset(found: re.Match[str]) -> datetime.timedelta:
    size = datetime.timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    return -size if found["sign"] == "-" else size


def _offset_at(local: np.datetime64, zone: str | datetime.tzinfo, text: str) -> datetime.timedelta:
    """It only converts from UTC, which is all that every library's zones do right."""
    if isinstance(zone, str):
        fixed = re.fullmatch(_OFFSET, zone)
        if fixed or zone == "UTC":
            return _offset(fixed) if fixed else datetime.timedelta()
        zone = zoneinfo.ZoneInfo(zone)
    seconds = min(max(int(local.astype("M8[s]").astype(np.int64)), _EARLIEST), _LATEST)
    near = _EPOCH + datetime.timedelta(seconds=seconds)
    around: set[Any] = {(near + step).astimezone(zone).utcoffset() for step in (-_DAY, _DAY)}
    fitting = [each for each in around if (near - each).astimezone(zone).utcoffset() == each]
    if len(fitting) != 1:
        how_often = "twice" if fitting else "never"
        raise TraceError(f"clocks in {zone} {how_often} show {text!r}; add its offset from UTC")
    offset: datetime.timedelta = fitting[0]
    return offset


def _parsed(text: str, zone: Zone) -> Instant:
    if text.lower() == "nat":
        return Instant(np.datetime64("NaT", "D"))
    patterns = (_DATE + _TIME, _BASIC_DATE + _TIME)
    found = next(filter(None, (re.fullmatch(each, text, re.ASCII) for each in patterns)), None)
    if found is None or (found["hour"] and not found["day"]):
        raise TraceError(f"{text!r} is no date as ISO 8601 writes one, such as '2024-03-01T22:00'")
    whole = "".join(mark + found[name] for name, mark in _SEPARATORS.items() if found[name])
    value: Any = np.datetime64(whole)
    offset = _offset(found) if found["zone"] else _offset_at(value, zone, text) if zone else None
    if offset is not None:
        value = value - np.timedelta64(int(offset.total_seconds()), "s")
    if found["part"]:
        steps = (len(found["part"]) + 1) // 3
        unit = ("ms", "us", "ns")[steps - 1]
        ticks = int(value.astype(np.int64)) * 1000**steps
        ticks += int(found["part"][1:].ljust(3 * steps, "0"))
        if abs(ticks) > LAST_TICK:
            raise OverflowError(f"{text!r} is out of the range of datetime64[{unit}]")
        value = np.int64(ticks).view(f"M8[{unit}]")
    return Instant(value, None if offset is None else datetime.timezone.utc)


def instant(given: Any, beside: DType | None = None, zone: Zone = None) -> Instant:
    """Text beside dates is read in their zone. What is no date or duration stays as it is."""
    if isinstance(given, str) and beside is not None and beside.kind == "M":
        return _parsed(given, zone)
    if not isinstance(given, datetime.date | datetime.timedelta):
        return Instant(given)
    own = getattr(given, "tzinfo", None)
    if hasattr(given, "to_numpy"):
        return Instant(given.to_numpy(), own)  # pandas has nanoseconds.
    if isinstance(given, datetime.timedelta):
        if abs(given // _MICROSECOND) > LAST_TICK:
            raise OverflowError(f"{given} is out of the range of timedelta64[us]")
        return Instant(np.timedelta64(given // _MICROSECOND, "us"))
    if isinstance(given, datetime.datetime) and given.utcoffset() is not None:
        return Instant(np.datetime64((given - _EPOCH) // _MICROSECOND, "us"), own)
    return Instant(np.datetime64(given))


def within_reach(dates: NDArray[Any], dtype: DType) -> Any:
    """Which of them that unit can hold. NumPy would wrap the others round."""
    ticks, limit = dates.astype(np.int64), reach(dates.dtype, dtype)
    return ((-limit <= ticks) & (ticks <= limit)) | (ticks == NOT_A_TIME)


def held_as(given: Any, dtype: DType) -> NDArray[Any]:
    """As `np.asarray`, for a date or a duration."""
    held = np.asarray(instant(given, dtype).value)
    if held.dtype.kind != dtype.kind:
        return np.asarray(given, dtype)
    if not np.all(within_reach(held, dtype)):
        raise OverflowError(f"{given} is out of the range of {dtype}")
    return held.astype(dtype)
