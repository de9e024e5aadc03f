import gzip
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.programs import RUNFILES, report

TOOLS = RUNFILES / "mca/tools"
CHAIN = "imulq %rax, %rax\n"


class PackageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.prefix = cls.folder / "tar"
        cls.prefix.mkdir()
        subprocess.run(["tar", "-xf", TOOLS / "mca.tar.gz", "-C", cls.prefix], check=True)

    def test_the_program_runs_where_it_is_unpacked(self):
        self.assertIn("3.00 cycles", report("-mcpu=skylake", text=CHAIN, program=self.prefix / "bin/mca"))
        self.assertIn("calibrate", report("--help", text="", program=self.prefix / "bin/mca-host"))

    def test_the_link_acts_as_llvm_mca(self):
        self.assertEqual(report("-mcpu=skylake", text=CHAIN, program=self.prefix / "lib/mca/bin/llvm-mca"),
                         report("-mcpu=skylake", "-llvm-compat", text=CHAIN))

    def test_the_debian_package_has_the_same_files(self):
        subprocess.run(["dpkg-deb", "-x", TOOLS / "mca.deb", self.folder / "deb"], check=True)
        self.assertEqual(subprocess.run(["diff", "-r", self.prefix, self.folder / "deb/usr"]).returncode, 0)

    def test_it_has_models_and_licences(self):
        for path in ("mca/models/common/x86.td", "doc/mca/LICENSE", "doc/mca/licences/llvm-22", "doc/mca/docs/json.md"):
            self.assertTrue((self.prefix / "share" / path).is_file(), path)

    def test_the_manual_page_has_the_flags(self):
        page = gzip.decompress((self.prefix / "share/man/man1/mca.1.gz").read_bytes()).decode()
        self.assertIn(".TP\n\\fB\\-\\-model\\-file=<file>\\fR\n", page)

    def test_flags_and_cpus_are_completed(self):
        script = '. "$1/share/bash-completion/completions/mca"; COMP_LINE="mca $2" COMP_POINT=99;' \
                 '_mca "$1/bin/mca"; echo "${COMPREPLY[@]}"'
        for typed, completed in (("-what-i", "-what-if"), ("--dump-m", "--dump-model"), ("-mcpu=ivyb", "ivybridge")):
            self.assertEqual(subprocess.check_output(["bash", "-c", script, "-", self.prefix, typed], text=True),
                             completed + "\n")
