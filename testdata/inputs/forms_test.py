"""The same code gets the same verdicts as assembly, an object, a listing and a program. MCA_SEED picks the code."""
import os
import random

from testdata.inputs import random_c
from testdata.inputs.runner import McaTest, parse_rows

SEED = int(os.environ.get("MCA_SEED", "1"))
FUNCTIONS = 24
# The triple, the CPU, and the compiler's flags.
TARGETS = [
    ("x86_64-linux-gnu", "skylake", "-fcf-protection"),
    ("i386-linux-gnu", "skylake", "-march=skylake"),
    ("aarch64-linux-gnu", "neoverse-v2", ""),
    ("armv7a-linux-gnueabihf", "cortex-a57", "-marm"),
    ("thumbv7a-linux-gnueabihf", "cortex-a9", "-mthumb"),
    ("riscv64-linux-gnu", "sifive-p670", "-mno-relax"),
    ("powerpc64le-linux-gnu", "pwr9", "-mcpu=pwr9"),
    ("s390x-linux-gnu", "z15", "-march=z15"),
    ("mipsel-linux-gnu", "p5600", "-march=mips32r5 -G0"),
    ("mips64el-linux-gnuabi64", "i6400", "-march=mips64r6 -G0"),
]


class FormsTest(McaTest):
    def loops(self, *flags, cpu):
        result = self.mca("-format=csv", "-regions=loops", *flags, cpu=cpu)
        self.assertEqual((result.returncode, result.stderr[:300]), (0, ""), (flags, cpu))
        found = {}
        for row in parse_rows(result.stdout):
            found.setdefault(row["function"].lstrip("."), []).append(row)
        return found

    def check(self, triple, cpu, flags, link=("ld.lld-22", "-e", "0", "--no-relax")):
        source, names = random_c.program(random.Random(f"{SEED} {triple} {flags}"), FUNCTIONS)
        clang = ["clang-22", f"--target={triple}", "-O2", "-w", "-ffreestanding", "-falign-functions=64",
                 *flags.split()]
        self.tool(*clang, "-S", self.write("a.c", source))
        self.tool(*clang, "-c", "a.s", self.write("library.c", random_c.LIBRARY))
        forms = {"assembly": self.loops("a.s", f"-mtriple={triple}", cpu=cpu), "object": self.loops("a.o", cpu=cpu)}
        if link:
            self.tool(*link, "a.o", *(["-shared"] if "-fPIC" in flags else ["library.o"]), "-o", "a.out")
            forms["program"] = self.loops("a.out", cpu=cpu)
        listing = self.write("a.txt", self.tool("llvm-objdump-22", "-dr", f"--mcpu={cpu}", "a.o"))
        # There, tables lie among the code, and a listing shows them as instructions.
        has_listing = triple != "x86_64-apple-macos"
        listings = [self.loops(listing, f"-mtriple={triple}", cpu=cpu)] if has_listing else []
        if triple.startswith(("x86_64-linux", "i386", "aarch64-linux", "riscv64")):
            gnu = self.write("b.txt", self.tool(f"{triple.replace('i386', 'x86_64')}-objdump", "-dr", "a.o"))
            listings.append(self.loops(gnu, f"-mtriple={triple}", cpu=cpu))
        for name in names:
            with self.subTest(triple=triple, flags=flags, function=name):
                self.assertEqual(name in forms["object"], name.startswith("loop"))
                expected = verdicts(forms["object"].get(name, []))
                for form, loops in forms.items():
                    self.assertEqual(verdicts(loops.get(name, [])), expected, form)
                    self.assertNotIn("computed jump", str(loops.get(name)), form)
                # A listing has no tables, so its cases are a guess, and it says so.
                for listed in listings:
                    if "computed jump" not in str(listed.get(name)):
                        self.assertEqual(verdicts(listed.get(name, [])), expected, "listing")

    def test_fixed_addresses(self):
        for triple, cpu, flags in TARGETS:
            self.check(triple, cpu, f"{flags} -fno-pic" + " -mno-abicalls" * triple.startswith("mips"))

    def test_shared_libraries(self):
        for triple, cpu, flags in TARGETS:
            self.check(triple, cpu, f"{flags} -fPIC")

    def test_other_formats(self):
        for triple, cpu in (("x86_64-apple-macos", "skylake"), ("arm64-apple-macos", "apple-m1"),
                            ("x86_64-pc-windows-gnu", "skylake"), ("aarch64-pc-windows-gnu", "neoverse-v2")):
            self.check(triple, cpu, "", link=())


def verdicts(rows):
    return sorted((row["instructions"], row["cycles_per_iteration"]) for row in rows)
