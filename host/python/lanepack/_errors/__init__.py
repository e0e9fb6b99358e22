"""The exceptions that the C++ library's become."""


class Error(RuntimeError):
    """The base of lanepack's own exceptions. The message names the cause."""

    def __str__(self) -> str:
        # Details stay in `args`, so that the exception can be pickled.
        return str(self.args[0])


class BuildError(Error, ValueError):
    """An expression or a program was refused, or did not compile."""

    def __init__(self, message: str, log: str) -> None:
        super().__init__(message, log)
        self.log = log


class OutputTooSmall(Error, ValueError):
    """`out` has room for fewer items than `needed`."""

    def __init__(self, message: str, needed: int) -> None:
        super().__init__(message, needed)
        self.needed = needed


class InvalidData(Error, ValueError, IndexError):
    """Offsets, indices or counts were out of range. Inputs are as they were, also in place."""


class TraceError(Error, TypeError):
    """A function does something that cannot be traced. The message says what to write."""


class ExpressionWarning(UserWarning):
    """An expression is legal OpenCL C, but almost surely means something else than was meant."""


class OpenCLError(Error):
    """An OpenCL call failed with `status`."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message, status)
        self.status = status
