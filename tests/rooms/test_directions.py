"""Includes and imports run one way: the way of the map in docs/architecture.md."""

import ast
import graphlib
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
C_SUFFIXES = {".cl", ".cpp", ".h", ".hpp"}
PYTHON = Path("host/python")
PUBLIC = [Path("host/include"), Path("shim/base/include"), Path("shim/include")]
# Where an include is looked for, after the folders round the file that has it.
SEARCHED = [*PUBLIC, Path("shim"), Path("host/src"), Path("cl_kernels")]
# The host writes these for each program.
GENERATED = {"definitions"}

FILES = {
    path.relative_to(ROOT)
    for top in ["shim", "cl_kernels", "host"]
    for path in (ROOT / top).rglob("*")
    if path.suffix in {*C_SUFFIXES, ".py", ".pyi"}
}


def mapped_rooms():
    page = (ROOT / "docs/architecture.md").read_text()
    section = page.partition("\n## The map\n")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| (.*?) \|", section, re.MULTILINE)
    return [Path(folder) for cell in cells for folder in re.findall(r"`([\w/]+)/`", cell)]


ROOMS = mapped_rooms()


def room_of(file):
    """A header that is named as a folder beside it gathers that folder's, and belongs with them."""
    if file.suffix == ".hpp" and (ROOT / file.with_suffix("")).is_dir():
        return file.with_suffix("")
    return file.parent.parent if file.parent.parent.name == "system" else file.parent


def included_by(file):
    for quote, name in re.findall(r'^#\s*include ([<"])(.*?)[>"]', (ROOT / file).read_text(), re.M):
        found = [folder / name for folder in [*file.parents, *SEARCHED] if folder / name in FILES]
        assert found or quote == "<" or name in GENERATED, f"{file} includes {name}"
        yield from found[:1]


def module_at(path):
    forms = [path.with_suffix(".py"), path.with_suffix(".pyi"), path / "__init__.py"]
    return next((form for form in forms if form in FILES), None)


def imported_by(file):
    """Also the imports in functions, and those that only a type checker makes."""
    for node in ast.walk(ast.parse((ROOT / file).read_text())):
        if isinstance(node, ast.Import):
            yield from (module_at(PYTHON.joinpath(*each.name.split("."))) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = file.parents[node.level - 1] if node.level else PYTHON
            source = start.joinpath(*(node.module or "").split("."))
            yield from (module_at(source / each.name) or module_at(source) for each in node.names)


NEEDS = {
    file: set(included_by(file) if file.suffix in C_SUFFIXES else imported_by(file)) - {None}
    for file in FILES
}
EDGES = sorted((file, needed) for file in FILES for needed in NEEDS[file])


def is_in(file, *folders):
    return any(file.is_relative_to(folder) for folder in folders)


def test_the_includes_and_imports_are_found():
    assert sum(file.suffix == ".py" for file, _ in EDGES) > 100
    assert sum(file.suffix == ".cl" for file, _ in EDGES) > 50
    assert sum(file.suffix == ".cpp" for file, _ in EDGES) > 500


def test_the_map_has_every_folder_once():
    assert sorted(ROOMS) == sorted({room_of(file) for file in FILES})


def test_a_folder_leans_only_on_those_above_it():
    place = {room: number for number, room in enumerate(ROOMS)}
    backwards = [
        f"{file} needs {needed}"
        for file, needed in EDGES
        # A stub stands where its compiled module is installed.
        if needed.suffix != ".pyi" and place[room_of(needed)] > place[room_of(file)]
    ]
    assert backwards == []


def test_no_files_need_each_other():
    assert set(graphlib.TopologicalSorter(NEEDS).static_order()) == FILES


def test_the_faces_use_the_public_headers():
    """Besides them, the command has the plumbing that any program needs, and `run`."""
    also = {"host/cli": ["shim/base", "shim/run"], "host/python": []}
    private = [
        f"{file} needs {needed}"
        for face, others in also.items()
        for file, needed in EDGES
        if is_in(file, face) and not is_in(needed, face, *PUBLIC, *others)
    ]
    assert private == []


def test_the_transform_is_reached_through_its_abi_and_alone_knows_llvm():
    inside = "shim/transform"
    reached = {
        needed for file, needed in EDGES if is_in(needed, inside) and not is_in(file, inside)
    }
    assert {file.parent for file in reached} == {Path(inside, "abi")}
    with_llvm = [file for file in FILES if "#include <llvm" in (ROOT / file).read_text()]
    assert with_llvm
    assert [file for file in with_llvm if not is_in(file, inside)] == []
