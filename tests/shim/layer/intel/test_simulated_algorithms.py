"""`lanepack check` and the algorithms' properties, on the machine code of Intel's compiler."""

import os
import re

import pytest
from layer_support import COMMAND, assert_passed, output_of
from simulator_support import FULL, TARGETS, needs_the_simulator, program, simulate

pytestmark = needs_the_simulator
PROGRAMS = [
    "sort",
    "table_checks",
    "fold",
    "histogram",
    "segmented",
    "cases",
    "select",
    "monotonic",
    "gather",
    "copy_if",
    "top_k",
    "computed",
    "any_comparison",
    "axis",
]
THIRD = os.environ.get("LANEPACK_TEST_THIRD") or "0"
# Each program has one target, and in each of CI's three turns another.
TURN = int(os.environ.get("LANEPACK_TEST_TURN") or 0)
DEALT = [(name, TARGETS[(k + TURN) % 3]) for k, name in enumerate(PROGRAMS)]
EVERY_PAIR = [(name, target) for name in PROGRAMS for target in TARGETS]


@pytest.mark.parametrize("target", TARGETS if FULL else [TARGETS[TURN]])
def test_lanepack_check(target):
    printed = output_of(simulate(target, COMMAND, "check", *([] if FULL else ["--quick"])))
    assert sorted(re.findall(r"^khr_ballot/(\d+) ", printed, re.M)) == ["16", "32", "8"]


@pytest.mark.parametrize("target", TARGETS if FULL else [TARGETS[TURN - 1]])
def test_the_header_s_hard_cases(target):
    assert_passed(simulate(target, program("shim_test"), "--gtest_filter=cases.*"))


@pytest.mark.parametrize(("name", "target"), EVERY_PAIR if FULL else DEALT)
def test_the_properties(name, target):
    # With one seed, the simulator would repeat one run.
    cases = "--gtest_filter=-*over_many_runs"
    sample = {"LANEPACK_TEST_SCOPE": "sample", "LANEPACK_TEST_THIRD": "" if FULL else THIRD}
    assert_passed(simulate(target, program(f"{name}_test"), cases, **sample))


def test_a_shuffle_of_what_is_spilled():
    """Intel's compiler 22.43 gets this scan wrong, unless it is told not to split variables."""
    scan = [program("fold_test"), "--gtest_filter=scan.accumulates_in_the_outputs_type"]
    assert_passed(simulate("dg2", *scan, LANEPACK_WIDTH=32, LANEPACK_TEST_THIRD="none"))


def test_a_buffer_of_over_4_gib():
    assert_passed(simulate(TARGETS[TURN], program("huge_buffers_test")))
