"""Turning a Python function of NumPy arrays into OpenCL C that gives NumPy's result.

The function is called with `Traced` stand-ins, which record each step as a graph of `Node`s. NumPy
itself decides every dtype. `ufuncs`, `dates` and `casts` reduce a step to a few primitives, and
`source` writes those for a device.
"""
