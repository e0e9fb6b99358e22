"""Threads, forks and exits, each in a new process; and a device that lacks things."""

import os
import subprocess
import sys
import textwrap

import pytest


def lines_of(script, **variables):
    done = subprocess.run(
        [sys.executable, "-c", "import lanepack as lp, numpy as np\n" + textwrap.dedent(script)],
        capture_output=True,
        text=True,
        timeout=300,
        env=os.environ | variables,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    return done.stdout.splitlines()


def test_first_calls_from_a_thread_pool():
    script = """
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(8) as pool:
            print(*pool.map(lambda n: lp.count_if(np.arange(n, dtype="i4")), range(1, 9)))
    """
    assert lines_of(script) == ["0 1 2 3 4 5 6 7"]


@pytest.mark.parametrize("calls", [0, 3], ids=["compiling", "running"])
def test_a_daemon_thread_is_inside_a_call_at_exit(calls):
    script = f"""
        import itertools, threading, time
        begun = threading.Event()
        def work():
            for call in itertools.count():
                if call == {calls}:
                    begun.set()
                lp.count_if(np.ones(1 << 20, "i4"))
        threading.Thread(target=work, daemon=True).start()
        begun.wait()
        time.sleep(0.1)
        print("leaving")
    """
    assert lines_of(script) == ["leaving"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork")
def test_a_forked_child_is_refused_and_exits():
    script = """
        import os, signal, sys
        print(lp.count_if(np.int32([1, 0, 2])), flush=True)
        if os.fork() == 0:
            signal.alarm(60)
            try:
                lp.count_if([1])
            except lp.Error as refusal:
                print("spawn" in str(refusal))
            sys.exit()
        print(os.wait()[1])
    """
    assert lines_of(script) == ["2", "True", "0"]


def test_python_floats_where_fp64_is_lacking_and_subnormals_are_flushed():
    if "LANEPACK_LACKING_LAYER" not in os.environ:
        pytest.skip("LANEPACK_LACKING_LAYER is not set; CTest sets it")
    script = """
        ten = np.arange(10)
        for dtype in ["u1", "i4", "u8", "f2", "f4", "f8"]:
            print(lp.count_if(ten.astype(dtype), "x > t", extra_args={"t": 4.5}))
        print(lp.count_if(np.rec.fromarrays([ten], names="n"), "x.n > t", extra_args={"t": 4.5}))
        print(lp.copy_if(ten, "w[x] > 1", extra_args={"w": np.linspace(0, 1.5, 10)}))
        print(lp.transform_if(ten, "x", "x > 7", dtype="f8"))
        print(lp.copy_if(np.float32([1, 3]), "x * 2 > 4"))
        print(lp.count_if(ten, "x * t > 9", extra_args={"t": 4.5}))
        try:
            lp.count_if(ten, "exp(x * t) > 1", extra_args={"t": 4.5})
        except lp.BuildError as refusal:
            print("no fp64, which 'exp(x * t)' needs" in str(refusal))
    """
    lines = lines_of(script, OPENCL_LAYERS=os.environ["LANEPACK_LACKING_LAYER"])
    assert lines == [*["5"] * 7, "[7 8 9]", "[8. 9.]", "[3.]", "7", "True"]


def test_weights_and_members_where_fp64_is_lacking():
    if "LANEPACK_LACKING_LAYER" not in os.environ:
        pytest.skip("LANEPACK_LACKING_LAYER is not set; CTest sets it")
    script = """
        weights = np.float32([2**24, 1, 0.5])
        print(lp.bincount([0, 0, 1], weights).tolist())
        print(lp.count_if(np.rec.fromarrays([[0.1, 0.2]], names="p"), "x.p * 3 > 0.3"))
        a = np.arange(1, 5000, dtype="f4")
        found = lp.transform_if(a, lambda x: np.sqrt(x / 41), "1")
        print(np.array_equal(found, np.sqrt(a / 41)))
    """
    lines = lines_of(script, OPENCL_LAYERS=os.environ["LANEPACK_LACKING_LAYER"])
    assert lines == ["[16777217.0, 0.5]", "2", "True"]


@pytest.mark.optimised
def test_traced_doubles_where_fp64_is_lacking():
    if "LANEPACK_LACKING_LAYER" not in os.environ:
        pytest.skip("LANEPACK_LACKING_LAYER is not set; CTest sets it")
    script = """
        a = np.random.default_rng(1).integers(0, 2**64, 5000, np.uint64).view(np.float64)
        a[:2000] = np.random.default_rng(2).normal(0, 100, 2000)
        a[:7] = [0, -0.0, np.inf, -np.inf, np.nan, 5e-324, 1.7e308]
        b = a[::-1].copy()
        def made(x):
            return x + b, x * b, x / b, x // 0.3, np.sqrt(x), np.rint(x), x.astype("f4") > 1, x < b
        found = lp.transform_if(a, made, "1")
        with np.errstate(all="ignore"):
            pairs = zip(found.dtype.names, made(a))
            print(*(np.array_equal(found[name], right, equal_nan=True) for name, right in pairs))
        print(lp.transform_if(np.arange(3), lambda x: x / 4, lambda x: x * 0.1 > 0.05))
        try:
            lp.count_if(a, lambda x: np.exp(x) > 2)
        except lp.TraceError as refusal:
            print("astype(np.float32)" in str(refusal))
    """
    lines = lines_of(script, OPENCL_LAYERS=os.environ["LANEPACK_LACKING_LAYER"])
    assert lines == [" ".join(["True"] * 8), "[0.25 0.5 ]", "True"]
