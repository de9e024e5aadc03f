"""mca-host, as far as no figure depends on the machine."""
import json
import platform
import subprocess
import time
import unittest
from pathlib import Path

from testdata.inputs.runner import McaTest, parse_rows
from tests.programs import IS_SANITIZED, MCA

HOST = MCA.with_name("mca-host")
LOOP = "1: imulq %rax, %rax\nmovq %rax, (%rdi)\ndecq %rcx\njne 1b\n"
BUSY = "not measured: (the machine is too busy|its pace differs)"


class HostTest(McaTest):
    def host(self, *flags, text=""):
        return subprocess.run([HOST, *flags], input=text, cwd=self.folder, capture_output=True, text=True)


class UsageTest(HostTest):
    def test_a_command_is_needed(self):
        self.assertIn("mca-host measure", self.host("--help").stdout)
        self.assertEqual(self.host("loop.s").returncode, 1)

    def test_mca_has_nothing_that_runs_code(self):
        self.assertNotIn("RunConfined", self.tool("llvm-nm-22", str(MCA)))

    def test_calibrate_refuses_at_once(self):
        for flags, cause in ((["-o", "missing/host.td"], "No such file"), (["loop.s"], "takes no input")):
            result = self.host("calibrate", *flags)
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)


@unittest.skipIf(IS_SANITIZED or platform.machine() != "x86_64", "code cannot be run here")
class RunningTest(HostTest):
    def measure(self, text, cpu="skylake"):
        result = self.host("measure", f"-mcpu={cpu}", "-format=csv", text=text)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        row, = parse_rows(result.stdout)
        return row

    def test_a_loop_gets_a_figure_beside_its_verdict(self):
        for text in (LOOP, "1: movq (%rax), %rax\ntestq %rax, %rax\njne 1b\n", "addq %fs:40, %rax\n",
                     "1: cmpq $0, a(%rip)\njne 2f\ncall f\n2: incq %rax\ncmpq %rax, %rdx\nja 1b\n"):
            row = self.measure(text)
            self.assertEqual(row["cycles_per_iteration"], self.column("cycles_per_iteration", text=text)[0])
            if not row["measured_cycles"]:
                self.assertRegex(row["notes"], BUSY)

    def test_each_format_shows_it(self):
        for form, figure in (("text", "Measured on this machine"), ("html", "Measured on this machine"),
                             ("json", "MeasuredCycles")):
            output = self.host("measure", "-mcpu=skylake", f"-format={form}", text=LOOP).stdout
            self.assertRegex(output, f"{figure}|{BUSY}")
        self.assertTrue(json.loads(output)["CodeRegions"])

    def test_what_cannot_be_timed_gets_a_reason_and_no_figure(self):
        for text, reason, *cpu in (("syscall", "calls the system"), ("call f", "calls a function"),
                                   ("movq 0, %rax", "faults"), ("xorl %ecx, %ecx; divl %ecx", "a division faults"),
                                   ("movq %rbx, (%rax); addq $4096, %rax", "first-level cache"),
                                   ("rep movsb", "not known"), ("add x0, x0, x1", "x86-64", "neoverse-n1")):
            row = self.measure(text + "\n", *cpu)
            self.assertEqual(row["measured_cycles"], "", text)
            self.assertRegex(row["notes"], f"not measured: [^;]*{reason}")

    def test_an_interrupted_calibration_leaves_the_old_model(self):
        self.write("host.td", "old")
        with subprocess.Popen([HOST, "calibrate", "-mcpu=haswell", "-o", "host.td"], cwd=self.folder) as process:
            # The eleventh field counts the page faults of its finished children, so it has begun to time.
            status = Path(f"/proc/{process.pid}/stat")
            while process.poll() is None and status.read_text().split()[10] == "0":
                time.sleep(0.01)
            process.terminate()
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])
