"""The headers under compilers alone: clang for AMD and NVIDIA, ptxas, and Intel's ocloc."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
INCLUDE = ROOT / "shim/include"
KERNELS = HERE.parent / "kernels"
LAYER_KERNELS = HERE.parent / "layer/kernels"
CHECK = ROOT / "shim/check/check.cl"

NVPTX = ["-target", "nvptx64-nvidia-nvcl", "-march=sm_80"]
NVPTX += ["-Xclang", "-target-feature", "-Xclang", "+ptx70"]
FORMS = ["PLAIN_FORM", "IF_FORM", "NON_UNIFORM_FORM"]
TYPES = [("uint", 1), ("double", 1), ("short", 3)]
VERSIONS = ["1.2", "2.0", "3.0"]
BACKENDS = ["KHR_BALLOT", "KHR", "INTEL", "PTX", "AMDGCN", "EMULATED"]

# The words of the headers that are not a program's to define: OpenCL C's, and ours.
NOT_PLAIN = (
    r"(bool|u?(char|short|int|long)4?|half|float|double|void|size_t|const|static|inline|volatile"
    r"|typedef|struct|enum|sizeof|true|false|defined|if|else|for|do|while|break|return|kernel"
    r"|global|local|private|barrier|atomic_add|min|max|clz|popcount|upsample|INFINITY"
    r"|\w+_MIN|\w+_MAX)$"
    r"|lp_|LP_|LANEPACK_|cl_|CLK_|POCL_|get_|as_|memory_scope|.*sub_group|reqd_"
)


def amdgcn(cpu, width=64):
    """With the options that the host passes."""
    machine = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={cpu}", "-nogpulib"]
    machine += ["-mwavefrontsize64"] * (width == 64)
    return [*machine, "-DLP_BACKEND=LP_BACKEND_AMDGCN", f"-DLP_WIDTH={width}"]


def options_for(backend):
    spir = ["-target", "spir64", "-cl-std=CL2.0", "-Dcl_intel_required_subgroup_size"]
    spir += ["-cl-no-stdinc", "-include", "opencl-c.h"]
    machines = {"PTX": [*NVPTX, "-DLP_DETAIL_SM=80"], "AMDGCN": amdgcn("gfx900")}
    return [*machines.get(backend, spir), f"-DLP_BACKEND=LP_BACKEND_{backend}"]


def check_options(turn):
    """Options for check.cl. Types, forms and language versions go round at different rates."""
    scalar, length = TYPES[(turn + turn // 3) % 3]
    return [
        f"-DT={scalar}{length if length > 1 else ''}",
        f"-DSCALAR={scalar}",
        f"-DLENGTH={length}",
        f"-DINTEGER={int(scalar != 'double')}",
        f"-D{FORMS[turn % 3]}",
        f"-cl-std=CL{VERSIONS[(turn + 2 * (turn // 3)) % 3]}",
    ]


class Offline(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def need(self, *tools):
        for tool in tools:
            if shutil.which(tool) is None:
                required = os.environ.get("LANEPACK_REQUIRE_TOOLS") == "1"
                (self.fail if required else self.skipTest)(f"{tool} is not installed")

    def tool(self, *command, succeeds=True, **settings):
        done = subprocess.run(
            command, capture_output=True, text=True, cwd=self.folder, check=False, **settings
        )
        self.assertEqual(done.returncode == 0, succeeds, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout if succeeds else done.stderr

    def clang(self, source, *options, **settings):
        start = ["clang", "-x", "cl", "-Werror", f"-I{INCLUDE}", "-o", "-"]
        return self.tool(*start, *options, source, **settings)

    def assembly(self, source, *options):
        return self.clang(source, "-O2", "-S", "-include", HERE / "prelude.h", *options)

    def sass_count(self, ptx):
        """Assembles for sm_90, where an instruction is 16 bytes, and counts all but the NOPs."""
        (self.folder / "k.ptx").write_text(ptx)
        self.tool("ptxas", "-arch=sm_90", "k.ptx", "-o", "k.cubin")
        dump = self.tool("readelf", "-x", ".text.ranks", "k.cubin")
        opcodes = re.findall(r"^  0x\w+ (\w{4})", dump, re.MULTILINE)
        return sum(opcode != "1879" for opcode in opcodes)

    def listings(self, source, device, *options):
        """Gives each kernel's machine code for an Intel GPU."""
        dump = tempfile.mkdtemp(dir=self.folder)
        env = {**os.environ, "IGC_ShaderDumpEnable": "1", "IGC_DumpToCustomDir": dump}
        options = " ".join(["-Werror", f"-I{INCLUDE}", *options])
        self.tool("ocloc", "-file", source, "-device", device, "-options", options, env=env)
        return [path.read_text() for path in Path(dump).glob("*.asm")]

    def ocloc(self, source, device, *options):
        """Gives each kernel's instruction count."""
        listings = "".join(self.listings(source, device, *options))
        return [int(count) for count in re.findall(r"^//\.instCount (\d+)", listings, re.MULTILINE)]

    def test_amdgcn_compiles_with_no_call_and_no_local_memory_exchange(self):
        self.need("clang")
        gpus = [amdgcn("gfx900"), amdgcn("gfx1030", 32), amdgcn("gfx1030")]
        for turn in range(7):
            with self.subTest(turn=turn):
                text = self.assembly(CHECK, *gpus[turn // 3], *check_options(turn))
                self.assertRegex(text, "ds_bpermute" if turn < 6 else "v_readlane")
                self.assertNotRegex(text, "s_swappc|s_barrier")

    def test_amdgcn_is_chosen_with_no_options_where_a_gpu_has_one_wave_size(self):
        self.need("clang")
        self.assertNotIn("s_barrier", self.assembly(KERNELS / "ranks.cl", *amdgcn("gfx900")[:4]))

    def test_ptx_compiles_and_only_non_uniform_calls_ask_who_is_active(self):
        self.need("clang")
        for turn in range(9):
            with self.subTest(turn=turn):
                options = [f"-DLP_WIDTH={32 >> turn // 3}", *check_options(turn)]
                text = self.assembly(CHECK, *NVPTX, *options, *["-DLP_DETAIL_SM=80"] * (turn % 2))
                self.assertIn("vote.sync.ballot", text)
                self.assertNotRegex(text, r"\.extern|bar\.sync")
                self.assertEqual("activemask" in text, "-DNON_UNIFORM_FORM" in options)

    def test_the_standard_names_compile_for_gpus(self):
        self.need("clang")
        gpus = [[*NVPTX, "-DLP_DETAIL_SM=80", f"-DLP_WIDTH={width}"] for width in [32, 8]]
        for gpu in [*gpus, amdgcn("gfx900")]:
            with self.subTest(gpu[-1]):
                options = [*gpu, "-include", "lanepack/khronos.h", "-DTURNS=1", "-DT=float"]
                for name in ["speed.cl", "barrier.cl"]:
                    text = self.assembly(LAYER_KERNELS / name, *options)
                    self.assertNotRegex(text, r"\.extern|s_swappc")

    def test_intel_gpus_compile_every_back_end(self):
        self.need("ocloc")
        for turn, backend in [(2, "KHR_BALLOT"), (0, "KHR"), (7, "INTEL"), (3, "EMULATED")]:
            with self.subTest(backend):
                options = [f"-DLP_BACKEND=LP_BACKEND_{backend}", *check_options(turn)]
                self.assertEqual(len(self.ocloc(CHECK, "skl", *options)), 4)

    def test_intel_gpus_get_an_instruction_for_each_count_of_lanes(self):
        self.need("ocloc")
        for device in ["skl", "tgllp", "dg2"]:
            for width in [16, 32]:
                with self.subTest(device=device, width=width):
                    listings = self.listings(KERNELS / "counts.cl", device, f"-DLP_WIDTH={width}")
                    self.assertEqual(len(listings), 4)
                    for listing in listings:
                        self.assertRegex(listing, r"\b(cbit|fbl|lzd) \(")

    def test_khronos_back_ends_shuffle_in_hardware_where_the_device_can(self):
        self.need("clang")
        for backend in ["KHR", "KHR_BALLOT"]:
            options = [*options_for(backend), *check_options(1), "-O1", "-S", "-emit-llvm"]
            self.assertIn("sub_group_shuffle", self.clang(CHECK, *options))
            lacking = self.clang(CHECK, *options, "-DLP_DETAIL_LACKS_KHR_SHUFFLE")
            self.assertNotIn("sub_group_shuffle", lacking)

    def test_an_adreno_is_pinned_to_half_a_wave(self):
        self.need("clang")
        options = ["-target", "spir64", "-Dcl_qcom_reqd_sub_group_size", "-DLP_WIDTH=64", "-E"]
        text = self.clang(KERNELS / "ranks.cl", *options, "-DLP_BACKEND=LP_BACKEND_KHR")
        self.assertIn('kernel __attribute__((qcom_reqd_sub_group_size("half"))) void ranks', text)

    def test_rank_costs_no_more_than_by_hand_on_nvidia(self):
        self.need("clang", "ptxas", "readelf")
        ours, by_hand = (
            self.sass_count(self.assembly(KERNELS / name, *NVPTX))
            for name in ["ranks.cl", "ranks_by_hand.cl"]
        )
        print(f"sm_90: lp_rank {ours}, by hand {by_hand}")
        self.assertTrue(0 < ours <= by_hand)

    def test_rank_costs_no_more_than_by_hand_on_intel(self):
        self.need("ocloc")
        for device in ["skl", "tgllp", "dg2"]:
            for width in [8, 16, 32]:
                pin = f"-DLP_WIDTH={width}"
                [by_hand] = self.ocloc(KERNELS / "ranks_by_hand.cl", device, pin)
                [ours] = self.ocloc(KERNELS / "ranks.cl", device, pin)
                [intel] = self.ocloc(KERNELS / "ranks.cl", device, pin, "-DLP_BACKEND=3")
                print(f"{device}/{width}: lp_rank {ours}, on intel {intel}, by hand {by_hand}")
                self.assertLessEqual(max(ours, intel), by_hand)

    def test_what_cannot_be_honoured_is_refused(self):
        self.need("clang")
        for source, option, message in [
            (
                "ranks.cl",
                "-DLP_BACKEND=LP_BACKEND_AMDGCN -DLP_WIDTH=32",
                "needs a compiler for AMD",
            ),
            ("ranks.cl", "-DLP_BACKEND=LP_BACKEND_PTX -DLP_WIDTH=64", "a width of 8, 16 or 32"),
            ("ranks.cl", "-DLP_BACKEND=LP_BACKEND_KHR", "cannot pin the width"),
            ("ranks.cl", "-DLP_BACKEND=ptx -DLP_WIDTH=32", "none of the LP_BACKEND_"),
            ("ranks.cl", "-DLP_WIDTH=12", "must be 8, 16, 32 or 64"),
            ("reduce_xor.cl", "-DT=float", "lp_detail_integer"),
            ("reduce_xor.cl", "-DT=float4", "lp_detail_integer"),
            ("matches.cl", "-DT=float", "lp_detail_match_bits"),
        ]:
            options = ["-fsyntax-only", *NVPTX, *option.split()]
            self.assertIn(message, self.clang(KERNELS / source, *options, succeeds=False))

    def test_no_plain_macro_of_the_program_reaches_the_headers_or_is_changed(self):
        self.need("clang")
        # Only the layer and the transform include detail/intel, apart from a program's macros.
        files = [path for path in INCLUDE.rglob("*.h") if path.parent.name != "intel"]
        text = "".join(path.read_text() for path in files)
        words = set(re.findall(r"\b[A-Za-z]\w*", re.sub(r"//.*|\b\d\w*", "", text)))
        plain = sorted(word for word in words if not re.match(NOT_PLAIN, word))
        self.assertGreater(len(plain), 100)
        source = self.folder / "macros.cl"
        for backend in [*BACKENDS, "POCL 3", "POCL 7"]:
            headers = ["subgroup_vector.h", "work_group.h"]
            if backend in BACKENDS:
                options = options_for(backend)
                headers += ["khronos.h"] * (backend in ["PTX", "INTEL"])
            else:
                options = [*options_for("EMULATED"), "-DPOCL_DEVICE_ADDRESS_BITS=64"]
                options += [f"-DLP_DETAIL_POCL={backend[-1]}"]
            source.write_text(
                "".join(f"#define {name} 77\n" for name in plain)
                + "".join(f'#include "lanepack/{header}"\n' for header in headers)
                + "".join(f"#if {name} != 77\n#error {name}\n#endif\n" for name in plain)
                + (KERNELS / "unlikely_names.cl").read_text()
            )
            with self.subTest(backend):
                self.clang(source, "-fsyntax-only", "-cl-fast-relaxed-math", *options)

    def test_every_name_has_our_prefix_and_is_private_or_in_the_manual(self):
        self.need("clang")
        files = [
            path
            for path in sorted(INCLUDE.rglob("*.h"))
            if "khronos" not in str(path.relative_to(INCLUDE))
        ]
        text = "".join(path.read_text() for path in files)
        names = set(re.findall(r"^\s*#\s*define\s+(\w+)", text, re.MULTILINE))

        source = self.folder / "all.cl"
        source.write_text(
            "".join(f'#include "{p}"\n' for p in files if p.parent.name == "lanepack")
        )
        # Declarations at file scope, and enumerators, that are not the compiler's own.
        declared = r"^(?:[|`]-(?:Function|Var|Typedef|Record|Enum)|[| ] [|`]-EnumConstant)Decl "
        declared += r"(?!.* implicit ).*? (\w+)(?: '.*| definition)$"
        (self.folder / "empty.cl").touch()
        for backend in BACKENDS:
            options = [*options_for(backend), "-fsyntax-only", "-Xclang", "-ast-dump"]
            with_us, without = (
                set(re.findall(declared, self.clang(file, *options), re.MULTILINE))
                for file in [source, "empty.cl"]
            )
            self.assertIn("lp_ballot", with_us)
            names |= with_us - without - {"struct"}
        self.assertEqual([n for n in names if not n.startswith(("lp_", "LP_", "LANEPACK_"))], [])

        manual = (ROOT / "docs/subgroups.md").read_text()
        stems = {
            re.sub(r"_(add|mul|min|max|and|or|xor)$", "_OP", stem)
            if "shuffle" not in stem
            else stem
            for name in names
            if not name.lower().startswith(("lp_detail_", "lanepack_"))
            for stem in [re.sub(r"_if$|non_uniform_|(?<=read)\d+$|(?<=write)\d+$", "", name)]
        }
        self.assertEqual(sorted(s for s in stems if not re.search(rf"\b{s}\b", manual)), [])


if __name__ == "__main__":
    unittest.main(verbosity=2)
