"""Brings the layer to PyOpenCL's wheel, whose own loader ignores layers.

`lanepack run` puts this folder on PYTHONPATH, so Python runs this file as it starts.
"""

import importlib
import os
import sys
from collections.abc import Sequence


class LoaderFirst:
    """An import hook that finds nothing, and only watches for PyOpenCL's extension module."""

    @staticmethod
    def find_spec(name: str, path: "Sequence[str] | None", target: object = None) -> None:
        if name != "pyopencl._cl" or not path:
            return
        import ctypes
        import glob

        package = glob.escape(path[0])
        if glob.glob(package + "/.libs/libOpenCL*") or glob.glob(package + ".libs/libOpenCL*"):
            # Global symbols come before those of the libraries that a module brings.
            ctypes.CDLL("libOpenCL.so.1", os.RTLD_GLOBAL)


def run_hidden_sitecustomize() -> None:
    """Runs the file of this name that Python would have found without this one."""
    here = os.path.dirname(__file__)
    sys.path[:] = [folder for folder in sys.path if folder != here]
    own = sys.modules.pop(__name__)
    try:
        importlib.import_module(__name__)
    except ModuleNotFoundError as missing:
        if missing.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, own)


sys.meta_path.insert(0, LoaderFirst)
run_hidden_sitecustomize()
