"""What differs between systems: names, the user's folders, pipes and child processes."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from cli_support import COMMAND, WINDOWS, assert_refuses, assert_writes, npy_bytes, run, tune

pytestmark = pytest.mark.system

HOME = "Zoë Ødegård 数据"
SETTINGS, CACHE = ("APPDATA", "LOCALAPPDATA") if WINDOWS else ("XDG_CONFIG_HOME", "XDG_CACHE_HOME")
# Bytes that a stream in text mode would change, or end at.
ITEMS = np.uint8([10, 0, 13, 10, 26, 0, 255])
WHERE = ("--where", "x > 0")


@pytest.fixture(autouse=True)
def home(in_empty_folder, tmp_path, monkeypatch):
    Path(HOME).mkdir()
    monkeypatch.setenv(SETTINGS, str(tmp_path / HOME / "settings"))
    monkeypatch.setenv(CACHE, str(tmp_path / HOME / "cache"))
    monkeypatch.delenv("LANEPACK_TUNING_FILE", raising=False)


def test_names_with_spaces_and_other_letters(monkeypatch):
    monkeypatch.setenv("LANEPACK_CACHE", "1")
    name = f"{HOME}/mesures d'été.npy"
    np.save(name, ITEMS)
    assert_writes(ITEMS[ITEMS > 0], name, *WHERE, output=name)
    assert list(Path(HOME, "cache/lanepack/programs").iterdir())
    assert_refuses("ausência.npy", f"{HOME}/ausência.npy", *WHERE)


def test_pipes_carry_every_byte():
    command = [COMMAND, "compact", "-", *WHERE, "-o", "-"]
    done = subprocess.run(command, input=npy_bytes(ITEMS), capture_output=True, timeout=300)
    assert done.stdout == npy_bytes(ITEMS[ITEMS > 0]), done.stderr


def test_the_tuner_saves_in_the_user_s_folder():
    tune("--width", "8")
    file = Path(HOME, "settings/lanepack/tuning.json")
    [entry] = json.loads(file.read_text("utf-8"))["entries"]
    listed = run("devices", "--json", "--width", "8", "--device", entry["device"])
    [device] = json.loads(listed.stdout)
    assert file.samefile(device["tuning_file"]["path"])
    assert device["tuning_file"]["entries"] == 1


@pytest.mark.skipif(not WINDOWS, reason="`lanepack run` works on Linux")
def test_run_says_that_it_needs_linux():
    done = run("run", "--", "cmd")
    assert (done.returncode, "needs Linux" in done.stderr) == (1, True)
