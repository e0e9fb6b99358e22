"""lanepack tune, on the device."""

import contextlib
import json
import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from cli_support import COMMAND, WINDOWS, large, posix, run, tune

pytestmark = pytest.mark.timed

FILE = Path("config/lanepack/tuning.json")


@pytest.fixture(autouse=True)
def own_tuning_file(tmp_path, monkeypatch):
    monkeypatch.setenv("APPDATA" if WINDOWS else "XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("LANEPACK_TUNING_FILE", raising=False)


def start(*arguments):
    command = [COMMAND, "tune", "--items", "3000", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def worker_of(tuner):
    while True:
        assert tuner.poll() is None
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):  # It has ended.
                is_child = f"PPid:\t{tuner.pid}\n".encode() in (process / "status").read_bytes()
                if is_child and b"tune-worker" in (process / "cmdline").read_bytes():
                    return int(process.name)


@large
def test_two_tuners_at_once_both_save_and_their_choices_are_used():
    with ThreadPoolExecutor() as pool:
        reporter = pool.submit(tune, "--json")
        drawer = tune("--algorithm", "reduce", "--width", "16")
    report = json.loads(reporter.result().stdout)
    bars, progress = drawer.stdout, drawer.stderr
    assert "device copy" in bars and "###" in bars
    assert re.search(r"\d/\d+ s", progress)
    assert "Only the forced" in progress

    [length] = report["lengths"]
    assert length["copy"]["gigabytes_per_second"] > 0
    assert length["chosen"]["width"] in [best["width"] for best in length["widths"]]
    entries = {entry["algorithm"]: entry for entry in json.loads(FILE.read_text())["entries"]}
    assert set(entries) == {"select", "reduce"}
    assert entries["select"]["rows"] == length["chosen"]["rows"]

    [device] = json.loads(run("devices", "--json", "--device", report["device"]).stdout)
    tuned = {
        (c["algorithm"], c["length"]) for c in device["choices"] if c["source"] == "tuning file"
    }
    assert tuned == {("select", "short"), ("reduce", "short")}


@large
@pytest.mark.once
def test_a_variant_that_met_no_rival_is_not_saved():
    briefly = ("tune", "--items", "3000", "--budget", "0.001")
    done = run(*briefly)
    assert done.returncode == 1
    assert "nothing is saved, since only one variant was timed" in done.stderr
    assert "Chosen" not in done.stdout
    assert not FILE.exists()
    report = json.loads(run(*briefly, "--json", "--dry-run").stdout)
    assert (report["entries"], report["undecided"]) == ([], "only one variant was timed")


@posix
@large
@pytest.mark.once
def test_a_crash_costs_one_candidate():
    tuner = start("--budget", "1", "--json", "--dry-run")
    os.kill(worker_of(tuner), signal.SIGKILL)
    report = json.loads(tuner.communicate()[0])
    assert tuner.returncode == 0
    assert report["candidates"][0]["failure"] == "crashed: Killed"
    assert report["lengths"][0]["chosen"]["variant"] != report["candidates"][0]["variant"]
    assert not FILE.parent.exists()


@posix
@large
@pytest.mark.once
def test_a_hang_costs_one_candidate():
    tuner = start("--budget", "12", "--json", "--dry-run")
    tuner.stderr.readline()
    stopped = worker_of(tuner)
    os.kill(stopped, signal.SIGSTOP)
    report = json.loads(tuner.communicate()[0])
    assert tuner.returncode == 0
    assert any("failure" in candidate for candidate in report["candidates"])
    assert report["lengths"][0]["chosen"]["milliseconds"] > 0
    assert not Path(f"/proc/{stopped}").exists()


@pytest.mark.once
@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": "lan', "damaged"), ('{"version": 9}', "newer")]
)
def test_an_unusable_file_is_reported_ignored_and_kept(text, cause):
    FILE.parent.mkdir(parents=True)
    FILE.write_text(text)
    refused = run("tune")
    assert refused.returncode != 0
    assert cause in refused.stderr and str(FILE) in refused.stderr
    ignored = run("flags", "--backend=emulated")
    assert ignored.returncode == 0
    assert ignored.stderr.count(cause) == 1
    assert FILE.read_text() == text


@pytest.mark.once
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--budget 0", "--budget"),
        ("--budget nan", "--budget"),
        ("--item-bytes 3", "--item-bytes"),
        ("--algorithm shuffle", "--algorithm"),
        ("--items 1000000000000000", "has room for"),
        ("--source k.cl", "--offline"),
        ("--backend ptx --width 64", "it can run"),
    ],
)
def test_bad_options_are_refused(arguments, cause):
    done = run("tune", *arguments.split())
    assert done.returncode > 0
    assert cause in done.stderr
    assert not FILE.exists()
