"""Engines, and the `Call` that lends an algorithm its arrays and collects its results."""
