"""Columns with nulls, as Arrow, pandas and NumPy hold them. Nothing here runs on a device."""
