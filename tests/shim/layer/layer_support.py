"""Running programs under the layer of the command at LANEPACK_COMMAND."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

COMMAND = Path(os.environ["LANEPACK_COMMAND"]).resolve()
LAYER = COMMAND.parents[1] / "lib/lanepack/liblanepack_layer.so"
DESCRIBE = [sys.executable, Path(__file__).with_name("describe.py")]


def execute(*words, stdin=None, **variables):
    return subprocess.run(
        words,
        input=stdin,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
        timeout=3000,
    )


def run(*words, **settings):
    return execute(COMMAND, "run", *words, **settings)


def output_of(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_passed(done):
    print(output_of(done))
    assert re.search(r"PASSED +\] [1-9]", done.stdout)


def described(done):
    """The device under test, from the output of describe.py: NVIDIA's, or else the first."""
    devices = json.loads(output_of(done))
    assert devices, "no OpenCL device"
    return max(devices, key=lambda device: "CUDA" in device["version"])


DEVICE = described(execute(*DESCRIBE))
NVIDIA = "CUDA" in DEVICE["version"]
NATIVE = "subgroup" in DEVICE["extensions"]
# The options under which the layer gives this device subgroups, if it has none.
SERVING = [] if NVIDIA else ["--width", "1"]
