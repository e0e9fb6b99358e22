"""Each OpenCL runtime in a process of its own, since two in one can crash."""

import argparse
import functools
import os
import pickle
import subprocess
import sys
import time
import warnings
from pathlib import Path

import numpy as np
import pyopencl as cl

# What makes PoCL, and Intel's runtime, compile for each instruction set.
INSTRUCTION_SETS = {
    "avx2": {
        "POCL_KERNELLIB_NAME": "avx2",
        "POCL_LLVM_CPU_NAME": "haswell",
        "CL_CONFIG_CPU_TARGET_ARCH": "core-avx2",
    },
    "avx512": {
        "POCL_KERNELLIB_NAME": "avx512",
        "POCL_LLVM_CPU_NAME": "skylake-avx512",
        "CL_CONFIG_CPU_TARGET_ARCH": "skx",
    },
}


def parser_for(description):
    parser = argparse.ArgumentParser(description=description)
    built = Path(__file__).parents[3] / "build/bin/lanepack"
    parser.add_argument("--command", type=Path, default=built, help="the lanepack command")
    parser.add_argument("--pocl", default="/etc/OpenCL/vendors/pocl.icd", help="PoCL's .icd file")
    return parser


def transformed(command, source, width, options=""):
    """What `lanepack compile` makes of the source."""
    words = [command, "compile", "-", f"--width={width}", f"--options={options}", "-o", "-"]
    return subprocess.check_output(words, input=source, text=True)


class Runtime:
    """Runs functions of this module in a process that has the driver of `icd` and some cores."""

    def __init__(self, icd, cores=1, under=(), **settings):
        settings |= {"OCL_ICD_VENDORS": str(icd), "POCL_MAX_PTHREAD_COUNT": str(cores)}
        chosen = sorted(os.sched_getaffinity(0))[-cores:]
        self.process = subprocess.Popen(
            ["taskset", "-c", ",".join(map(str, chosen)), *under, sys.executable, "-B", __file__],
            env=os.environ | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def __call__(self, function, *arguments):
        pickle.dump((function.__name__, arguments), self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)


class Prepared:
    """A kernel with its arguments on the device."""

    def __init__(self, queue, kernel, launch):
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        self.queue, self.kernel, self.launch = queue, kernel, launch
        self.given = [
            cl.Buffer(queue.context, flags, hostbuf=each) if each.ndim else each
            for each in launch.arguments
        ]
        kernel.set_args(*self.given)

    def seconds(self, clock=time.process_time):
        if (k := self.launch.cleared) is not None:
            cl.enqueue_copy(self.queue, self.given[k], self.launch.arguments[k])
        start = clock()
        cl.enqueue_nd_range_kernel(self.queue, self.kernel, self.launch.size, self.launch.group)
        self.queue.finish()
        return clock() - start

    def output(self):
        items = np.empty_like(self.launch.arguments[0])
        cl.enqueue_copy(self.queue, items, self.given[0])
        return items


def least_of(measure, seconds=0.3, most=40):
    """The least of some measurements, after one that pays for compiling."""
    measure()
    taken = []
    while len(taken) < 3 or (len(taken) < most and sum(taken) < seconds):
        taken.append(measure())
    return min(taken)


@functools.cache
def the_context():
    return cl.Context(cl.get_platforms()[0].get_devices()[:1])


def prepare(source, options, name, launch):
    program = cl.Program(the_context(), source).build(options, cache_dir=False)
    return Prepared(cl.CommandQueue(the_context()), cl.Kernel(program, name), launch)


def time_launch(source, options, name, launch, clock=time.process_time):
    """The least time of a launch, and the output."""
    ready = prepare(source, options, name, launch)
    return least_of(lambda: ready.seconds(clock)), ready.output()


def time_if_it_builds(source, options, name, launch):
    try:
        return time_launch(source, options, name, launch)
    except cl.RuntimeError:
        return None


def time_build(source, options, name, launch):
    """Processor time, with that of child processes, from the source to the end of a launch."""
    start = sum(os.times()[:4])
    prepare(source, options, name, launch).seconds()
    return sum(os.times()[:4]) - start


def serve():
    warnings.simplefilter("ignore")
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A driver may chatter there.
    while sys.stdin.buffer.peek(1):
        name, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(globals()[name](*arguments), answers)
        answers.flush()


if __name__ == "__main__":
    serve()
