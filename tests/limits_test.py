"""Input that would take any time or memory gets an answer or a refusal, and output that cannot be written an end."""

import os
import resource
import signal
import subprocess
import unittest

from testdata.inputs.runner import McaTest
from tests.programs import IS_SANITIZED, MCA

MOST_BYTES = 2_000_000 * 1024
MOST_CPU_SECONDS = 5
MODES = (["-llvm-compat=false"], ["-llvm-compat"])
LOOP = "imulq %rax, %rax\ncall f\n"
LONG_LIST = ",".join(["1"] * 20_000)


def confine(most_bytes):
    # A sanitizer reserves terabytes, and is several times slower.
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))


class LimitsTest(McaTest):
    most_bytes = MOST_BYTES

    def confined(self, *flags, text=LOOP):
        return subprocess.run([MCA, "-mcpu=skylake", *flags], input=text, cwd=self.folder, capture_output=True,
                              text=True, preexec_fn=lambda: confine(self.most_bytes))

    def assert_refused(self, cause, *flags, text=LOOP):
        for mode in MODES:
            with self.subTest(flags=[*mode, *flags], text=text[:40]):
                result = self.confined(*mode, *flags, text=text)
                self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
                self.assertIn(cause, result.stderr)

    def assert_answered(self, *flags, text=LOOP):
        for mode in MODES:
            with self.subTest(flags=[*mode, *flags], text=text[:40]):
                result = self.confined(*mode, *flags, text=text)
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertIn("Total Cycles:", result.stdout)

    def test_repetitions(self):
        for start in (".rept", ".RePt", "nop; .REP"):
            self.assert_refused("MB of text", text=f"{start} 1000000000\nnop\n.endr\n")
        self.assert_refused("1000000 instructions", text=".rept 2000\n" * 3 + "nop\n" + ".endr\n" * 3)
        self.assert_refused("MB of text", text=".rept 0 # .rept\n.endr\n" * 100_000)
        self.assert_refused("250000 times", text=".irp x,1,2\n" * 19 + ".endr\n" * 19)
        self.assert_refused("MB of text", text=f".irp x,{LONG_LIST}\n.byte {LONG_LIST}\n.endr\n")

    def test_macros(self):
        self.assert_refused("call itself", text=".macro m\nm\nm\n.endm\nm\n")
        self.assert_refused("call itself", text=".macro m\n.if 1\nm\n.endif\n.endm\nm\n")

    def test_a_macro_whose_argument_grows(self):
        for uses in (2, 30, 3000):
            body = "m " + "\\a" * uses
            self.assert_refused("64 MB of text", text=f".macro m a\n{body}\n.endm\nm {'x' * 999}\n")

    @unittest.skipIf(IS_SANITIZED, "a sanitizer's memory cannot be limited")
    def test_running_out_of_memory_loses_nothing(self):
        self.most_bytes = MOST_BYTES // 6
        self.write("old.txt", "old")
        self.assert_refused("out of memory", "-o", "old.txt", text="addq %rax, 8(%rdi)\n" * 900_000)
        self.assertEqual([(path.name, path.read_text()) for path in self.folder.iterdir()], [("old.txt", "old")])

    def test_many_loops_in_one_function(self):
        loops = 30_000
        in_turn = "".join(f".L{i}: addq %rax, %rbx\njne .L{i}\n" for i in range(loops))
        nested = "".join(f".L{i}: nop\n" for i in range(loops)) + "".join(f"jne .L{i}\n" for i in range(loops)[::-1])
        self.most_bytes = MOST_BYTES // 3
        for text, rows in ((in_turn, loops), (nested, 33)):
            self.tool("clang-22", "-c", self.write("f.s", f"f:\n{text}ret\n"))
            for file in ("f.s", "f.o"):
                result = self.confined("-regions=all-loops", "-format=csv", "-jobs=1", file)
                self.assertEqual((result.returncode, result.stdout.count("\n") - 1), (0, rows), result.stderr)

    def test_a_file_that_includes_itself(self):
        self.assert_refused("include itself", self.write("self.s", '.include "self.s"\n' * 2))

    def test_deep_expressions(self):
        for expression in ("(" * 500_000 + "1", "-" * 500_000 + "1", "x" + "+x" * 500_000):
            self.assert_refused("<stdin>:2: an expression has more than", text=f"nop\nmovl ${expression}, %eax\n")
        self.assert_answered(text=f'nop\n.data\n.ascii "{"(" * 9000}"\n.byte {LONG_LIST.replace("1", "-1")}\n')

    @unittest.skipIf(IS_SANITIZED, "the sanitizer reports the overflow itself")
    def test_an_expression_that_a_macro_makes_too_deep(self):
        deep = ".macro m a\nmovl $" + "\\a" * 200 + "1, %eax\n.endm\nm " + "~" * 1000 + "\n"
        self.assert_refused("crashed on this input", text=deep)

    def test_messages(self):
        self.assert_refused("too many errors", text="foo;" * 100_000 + "\n")
        self.assert_refused("1000 errors and warnings", text='.macro m\n.warning "x"\n.endm\n' + "m\n" * 100_000)

    def test_markers(self):
        self.assert_refused("more errors", text=".macro m\n# LLVM-MCA-END a\nnop\n.endm\n" + "m\n" * 200_000)

    def test_a_label_s_number(self):
        self.assert_refused("<stdin>:3: the label's number", text="nop\n1: nop\n4294967295: nop\n")

    def test_prefixes(self):
        result = self.confined("-input-format=hex", text="66" * 100_000 + "90\n")
        self.assertEqual(result.returncode, 1)
        self.assertIn("are no x86_64 instruction", result.stderr)

    def test_data_of_any_size_costs_nothing(self):
        for directive in (".zero", ".skip", ".fill", ".ds.l", ".DCB.b", ".nops", ".org"):
            self.assert_answered(text=f"nop\n{directive} 1000000000000\n")

    def test_parameters(self):
        for flag in ("-micro-op-queue-size", "-call-latency", "-dispatch", "-lqueue", "-register-file-size"):
            self.assert_refused("above the limit", f"{flag}=1000000000")
            self.assert_answered(f"{flag}=1000000")

    def test_timeline(self):
        many = ("-timeline", "-iterations=100000000")
        self.assert_refused("lower -timeline-max-iterations", *many, "-timeline-max-iterations=100000000")
        self.assert_answered(*many)

    def test_threads(self):
        self.assert_answered("-jobs=1000000", "-summary-view", text="# LLVM-MCA-BEGIN\nnop\n# LLVM-MCA-END\n" * 2000)


class OutputTest(McaTest):
    def run_with(self, *flags, **streams):
        return subprocess.run([MCA, "-mcpu=skylake", *flags], input=LOOP * 500, cwd=self.folder, text=True,
                              stderr=subprocess.PIPE, **streams)

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            for flags in ([], ["-o", full.name], ["-json"], ["-list-cpus"]):
                result = self.run_with(*flags, stdout=full)
                self.assertEqual(result.returncode, 1)
                self.assertIn("No space left on device", result.stderr)

    def test_a_file_that_cannot_be_written_whole_stays_as_it_was(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        result = self.run_with("-o", self.write("old.txt", "old"), preexec_fn=limit_files)
        self.assertEqual((result.returncode, result.stderr), (1, "error: old.txt: File too large\n"))
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])

    def test_a_closed_pipe_ends_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        result = self.run_with(stdout=writer)
        os.close(writer)
        self.assertEqual((result.returncode, result.stderr), (-signal.SIGPIPE, ""))
