"""Flags, files, messages and exit statuses."""

import csv
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.programs import MCA, report, run

CPU = "-mcpu=btver2"
LOOP = "imulq %rax, %rax\naddq %rbx, %rcx\n"
VERDICT = "cycles per iteration"
# Jaguar lacks this instruction, which is an error under llvm-mca's rules.
UNTIMED = "bzhiq %rax, %rbx, %rcx\n"
GOOD_THEN_UNTIMED = "# LLVM-MCA-BEGIN good\naddq %rax, %rbx\n# LLVM-MCA-END\n" \
                    f"# LLVM-MCA-BEGIN bad\n{UNTIMED}# LLVM-MCA-END\n"


class FlagTest(unittest.TestCase):
    def assert_alike(self, *spellings):
        reports = {report(CPU, *spelling.split(), text=LOOP) for spelling in spellings}
        self.assertEqual(len(reports), 1)
        self.assertNotIn(report(CPU, text=LOOP), reports)

    def test_a_value_follows_an_equals_sign_or_a_space_after_one_or_two_dashes(self):
        self.assert_alike("-iterations=7", "--iterations=7", "-iterations 7", "--iterations 7")

    def test_a_switch_is_turned_on_in_any_spelling(self):
        self.assert_alike("-timeline", "--timeline", "-timeline=1", "--timeline=true")

    def test_a_switch_is_turned_off_in_any_spelling(self):
        self.assert_alike("-resource-pressure=0", "--resource-pressure=false", "-resource-pressure=False")

    def test_json_is_a_format(self):
        self.assert_alike("-json", "-format=json", "-format=csv -json")

    def test_the_cpu_implies_its_target(self):
        text = "add x0, x0, x1\n"
        self.assertEqual(report("-mcpu=cortex-a55", text=text), report("-mcpu=cortex-a55", "-march=aarch64", text=text))

    def test_cpu_help_lists_the_targets_cpus(self):
        result = run(MCA, "-mtriple=aarch64", "-mcpu=help")
        self.assertEqual(result.status, 0)
        self.assertIn("neoverse-v2", result.errors)
        self.assertNotIn("skylake", result.errors)

    def test_a_clean_run_writes_nothing_to_standard_error(self):
        result = run(MCA, CPU, "-all-views", text=LOOP)
        self.assertEqual((result.status, result.errors), (0, ""))

    def test_csv_has_a_row_with_the_verdict(self):
        row, = csv.DictReader(report(CPU, "-format=csv", text=LOOP).splitlines())
        self.assertEqual((row["cpu"], row["instructions"], row["bottleneck"], row["error"]),
                         ("btver2", "2", "register-dependency", ""))
        self.assertEqual(float(row["cycles_per_iteration"]), 6)


class FileTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.output = self.folder / "report.txt"

    def test_a_program_name_that_starts_with_llvm_mca_implies_its_rules(self):
        for name in ("llvm-mca", "llvm-mca-22"):
            (self.folder / name).symlink_to(MCA)
            self.assertEqual(report(CPU, text=LOOP, program=self.folder / name), report(CPU, "-llvm-compat", text=LOOP))
            self.assertIn(VERDICT, report(CPU, "-llvm-compat=false", text=LOOP, program=self.folder / name))

    def test_paths_are_relative_to_where_bazel_run_was_typed(self):
        (self.folder / "loop.s").write_text(LOOP)
        (self.folder / "mca").symlink_to(MCA)
        runfiles = self.folder / "mca.runfiles/mca"
        runfiles.mkdir(parents=True)
        subprocess.run([self.folder / "mca", CPU, "loop.s", "-o", self.output.name], cwd=runfiles, check=True,
                       env={"BUILD_WORKING_DIRECTORY": str(self.folder)})
        self.assertIn(VERDICT, self.output.read_text())

    def test_another_program_s_bazel_run_changes_no_path(self):
        (self.folder / "loop.s").write_text(LOOP)
        output = subprocess.check_output([MCA, CPU, "loop.s"], cwd=self.folder, text=True,
                                         env={"BUILD_WORKING_DIRECTORY": "/"})
        self.assertIn(VERDICT, output)

    def test_the_report_replaces_no_file_that_is_read(self):
        source, link = self.folder / "loop.s", self.folder / "link.s"
        source.write_text(LOOP)
        link.symlink_to(source)
        for reader in ([source], [link], [f"-baseline={source}"], [f"-model-file={source}"]):
            result = run(MCA, CPU, *reader, "-o", source, text=LOOP)
            self.assertEqual(result.status, 1)
            self.assertIn("would replace", result.errors)
            self.assertEqual(source.read_text(), LOOP)

    def test_output_file_is_replaced_by_the_report(self):
        self.output.write_text("old\n" * 10000)
        self.assertEqual(report(CPU, "-o", str(self.output), text=LOOP), "")
        self.assertEqual(self.output.read_text(), report(CPU, text=LOOP))

    def test_a_failed_run_leaves_the_output_file_alone(self):
        self.output.write_text("old")
        for cpu, text in ((CPU, "nonsense\n"), ("-mcpu=nonsense", LOOP), (CPU, GOOD_THEN_UNTIMED)):
            self.assertEqual(run(MCA, cpu, "-llvm-compat", "-o", self.output, text=text).status, 1)
            self.assertEqual(self.output.read_text(), "old")
            self.assertEqual(list(self.folder.iterdir()), [self.output])

    def test_an_output_file_that_cannot_be_made_is_an_error(self):
        result = run(MCA, CPU, "-o", self.folder / "missing/report.txt", text=LOOP)
        self.assertEqual(result.status, 1)
        self.assertIn("missing/report.txt: No such file or directory", result.errors)


class BadInputTest(unittest.TestCase):
    def assert_refused(self, flags, message, text=LOOP):
        result = run(MCA, *flags.split(), text=text)
        self.assertEqual((result.status, result.out), (1, ""))
        self.assertRegex(result.errors, message)

    def test_parse_error_has_its_place_and_cause(self):
        self.assert_refused(CPU, "<stdin>:2:12: invalid register name", "nop\naddq %rax, %foo\n")

    def test_unknown_cpu_gets_the_nearest_name(self):
        self.assert_refused("-mcpu=skylak", "unknown CPU 'skylak'.*'skylake'")
        self.assert_refused("-mcpu=zen4", "unknown CPU 'zen4'.*'znver4'")
        self.assert_refused("-march=skylake", "only as -mcpu")

    def test_cpu_of_another_target(self):
        self.assert_refused("-mtriple=aarch64 -mcpu=skylake", "unknown CPU 'skylake' for this target")

    def test_unknown_target_gets_the_nearest_name(self):
        self.assert_refused("-mtriple=x86_65", "unknown target 'x86_65'.*'x86_64'")

    def test_unknown_flag_gets_the_nearest_name(self):
        self.assert_refused("-timelin", "(?s)'-timelin'.*'--timeline'")

    def test_value_that_is_not_a_number(self):
        self.assert_refused("-iterations=many", "iterations.*'many'")

    def test_size_above_the_limit(self):
        self.assert_refused(f"{CPU} -dispatch=1000001", "-dispatch=1000001 is above the limit")

    def test_missing_file(self):
        self.assert_refused(f"{CPU} missing.s", "missing.s: No such file or directory")

    def test_empty_input(self):
        self.assert_refused(CPU, "<stdin>: no instructions", "")

    def test_end_marker_without_a_beginning(self):
        self.assert_refused(CPU, "<stdin>:2.*no region named 'a' is open", "nop\n# LLVM-MCA-END a\n")

    def test_instruction_without_a_timing(self):
        self.assert_refused(f"{CPU} -llvm-compat", "<stdin>:1: btver2 has no timing for 'bzhiq", UNTIMED)

    def test_too_much_work_without_skipping(self):
        self.assert_refused(f"{CPU} -iterations=4000000000 -steady-state=false", "use fewer iterations")

    def test_timeline_above_the_limit(self):
        self.assert_refused(f"{CPU} -timeline -iterations=6000000 -timeline-max-iterations=6000000",
                            "lower -timeline-max-iterations")

    def test_good_regions_are_reported_before_the_failure(self):
        result = run(MCA, CPU, "-llvm-compat", "-format=csv", text=GOOD_THEN_UNTIMED)
        good, bad = csv.DictReader(result.out.splitlines())
        self.assertEqual((result.status, float(good["cycles_per_iteration"]), good["error"]), (1, 1, ""))
        self.assertIn("no timing for 'bzhiq", bad["error"])

    def test_skipped_line_is_a_warning(self):
        result = run(MCA, CPU, "-llvm-compat", "-skip-unsupported-instructions=parse-failure", text="nonsense\n" + LOOP)
        self.assertEqual((result.status, result.out), (0, report(CPU, "-llvm-compat", text=LOOP)))
        self.assertRegex(result.errors, "warning: <stdin>:1.*nonsense")
