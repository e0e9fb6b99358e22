"""The algorithms, compiled for hardware that need not be here, and not run."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

WRITE_PROGRAMS = os.environ["WRITE_PROGRAMS"]
KERNELS = Path(__file__).parents[3] / "cl_kernels"
FULL = os.environ.get("LANEPACK_TEST_SCOPE") == "full"
NVPTX = ["-target", "nvptx64-nvidia-nvcl", "-march=sm_80"]
NVPTX += [
    "-Xclang",
    "-target-feature",
    "-Xclang",
    "+ptx70",
    "-cl-no-stdinc",
    "-include",
    "opencl-c.h",
]


def lacks(what):
    required = os.environ.get("LANEPACK_REQUIRE_TOOLS") == "1"
    (pytest.fail if required else pytest.skip)(f"{what} is not installed")


def output_of(*command, **variables):
    if shutil.which(command[0]) is None:
        lacks(command[0])
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def names_of(pattern):
    return sorted(path.relative_to(KERNELS).as_posix() for path in KERNELS.rglob(pattern))


def expanded(name, order, seen):
    """As the host writes a program: each file once, at its first include, even in an #if."""
    if name in seen:
        return ""
    seen.add(name)

    def expand(block):
        names = order(re.findall(r'"(.*)"', block[0]))
        ours = [expanded(each, order, seen) for each in names if (KERNELS / each).exists()]
        return "".join(ours) if ours else block[0]

    text = (KERNELS / name).read_text().replace("#pragma once", "")
    return re.sub(r'(#include ".*"\n)+', expand, text)


def clang_on(text, folder, *options):
    (folder / "program.cl").write_text(text)
    includes = ["-I", KERNELS, "-I", KERNELS.parent / "shim/include"]
    return output_of("clang", "-cl-std=CL1.2", *includes, *options, folder / "program.cl")


# With these, little is left out by an #if.
SWITCHES = [f"-DLPK_{name}=1" for name in ["HAS_VALUES", "SMALL_ITEMS", "TRIES_ATOMICS"]]
OTHER_SWITCHES = [
    f"-DLPK_{name}=1" for name in ["HAS_OFFSETS", "WITHIN_OFFSETS", "HAS_EDGES", "COMPARES"]
]


@pytest.mark.parametrize("name", names_of("*.cl"))
def test_every_kernel_parses_with_its_includes_in_either_order(name, tmp_path):
    clang_on(f'#include "{name}"', tmp_path, "-fsyntax-only")
    clang_on(expanded(name, reversed, set()), tmp_path, "-fsyntax-only", *SWITCHES)
    clang_on(expanded(name, reversed, set()), tmp_path, "-fsyntax-only", *OTHER_SWITCHES)


FOR_EXTREMES = ["fold/extreme.h", "cpu/extreme.h"]


@pytest.fixture(scope="module")
def settings_for(tmp_path_factory):
    """For each header, the lines before the includes of a kernel that uses it."""
    found = dict.fromkeys(FOR_EXTREMES, "#define LPK_FINDS_EXTREME 1\n")
    for name in names_of("*.cl"):
        text = (KERNELS / name).read_text()
        for used in clang_on(text, tmp_path_factory.mktemp("uses"), "-MM").split():
            found.setdefault(used.removeprefix(f"{KERNELS}/"), text.partition("#include")[0])
    return found


@pytest.mark.parametrize("name", names_of("*.h"))
def test_every_header_parses_alone(name, settings_for, tmp_path):
    text = f'{settings_for.get(name, "")}#include "{name}"'
    # An arg-min's output is an index and an item's bits.
    types = "F(input, uint, uint, plain, uint4, ) F(output, ulong2, ulong2, plain, uint4, )"
    if name in FOR_EXTREMES:
        roles = f"#define LPK_TYPES(F) {types}\n#define LPK_SOURCES(F) F(input, input, stored)"
        text = f'{settings_for[name]}#include "core/contract.h"\n{roles}\n{text}'
    clang_on(text, tmp_path, "-fsyntax-only", *SWITCHES)


def test_no_macro_is_variadic():
    """OpenCL C has none. New compilers let them pass, and NVIDIA's does not."""
    assert not [path for path in KERNELS.rglob("*.*") if "__VA_ARGS__" in path.read_text()]


def test_the_contract_lists_every_macro_that_the_host_defines():
    sources = "".join(path.read_text() for path in (KERNELS.parent / "host/src").rglob("*.cpp"))
    defined = set(re.findall(r'(?:\.set|define)\("([A-Z0-9_]+)', sources))
    listed = set(re.findall(r"#define LPK_(\w+)", (KERNELS / "core/contract.h").read_text()))
    assert defined == listed - {"ALWAYS"}


def overloads_in(header):
    """Each function's name, canonical type and attributes, as clang reads them."""
    extensions = ["fp64", "int64_base_atomics", "int64_extended_atomics"]
    for space in ["global", "local"]:
        extensions += [f"{space}_int32_base_atomics", f"{space}_int32_extended_atomics"]
    enabled = "-cl-ext=-all" + "".join(f",+cl_khr_{name}" for name in extensions)
    options = ["-cl-std=CL1.2", "-cl-no-stdinc", "-include", "opencl-c-base.h", "-fsyntax-only"]
    tree = output_of("clang", "-xcl", *options, "-Xclang", enabled, "-Xclang", "-ast-dump", header)
    found = set()
    for node in re.split(r"\n[|`]-", tree):
        if named := re.match(r"FunctionDecl .* (\w+) '([^']*)'", node):
            spelt = re.sub(r"unsigned (?=char|short|int|long)", "u", named[2])
            found.add((named[1], spelt, *sorted(set(re.findall(r"-(\w+)Attr", node)))))
    return found


def test_a_named_built_in_is_declared_as_in_clang_s_header(tmp_path):
    (tmp_path / "theirs.h").write_text("#include <opencl-c.h>")
    theirs = overloads_in(tmp_path / "theirs.h")
    names = {overload[0] for overload in theirs}
    left = {name for name in names if re.search("_image|async_|wait_", name)}
    assert {output_of(WRITE_PROGRAMS, "declare", name) for name in left} == {"// none"}
    (tmp_path / "ours.h").write_text(output_of(WRITE_PROGRAMS, "declare", " ".join(names - left)))
    ours = overloads_in(tmp_path / "ours.h")
    assert len(ours) > 9000
    assert sorted(ours ^ {overload for overload in theirs if overload[0] not in left}) == []


def test_every_algorithm_assembles_for_nvidia(tmp_path):
    output_of(WRITE_PROGRAMS, "nvidia", tmp_path)
    sources = sorted(tmp_path.glob("*.cl"))
    assert len(sources) == 66
    for turn, source in enumerate(sources):
        if not FULL and not source.stem.endswith("_uint") and turn % 4 != 0:
            continue
        options = re.sub(r"-cl-nv-\S+", "", source.with_suffix(".options").read_text()).split()
        ptx = output_of("clang", *NVPTX, *options, "-Werror", "-O2", "-S", "-o", "-", source)
        if not source.stem.startswith(("take", "histogram", "top_k", "merging")):
            assert "shfl.sync" in ptx or "redux.sync" in ptx, source.name
        if source.stem.startswith(("select", "scan", "reduce_by_key", "segmented_scan", "sort")):
            assert "ld.relaxed.gpu" in ptx, source.name
        # Plain clang links no OpenCL library, so the built-in functions stay open.
        source.with_suffix(".ptx").write_text(ptx.replace("\n.func ", "\n.extern .func "))
        output_of("ptxas", "-arch=sm_90", "-c", source.with_suffix(".ptx"), "-o", tmp_path / "o")


@pytest.fixture
def pocl_for_avx512(tmp_path):
    """A copy of Debian 12's PoCL 3.1 that looks for AVX2 where it would look for AVX-512."""
    installed = Path("/usr/lib/x86_64-linux-gnu/libpocl.so.2.10.0")
    if not installed.exists():
        lacks("PoCL 3.1")
    if "avx2" not in Path("/proc/cpuinfo").read_text().split():
        pytest.skip("this CPU has no AVX2")
    copy = tmp_path / "lib/x86_64/libpocl.so.2"
    copy.parent.mkdir(parents=True)
    copy.write_bytes(installed.read_bytes().replace(b"\0avx512f\0", b"\0avx2\0\0\0\0"))
    copy.with_name("pocl").symlink_to(installed.with_name("pocl"))
    (tmp_path / "share").symlink_to("/usr/share")
    (tmp_path / "pocl.icd").write_text(str(copy))
    return str(tmp_path / "pocl.icd")


@pytest.mark.parametrize("guarded", [True, False])
def test_pocl_makes_no_scatter_of_a_strided_loop_for_avx512(tmp_path, pocl_for_avx512, guarded):
    """Those scatters run past their arrays. The unguarded case shows that they would be seen."""
    shape = "64-1-1-goffs0-smallgrid"
    output_of(
        WRITE_PROGRAMS,
        "device",
        "" if guarded else "-DLPK_VECTORISE_STRIDES",
        OCL_ICD_VENDORS=pocl_for_avx512,
        LANEPACK_DEVICE="skylake-avx512",
        POCL_CACHE_DIR=str(tmp_path / "cache"),
        POCL_BINARY_SPECIALIZE_WG=shape,
    )
    kernels = tmp_path.glob(f"cache/**/{shape}/lpk_s*.so")
    listings = [output_of("objdump", "-d", code) for code in kernels]
    assert [bool(re.search(r"\tvp?scatter", text)) for text in listings] == [not guarded] * 3
