"""Members of .npz archives."""

import io
import os
import struct
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest
from cli_support import (
    CHUNK,
    COMMAND,
    WINDOWS,
    assert_reaches_the_device,
    assert_refuses,
    assert_writes,
    large,
    npy_bytes,
    npz_bytes,
    posix,
    random_mask,
    sample,
    zip_bytes,
)

WHERE = ("--where", "x > 0")
A = sample((9, 11))
NPY = npy_bytes(A)
STORED = zip_bytes({"a.npy": NPY})
DEFLATED = zip_bytes({"a.npy": NPY}, zipfile.ZIP_DEFLATED)

either_save = pytest.mark.parametrize("save", [np.savez, np.savez_compressed])


def with_field(archive, offset, layout, value):
    """Changes a field of the first entry in the directory."""
    changed = bytearray(archive)
    struct.pack_into(layout, changed, archive.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


@pytest.mark.once
@either_save
def test_member_by_name_with_or_without_its_suffix(save):
    b = sample((7, 5), ">f4")
    save("in.npz", a=A, objects=np.array([None]), **{"größe/b": np.asfortranarray(b)})
    assert_writes(A[A > 0], "in.npz", "--tensor", "a.npy", *WHERE)
    assert_writes(b[b > 0], "in.npz", "--tensor", "größe/b", *WHERE)


@pytest.mark.once
def test_only_member_needs_no_name_whatever_the_file_is_called():
    Path("Z.NPZ").write_bytes(npz_bytes(a=A))
    assert_writes(A[A > 0], "Z.NPZ", "--dtype", "float32", *WHERE)


@pytest.mark.once
@either_save
def test_input_and_mask_from_one_archive(save):
    mask = random_mask(A.shape)
    save("in.npz", a=A, keep=np.asfortranarray(mask))
    np.save("in.npy", A)
    picked = ("--mask-tensor", "keep")
    assert_writes(A[mask], "in.npz", "--tensor", "a", *picked)
    assert_writes(A[mask], "in.npy", "--mask", "in.npz", *picked)


@pytest.mark.once
@pytest.mark.system
@either_save
def test_zip64_directory_and_a_comment(save, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    save("in.npz", first=sample(3), a=A)
    with zipfile.ZipFile("in.npz", "a") as archive:
        archive.comment = b"PK\x05\x06 is what the last record starts with"
    assert b"PK\x06\x06" in Path("in.npz").read_bytes()
    assert_writes(A[A > 0], "in.npz", "--tensor", "a", *WHERE)


@pytest.mark.once
def test_archive_written_to_a_pipe_has_its_sizes_after_the_data():
    class Unseekable(io.BytesIO):
        def seek(self, *_):
            raise OSError

    stream = Unseekable()
    np.savez(stream, a=A)
    assert b"PK\x07\x08" in stream.getvalue()
    Path("in.npz").write_bytes(stream.getvalue())
    assert_writes(A[A > 0], "in.npz", *WHERE)


@pytest.mark.once
@large
def test_member_of_many_pieces():
    a = np.concatenate([sample(CHUNK // 2), np.ones(CHUNK + 1, "f4")])
    np.savez_compressed("in.npz", a)
    assert_writes(a[a > 0], "in.npz", *WHERE)


@pytest.mark.offline
@large
@posix
def test_memory_stays_flat_as_a_compressed_member_grows(without_devices):
    def peak_kib(items):
        np.savez_compressed("in.npz", np.broadcast_to(np.float32(0), items))
        command = [COMMAND, "compact", "in.npz", "--mask", "-", "-o", "out.npy"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            process.stdin.write(bytes(CHUNK // 2))  # The mask is read once the input is unpacked.
            process.stdin.flush()
            status = Path(f"/proc/{process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0])

    assert peak_kib(24 * CHUNK) < peak_kib(CHUNK) + 20 * 1024


@pytest.mark.offline
@pytest.mark.parametrize(
    ("cause", "contents"),
    [
        ('2 tensors; choose one with --tensor:\n  "a"\n  "b"\n', npz_bytes(b=A, a=A)),
        ("no .npy member", npz_bytes()),
        ("no .npy member", zip_bytes({"a.csv": "1,2"})),
        ("PyTorch checkpoint", zip_bytes({"model/data.pkl": b"\x80\x02}.", "model/data/0": NPY})),
        ('"a.npy": holds pickled Python objects', npz_bytes(a=np.array([None]))),
        ('"a.npy": is not a .npy file', zip_bytes({"a.npy": "1,2"})),
        ('"a.npy": is truncated', zip_bytes({"a.npy": NPY[:-1], "padding": NPY})),
        ("is truncated", STORED[:-1]),
        ("is truncated", STORED[:100]),
        ("encrypted", with_field(STORED, 8, "<H", 1)),
        ("zip method 12", with_field(STORED, 10, "<H", 12)),
        ("directory is damaged", with_field(STORED, 24, "<I", 2**32 - 1)),
        ("directory is damaged", with_field(STORED, 42, "<I", 1)),
        ("CRC", STORED.replace(A.tobytes(), A[::-1].tobytes())),
        ("CRC", with_field(DEFLATED, 16, "<I", 1)),
        ("its size", with_field(DEFLATED, 20, "<I", 100)),
        ("its size", with_field(DEFLATED, 24, "<I", len(NPY) - 1)),
        ("its size", with_field(DEFLATED, 24, "<I", len(NPY) + 1)),
        ("does not unpack", with_field(zip_bytes({"a.npy": b"\xff" * 9}), 10, "<H", 8)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_archive(cause, contents, without_devices):
    Path("input").write_bytes(contents)
    assert_refuses(cause, "input", *WHERE)
    assert_refuses(cause, "input", *WHERE, "--dtype", "float32")


@pytest.mark.offline
def test_part_of_a_name_lists_the_members_that_match(without_devices):
    np.savez("in.npz", x_train=A, x_test=A, y_train=A)
    assert_refuses('it has:\n  "x_train"\n  "y_train"\n', "in.npz", "--tensor", "train", *WHERE)


@pytest.mark.offline
def test_an_input_that_is_its_own_mask_gets_a_warning(without_devices):
    np.savez("in.npz", a=A, keep=A)
    both = ("in.npz", "--tensor", "a", "--mask", "in.npz")
    assert "its own mask" in assert_reaches_the_device(*both)
    assert assert_reaches_the_device(*both, "--mask-tensor", "keep") == ""


@pytest.mark.offline
def test_an_archive_is_never_replaced(without_devices):
    Path("in.npz").write_bytes(STORED)
    np.save("in.npy", A)
    (os.link if WINDOWS else os.symlink)("in.npz", "link.npy")
    assert_refuses("in.npz: would be replaced", "in.npz", *WHERE, output="link.npy")
    assert_refuses("in.npz: would be replaced", "in.npy", "--mask", "in.npz", output="in.npz")
    with open("in.npz") as stdin:
        assert_refuses("would be replaced", "-", *WHERE, output="in.npz", stdin=stdin)
