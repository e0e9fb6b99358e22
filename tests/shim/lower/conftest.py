"""Every test here needs the transform."""

import pytest
from layer_support import COMMAND
from lower_support import built


@pytest.fixture(autouse=True)
def transform():
    return built(COMMAND.parents[1] / "lib/lanepack/lanepack-lower", "llvm-15-dev")
