"""lanepack run --simulate with --profile and --listing, on the kernels of known.cl."""

import json
import re
import signal
from pathlib import Path

import pytest
from profile_support import profiled
from simulator_support import TARGETS, needs_the_simulator, program

pytestmark = needs_the_simulator
KNOWN = Path(__file__).with_name("known.cl")
LAUNCH = program("profile_launch")
KERNELS = ["dense", "shifted", "strided", "sixteen_banks", "four_banks", "one_bank"]
KERNELS += ["one_lane_in_four", "roots", "much_local_memory", "spills"]
THREADS = 16


@pytest.fixture(scope="module", params=TARGETS)
def known(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("known")
    return profiled(folder, request.param, LAUNCH, KNOWN, "1", *KERNELS, listing=True)


def messages(launch, kind):
    return [each for each in launch["messages"] if each["kind"] == kind]


def line_of(text):
    return 1 + next(k for k, line in enumerate(KNOWN.read_text().splitlines()) if text in line)


def test_each_launch_has_an_object_whose_parts_add_up(known):
    assert [launch["kernel"] for launch in known.launches] == KERNELS
    for launch in known.launches:
        assert (launch["width"], launch["work_groups"], launch["threads"]) == (16, 4, THREADS)
        by_kind = launch["instructions_by_kind"]
        assert sum(by_kind.values()) == launch["instructions"] > launch["uniform_instructions"]
        for kind in ["global", "local", "scratch"]:
            assert sum(each["executed"] for each in messages(launch, kind)) == by_kind[kind]
        assert 0 < launch["registers_used"] <= launch["registers"] == 128
        assert launch["modelled"]["nanoseconds"] >= launch["modelled"]["dram_nanoseconds"] > 0


@pytest.mark.parametrize(("kernel", "lines"), [("dense", 1), ("shifted", 2), ("strided", 16)])
def test_cache_lines_of_a_store(known, kernel, lines):
    store = messages(known[kernel], "global")[-1]
    assert (store["executed"], store["lanes"], store["bytes"]) == (THREADS, 256, 1024)
    assert store["cache_lines"] == THREADS * lines


@pytest.mark.parametrize(
    ("kernel", "conflicts"), [("sixteen_banks", 0), ("four_banks", 3), ("one_bank", 15)]
)
def test_bank_conflicts_of_a_store(known, kernel, conflicts):
    store, load = messages(known[kernel], "local")
    assert (store["bank_conflicts"], load["bank_conflicts"]) == (THREADS * conflicts, 0)
    assert known[kernel]["bank_conflicts"] == THREADS * conflicts


def test_lanes_active(known):
    assert known["dense"]["lanes_active"] == 1
    assert 0.25 <= known["one_lane_in_four"]["lanes_active"] < 0.3


def test_a_loop_counts_each_time(known):
    assert known["roots"]["instructions_by_kind"]["math"] == THREADS * 10


def test_local_memory_is_rounded_up(known):
    launch = known["much_local_memory"]
    assert launch["local_bytes"] == 36000
    assert launch["occupancy"]["rounded_local_bytes"] == 65536


def test_spills(known):
    assert known["spills"]["spill_bytes"] + known["spills"]["private_bytes"] > 0
    assert known["spills"]["instructions_by_kind"]["scratch"] > 0
    assert known["dense"]["spill_bytes"] == known["dense"]["instructions_by_kind"]["scratch"] == 0
    assert "Spilled registers" in known.table


def test_the_listing_has_each_instruction_and_each_source_line(known):
    [roots] = [part for part in re.split("(?m)^== ", known.listing) if part.startswith("roots ")]
    executed = re.findall(r"^ *0x\w+ +(\d+) ", roots, re.MULTILINE)
    assert sum(map(int, executed)) == known["roots"]["instructions"]
    root = rf"^line {line_of('native_sqrt')} +(\d+) .* value = native_sqrt\(value\);$"
    assert int(re.search(root, roots, re.MULTILINE)[1]) >= THREADS * 10


def test_each_kernel_has_its_own_lines(known):
    for part in re.split("(?m)^== ", known.listing)[1:]:
        first = re.search(r"^line \d+ .*", part, re.MULTILINE)[0]
        assert part.split()[0] in first


def test_counts_repeat_and_owe_nothing_to_the_listing(known, tmp_path):
    again = profiled(tmp_path, known.target, LAUNCH, KNOWN, "1", *KERNELS)
    assert again.launches == known.launches


@pytest.fixture
def small(tmp_path):
    (tmp_path / "store.h").write_text("\n#line 7\nkernel void k(global uint* out) {\n*out = 1; }")
    (tmp_path / "k.cl").write_text('#include "store.h"\n')
    return tmp_path / "k.cl"


def test_a_line_of_an_included_file_is_quoted(small, tmp_path, monkeypatch):
    monkeypatch.setenv("OPTIONS", f"-I {tmp_path}")
    done = profiled(tmp_path, "tgllp", LAUNCH, small, "1", "k", listing=True)
    assert re.search(r"store\.h:8 .* \*out = 1; }$", done.listing, re.MULTILINE)


def test_processes_share_one_row_and_leave_nothing_behind(small, tmp_path, monkeypatch):
    monkeypatch.setenv("OPTIONS", f"-I {tmp_path}")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    twice = 'cd /; "$@" & "$@"; wait; kill -TERM $$'
    command = ["sh", "-c", twice, "sh", LAUNCH, small, "500", "k"]
    done = profiled(tmp_path, "tgllp", *command, status=-signal.SIGTERM)
    assert len({json.dumps(launch) for launch in done.launches}) == 1
    assert len(done.launches) == 1000
    [row] = [line.split() for line in done.table.splitlines() if line.startswith("k ")]
    assert row[2:4] == ["1000", str(1000 * done.launches[0]["instructions"])]
    assert not list(scratch.iterdir())
