"""lanepack devices, flags, header and check."""

import json
import shlex
from pathlib import Path

import pytest
from cli_support import run


def output(*arguments):
    done = run(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_devices_reports_probes_choices_and_the_lane_mapping():
    forced = ["--device", "0", "--backend", "emulated", "--width", "8"]
    [device] = json.loads(output("devices", "--json", *forced))
    assert {"backend": "emulated", "width": 8, "passed": True} in device["probes"]
    assert (device["copy_if"]["backend"], device["copy_if"]["width"]) == ("emulated", 8)
    assert device["copy_if"]["reason"]
    places = [place for row in device["kernels"]["lane_mapping"] for place in row]
    assert places == [[item // 8, item % 8] for item in range(36)]

    text = output("devices", *forced)
    assert device["name"] in text
    assert device["copy_if"]["variant"] in text
    rows = [row.split(maxsplit=1) for row in text.splitlines()]
    for chosen in device["choices"][::2]:  # Those for long arrays, which have the label.
        label = chosen["algorithm"].replace("select", "copy_if")
        assert [label, chosen["variant"] + " for long arrays of uint"] in rows


def test_flags_name_the_headers_and_the_target():
    flags = shlex.split(output("flags", "--backend", "emulated", "--width", "16"))
    assert Path(flags[0].removeprefix("-I"), "lanepack/subgroup.h").is_file()
    assert {"-DLP_BACKEND=LP_BACKEND_EMULATED", "-DLP_WIDTH=16"} <= set(flags)


@pytest.mark.offline
def test_a_header_is_one_file():
    text = output("header", "work_group.h")
    assert "#define LP_SUBGROUP" in text
    assert "#define LP_WORK_GROUP(" in text
    assert "\n#include" not in text
    assert "sub_group_ballot" in output("header", "khronos.h")
    assert "subgroup_vector.h" in run("header", "absent.h").stderr


def test_check_prints_a_row_for_the_forced_target():
    rows = output("check", "--quick", "--backend", "emulated", "--width", "32").splitlines()
    assert rows[1].split() == ["lanes", "movement", "arithmetic", "memory"]
    assert [row.split()[0] for row in rows[2:]] == ["emulated/32"]
    assert rows[2].count(" ok") == 4


@pytest.mark.parametrize("command", ["flags", "check", "devices"])
def test_a_width_that_the_device_lacks_is_refused_with_those_it_has(command):
    done = run(command, "--width", "12")
    assert done.returncode != 0
    assert "emulated/32" in done.stderr
