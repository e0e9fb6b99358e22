"""Tests of the command at LANEPACK_COMMAND, each in an empty folder of its own."""

import os

import pytest

pytest.register_assert_rewrite("cli_support")


def pytest_configure(config):
    config.addinivalue_line("markers", "offline: needs no OpenCL device")
    config.addinivalue_line("markers", "once: needs a device, but is the same on every one")
    config.addinivalue_line("markers", "timed: the command works to a budget of time")
    config.addinivalue_line("markers", "system: a short test of what differs between systems")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def spare_pocl_s_optimiser(request, monkeypatch):
    """Tests that are the same on every device are not about a kernel's machine code."""
    marks = {mark.name for mark in request.node.iter_markers()}
    if "once" in marks and "timed" not in marks and os.environ.get("LANEPACK_TEST_SCOPE") != "full":
        monkeypatch.setenv("POCL_EXTRA_BUILD_FLAGS", "-cl-opt-disable")


@pytest.fixture
def without_devices(monkeypatch):
    monkeypatch.setenv("LANEPACK_DEVICE", "a device that is not there")
    monkeypatch.setenv("OCL_ICD_VENDORS", "/nonexistent")
    monkeypatch.delenv("OCL_ICD_FILENAMES", raising=False)
