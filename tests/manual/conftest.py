"""An install of the build at LANEPACK_BUILD, and a folder with the files that the manual names."""

import json
import os
import shutil
import struct
import sys

import numpy as np
import pytest
from manual_support import ROOT, blocks, compile_program, output_of


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix")
    build = os.environ["LANEPACK_BUILD"]
    output_of("cmake", "--install", build, "--component", "Unspecified", "--prefix", prefix)
    [package] = prefix.rglob("lanepack.pc")
    with pytest.MonkeyPatch.context() as patch:
        # The folder of the tests' Python is for `python3`, which must have NumPy.
        patch.setenv("PATH", f"{prefix}/bin:{os.path.dirname(sys.executable)}", prepend=":")
        patch.setenv("PKG_CONFIG_PATH", str(package.parent))
        patch.setenv("LD_LIBRARY_PATH", str(package.parents[1]), prepend=":")
        patch.setenv("CMAKE_PREFIX_PATH", str(prefix))
        yield prefix


@pytest.fixture(scope="session")
def files(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    (folder / "positives.cl").write_text(blocks("docs/subgroups.md", "c")[0])
    (folder / "app.cpp").write_text(blocks("docs/compatibility.md", "cpp")[0])
    compile_program(blocks("docs/subgroups.md", "cpp")[0], folder / "your_program")
    (folder / "build").mkdir()
    (folder / "build/CTestTestfile.cmake").write_text("add_test(yours env -C .. ./your_program)")

    a = np.linspace(-1, 1, 30, dtype="f4")
    np.save(folder / "samples.npy", a)
    np.save(folder / "points.npy", a.reshape(10, 3))
    np.save(folder / "inside.npy", a[:10] < -0.5)
    np.savez(folder / "scan.npz", points=a.reshape(10, 3), inside=a[:10] < -0.5)
    (a * 1000).astype("i2").tofile(folder / "trace.bin")
    output_of("gzip", "--keep", folder / "samples.npy")
    tensor = {"dtype": "F32", "shape": [30], "data_offsets": [0, a.nbytes]}
    header = json.dumps({"lm_head.weight": tensor}).encode()
    (folder / "1.safetensors").write_bytes(struct.pack("<Q", len(header)) + header + a.tobytes())
    index = {"weight_map": {"lm_head.weight": "1.safetensors"}}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    for name in ["ranks.cl", "ranks_test.cpp"]:
        shutil.copy(ROOT / "tests/install/consumer" / name, folder)
    return folder


@pytest.fixture(autouse=True)
def among_the_files(files, tmp_path, monkeypatch):
    shutil.copytree(files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANEPACK_TUNING_FILE", str(tmp_path / "tuning.json"))
