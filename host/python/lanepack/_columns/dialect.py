"""Where a table's own library answers otherwise than NumPy."""

from __future__ import annotations

import datetime
from typing import NamedTuple, TypeAlias

Zone: TypeAlias = "str | datetime.tzinfo | None"


class Dialect(NamedTuple):
    rank: int = 0
    """Where two meet, the higher holds. Plain NumPy's is 0."""
    nan_is_missing: bool = False
    """`is_null` finds a NaN or NaT, and reductions skip it."""
    null_is_unequal: bool = False
    """A null compares as a NaN does, and the answer is not null."""
    computed_nan_is_null: bool = False
    nan_is_greatest: bool = False
    """It also equals itself."""
    null_is_in_no_set: bool = False
    """`isin` of a null is false, and not null."""
    nan_in_a_set_is_null: bool = False
    null_chooses_other: bool = False
    """A null condition of `np.where` is false."""
    numbers_are_wide: bool = False
    """A Python number has 64 bits beside narrower items, though a set has the items' type."""
    zero_divisor_gives_null: bool = False
    hides_nulls: bool = False
    """They have become NaNs, and nothing tells them from the others."""
    days_are_in_utc: bool = False
    """A date without a time may stand beside a timestamp with a zone."""
    zone: Zone = None
    """Of timestamps, which are held in UTC."""

    @property
    def is_a_tables(self) -> bool:
        """They all tell times with a zone from those without, and refuse dates that overflow."""
        return self.rank > MASKED_NUMPY.rank

    def without_nulls(self) -> Dialect:
        return self._replace(hides_nulls=True, nan_is_greatest=False, computed_nan_is_null=False)


NUMPY = Dialect()
# None among Python's objects, and what StringDType has for a missing text.
NUMPY_OBJECTS = Dialect(null_is_unequal=True, null_is_in_no_set=True)
MASKED_NUMPY = Dialect(1, zero_divisor_gives_null=True)
PANDAS = Dialect(
    2,
    nan_is_missing=True,
    null_is_unequal=True,
    null_is_in_no_set=True,
    zero_divisor_gives_null=True,
)
# pandas divides NumPy's integers by zero to infinities, for which an integer has no value.
PANDAS_QUOTIENT = PANDAS._replace(rank=3, null_is_unequal=False)
NULLABLE_PANDAS = Dialect(4, null_is_in_no_set=True)
ARROW = Dialect(
    5,
    null_is_in_no_set=True,
    numbers_are_wide=True,
    zero_divisor_gives_null=True,
    days_are_in_utc=True,
)
PANDAS_IN_ARROW = ARROW._replace(nan_in_a_set_is_null=True)
POLARS = Dialect(
    6,
    nan_is_greatest=True,
    null_chooses_other=True,
    zero_divisor_gives_null=True,
    days_are_in_utc=True,
)
