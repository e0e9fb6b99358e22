"""A launch of each kernel in kernels/, at a given width. Its first argument is its output."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy import float32, int32, uint8, uint16, uint32, uint64

KERNELS = Path(__file__).with_name("kernels")


def close(ours, theirs):
    if ours.dtype.kind != "f":
        return np.array_equal(ours, theirs)
    return np.allclose(ours, theirs, rtol=1e-3, atol=1e-4 * np.abs(theirs).max())


@dataclass
class Launch:
    arguments: list
    size: tuple
    group: tuple
    agree: Callable = close
    cleared: int | None = None  # The argument that each launch needs zeroed.


def floats(*shape, seed=1):
    return np.random.default_rng(seed).standard_normal(shape, float32)


def integers(dtype, *shape, below=None):
    return np.random.default_rng(2).integers(0, below or np.iinfo(dtype).max + 1, shape, dtype)


def by_subgroup(count, width, *arguments):
    return Launch(list(arguments), (count * width,), (64,))


def nearly_all_equal(ours, theirs):
    return np.mean(ours == theirs) > 0.995  # Fused operations move a few across an edge.


def same_items(ours, theirs):
    return np.array_equal(np.sort(ours), np.sort(theirs))


def saxpy(width, n=1 << 20):
    arguments = [np.zeros(n, float32), floats(n), floats(n, seed=2), float32(2), int32(n - 3)]
    return Launch(arguments, (n,), (256,))


def mandelbrot(width, side=512):
    arguments = [np.zeros(side * side, int32), int32(side), int32(256)]
    return Launch(arguments, (side, side), (64, 1), nearly_all_equal)


def scan(width, n=1 << 20):
    return Launch([np.zeros(n, uint32), integers(uint32, n, below=1000)], (n,), (256,))


def gemm(width, side=384):
    a, b = floats(side, side), floats(side, side, seed=2)
    return Launch([np.zeros_like(a), a, b, int32(side)], (side, side), (16, 16))


def softmax(width, rows=1024, length=1024):
    scores = floats(rows, length)
    return by_subgroup(rows, width, np.zeros_like(scores), scores, int32(length))


def matvec(width, rows=2048, length=1024):
    operands = floats(rows, length), floats(length, seed=2)
    return by_subgroup(rows, width, np.zeros(rows, float32), *operands, int32(length))


def spmv(width, rows=16384):
    offsets = np.r_[0, (integers(int32, rows, below=127) + 1).cumsum()].astype(int32)
    matrix = offsets, integers(int32, offsets[-1], below=rows), floats(offsets[-1])
    return by_subgroup(rows, width, np.zeros(rows, float32), *matrix, floats(rows, seed=2))


def compact(width, n=1 << 20):
    arguments = [np.zeros(n, float32), np.zeros(1, uint32), floats(n)]
    return Launch(arguments, (n,), (256,), same_items, cleared=1)


def histogram(width, n=1 << 20):
    arguments = [np.zeros(256, uint32), integers(uint8, n), uint32(n)]
    return Launch(arguments, (64 * 256,), (256,), cleared=0)


def blur(width, columns=1000, rows=1000):
    image = integers(uint16, rows, columns)
    arguments = [np.zeros_like(image), image, int32(columns), int32(rows)]
    return Launch(arguments, (1024, 1000), (32, 8))


def min_hash(width, rows=2048, length=500):
    keys = integers(uint64, rows, length)
    return by_subgroup(rows, width, np.zeros(rows, uint64), keys, uint32(length))


def n_body(width, count=2048):
    bodies = floats(count, 4)
    return Launch([np.zeros_like(bodies), bodies, int32(count)], (count,), (64,))


def hadamard(width, count=8192):
    signals = floats(count, 128)
    return by_subgroup(count, width, np.zeros_like(signals), signals)


def row_sums(width, side=1024):
    image = integers(uint8, side, side)
    return by_subgroup(side, width, np.zeros(image.shape, uint32), image, int32(side))


def random_walk(width, n=1 << 15):
    return Launch([np.zeros(n, int32), integers(uint32, n), int32(20)], (n,), (64,))


def q4_matvec(width, rows=1024, blocks=128):
    matrix = integers(uint16, rows, blocks, 9)
    matrix[..., 0] = floats(rows, blocks).astype(np.float16).view(uint16)
    vector = floats(32 * blocks, seed=2)
    return by_subgroup(rows, width, np.zeros(rows, float32), matrix, vector, int32(blocks))


def rms_norm(width, rows=256, length=4096):
    x = floats(rows, length)
    return Launch([np.zeros_like(x), x, int32(length), float32(1e-5)], (rows * 128,), (128,))


def transpose(width, side=1008):
    matrix = floats(side, side)
    return Launch([np.zeros_like(matrix), matrix, int32(side)], (side, side), (16, 16))


def quantize(width, blocks=1 << 15):
    launch = by_subgroup(blocks, width, np.zeros((blocks, 34), uint8), floats(blocks, 32))
    return replace(launch, agree=nearly_all_equal)


def rope(width, tokens=128, heads=32, length=128):
    x = floats(tokens * heads, length)
    arguments = [np.zeros_like(x), x, np.arange(tokens, dtype=int32), int32(length), int32(heads)]
    return Launch(arguments, (len(x) * 64,), (64,))


def bitonic(width, n=1 << 20):
    return Launch([np.zeros(n, int32), integers(int32, n)], (n,), (128,))


def heat(width, side=96):
    now = floats(side, side, side)
    return Launch([np.zeros_like(now), now, int32(side)], now.shape, (32, 4, 2))


def blend(width, n=1 << 20):
    over, under = integers(uint8, 2, n, 4)
    return Launch([np.zeros_like(over), over, under], (n,), (256,))


def search(width, n=1 << 17, length=1 << 14):
    table = np.arange(length, dtype=uint64) * 3
    keys = integers(uint64, n, below=3 * length)
    return Launch([np.zeros(n, uint32), keys, table, uint32(length)], (n,), (128,))


def split(width, n=1 << 20):
    return Launch([np.zeros(n, uint16), integers(uint16, n)], (n,), (256,))


def k_means(width, n=1 << 17, count=32):
    points, centres = (np.round(16 * floats(size, 4, seed=size)) for size in (n, count))
    return Launch([np.zeros(count, uint32), points, centres, int32(count)], (n,), (128,), cleared=0)


def ray_march(width, side=256):
    arguments = [np.zeros(side * side, int32), int32(side)]
    return Launch(arguments, (side, side), (16, 16), nearly_all_equal)


def swiglu(width, n=1 << 18):
    gates, x = floats(2, n, 4)
    return Launch([np.zeros_like(x), gates, x], (n,), (64,))


def half_matvec(width, rows=1024, length=2048):
    operands = floats(rows, length).astype(np.float16), floats(length, seed=2)
    return by_subgroup(rows, width, np.zeros(rows, float32), *operands, int32(length))


def argmax(width, rows=2048, length=1000):
    return by_subgroup(rows, width, np.zeros(rows, int32), floats(rows, length), int32(length))


def sobel(width, side=1024):
    image = integers(uint8, side, side, below=64)
    return Launch([np.zeros_like(image), image, int32(side)], image.shape, (16, 16))


def grey(width, n=1 << 20):
    return Launch([np.zeros(n, uint8), integers(uint8, n, 3)], (n,), (256,))


def fir(width, n=1 << 18, count=31):
    sound, taps = integers(uint16, n).view(np.int16), integers(np.int16, count, below=64)
    return Launch([np.zeros_like(sound), sound, taps, int32(count)], (n,), (128,))


def collatz(width, n=1 << 15):
    return Launch([np.zeros(n, uint32), uint64(1 << 36)], (n,), (64,))


def hash_set(width, n=1 << 17):
    arguments = [np.zeros(2 * n, uint32), integers(uint32, n), uint32(2 * n)]
    return Launch(arguments, (n,), (128,), same_items, cleared=0)


def run_sums(width, n=1 << 19):
    arguments = [np.zeros(n, np.int64), integers(int32, n), integers(uint8, n, below=5)]
    return Launch(arguments, (n,), (128,))


def options(width, n=1 << 18):
    spots, years = 1 + np.abs(floats(2, n))
    arguments = [np.zeros(n, float32), spots, years, *float32([1.5, 0.02, 0.3])]
    return Launch(arguments, (n,), (256,))


def by_name(*cases):
    return {case.__name__: case for case in cases}


TUNED = by_name(saxpy, mandelbrot, scan, gemm, softmax, matvec, spmv, compact, histogram, blur)
TUNED |= by_name(min_hash, n_body, hadamard, row_sums, random_walk, q4_matvec, rms_norm, transpose)
TUNED |= by_name(quantize, rope, bitonic, heat, blend, search, split, k_means, ray_march)
# Written after the transform was tuned on the others.
UNSEEN = by_name(swiglu, half_matvec, argmax, sobel, grey)
UNSEEN |= by_name(fir, collatz, hash_set, run_sums, options)
CASES = TUNED | UNSEEN
# Long enough to share among many cores.
LONG = {"mandelbrot": partial(mandelbrot, side=4096), "n_body": partial(n_body, count=32768)}


def uses_subgroups(name):
    return "sub_group" in (KERNELS / f"{name}.cl").read_text()


def source_of(name):
    return "".join((KERNELS / file).read_text() for file in ["common.h", f"{name}.cl"])
