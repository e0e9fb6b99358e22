"""What the wheel installs."""

import ast
import importlib.metadata
import os
import subprocess
import sys
from pathlib import Path

import lanepack as lp
import pytest

PREFIX = Path(sys.prefix).resolve()
COMMAND = PREFIX / "bin/lanepack"


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_the_command_and_its_headers():
    assert output_of(COMMAND, "--version") == lp.__version__
    assert lp.__version__ == importlib.metadata.version("lanepack")
    assert output_of(COMMAND, "flags", "--backend=emulated").startswith(f"-I{PREFIX / 'include'} ")


def test_the_command_runs_a_program_under_its_layer():
    under_layer = (COMMAND, "run", "--width", "1", "--")
    layer = output_of(*under_layer, "printenv", "OPENCL_LAYERS")
    assert Path(layer).is_relative_to(PREFIX / "lib")
    describe = Path(__file__).parents[2] / "shim/layer/describe.py"
    assert "cl_khr_subgroups" in output_of(*under_layer, sys.executable, describe)


def test_the_layer_reaches_pyopencl_s_wheel_and_keeps_a_sitecustomize(tmp_path, monkeypatch):
    pytest.importorskip("pyopencl")
    (tmp_path / "sitecustomize.py").write_text("print('theirs')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    script = """
import pyopencl as cl
print(*(device.extensions for each in cl.get_platforms() for device in each.get_devices()))
"""
    words = output_of(COMMAND, "run", "--width", "1", "--", sys.executable, "-c", script).split()
    assert words[0] == "theirs"
    assert "cl_khr_subgroups" in words


def test_the_simulator_reaches_pyopencl_s_wheel():
    pytest.importorskip("pyopencl")
    simulate = (COMMAND, "run", "--simulate", "tgllp", "--")
    refusal = subprocess.run([*simulate, "true"], capture_output=True, text=True).stderr
    if ": install " in refusal and os.environ.get("LANEPACK_REQUIRE_TOOLS") != "1":
        pytest.skip(refusal)
    script = """
import lanepack as lp, numpy as np, pyopencl as cl, pyopencl.array
[platform] = cl.get_platforms()
items = cl.array.to_device(cl.CommandQueue(cl.Context(platform.get_devices())), np.arange(5))
print((items * 3).get(), lp.copy_if(np.arange(5), "x & 1"))
"""
    assert output_of(*simulate, sys.executable, "-c", script) == "[ 0  3  6  9 12] [1 3]"


def test_the_types_are_shipped_and_declare_the_whole_module():
    package = Path(lp.__file__).parent
    assert (package / "py.typed").exists()
    stub = ast.parse((package / "_core.pyi").read_text())
    declared = {node.name for node in stub.body if hasattr(node, "name")}
    assert declared == {name for name, bound in vars(lp._core).items() if callable(bound)}


def test_pyopencl_is_optional():
    script = """
import sys
sys.modules["pyopencl"] = None
import lanepack, numpy
print(lanepack.count_if(numpy.int32([1, 0, 2])))
"""
    assert output_of(sys.executable, "-c", script) == "2"
