"""The OpenCL API under the simulator, on each target and in both binary formats."""

import re

import pytest
from layer_support import assert_passed
from simulator_support import (
    STATUS_WITH_FAILURES,
    TARGETS,
    TRIAL,
    needs_the_simulator,
    program,
    simulate,
)

pytestmark = needs_the_simulator
API = [program("simulated_test"), "--gtest_brief=1"]
# Later drivers make zebin by default, and the newest nothing else.
MAKES_BOTH_FORMATS = "driver 22." in TRIAL.stderr


@pytest.mark.parametrize("target", TARGETS)
def test_the_api(target):
    made = "patch tokens" if MAKES_BOTH_FORMATS else ""
    assert_passed(simulate(target, *API, "--gtest_filter=-failures.*", LANEPACK_TEST_FORMAT=made))


@pytest.mark.skipif(not MAKES_BOTH_FORMATS, reason="test_the_api has this driver's one format")
@pytest.mark.parametrize("target", TARGETS)
def test_zebin(target):
    cases = "--gtest_filter=launches.*:programs.*:printing.*:shared_memory.*"
    zebin = {"IGC_EnableZEBinary": 1, "LANEPACK_TEST_FORMAT": "zebin"}
    assert_passed(simulate(target, *API, cases, **zebin))


@pytest.mark.parametrize(("target", "width"), [("skl", "8"), ("tgllp", "32"), ("dg2", "16")])
def test_a_forced_width(target, width):
    cases = "--gtest_filter=launches.*width*:launches.*local*:launches.spill:*a_stack"
    done = simulate(target, "--width", width, "--", *API, cases)
    assert_passed(done)
    # Driver 22.43 makes no recursive function so wide, and in 26.27 a late attribute would lose.
    assert width != "32" or "cannot force width 32, so the compiler chooses for: " in done.stderr


def test_functions_that_are_called_by_their_addresses():
    zebin = int(not MAKES_BOTH_FORMATS)  # Driver 22.43 cannot link such a call in its own zebin.
    cases = "--gtest_filter=launches.*a_stack:launches.*generic*"
    # Here the compiler of 22.43 does not ask the driver for the sizes that such a function reads.
    cases += "" if MAKES_BOTH_FORMATS else ":launches.*functions*"
    assert_passed(simulate("dg2", *API, cases, IGC_FunctionControl=4, IGC_EnableZEBinary=zebin))


@pytest.mark.parametrize("target", TARGETS)
def test_a_failed_launch_is_named_and_fails_a_program_that_succeeds(target):
    done = simulate(target, *API, "--gtest_filter=failures.*")
    assert "PASSED  ] 3 tests" in done.stdout, done.stdout
    assert done.returncode == STATUS_WITH_FAILURES
    assert len(re.findall("kernel strays: .* outside every buffer", done.stderr)) == 3
    assert done.stderr.endswith("lanepack: the simulator had 3 failures\n")
