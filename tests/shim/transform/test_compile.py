"""lanepack compile, and what PoCL gets where there is no transform."""

import json
import re

import pytest
from layer_support import COMMAND, DEVICE, execute, output_of, run
from transform_support import on_pocl, program

pytestmark = on_pocl

RANKS = """#include "lanepack/subgroup.h"
#include "step.h"
LP_KERNEL void ranks(global uint* out) {
  LP_SUBGROUP(sg);
  out[get_global_id(0)] = STEP * lp_rank(sg, true) + FIRST;
}
"""
MISCOMPILES = int(re.search(r"\d+", DEVICE["driver"])[0]) < 7


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "my kernels"
    folder.mkdir()
    (folder / "step.h").write_text("#define STEP 2")
    (folder / "ranks.cl").write_text(RANKS)
    return folder / "ranks.cl"


def ranks_at(width):
    return " ".join(str(2 * (item % 20 % width) + 100) for item in range(40)) + " "


@pytest.mark.parametrize(
    ("arguments", "settings", "width"),
    [(["--width", "8"], {}, 8), ([], {"LANEPACK_WIDTH": 16}, 16), ([], {}, 32)],
)
def test_the_output_needs_no_layer_option_or_header(source, arguments, settings, width):
    plain = source.parents[1] / "plain.cl"
    words = [source, *arguments, "--options=-DFIRST=100", "-o", plain]
    output_of(execute(COMMAND, "compile", *words, OCL_ICD_VENDORS="/nowhere", **settings))
    launch = [program("transform_launch"), plain, "ranks"]
    assert output_of(execute(*launch)) == ranks_at(width)
    if width == 8:
        assert output_of(execute(*launch, OPTIONS="-cl-std=CL1.2 -Werror")) == ranks_at(8)
        assert output_of(run("--width", "64", "--", *launch)) == ranks_at(8)


def test_a_failure_names_the_file_and_leaves_the_output_as_it_was(source):
    plain = source.with_name("plain.cl")
    plain.write_text("before")
    for words, cause in [
        ([source, "--options=", "-o", plain], f"{source}:5:54: error: use of undeclared"),
        ([source, "--width", "12", "-o", plain], "12"),
        ([source.with_name("absent.cl"), "-o", plain], "absent.cl"),
        ([source, "-o", source], "would replace"),
    ]:
        done = execute(COMMAND, "compile", *words)
        assert done.returncode != 0 and cause in done.stderr
    assert (plain.read_text(), source.read_text()) == ("before", RANKS)


def test_without_the_transform_compile_says_what_to_install(source):
    done = execute(COMMAND, "compile", source, "-o", "-", LANEPACK_TRANSFORM="/nowhere")
    assert (done.returncode, done.stdout) == (1, "")
    assert "install clang-15 and llvm-15-dev" in done.stderr


def test_the_emulation_is_not_chosen_where_it_is_miscompiled(source):
    source.write_text('#include "lanepack/subgroup.h"\nLP_KERNEL void nothing(void) {}')
    without = {"LANEPACK_TRANSFORM": "/nowhere"}
    for command, settings, way_out in [
        ([program("build_kernel"), source], without, "install clang-15 and llvm-15-dev"),
        ([COMMAND, "flags"], {}, "lanepack compile"),
    ]:
        done = execute(*command, **settings)
        assert done.returncode == MISCOMPILES
        if MISCOMPILES:
            assert way_out in done.stderr and "LANEPACK_BACKEND=emulated" in done.stderr
        output_of(execute(*command, **settings, LANEPACK_BACKEND="emulated"))


def test_devices_shows_what_kernels_get():
    def kernels(**settings):
        listed = execute(COMMAND, "devices", "--json", "--device", "0", **settings)
        return json.loads(output_of(listed))[0]["kernels"]

    usual = kernels()
    assert usual["transformed"]
    assert sum(usual["lane_mapping"], []) == [[item // 32, item % 32] for item in range(36)]
    assert ("refusal" in kernels(LANEPACK_TRANSFORM="/nowhere")) == MISCOMPILES


def test_the_algorithms_do_not_start_the_transform(tmp_path):
    spy = tmp_path / "spy"
    spy.write_text('#!/bin/sh\ntouch "$0.started"\n')
    spy.chmod(0o755)
    output_of(execute(COMMAND, "bench", "--items", "1000", LANEPACK_TRANSFORM=spy))
    assert not spy.with_suffix(".started").exists()
    execute(COMMAND, "compile", "-", "-o", "-", stdin="", LANEPACK_TRANSFORM=spy)
    assert spy.with_suffix(".started").exists()
