"""lanepack bench."""

import re

from cli_support import run


def test_reports_the_variant_that_ran_and_what_it_kept():
    done = run("bench", "--items", "1000", "--backend", "emulated", "--width", "8")
    assert done.returncode == 0, done.stderr
    assert "variant: emulated/8" in done.stdout
    rows = re.findall(r"^keep (\d+)% +(\d+)", done.stdout, re.MULTILINE)
    assert [percent for percent, _ in rows] == ["1", "50", "99"]
    assert all(abs(int(kept) - 10 * int(percent)) < 50 for percent, kept in rows)
    assert re.search(r"^device copy +1000 ", done.stdout, re.MULTILINE)


def test_refuses_more_items_than_the_device_holds():
    done = run("bench", "--items", str(2**60))
    assert done.returncode == 1
    assert "has room for" in done.stderr
