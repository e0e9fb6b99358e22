"""lanepack run --width on a CPU."""

import shutil
from pathlib import Path

import pytest
from layer_support import (
    COMMAND,
    DESCRIBE,
    DEVICE,
    assert_passed,
    described,
    execute,
    output_of,
    run,
)
from transform_support import FULL, KERNELS, UNOPTIMISED, on_pocl, program

pytestmark = on_pocl

MORE = ["--width 16", "--width 32"] if FULL else []


@pytest.mark.parametrize("options", ["--intel", "--width 64 --check", *MORE])
def test_standard_api(options):
    settings = {"POCL_DEVICES": "pthread basic"} | ({} if options == "--intel" else UNOPTIMISED)
    assert_passed(run(*options.split(), "--", program("layer_test"), **settings))


@pytest.mark.parametrize("options", ["--like tgllp --width 16", "--width 64 --check", *MORE])
def test_language_and_host_calls(options):
    assert_passed(
        run(*options.split(), "--", program("transform_test"), "--gtest_filter=-by_default*")
    )


def test_without_the_layer():
    assert_passed(execute(program("transform_test"), "--gtest_filter=-api.*"))


def test_arithmetic_is_the_drivers():
    plain = output_of(execute(program("transform_scalars"))).splitlines()
    transformed = output_of(run("--width", "8", "--", program("transform_scalars"))).splitlines()
    assert len(plain) > 100_000
    assert [pair for pair in zip(plain, transformed, strict=True) if pair[0] != pair[1]][:5] == []


def test_generated_kernels_in_divergent_flow():
    only = "--gtest_filter=divergent*"
    assert_passed(run("--intel", "--check", "--", program("generated_test"), only, **UNOPTIMISED))


@pytest.mark.parametrize("instructions", ["own", "avx2"])
def test_generated_kernels_of_every_shape(instructions):
    settings = {}
    if instructions == "avx2":
        if "avx512" not in Path("/proc/cpuinfo").read_text():
            pytest.skip("this CPU has no wider vectors to hide")
        settings = {"POCL_KERNELLIB_NAME": "avx2", "POCL_LLVM_CPU_NAME": "haswell"}
    assert_passed(run("--intel", "--width", "64", "--", program("transform_generated"), **settings))


def test_a_refused_program_without_subgroups_goes_to_the_driver_unless_it_is_checked():
    source = 'kernel void seven(global uint* out) { __asm__ volatile("nop"); *out = 7; }'
    launch = ["--", program("transform_launch"), "/dev/stdin", "seven"]
    assert output_of(run("--width", "8", *launch, stdin=source)).startswith("7 0 ")
    checked = run("--check", *launch, stdin=source)
    assert checked.returncode == 1
    assert "source:1: error: lanepack's transform does not support assembly" in checked.stderr


def test_a_kernel_may_be_given_a_width_of_its_own():
    body = "(global uint* out) { out[get_global_id(0)] = sub_group_reduce_add(1); }"
    source = "".join(f"kernel void {name}{body}" for name in "abc")
    source += f"kernel __attribute__((intel_reqd_sub_group_size(16))) void d{body}"
    widths = ["--width", "a=64", "--width", "8", "--width", "b=16", "--width", "d=8"]
    launch = [*widths, "--", program("transform_launch"), "/dev/stdin", *"abcd"]
    assert output_of(run(*launch, stdin=source)).split()[::40] == ["20", "16", "8", "16"]
    source = '#include "lanepack/subgroup.h"\nLP_KERNEL void a(global uint* out) {'
    source += "LP_SUBGROUP(sg); *out = lp_count(sg, 1); }"
    refused = run(*launch, stdin=source, OPTIONS=f"-I{KERNELS.parents[3] / 'shim/include'}")
    assert "source:2: error: a program on lanepack's header has one width" in refused.stderr


def test_lanepack_s_own_algorithms():
    assert "copy_if" in output_of(run("--width", "16", "--", COMMAND, "bench", "--items", "100000"))


def test_without_the_transform_run_says_what_to_install(tmp_path, transform):
    shutil.copytree(transform.parent, tmp_path / "lib/lanepack", ignore=lambda *_: [transform.name])
    (tmp_path / "bin").mkdir()
    command = shutil.copy(COMMAND, tmp_path / "bin")
    left = execute(command, "run", "--width", "16", "--", *DESCRIBE)
    assert described(left) == DEVICE
    refused = execute(command, "run", "--check", "--", "echo", "started")
    assert (refused.returncode, refused.stdout) == (1, "")
    for done in [left, refused]:
        assert "install clang-15 and llvm-15-dev" in done.stderr
