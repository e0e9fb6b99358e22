"""lanepack run: the program's arguments and status, the devices' reports, and the loader."""

import ctypes
import json
import os
import re
import shutil
import signal
import sys
from pathlib import Path

import pytest
from layer_support import (
    COMMAND,
    DESCRIBE,
    DEVICE,
    LAYER,
    NATIVE,
    NVIDIA,
    SERVING,
    described,
    execute,
    output_of,
    run,
)


def test_arguments_streams_and_status_pass_through():
    words = ["", "two words", "[a,b]", "--", "--help", "--width", "$HOME", "{}", "'", "*"]
    script = 'cat; printf "<%s>" "$@"; exit 42'
    done = run("--", "sh", "-c", script, "sh", *words, stdin="input")
    assert (done.returncode, done.stdout) == (42, "input" + "".join(f"<{w}>" for w in words))


def test_a_signal_ends_the_command_as_it_ends_the_program():
    assert run("--", "sh", "-c", "kill -TERM $$").returncode == -signal.SIGTERM


def test_a_parent_that_ignores_its_children_changes_no_outcome():
    ignoring = ["bash", "-c", 'trap "" CHLD; exec "$@"', "bash"]
    nowhere = {"OCL_ICD_VENDORS": "/nonexistent", "OCL_ICD_FILENAMES": ""}
    done = execute(*ignoring, COMMAND, "run", "--", "echo", "started", **nowhere)
    assert (done.returncode, done.stdout) == (1, "")
    assert "no OpenCL device" in done.stderr
    ignored = ["grep", "SigIgn", "/proc/self/status"]
    inherited = output_of(execute(*ignoring, *ignored))
    assert inherited != output_of(execute(*ignored))
    assert output_of(execute(*ignoring, COMMAND, "run", "--", *ignored)) == inherited


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ([], 1, "name a program"),
        (["--width", "12", "--", "echo"], 1, "1, 8, 16, 32 or 64, not 12"),
        (["--width", "8", "--width", "16", "--", "echo"], 105, "give one positive number"),
        (["--width", "a=12", "--", "echo"], 1, "as in --width softmax=32; not a=12"),
        (["--width", "a=8", "--width", "a=16", "--", "echo"], 1, "one width"),
        (["--like", "lnl", "--width", "a=8", "--", "echo"], 1, "lnl has no subgroups of width 8"),
        (["--width", "1", "--intel", "--", "echo"], 1, "does not go with --intel"),
        (["--like", "voodoo", "--", "echo"], 1, "no GPU 'voodoo'; it knows: skl tgllp"),
        (["--like", "lnl", "--width", "8", "--", "echo"], 1, "lnl has no subgroups of width 8"),
        (["--like", "gfx906", "--intel", "--", "echo"], 1, "does not go with --like gfx906"),
        (["--width", "1", "--check", "--", "echo"], 1, "does not go with --check"),
        (["--backend", "emulated", "--", "echo"], 1, "no back end 'emulated'"),
        (["--device", "no such", "--", "echo"], 1, "no device matches 'no such'"),
        (["--", "/no/such/program"], 127, "cannot run '/no/such/program'"),
    ],
)
def test_bad_input_names_its_cause(words, status, cause):
    done = run(*words)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr


@pytest.mark.skipif(NVIDIA, reason="the layer gives NVIDIA's devices subgroups")
def test_other_devices_are_left_alone():
    done = run(*(SERVING if NATIVE else []), "--", *DESCRIBE)
    assert described(done) == DEVICE
    assert ("subgroups of its own" if NATIVE else "lp_ functions") in done.stderr


@pytest.mark.skipif(NATIVE, reason="the device has subgroups of its own")
def test_the_driver_version_keeps_caches_of_other_settings_apart():
    settings = [[], ["--width", "8"], ["--intel"]] if NVIDIA else [SERVING]
    drivers = {described(run(*options, "--", *DESCRIBE))["driver"] for options in settings}
    assert len(drivers - {DEVICE["driver"]}) == len(settings)
    assert all(driver.startswith(DEVICE["driver"]) for driver in drivers)


def test_runs_nest_and_keep_other_layers():
    show = ["printenv", "OPENCL_LAYERS"]
    layers = output_of(run("--", COMMAND, "run", "--", *show, OPENCL_LAYERS="/no/other.so"))
    assert [Path(name).name for name in layers.strip().split(":")] == [
        "liblanepack_layer.so",
        "other.so",
    ]


def usual_loader():
    ctypes.CDLL("libOpenCL.so.1")
    return Path(re.search(r"/\S*/libOpenCL\.so\S*", Path("/proc/self/maps").read_text())[0])


@pytest.mark.skipif(NATIVE, reason="the layer leaves no mark on a device with subgroups")
@pytest.mark.parametrize("second", ["the same", "another"])
def test_the_layer_stays_when_a_loader_is_closed_and_one_is_opened(tmp_path, second):
    copy = shutil.copy(usual_loader(), tmp_path / "libOwnLoader.so")
    done = run(*SERVING, "--", *DESCRIBE, copy, copy if second == "the same" else usual_loader())
    assert "cl_khr_subgroups" in described(done)["extensions"]


def with_a_deaf_loader(folder, vendors_variable=b"OCL_ICD_VENDORS"):
    """Like the CUDA toolkit's: a copy of the usual loader that looks for other variables."""
    deaf = usual_loader().read_bytes().replace(b"OPENCL_LAYERS", b"OPENCL_IGNORE")
    (folder / "libOpenCL.so.1").write_bytes(deaf.replace(b"OCL_ICD_VENDORS", vendors_variable))
    (folder / "libOpenCL.so").symlink_to("libOpenCL.so.1")
    search = ":".join(filter(None, [str(folder), os.environ.get("LD_LIBRARY_PATH")]))
    return {"LD_LIBRARY_PATH": search, "XDG_CACHE_HOME": folder}


def drivers():
    vendors = Path(os.environ.get("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"))
    if vendors.suffix != ".icd" and not vendors.is_dir():
        return [str(vendors)]
    files = sorted(vendors.glob("*.icd")) if vendors.is_dir() else [vendors]
    return [file.read_text().strip() for file in files]


def vendors_folder(folder, libraries):
    folder.mkdir()
    for number, library in enumerate(libraries):
        (folder / f"{number}.icd").write_text(library + "\n")
    return folder


def names(done):
    return sorted(device["name"] for device in json.loads(output_of(done)))


@pytest.mark.skipif(NATIVE, reason="the layer leaves no mark on a device with subgroups")
@pytest.mark.parametrize("name", ["libOpenCL.so.1", "libOpenCL.so"])
def test_a_loader_that_ignores_layers_is_passed_over(tmp_path, name):
    done = run(*SERVING, "--", *DESCRIBE, name, **with_a_deaf_loader(tmp_path))
    assert "cl_khr_subgroups" in described(done)["extensions"]
    assert "ignores layers" in done.stderr


@pytest.mark.parametrize("also_listed", [False, True])
def test_drivers_named_by_a_variable_outlast_a_change_of_loader(tmp_path, also_listed):
    listed = vendors_folder(tmp_path / "vendors", drivers() if also_listed else [])
    found = {"OCL_ICD_FILENAMES": ":".join(drivers()), "OCL_ICD_VENDORS": listed}
    done = run("--", *DESCRIBE, **with_a_deaf_loader(tmp_path), **found)
    assert names(done) == names(execute(*DESCRIBE))


def test_a_loader_that_shows_fewer_devices_is_not_taken(tmp_path):
    more = vendors_folder(tmp_path / "vendors", drivers() * 2)
    settings = with_a_deaf_loader(tmp_path, b"OCL_ICD_ITS_OWN") | {"OCL_ICD_ITS_OWN": more}
    if names(execute(*DESCRIBE, **settings)) == names(execute(*DESCRIBE)):
        pytest.skip("this loader shows a driver once, however often it is listed")
    done = run("--", "echo", "started", **settings)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search(r"shows \d of the \d devices", done.stderr)


@pytest.mark.parametrize("entry", ["clInitLayer", "clInitLayerWithProperties"])
def test_old_and_new_loaders_can_start_the_layer(entry):
    done = execute(sys.executable, Path(__file__).with_name("start_layer.py"), LAYER, entry)
    assert output_of(done) == "0 True\n"


def test_a_moved_command_starts_the_program_only_if_its_layer_loads(tmp_path):
    copy = tmp_path / "bin/lanepack"
    copy.parent.mkdir()
    copy.write_bytes(COMMAND.read_bytes())
    copy.chmod(0o755)
    missing = execute(copy, "run", "--", "echo", "started")
    layer = tmp_path / "lib/lanepack" / LAYER.name
    layer.parent.mkdir(parents=True)
    layer.write_text("damaged")
    damaged = execute(copy, "run", "--", "echo", "started")
    for done, cause in [(missing, "is not installed"), (damaged, "loads the layer")]:
        assert (done.returncode, done.stdout) == (1, "")
        assert cause in done.stderr
    layer.write_bytes(LAYER.read_bytes())
    assert output_of(execute(copy, "run", "--", "printenv", "OPENCL_LAYERS")) == f"{layer}\n"
