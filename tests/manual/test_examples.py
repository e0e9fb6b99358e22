"""The manual's examples, as they stand there. tests/host/python/test_manual.py has Python's."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from manual_support import PAGES, ROOT, blocks, compile_program, output_of

# Shell recipes that install, build or test lanepack itself.
RECIPE = re.compile(r"\b(sudo|cmake|pip|pytest)\b|\./dev |lanepack-ci")
EXCERPTS = {"docs/architecture.md": "cl_kernels/by_key/parameters.h"}


def pages_with(language):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, language)])


def assert_prints_what_it_says(code, printed):
    said = re.findall(r"(?://|#) Prints (.*)", code)
    assert "".join(printed.split()).endswith("".join("".join(said).split()))


def require(is_there, otherwise):
    if not is_there:
        required = os.environ.get("LANEPACK_REQUIRE_TOOLS") == "1"
        (pytest.fail if required else pytest.skip)(otherwise)


def require_the_transform(installed):
    require(
        list(installed.rglob("lanepack-transform")), "the transform is not built, for want of LLVM"
    )


def test_every_language_is_one_that_is_run():
    assert not [page for page in PAGES if blocks(page, "(?!(c|cpp|cmake|json|python|sh)$).+")]


@pages_with("cpp")
def test_cpp(page, tmp_path):
    """Later examples go at the end of the first one's `main`, or before it if they are types."""
    first, *later = blocks(page, "cpp")
    types = "".join(code for code in later if code.startswith("struct"))
    steps = "".join(f"{{\n{code}}}\n" for code in later if not code.startswith("struct"))
    source = first.replace("int main", types + "int main").removesuffix("}\n") + steps + "}\n"
    printed = output_of(compile_program(source, tmp_path / "example"))
    assert printed
    assert_prints_what_it_says(source, printed)


def test_kernels_build(installed):
    require_the_transform(installed)
    sources = [code for page in PAGES if page not in EXCERPTS for code in blocks(page, "c")]
    names = [f"{number}.cl" for number in range(len(sources))]
    for name, source in zip(names, sources, strict=True):
        Path(name).write_text(source)
    builder = Path(os.environ["LANEPACK_BUILD"], "bin/build_kernel")
    # The Khronos names need subgroups that are not emulated.
    built = output_of("lanepack", "run", "--width", "16", "--", builder, *names)
    assert built.split() == names


@pytest.mark.parametrize(("page", "file"), EXCERPTS.items())
def test_an_excerpt_is_in_its_file(page, file):
    [code] = blocks(page, "c")
    assert code in (ROOT / file).read_text()


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=page)
        for page in PAGES
        for code in blocks(page, "sh")
        if not RECIPE.search(code)
    ],
)
def test_commands(code, installed):
    if "--simulate" in code:
        trial = subprocess.run(["lanepack", "run", "--simulate=tgllp", "--", "true"], check=False)
        require(trial.returncode == 0, "the simulator or Intel's driver is not installed")
    elif re.search("lanepack (run|compile)", code):
        require_the_transform(installed)
    for tool in re.findall(r"clinfo|/usr/bin/time", code):
        require(shutil.which(tool), f"{tool} is not installed")
    briefly = r"\g<0> --budget 1 --items 3000 --dry-run"
    brief = re.sub(r"^lanepack tune\b", briefly, code, flags=re.MULTILINE)
    brief = brief.replace("2**28", "3000")
    assert_prints_what_it_says(code, output_of("bash", "-euo", "pipefail", "-c", brief))


def test_cmake():
    """`fetch_content` tests the one that builds lanepack."""
    lines = [code for code in blocks("docs/install.md", "cmake") if "FetchContent" not in code]
    start = "cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\nadd_executable(app app.cpp)\n"
    end = "add_executable(ranks_test ranks_test.cpp)\n"
    Path("CMakeLists.txt").write_text(start + "".join(lines) + end)
    output_of("cmake", "-S", ".", "-B", "build")
    output_of("cmake", "--build", "build", "--target", "app")
    assert output_of("build/app").split()[-1] == output_of("lanepack", "--version").strip()
    assert "ranks.width64" in output_of("ctest", "--test-dir", "build", "--show-only")


@pytest.mark.parametrize(("wanted", "found"), [("0.0.1", True), ("0.1", True), ("99", False)])
def test_cmake_takes_any_later_version(wanted, found):
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\n"
        f'find_package(lanepack {wanted} QUIET)\nmessage(STATUS "found ${{lanepack_FOUND}}")\n'
    )
    assert f"found {found:d}" in output_of("cmake", "-S", ".", "-B", "build")


def test_the_tuning_file_is_read():
    Path("tuning.json").write_text(blocks("docs/tuning.md", "json")[0])
    [device] = json.loads(output_of("lanepack", "devices", "--json", "--device", "0"))
    assert "error" not in device["tuning_file"]
    assert device["tuning_file"]["path"].endswith("/tuning.json")
