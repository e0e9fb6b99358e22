"""lanepack report."""

import json
import re
from pathlib import Path

import pytest
from cli_support import large, run

pytestmark = [pytest.mark.once, pytest.mark.timed, large]


def test_the_page_has_a_plot_and_a_row_that_a_tuning_file_takes(tmp_path, monkeypatch):
    monkeypatch.setenv("LANEPACK_TUNING_FILE", str(tmp_path / "tuning.json"))
    done = run("report", "--budget", "100", "--items", "3000", "--width", "16")
    assert done.returncode == 0, done.stderr
    assert [path.name for path in Path().iterdir()] == ["lanepack-report.md"]
    page = Path("lanepack-report.md").read_text("utf-8")
    assert " ok" in page and "Every result matches" in page
    assert re.search(r"SIMD16 +█.* GB/s +\d+%", page) and re.search(r"copy +█.* 100%", page)
    assert re.search("SIMD8 +not timed", page)

    [row] = [json.loads(line) for line in re.findall(r"^ +({.*}),$", page, re.MULTILINE)]
    table = {"format": "lanepack-tuning", "version": 1, "entries": [row]}
    Path("tuning.json").write_text(json.dumps(table))
    assert f"tile {row['work_group']} x {row['rows']} " in run("bench", "--items", "3000").stdout


def test_steps_that_overrun_are_stopped_and_described():
    done = run("report", "--budget", "0.001", "-o", "-")
    assert done.returncode == 1
    assert done.stdout.count("It was stopped after") == 3
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    "path", ["/home/Zoe Smith", r"C:\Users\Zoe Smith\k.cl", "-I/home/Zoe/k", "~/Zoe", r"\\Zoe\k"]
)
def test_a_failure_is_described_without_its_paths(path):
    done = run("report", f"--backend={path}", "-o", "-")
    assert done.returncode == 1
    assert "It failed: status 1." in done.stdout and "<path>" in done.stdout
    assert "Zoe" not in done.stdout and "Smith" not in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("--budget nan", "--budget"), ("-o no/page.md", "no/page.md"), ("--device 99", "no device")],
)
def test_bad_options_are_refused_before_any_step(arguments, cause):
    done = run("report", *arguments.split())
    assert done.returncode > 0
    assert cause in done.stderr and "Running" not in done.stderr
    assert not list(Path().iterdir())
