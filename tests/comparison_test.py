"""Several CPUs, a baseline, and the gate."""

import csv
import io
import tempfile
import unittest
from pathlib import Path

from tests.programs import MCA, report, run

# On the CPU "example" these take 1, 3 and 4 cycles.
ADD = "addq %rdx, %rax"
MULTIPLY = "imulq %rcx, %rax"
BOTH = f"{MULTIPLY}\n{ADD}"


def function(name, *bodies):
    loops = "".join(f".L{name}{i}:\n{body}\njne .L{name}{i}\n" for i, body in enumerate(bodies))
    return f".type {name}, @function\n{name}:\n{loops}"


def marked(name, body):
    return f"# LLVM-MCA-BEGIN {name}\n{body}\n# LLVM-MCA-END\n"


def rows(*flags, text, columns):
    table = csv.DictReader(io.StringIO(report("-format=csv", *flags, text=text)))
    return [tuple(row[column] for column in columns.split()) for row in table]


class SeveralCpusTest(unittest.TestCase):
    TEXT = marked("a", MULTIPLY) + marked("b", ADD)

    def test_rows_go_region_by_region(self):
        self.assertEqual(rows("-mcpu=example,btver2", text=self.TEXT, columns="region cpu cycles_per_iteration"),
                         [("a", "example", "3.0000"), ("a", "btver2", "6.0000"),
                          ("b", "example", "1.0000"), ("b", "btver2", "1.0000")])

    def test_text_is_one_table(self):
        table = report("-mcpu=example,btver2", text=self.TEXT)
        self.assertRegex(table, r"example \(\w+ model\) +btver2 \(llvm model\)\n")
        self.assertRegex(table, r"\n +3.00 +1 +register-dependency +6.00 +1 +register-dependency +a\n")

    def test_a_cpu_that_cannot_run_the_code_is_marked(self):
        for text, cpus in (("vaddps %zmm0, %zmm1, %zmm1", "ivybridge, skylake"),
                           ("shlxq %rax, %rbx, %rbx", "ivybridge"), ("vfmadd231ps %ymm0, %ymm1, %ymm2", "ivybridge"),
                           ("vpaddd %ymm0, %ymm1, %ymm1", "ivybridge")):
            table = report("-mcpu=ivybridge,skylake,znver4,znver5", text=text)
            self.assertRegex(table, rf"\[cannot run on {cpus}[;\]]")
        self.assertNotIn("cannot", report("-mcpu=ivybridge,btver2", text="vpermilps $1, %ymm0, %ymm1"))

    def test_bad_lists_are_refused(self):
        for cpus, message in (("example,", "empty name"), ("example,nonesuch", "nonesuch"),
                              ("example,cortex-a55", "on cortex-a55")):
            with self.subTest(cpus):
                result = run(MCA, f"-mcpu={cpus}", text=ADD)
                self.assertEqual((result.status, result.out), (1, ""))
                self.assertIn(message, result.errors)


class BaselineTest(unittest.TestCase):
    def setUp(self):
        self.old = Path(self.enterContext(tempfile.TemporaryDirectory())) / "old.s"

    def compare(self, old, new, columns, cpus="example"):
        self.old.write_text(old)
        return rows(f"-mcpu={cpus}", f"-baseline={self.old}", text=new, columns=columns)

    def test_functions_are_matched_by_name(self):
        # On Jaguar these take 3 and 5 cycles, on other units than the branch.
        short, long = "addps %xmm1, %xmm0", "addps %xmm1, %xmm0\nmulps %xmm1, %xmm0"
        old = function("f", long) + function("g", short) + function("h", long) + function("dropped", ADD)
        new = function("added", ADD) + function("h", long) + function("g", long) + function("f", short)
        self.assertEqual(self.compare(old, new, "function trend change_percent", cpus="btver2"),
                         [("added", "new", ""), ("h", "same", "0.00"), ("g", "slower", "66.67"),
                          ("f", "faster", "-40.00"), ("dropped", "gone", "")])
        self.assertIn("1 same, 1 faster, 1 slower, 1 new, 1 gone.",
                      report("-mcpu=btver2", f"-baseline={self.old}", text=new))

    def test_loop_is_found_after_it_moves_and_changes_registers(self):
        self.assertEqual(self.compare(function("f", MULTIPLY), function("f", BOTH, "imulq %rsi, %rbx"), "trend"),
                         [("new",), ("same",)])

    def test_loop_is_paired_with_the_remainder_and_not_with_its_unrolled_copy(self):
        self.assertEqual(self.compare(function("f", BOTH), function("f", f"{MULTIPLY}\n" * 8, MULTIPLY), "trend"),
                         [("new",), ("faster",)])

    def test_markers_are_matched_by_name(self):
        self.assertEqual(self.compare(marked("a", ADD) + marked("b", BOTH), marked("b", ADD), "region trend"),
                         [("b", "faster"), ("a", "gone")])

    def test_each_cpu_has_its_own_baseline(self):
        self.assertEqual(self.compare(MULTIPLY, ADD, "cpu baseline_cycles", cpus="example,btver2"),
                         [("example", "3.0000"), ("btver2", "6.0000")])

    def test_baseline_that_is_missing_or_broken_is_an_error(self):
        for _ in range(2):
            result = run(MCA, "-mcpu=example", f"-baseline={self.old}", text=ADD)
            self.assertEqual((result.status, result.out), (1, ""))
            self.assertIn("old.s", result.errors)
            self.old.write_text("nonsense %rax\n")


class GateTest(unittest.TestCase):
    def test_limit_itself_passes(self):
        result = run(MCA, "-mcpu=example", "-max-cycles=3", text=MULTIPLY)
        self.assertEqual((result.status, result.errors), (0, ""))

    def test_breach_is_named_and_the_report_is_still_written(self):
        output = Path(self.enterContext(tempfile.TemporaryDirectory())) / "report"
        result = run(MCA, "-mcpu=example,btver2", "-max-cycles=3.5", "-o", output, text=marked("hot", MULTIPLY))
        self.assertEqual(result.status, 2)
        self.assertEqual(result.errors, "error: <stdin>: hot takes 6 cycles on btver2, and -max-cycles is 3.5\n")
        self.assertIn("6.00", output.read_text())

    def test_a_slowdown_is_measured_against_the_baseline(self):
        old = Path(self.enterContext(tempfile.TemporaryDirectory())) / "old.s"
        old.write_text(marked("hot", MULTIPLY))
        for percent, status in ((30, 2), (40, 0)):
            result = run(MCA, "-mcpu=example", f"-baseline={old}", f"-max-slowdown={percent}", text=marked("hot", BOTH))
            self.assertEqual((result.status, "hot is 33% slower" in result.errors), (status, status == 2))
        self.assertIn("needs a -baseline", run(MCA, "-mcpu=example", "-max-slowdown=5", text=ADD).errors)

    def test_gate_holds_under_the_rules_of_llvm_mca(self):
        self.assertEqual(run(MCA, "-mcpu=btver2", "-llvm-compat", "-max-cycles=1", text=MULTIPLY).status, 2)

    def test_gate_that_could_not_hold_is_refused(self):
        for flags in (["-max-cycles=0"], ["-max-cycles=nan"], ["-max-cycles=9", "-instruction-tables"]):
            with self.subTest(flags):
                result = run(MCA, "-mcpu=example", *flags, text=ADD)
                self.assertEqual(result.status, 1)
                self.assertIn("-max-cycles", result.errors)
