"""Filtering tables: Arrow's, pandas', and dicts of arrays.

`kinds` opens a table as `Column`s. `predicate` finds the `Bits` of the rows to keep, and each
column then moves its buffers by a `Selection`.
"""
