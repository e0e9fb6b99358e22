"""Runs the C++ programs of this folder under each setting that suits the device."""

import os

import pytest
from layer_support import (
    COMMAND,
    DEVICE,
    LAYER,
    NATIVE,
    NVIDIA,
    SERVING,
    assert_passed,
    execute,
    output_of,
    run,
)

LAYER_TEST = COMMAND.with_name("layer_test")
POCL_WITHOUT_SUBGROUPS = "PoCL" in DEVICE["version"] and not NATIVE
NVIDIA_SETTINGS = ["", "--width 8", "--width 16", "--intel"]


@pytest.mark.skipif(NATIVE, reason="the device has subgroups of its own")
@pytest.mark.parametrize("options", NVIDIA_SETTINGS if NVIDIA else [" ".join(SERVING)])
def test_standard_api(options):
    assert_passed(run(*options.split(), "--", LAYER_TEST, POCL_DEVICES="pthread basic"))


@pytest.mark.skipif(not NVIDIA, reason="the layer's header serves only NVIDIA at these widths")
@pytest.mark.parametrize("backend", ["intel", "khr", "khr_ballot"])
def test_lanepack_s_own_back_ends_run_on_the_layer(backend):
    bench = [COMMAND, "bench", "--backend", backend, "--items", "1000000"]
    assert f"variant: {backend}/16" in output_of(
        run("--intel", "--width", "16", "--", *bench, "--width", "16")
    )


def test_khronos_header_without_the_layer():
    assert_passed(execute(LAYER_TEST, "--gtest_filter=khronos_header.*"))


@pytest.mark.skipif(not POCL_WITHOUT_SUBGROUPS, reason="only PoCL 3.1 can pretend to be NVIDIA")
def test_intel_mode_on_a_pretended_gpu():
    done = execute(
        LAYER_TEST,
        "--gtest_filter=intel.*:queries.*:*require:*binaries*:*macro*:*several*",
        OPENCL_LAYERS=f"{COMMAND.with_name('libpretend_nvidia.so')}:{LAYER}",
        LANEPACK_LAYER_INTEL=1,
        LANEPACK_DEVICE="pthread",
        POCL_DEVICES="pthread basic",
    )
    assert_passed(done)


@pytest.mark.parametrize("options", ["", "--intel"] if NVIDIA else [""])
def test_opencv_multiplies_matrices(tmp_path, options):
    gemm = COMMAND.with_name("opencv_gemm")
    if not gemm.exists():
        required = os.environ.get("LANEPACK_REQUIRE_TOOLS") == "1"
        (pytest.fail if required else pytest.skip)("libopencv-core-dev is not installed")
    if NATIVE and os.environ.get("LANEPACK_TEST_SCOPE") != "full":
        pytest.skip("OpenCV's subgroup kernels compile slowly here; the full scope has them")
    kind = ":GPU:" if NVIDIA else ":CPU:"
    done = run(
        *options.split(), "--", gemm, OPENCV_OPENCL_DEVICE=kind, OPENCV_OPENCL_CACHE_DIR=tmp_path
    )
    print(output_of(done))
    # OpenCV falls back in silence. Its cache shows which kernel it took.
    [binary] = tmp_path.rglob("*gemm*.bin")
    wants_subgroups = options == "--intel" or "cl_intel_subgroups" in DEVICE["extensions"]
    assert ("intel_gemm" in binary.name) == wants_subgroups
