"""Running programs under `lanepack run --simulate`."""

import os

import pytest
from layer_support import COMMAND, run

TARGETS = ["skl", "tgllp", "dg2"]
FULL = os.environ.get("LANEPACK_TEST_SCOPE") == "full"
STATUS_WITH_FAILURES = 66


def program(name):
    return COMMAND.with_name(name)


def simulate(target, *words, **settings):
    """`words` are options, then -- and the command; or the command alone."""
    return run("--simulate", target, *([] if "--" in words else ["--"]), *words, **settings)


def is_missing_a_tool(done):
    return ": install " in done.stderr and os.environ.get("LANEPACK_REQUIRE_TOOLS") != "1"


TRIAL = simulate("tgllp", "true")
needs_the_simulator = pytest.mark.skipif(is_missing_a_tool(TRIAL), reason=TRIAL.stderr.strip())
