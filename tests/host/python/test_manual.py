"""The examples that open the manual's Python pages, as they stand there."""

import re
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives an example's variables. What it prints must be what its comments say."""
    monkeypatch.chdir(tmp_path)

    def example(page, number):
        code = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[number]
        variables = {}
        exec(code, variables)
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)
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


@pytest.mark.parametrize("page", ["README.md", "docs/python-functions.md", "docs/python-tables.md"])
def test_the_first_example_prints_what_it_says(run, page):
    assert "lanepack" in run(page, 0)
