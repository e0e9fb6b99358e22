"""Finding the manual's examples, and running programs."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted(
    str(page.relative_to(ROOT)) for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
)


def blocks(page, language):
    text = (ROOT / page).read_text()
    found = re.findall(r"^```(\w*)\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)
    return [code for named, code in found if re.fullmatch(language, named)]


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    if "get the transform" in done.stderr and os.environ.get("LANEPACK_REQUIRE_TOOLS") != "1":
        pytest.skip("the transform is not built, for want of LLVM")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def compile_program(source, program):
    program.with_suffix(".cpp").write_text(source)
    flags = shlex.split(output_of("pkg-config", "--cflags", "--libs", "lanepack"))
    strict = ["-std=c++17", "-Wall", "-Werror"]
    output_of(os.environ["CXX"], *strict, program.with_suffix(".cpp"), *flags, "-o", program)
    return program
