"""-model-file, -dump-model and -list-cpus."""
import unittest

from testdata.inputs.runner import McaTest
from tests.programs import IS_SANITIZED

CHAIN = "imulq %rax, %rax\n"
HEADER = 'include "models/schema.td"\ndef : Processor<"mine", "x86_64"> { let Base = "skylake"; }\n'
SLOW = 'def : Timing<["IMUL64rr"]> { let Latency = 7; }\n'


class ModelFileTest(McaTest):
    def with_model(self, model, text=CHAIN, cpu="mine"):
        return self.rows("-model-file=" + self.write("mine.td", model), text=text, cpu=cpu)[0]

    def test_a_timing_takes_effect(self):
        row = self.with_model(HEADER + SLOW)
        self.assertEqual((float(row["cycles_per_iteration"]), row["model"]), (7, "file"))

    def test_the_way_it_was_saved_changes_nothing(self):
        self.assertEqual(self.with_model("\ufeff" + (HEADER + SLOW).replace("\n", "\r\n")),
                         self.with_model(HEADER + SLOW))

    def test_a_dump_changes_nothing_until_it_is_edited(self):
        x86 = CHAIN + "addq (%rdi), %rax\nmovq %rax, 8(%rdi)\nvaddps (%rsi), %ymm0, %ymm0\n"
        arm = "mul x0, x0, x0\nldr x1, [x2], #8\nstr x0, [x3]\n"
        for cpu, text in (("skylake", x86), ("znver5", x86), ("btver2", x86), ("neoverse-v2", arm),
                          ("cortex-a55", arm)):
            with self.subTest(cpu):
                dump = self.mca("-dump-model", text=text, cpu=cpu).stdout
                self.assertEqual(self.with_model(dump, text, cpu)["cycles_per_iteration"],
                                 self.rows(text=text, cpu=cpu)[0]["cycles_per_iteration"])

    def test_an_edited_dump_takes_effect(self):
        dump = self.mca("-dump-model", text=CHAIN).stdout.replace("Latency = 3", "Latency = 5")
        self.assertEqual(float(self.with_model(dump, cpu="skylake")["cycles_per_iteration"]), 5)

    def test_a_mistake_gets_its_file_line_and_cause(self):
        for mistake, cause in (('def : Timing<["NO_SUCH"]>;', "NO_SUCH"),
                               ('def : Timing<["IMUL64rr"]> { let Uses = [Use<"Nowhere">]; }', "Nowhere"),
                               ('def : Timing<["IMUL64rr"]> { let Latncy = 1; }', "Latncy"),
                               ("def : Timing<", "error"), ('include "mine.td"', "")):
            with self.subTest(mistake):
                message = self.refusal("-model-file=" + self.write("mine.td", HEADER + mistake), text=CHAIN, cpu="mine")
                self.assertIn("mine.td:3:" if cause else "mine.td", message)
                self.assertIn(cause, message)

    @unittest.skipIf(IS_SANITIZED, "the sanitizer reports the overflow itself")
    def test_a_model_that_tablegen_crashes_on_is_named(self):
        model = self.write("mine.td", "class A<int n> { int v = A<!add(n, 1)>.v; }\ndef : A<1>;\n")
        self.assertIn("mine.td: TableGen could not finish", self.refusal("-model-file=" + model, text=CHAIN))

    def test_includes_stay_within_the_model_s_folder(self):
        self.write("outside.td", SLOW)
        self.write("models/inside.td", SLOW)
        flag = "-model-file=" + self.write("models/mine.td", HEADER + 'include "inside.td"\n')
        self.assertEqual(float(self.rows(flag, text=CHAIN, cpu="mine")[0]["cycles_per_iteration"]), 7)
        self.write("models/mine.td", HEADER + 'include "../outside.td"\n')
        self.assertIn("outside.td", self.refusal(flag, text=CHAIN, cpu="mine"))


class SourceTest(McaTest):
    SOURCES = {"znver5": "measured", "core-avx2": "measured", "znver4": "documented", "cobalt-100": "documented",
               "cortex-a57": "llvm", "cortex-a78": "borrowed:cortex-a57", "apple-m1": "borrowed:cyclone",
               "gracemont": "borrowed:alderlake"}

    def test_the_list_and_the_csv_agree(self):
        result = self.mca("-list-cpus")
        self.assertEqual(result.stderr, "")
        listed = {tuple(line.split()[1:]) for line in result.stdout.splitlines()}
        for cpu, source in self.SOURCES.items():
            self.assertIn((cpu, source), listed)
            row, = self.rows(text="nop", cpu=cpu)
            self.assertEqual((row["cpu"], row["model"]), (cpu, source))
