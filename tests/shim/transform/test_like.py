"""lanepack run --like: lanepack's own Intel variants, and OpenCV's."""

import json

import pytest
from layer_support import COMMAND, assert_passed, output_of, run
from transform_support import FULL, UNOPTIMISED, built, on_pocl, program

pytestmark = on_pocl


def like(target, *command, **variables):
    return run("--like", target, "--check", "--", *command, **variables)


@pytest.mark.parametrize(
    ("target", "name", "work_group", "fp64", "widths"),
    [
        ("skl", "HD Graphics 530", 256, True, [8, 16, 32]),
        ("tgllp", "Iris(R) Xe", 512, False, [8, 16, 32]),
        ("dg2", "A770", 1024, False, [8, 16, 32]),
        ("lnl", "140V", 1024, True, [16, 32]),
        ("gfx906", "gfx906", 256, True, [64]),
    ],
)
def test_the_device_answers_as_the_gpu(target, name, work_group, fp64, widths):
    [platform] = json.loads(output_of(like(target, "clinfo", "--json")))["devices"]
    [device] = platform["online"]
    assert name in device["CL_DEVICE_NAME"]
    assert device["CL_DEVICE_TYPE"]["type"] == ["CL_DEVICE_TYPE_GPU"]
    assert device["CL_DEVICE_VENDOR_ID"] == (0x1002 if widths == [64] else 0x8086)
    assert device["CL_DEVICE_MAX_WORK_GROUP_SIZE"] == work_group
    assert device["CL_DEVICE_MAX_NUM_SUB_GROUPS"] == work_group // widths[0]
    assert device.get("CL_DEVICE_SUB_GROUP_SIZES_INTEL", [64]) == widths
    assert ("cl_khr_fp64" in device["CL_DEVICE_EXTENSIONS"]) == fp64
    assert "lanepack" in device["CL_DRIVER_VERSION"]


@pytest.mark.parametrize("command", ["tune", "tune --json --dry-run", "report -o page.md"])
def test_the_cpu_s_times_are_never_recorded_as_the_gpu_s(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    done = like("tgllp", COMMAND, *command.split(), LANEPACK_TUNING_FILE=tmp_path / "tuning.json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "the CPU only poses as Intel(R) Iris(R) Xe" in done.stderr
    assert not [*tmp_path.glob("*.json"), *tmp_path.glob("*.md")]


def test_a_double_does_not_build_where_the_gpu_has_none():
    source = "kernel void wide(global double* out) {}"
    done = like("tgllp", program("transform_launch"), "/dev/stdin", stdin=source)
    assert done.returncode == 1
    assert "source:1:" in done.stderr and "cl_khr_fp64" in done.stderr


@pytest.mark.parametrize("target", ["tgllp", "gfx906"] + (["skl", "dg2", "lnl"] if FULL else []))
def test_lanepack_check(target):
    assert "khr_ballot" in output_of(like(target, COMMAND, "check", "--quick", **UNOPTIMISED))


@pytest.mark.parametrize(
    "name",
    [
        "copy_if",
        "select",
        "fold",
        "segmented",
        "gather",
        "histogram",
        "computed",
        "sort",
        "top_k",
        "cases",
    ],
)
def test_the_algorithms(name):
    sample = {} if FULL else {"LANEPACK_TEST_THIRD": "none", "GTEST_FILTER": "-*256_bytes*"}
    has_long_inputs = name == "cases"
    options = {} if has_long_inputs else UNOPTIMISED
    assert_passed(like("tgllp", program(f"{name}_test"), **sample, **options))


@pytest.mark.parametrize(
    ("name", "kernels"),
    [("gemm", [b"intelblas_gemm"]), ("vision", [b"-DCV_USE_SUBGROUPS=1", b"-D KERNEL_GEMM_LIKE"])],
)
def test_opencv_takes_its_subgroup_kernels(tmp_path, name, kernels):
    command = built(program(f"opencv_{name}"), "OpenCV")
    settings = {"OPENCV_OPENCL_CACHE_DIR": tmp_path, "OPENCV_OPENCL_DEVICE": ":GPU:"}
    done = like("skl", command, **settings, **UNOPTIMISED)
    print(output_of(done))
    # OpenCV falls back in silence. Its cache shows which kernels it took.
    cached = b"".join(file.read_bytes() for file in tmp_path.rglob("*.bin"))
    assert all(kernel in cached for kernel in kernels)
    assert "fail" not in done.stderr.lower()
