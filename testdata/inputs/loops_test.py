"""Which loops are found, which way goes through each, and how one is chosen."""
from testdata.inputs.runner import McaTest, parse_rows

NESTED = """f:
.Louter: imulq %rax, %rax
.Linner: addq %rbx, %rdx
decq %rcx
jne .Linner
decq %rsi
jne .Louter
ret
"""
# Only the call's return could lead back to the test.
GUARDED = """.globl f
f: testq %rdi, %rdi
je .Lfail
.Ltest: testq %rsi, %rsi
je .Lfail
ret
.Lfail: call {callee}@PLT
jmp .Ltest
"""


class LoopTest(McaTest):
    def forms_of(self, text):
        """The assembly, its object, a library, and listings of those."""
        source = self.write("f.s", text)
        self.tool("clang-22", "-c", source)
        self.tool("clang-22", "-shared", "-nostdlib", "-fuse-ld=lld", "-o", "f.so", "f.o")
        return [source, "f.o", "f.so", self.write("o.txt", self.tool("objdump", "-dr", "f.o")),
                self.write("so.txt", self.tool("objdump", "-d", "-j", ".text", "f.so"))]

    def count_loops(self, file):
        return len(parse_rows(self.mca(file, "-regions=loops", "-format=csv").stdout))

    def test_outer_loops_are_found_on_request(self):
        for file in self.forms_of(NESTED):
            outer, inner = self.rows(file, "-regions=all-loops")
            self.assertRegex(outer["region"], "^outer loop at")
            self.assertEqual((outer["instructions"], outer["cycles_per_iteration"]), ("6", "3.0000"))
            self.assertIn("inner loops:", outer["notes"])
            self.assertEqual([inner], self.rows(file))

    def test_no_loop_goes_through_a_call_that_never_returns(self):
        for file in self.forms_of(GUARDED.format(callee="report")):
            self.assertEqual(self.column("instructions", file, "-regions=loops"), ["4"], file)
        for callee in ("abort", "__stack_chk_fail", "_ZSt20__throw_length_errorPKc"):
            for file in self.forms_of(GUARDED.format(callee=callee)):
                self.assertIn("no loops were found", self.refusal(file, "-regions=loops"), file)

    def test_the_path_avoids_a_call_if_it_can(self):
        row, = self.rows(text="1: testq %rax, %rax\njne 2f\ncall slow\n2: decq %rcx\njne 1b\n")
        self.assertEqual((row["instructions"], row["notes"]), ("4", "path assumed: the branch at line 2 is taken"))

    def test_no_loop_goes_through_a_stub_or_a_pointer_that_never_returns(self):
        for callee, loops in (("errx", 0), ("_RNvNtCs1_4core9panicking5panic", 0), ("runtime.morestack_noctxt", 0),
                              ("Exit", 1), ("warnx", 1)):
            for call in ("{callee}@PLT", "*{callee}@GOTPCREL(%rip)"):
                files = self.forms_of(GUARDED.replace("{callee}@PLT", call).format(callee=callee))
                self.tool("ld.lld-22", "-shared", "-z", "force-ibt", "--noinhibit-exec", "-w", "-o", "ibt.so", "f.o")
                for file in (*files, "ibt.so"):
                    self.assertEqual(self.count_loops(file), loops, (callee, call, file))

    def test_a_function_of_the_file_is_judged_by_its_body(self):
        callee = ".type {0},@function\n{0}: incq %rax\n{1}\n.size {0}, .-{0}\n"
        for name, end, loops in (("die", "call abort@PLT", 0), ("die", "jmp abort@PLT", 0), ("die", "ud2", 0),
                                 ("err", "ret", 1), ("die", "jmp puts@PLT", 1)):
            text = GUARDED.replace("f:", ".type f,@function\nf:").format(callee=name) + callee.format(name, end)
            for file in self.forms_of(text):
                self.assertEqual(self.count_loops(file), loops, (name, end, file))

    def test_a_jump_without_a_table_is_pointed_out(self):
        row, = self.rows(text="1: incq %rdi\ncmpb $6, (%rdi)\nja 1b\njmp *%rdx\nnotq %rax\njmp 1b\n")
        self.assertIn("computed jump: no table could be read for the one at line 4", row["notes"])

    def test_an_interpreter_without_a_table_does_not_pass_a_budget(self):
        for file in self.forms_of(".globl f\nf: incq %rdi\n1: jmp *(%rsi,%rdi,8)\nimulq %rdi, %rdi\njmp 1b\n"):
            result = self.mca(file, "-regions=loops", "-max-cycles=2", "-format=csv")
            self.assertIn("computed jump", result.stdout, file)
            self.assertNotEqual(result.returncode, 0, file)

    def test_a_resolver_is_not_the_function_that_it_chooses(self):
        self.tool("clang-22", "-O1", "-fPIC", "-shared", "-nostdlib", "-fuse-ld=lld", "-o", "f.so",
                  self.write("f.c", """
            static int spin_fast(volatile int* p) { while (*p) {} return 1; }
            static int spin_slow(volatile int* p) { while (*p > 1) {} return 2; }
            extern int is_fast;
            static void* choose(void) { return is_fast ? spin_fast : spin_slow; }
            int spin(volatile int* p) __attribute__((ifunc("choose")));"""))
        errors = self.mca("f.so", "-function=spin").stderr
        for word in ("resolver", "spin_fast", "spin_slow"):
            self.assertIn(word, errors)

    def test_padding_counts_as_it_does_in_the_object(self):
        for padding in (".skip 60, 0x90", ".fill 30, 2, 0x9066", ".nops 60", ".org 60, 0x90"):
            for file in self.forms_of(f".p2align 6\nf: {padding}\n1: addq $1, %rax\ndecq %rcx\njne 1b\n"):
                self.assertEqual(self.column("cycles_per_iteration", file, cpu="znver5"), ["2.0000"], (padding, file))

    def test_a_function_without_a_loop_says_so(self):
        self.assertRegex(self.rows(text="f: addq %rsi, %rax\nret\n")[0]["notes"], "^not a loop")
        self.assertEqual(self.column("notes", text="addq %rsi, %rax\n"), [""])

    def test_at_chooses_by_line_or_by_any_byte_of_an_instruction(self):
        source, code, _, listing, _ = self.forms_of(NESTED)
        for file, inner, outer in ((source, 4, 2), (code, 0x8, 0x1), (listing, 0x8, 0x1)):
            self.assertEqual(self.column("instructions", file, f"-at={inner:#x}"), ["3"])
            self.assertEqual(self.column("instructions", file, f"-at={outer}", "-regions=all-loops"), ["6"])
            self.assertIn("-regions=all-loops", self.refusal(file, f"-at={outer}"))
        self.assertEqual(self.column("region", "-at=2", text="90\n4801d8\n90\n"), ["line 2"])

    def test_a_function_need_be_in_only_one_of_several_files(self):
        files = [self.write(f"{name}.s", NESTED.replace("f:", f"{name}:")) for name in "fgh"]
        self.assertEqual(self.column("function", *files, "-function=g", "-function=h"), ["g", "h"])
        self.assertIn("no function's name matches", self.refusal(*files, "-function=x"))

    def test_a_loop_that_would_gain_from_alignment_says_so(self):
        loop = ".p2align 6\n.rept {}\nnop\n.endr\n1: addq $1, %rax\ndecq %rcx\njne 1b\n"
        across, = self.rows(text=loop.format(60), cpu="znver5")
        self.assertEqual(across["cycles_per_iteration"], "2.0000")
        self.assertIn("aligned to 64 bytes it would need 1", across["detail"])
        self.assertEqual(self.column("cycles_per_iteration", text=loop.format(64), cpu="znver5"), ["1.0000"])

    def test_a_rust_function_loses_its_hash(self):
        text = NESTED.replace("f:", "_ZN5crate3sum17h0123456789abcdefE:")
        self.assertEqual(self.column("function", text=text), ["crate::sum"])
