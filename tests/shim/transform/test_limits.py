"""Large and unusual programs: they run, or are refused by name under a cap of 2 GiB."""

import pytest
from layer_support import COMMAND, execute, output_of, run
from transform_support import KERNELS, on_pocl, program

pytestmark = on_pocl

WORD = 2**32


def kernel(body):
    return f"kernel void k(global uint* out) {{ const uint i = get_global_id(0); {body} }}\n"


def helpers(count, leaf, step):
    """f0 to f`count`, and a kernel that sums the last one's results in each subgroup."""
    text = f"uint f0(uint x) {{ return {leaf}; }}\n"
    for k in range(1, count + 1):
        text += f"uint f{k}(uint x) {{ return {step.format(f=f'f{k - 1}', k=k)}; }}\n"
    return text + kernel(f"out[i] = sub_group_reduce_add(f{count}(i));")


def sums_of(values):
    return [sum(values[first : first + 20]) % WORD for first in (0, 20) for _ in range(20)]


def compiled(source, options=""):
    capped = ["sh", "-c", f'ulimit -v {2 << 20}; exec "$@"', "sh"]
    return execute(
        *capped, COMMAND, "compile", "-", f"--options={options}", "-o", "-", stdin=source
    )


def launched(source, *names):
    words = output_of(execute(program("transform_launch"), "/dev/stdin", *names, stdin=source))
    return [int(word) for word in words.split()]


def words_of(source, options=""):
    return launched(output_of(compiled(source, options)), "k")


@pytest.mark.parametrize("leaf", ["x", "sub_group_shuffle(x, get_sub_group_local_id())"])
def test_a_chain_of_5000_helpers(leaf):
    values = list(range(40))
    for k in range(1, 5001):
        values = [(value * 3 + k) % WORD for value in values]
    assert words_of(helpers(5000, leaf, "{f}(x) * 3 + {k}")) == sums_of(values)


@pytest.mark.parametrize("depth", [14, 22])
def test_a_tree_of_calls(depth):
    factor, term = 5, 1
    for k in range(1, depth + 1):
        factor, term = factor * factor % WORD, (factor * (term + k) + term) % WORD
    expected = sums_of([factor * i + term for i in range(40)])
    assert words_of(helpers(depth, "x * 5 + 1", "{f}({f}(x) + {k})")) == expected


def test_a_helper_apart_has_its_own_structs_and_its_caller_s_arrays():
    source = """typedef struct { uint a[4]; } four;
        constant uint steps[2] = {1, 2};
        four f0(four x, uint* seen) { x.a[*seen % 4] += steps[*seen % 2]; ++*seen; return x; }"""
    for k in range(1, 13):
        source += f"four f{k}(four x, uint* seen) {{ return f{k - 1}(f{k - 1}(x, seen), seen); }}\n"
    source += kernel("""four x = {{i}}; uint seen[2] = {0, 4};
        four y = f12(x, seen + i % 2); out[i] = x.a[0] + y.a[i % 4] + seen[i % 2];""")
    assert words_of(source) == [
        i + (i if i % 4 == 0 else 0) + 1024 * (1 + i % 2) + 4096 + 4 * (i % 2) for i in range(40)
    ]


def test_500_pairs_of_a_local_store_and_load():
    values = list(range(40))
    for k in range(500):
        values = [(values[i // 20 * 20 + (i + k) % 20] + k) * 3 % WORD for i in range(40)]
    pairs = "".join(f"s[l] = v + {k}; v = s[(l + {k}) % 20] * 3;" for k in range(500))
    source = kernel(f"local uint s[20]; uint l = get_local_id(0), v = i; {pairs} out[i] = v;")
    assert words_of(source) == values


def test_the_calls_of_a_helper_share_its_array():
    source = "uint f(uint x) { uint a[30000]; a[x % 9] = x; a[x % 7 + 9] = 1; return a[x % 9]; }"
    assert words_of(source + kernel("out[i] = " + " + ".join(["f(i)"] * 9) + ";")) == [
        9 * i for i in range(40)
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (helpers(70, "x + get_local_id(0)", "{f}({f}(x))"), "-:72: error: with its helpers"),
        (helpers(22, "sub_group_reduce_add(x)", "{f}({f}(x))"), "over 100,000 instructions"),
        (kernel("int a[100000000]; a[i] = 1; out[i] = a[out[i]];"), "400,000,000 bytes of private"),
        (kernel("int a[1 << 20]; a[i] = 1; barrier(0); out[i] = a[out[i]];"), "524,288 at most"),
        ("constant int a[1 << 30] = {1};" + kernel("out[i] = a[i];"), "with 'a', the program's"),
        (kernel("local int a[1 << 28]; a[i] = 1; out[i] = a[1];"), "16,777,216 at most"),
        ("#define D(x) x x\n" + kernel("D(" * 35 + "i;" + ")" * 35), "ran out of memory"),
        ("#define D(x) x x\n" + kernel("D(" * 15 + "a" * 999 + ")" * 15), "over 16 MiB"),
        (kernel("*out = " + "i + " * 200_000 + "1;"), "nested many thousands deep"),
        (" " * (17 << 20), "16 MiB at most"),
    ],
    ids=lambda text: text if len(text) < 35 else "",
)
def test_past_a_limit(source, cause):
    done = compiled(source)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


def test_the_layer_does_not_pass_a_huge_array_on_to_the_driver():
    source = kernel("int a[100000000]; a[i] = 1; out[i] = a[out[i]];")
    done = run("--width", "8", "--", program("transform_launch"), "/dev/stdin", "k", stdin=source)
    assert done.returncode == 1
    assert "400,000,000 bytes of private arrays" in done.stderr


@pytest.mark.parametrize("language", ["CLC++", "CLC++2021"])
def test_cpp_for_opencl(language):
    source = """#include "lanepack/subgroup_vector.h"
        #include "lanepack/work_group.h"
        template <class T> struct total { T sum; total(T first) : sum(first) {} ~total() {} };
        namespace own { template <int N> uint times(uint x) { return N * x; } }"""
    source += kernel("""LP_SUBGROUP(sg); total<uint> mine(i);
        [&](uint x) { mine.sum += x; }(own::times<2>(lp_count(sg, true)));
        out[i] = lp_reduce_add(sg, mine.sum);""")
    options = f"-cl-std={language} -Wall -Wextra -Werror"
    assert words_of(source, options) == sums_of([i + 40 for i in range(40)])
    made_by_code = "struct s { s() { n = 1; } int n; }; global s one;" + kernel("*out = one.n;")
    assert "constructors outside functions" in compiled(made_by_code, f"-cl-std={language}").stderr


def test_clang_s_built_ins_answer_as_on_plain_pocl():
    source = (KERNELS / "clang.cl").read_text()
    names = ["overflows", "mixed_signs", "bits", "floats", "atomics"]
    expected = launched(source, *names)
    assert len(set(expected)) > 60
    assert launched(output_of(compiled(source)), *names) == expected
