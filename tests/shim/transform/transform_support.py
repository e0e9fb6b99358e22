"""What the transform's tests share."""

import os
from pathlib import Path

import pytest
from layer_support import COMMAND, DEVICE

KERNELS = Path(__file__).with_name("kernels")
FULL = os.environ.get("LANEPACK_TEST_SCOPE") == "full"
# For many kernels on small inputs, where PoCL's optimiser would take most of the time.
UNOPTIMISED = {} if FULL else {"POCL_EXTRA_BUILD_FLAGS": "-cl-opt-disable"}

on_pocl = pytest.mark.skipif("PoCL" not in DEVICE["version"], reason="only PoCL is transformed")


def built(path, package):
    """A program that is built only where `package` is installed."""
    if not path.exists():
        required = os.environ.get("LANEPACK_REQUIRE_TOOLS") == "1"
        (pytest.fail if required else pytest.skip)(f"{package} is not installed")
    return path


def program(name):
    return COMMAND.with_name(name)
