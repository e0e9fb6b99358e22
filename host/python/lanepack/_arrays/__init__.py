"""What an algorithm takes for an array: NumPy's, PyOpenCL's, a tensor, a column or a formula."""
