"""The manual's Python examples, as they stand there."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest
from python_support import require_the_transform

ROOT = Path(__file__).resolve().parents[3]
PAGES = sorted(
    str(page.relative_to(ROOT)) for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
)


def blocks(page, language="python"):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture
def run(tmp_path, monkeypatch, request):
    """Gives an example's variables. What a line prints must be what its comment says."""
    monkeypatch.chdir(tmp_path)
    Path("positives.cl").write_text(blocks("docs/subgroups.md", "c")[0])
    variables = {}

    def example(page, number):
        code = blocks(page)[number]

        def check(*values):
            said = code.splitlines()[sys._getframe(1).f_lineno - 1].partition("  # ")[2]
            assert said in ("", " ".join(map(str, values)))

        if "import torch" in code:
            pytest.importorskip("torch", reason="PyTorch is installed in the full scope")
        if "pyopencl" in code:
            queue = request.getfixturevalue("queue")  # It skips where PyOpenCL has no device.
            if "build_program" in code:
                require_the_transform(queue)
        variables["print"] = check
        exec(code, variables)
        return variables

    return example


def test_pruning(run):
    weights = run("docs/python.md", 0)["weights"].ravel()
    keep = abs(weights) > np.sort(abs(weights))[::-1][weights.size // 10]
    with np.load("pruned.npz") as saved:
        assert np.array_equal(saved["places"], np.flatnonzero(keep))
        assert np.array_equal(saved["values"], weights[keep])
    assert keep.mean() == pytest.approx(0.1, rel=0.01)


def test_a_table_with_nulls(run):
    made = run("docs/python.md", 1)
    assert made["kept"].equals(made["trips"].take([0, 4]))


def test_top_p(run):
    made = run("docs/python.md", 2)
    order = np.argsort(-made["logits"], kind="stable")
    logits = made["logits"][order].astype("f8")
    mass = np.cumsum(np.exp((logits - logits[0]) / 0.8))
    assert made["nucleus"] == 1 + np.searchsorted(mass, 0.9 * mass[-1])
    assert made["token"] == order[np.searchsorted(mass, made["draw"], "right")]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)])
def test_a_page_s_examples_run_in_turn_and_print_what_they_say(run, page):
    for number in range(len(blocks(page))):
        assert "lanepack" in run(page, number)
