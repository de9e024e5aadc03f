"""The same code gives the same loops as assembly, as an object and as a listing."""
import itertools

from testdata.inputs.runner import HERE, McaTest

CPUS = {"x86_64": "skylake", "aarch64": "neoverse-n1", "riscv64": "sifive-u74"}
FUNCTIONS = {
    "kernels.c": {"scale", "checksum", "weigh", "keep_odd", "report_all"},
    "kernels.cc": {"geometry::TotalWeight(geometry::Node const*)",
                   "float geometry::Horner<float>(float const*, int, float)"},
}


def compilers(arch):
    # Until the link, relaxable RISC-V code holds the most padding that it could need.
    flags = ["-mno-relax"] if arch == "riscv64" else []
    return [[f"{arch}-linux-gnu-gcc", *flags], ["clang-22", f"--target={arch}-linux-gnu", *flags]]


class CompilersTest(McaTest):
    def loops(self, *flags, cpu="skylake", text=""):
        return sorted((row["function"], row["instructions"], row["cycles_per_iteration"], row["bottleneck"])
                      for row in self.rows(*flags, cpu=cpu, text=text))

    def compile(self, compiler, source="kernels.c"):
        for stage, output in (("-S", "k.s"), ("-c", "k.o")):
            self.tool(*compiler, "-g", stage, str(HERE / source), "-o", output)

    def test_every_form_agrees(self):
        for (arch, cpu), source, level in itertools.product(CPUS.items(), FUNCTIONS, ["-O1", "-O3"]):
            for compiler in compilers(arch):
                self.compile([*compiler, level], source)
                expected = self.loops("k.o", cpu=cpu)
                with self.subTest(compiler=compiler, source=source, level=level):
                    self.assertEqual({loop[0] for loop in expected}, FUNCTIONS[source])
                    self.assertEqual(self.loops("k.s", cpu=cpu), expected)
                    self.assertEqual(sorted(self.column("source", "k.s", cpu=cpu)),
                                     sorted(self.column("source", "k.o", cpu=cpu)))
                for lister, flags in itertools.product([f"{arch}-linux-gnu-objdump", "llvm-objdump-22"],
                                                       [["-drC"], ["-d", "--no-show-raw-insn"]]):
                    with self.subTest(compiler=compiler, source=source, level=level, lister=lister, flags=flags):
                        self.assertEqual(self.loops(cpu=cpu, text=self.tool(lister, *flags, "k.o")), expected)

    def test_intel_syntax(self):
        for compiler, flag in itertools.product(compilers("x86_64"), ["-fPIC", "-fno-pic"]):
            with self.subTest(compiler=compiler, flag=flag):
                self.compile([*compiler, "-O3", "-masm=intel", "-mavx2", flag])
                expected = self.loops("k.o")
                self.assertEqual(self.loops("k.s"), expected)
                bare = (self.folder / "k.s").read_text().replace(".intel_syntax noprefix", "")
                self.assertEqual(self.loops(text=bare), expected)
                listing = self.tool("x86_64-linux-gnu-objdump", "-d", "-Mintel", "--no-show-raw-insn", "k.o")
                self.assertEqual(self.loops(text=listing), expected)

    def test_mach_o_and_coff(self):
        for triple, cpu in [("x86_64-apple-macos", "skylake"), ("arm64-apple-macos", "apple-m1"),
                            ("x86_64-pc-windows-msvc", "skylake"), ("x86_64-w64-mingw32", "skylake"),
                            ("aarch64-pc-windows-msvc", "neoverse-n1")]:
            with self.subTest(triple=triple):
                self.compile(["clang-22", f"--target={triple}", "-O2"])
                expected = self.loops("k.o", cpu=cpu)
                self.assertEqual({loop[0] for loop in expected}, FUNCTIONS["kernels.c"])
                self.assertEqual(self.loops("k.s", cpu=cpu), expected)

    def link(self, *flags):
        self.tool("clang-22", "--target=x86_64-linux-gnu", "-O2", "-fPIC", "-shared", "-nostdlib", "-fuse-ld=lld",
                  str(HERE / "kernels.c"), *flags)

    def test_stripped_library_has_the_same_loops(self):
        self.link("-o", "named.so")
        self.link("-o", "stripped.so", "-s", "-fvisibility=hidden")
        stripped = self.loops("stripped.so")
        self.assertEqual(len({loop[0] for loop in stripped if loop[0].startswith("sub_")}), 5)
        self.assertEqual(sorted(loop[1] for loop in stripped), sorted(loop[1] for loop in self.loops("named.so")))

    def test_stripped_dll_and_universal_library(self):
        for triple, name, flags in [
                ("x86_64-pc-windows-msvc", "k.dll", ["-Wl,/noentry,/force:unresolved,/export:checksum"]),
                ("x86_64-apple-macos11", "intel", ["-Wl,-undefined,dynamic_lookup"]),
                ("arm64-apple-macos11", "arm", ["-Wl,-undefined,dynamic_lookup"])]:
            self.tool("clang-22", f"--target={triple}", "-O1", "-shared", "-nostdlib", "-fuse-ld=lld", *flags,
                      str(HERE / "kernels.c"), "-o", name)
        self.assertIn("checksum", self.column("function", "k.dll"))
        self.tool("llvm-lipo-22", "-create", "intel", "arm", "-output", "both")
        for name, cpu in (("intel", "skylake"), ("arm", "apple-m1")):
            self.assertEqual({loop[0] for loop in self.loops(name, cpu=cpu)}, FUNCTIONS["kernels.c"])
            self.assertEqual(self.loops("both", cpu=cpu), self.loops(name, cpu=cpu))

    def test_archive_names_its_members(self):
        self.compile(["x86_64-linux-gnu-gcc", "-O1"])
        self.tool("llvm-ar-22", "rc", "k.a", "k.o")
        row, = self.rows("k.a", "-function=^check")
        self.assertEqual((row["file"], row["function"], row["source"]), ("k.a(k.o)", "checksum", "kernels.c:13"))

    def test_a_member_without_machine_code_is_named_and_passed_over(self):
        self.compile(["clang-22", "-O1"])
        self.tool("clang-22", "-flto", "-c", str(HERE / "kernels.cc"), "-o", "late.o")
        self.tool("llvm-ar-22", "rc", "k.a", "late.o", "k.o")
        result = self.mca("k.a", "-format=csv")
        self.assertEqual(result.returncode, 0)
        self.assertIn("late.o", result.stderr)
        self.assertIn("checksum", result.stdout)

    def test_a_64_bit_cpu_takes_a_32_bit_object(self):
        for mode in ("-marm", "-mthumb"):
            self.compile(["clang-22", "--target=armv7a-linux-gnueabihf", "-ffreestanding", "-O1", mode])
            self.assertEqual({loop[0] for loop in self.loops("k.o", cpu="cortex-a57")}, FUNCTIONS["kernels.c"])

    def test_a_chained_unwind_entry_starts_no_function(self):
        self.tool("clang-22", "--target=x86_64-pc-windows-msvc", "-c", self.write("f.s", """
            .text
            first: imulq %rax, %rax
            second: decq %rcx
            jne first
            ret
            end:
            .section .xdata,"dr"
            own: .long 1
            chained: .long 0x21, first@IMGREL, second@IMGREL, own@IMGREL
            .section .pdata,"dr"
            .long first@IMGREL, second@IMGREL, own@IMGREL, second@IMGREL, end@IMGREL, chained@IMGREL"""))
        self.tool("lld-link-22", "/dll", "/noentry", "f.o")
        self.assertEqual(self.column("instructions", "f.dll", "-regions=loops"), ["3"])

    def test_function_matches_mangled_or_demangled_names(self):
        self.compile(["x86_64-linux-gnu-gcc", "-O1"], "kernels.cc")
        for name, pattern in itertools.product(["k.s", "k.o"], ["geometry::Total", "^_ZN8geometry11"]):
            self.assertEqual(self.column("function", name, f"-function={pattern}"),
                             ["geometry::TotalWeight(geometry::Node const*)"])
        self.assertIn("no function's name matches 'absent'", self.refusal("k.o", "-function=absent"))

    def test_many_loops_are_a_table_unless_a_view_is_asked_for(self):
        self.compile(["x86_64-linux-gnu-gcc", "-O1"])
        table = self.mca("k.o").stdout
        self.assertRegex(table, r"keep_odd, loop at 0x\w+ \(kernels.c:\d+\)  \[path assumed\]")
        self.assertIn("5 regions. For full reports, choose with -function=REGEX", table)
        self.assertEqual(self.mca("k.o", "-summary-view").stdout.count("Total Cycles:"), 5)

    def test_bad_binaries_get_one_message(self):
        self.compile(["aarch64-linux-gnu-gcc", "-O1"])
        self.assertRegex(self.refusal("k.o"), r"^error: k.o: this is aarch64 code.*-mcpu.*\n$")
        self.write("cut.o", (self.folder / "k.o").read_bytes()[:900])
        self.assertRegex(self.refusal("cut.o"), r"^error: cut.o: the binary is truncated or damaged.*\n$")

    def test_source_and_ir_get_one_message(self):
        self.assertRegex(self.refusal(str(HERE / "kernels.c")), r"^error: .*looks like C.*\n$")
        for flag, message in (("-S", "LLVM IR"), ("-c", "LLVM bitcode")):
            self.tool("clang-22", "-emit-llvm", flag, str(HERE / "kernels.c"), "-o", "k.ir")
            self.assertRegex(self.refusal("k.ir"), rf"^error: k.ir: this is {message}.*\n$")
