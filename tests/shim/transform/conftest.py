"""Every test here needs the transform."""

import pytest
from layer_support import COMMAND
from transform_support import built


@pytest.fixture(autouse=True)
def transform():
    return built(COMMAND.parents[1] / "lib/lanepack/lanepack-transform", "llvm-15-dev")
