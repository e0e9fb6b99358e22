"""Tests of the installed lanepack package. tests/install/python.sh builds one and runs them."""

import os

import hypothesis
import lanepack
import pytest

pytest.register_assert_rewrite("python_support")

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200 if os.environ.get("LANEPACK_TEST_SCOPE") == "full" else 25,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "error::lanepack.ExpressionWarning")
    config.addinivalue_line("markers", "optimised: long, or about arithmetic that tracing writes")


@pytest.fixture(scope="session")
def queue():
    cl = pytest.importorskip("pyopencl")
    if "WINEPREFIX" in os.environ:
        pytest.skip("PyOpenCL's wheel has a loader of its own, which finds no driver under Wine")
    name = lanepack.Engine().device_name
    devices = [device for platform in cl.get_platforms() for device in platform.get_devices()]
    return cl.CommandQueue(cl.Context([next(d for d in devices if name.startswith(d.name))]))


@pytest.fixture(scope="session", params=["numpy", "pyopencl"])
def place(request):
    """Turns a NumPy array into the kind under test, with the same offset and strides."""
    from python_support import on_device

    if request.param == "numpy":
        return lambda array: array
    queue = request.getfixturevalue("queue")
    return lambda array: on_device(queue, array)


@pytest.fixture(params=["few", "many"])
def mover(request, monkeypatch):
    """Whether kept rows count as few, which they would for so few as tests have."""
    if request.param == "many":
        monkeypatch.setattr(lanepack._tables.selection, "_FEW_ROWS", 0)
