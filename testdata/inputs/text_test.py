"""Assembly, listings and hex as people write or paste them."""
import json

from testdata.inputs.runner import McaTest, parse_rows

LOOP = "top:\n  imulq %rax, %rax\n  decq %rcx\n  jnz top\n  ret\n"
IACA_START = "movl $111, %ebx\n.byte 100, 103, 144\n"
IACA_END = "movl $222, %ebx\n.byte 100\n.byte 103\n.byte 144\n"


class AssemblyTest(McaTest):
    def test_the_way_it_was_saved_changes_nothing(self):
        expected = self.rows(text=LOOP)
        self.assertEqual(expected[0]["instructions"], "3")
        for text in ("\ufeff" + LOOP, LOOP.replace("\n", "\r\n"), LOOP.replace("\n", "\r"),
                     LOOP.upper(), LOOP.replace("\n", " \t\n  "),
                     LOOP.replace(" ", "\u00a0"), LOOP.replace("top:", "1:").replace("top", "1b")):
            self.assertEqual(self.rows(text=text), expected, text)

    def test_only_innermost_loops_count(self):
        text = "outer:\n nop\ninner:\n decl %eax\n jnz inner\n decl %ebx\n jnz outer\n"
        self.assertEqual(self.column("region", text=text), ["loop at line 4"])

    def test_a_backward_jump_need_not_be_a_loop(self):
        text = "f:\n jz .L2\n.L1:\n ret\n.L2:\n nop\n jmp .L1\n"
        self.assertIn("no loops were found", self.refusal("-regions=loops", text=text))

    def test_the_assumed_path_is_stated(self):
        text = "jmp .L3\n.L1:\n testl %eax, %eax\n jz .L3\n incl %ebx\n.L3:\n decl %ecx\n jnz .L1\n"
        row, = self.rows(text=text)
        self.assertEqual((row["region"], row["instructions"], row["notes"]),
                         ("loop at line 3", "5", "path assumed: the branch at line 4 is not taken"))

    def test_blocks_and_whole(self):
        self.assertEqual(self.column("instructions", "-regions=blocks", text=LOOP), ["3", "1"])
        self.assertEqual(self.column("instructions", "-regions=whole", text=LOOP), ["4"])

    def test_functions_without_loops_are_timed_apart(self):
        self.assertEqual(self.column("function", text="f:\n nop\n ret\ng:\n ret\n"), ["f", "g"])

    def test_markers_of_several_kinds_make_one_region(self):
        text = ("nop\n# LLVM-MCA-BEGIN hot\n" + IACA_START + "# OSACA-BEGIN\naddl %eax, %eax\n# OSACA-END\n" +
                IACA_END + "# LLVM-MCA-END\nnop\n")
        row, = self.rows(text=text)
        self.assertEqual((row["region"], row["instructions"]), ("hot", "1"))

    def test_iaca_markers_in_raw_bytes(self):
        self.write("code", bytes.fromhex("90 bb6f000000646790 480fafc0 bbde000000646790 c3"))
        row, = self.rows("-input-format=raw", "code")
        self.assertEqual((row["region"], row["cycles_per_iteration"]), ("marked at 0x9", "3.0000"))

    def test_osaca_s_byte_markers_and_inst_on_aarch64(self):
        text = "nop\nmov x1, #111\n.byte 213,3,32,31\n.inst 0x8b000000\nmov x1, #222\n.byte 213,3,32,31\n"
        row, = self.rows(text=text, cpu="neoverse-n1")
        self.assertEqual(row["instructions"], "1")
        self.assertIn("add x0, x0, x0", row["detail"])

    def test_constants_are_not_code_and_bad_bytes_are_named(self):
        self.assertEqual(self.column("instructions", text='.LC0:\n.string "text"\nf:\nret\n.LC1:\n.long 1\n'), ["1"])
        self.assertIn("<stdin>:2:1: these bytes are no instruction", self.mca(text="nop\n.byte 6\nnop\n").stderr)

    def test_a_local_symbol_keeps_its_case(self):
        self.assertEqual(self.column("instructions", text=".LCount = 3\n.rept .LCount\nnop\n.endr\n"), ["3"])

    def test_demangled_names(self):
        text = ("ns::f(std::vector<int, std::allocator<int> >&):   # @ns::f\n.L2:\n mov edi, OFFSET FLAT:std::cout\n"
                " call g(int, char const*)\n jmp .L2\n")
        row, = self.rows(text=text)
        self.assertEqual(row["function"], "ns::f(std::vector<int, std::allocator<int> >&)")
        self.assertRegex(row["notes"], "^call: ")

    def test_another_target_s_code_asks_for_a_cpu(self):
        self.assertIn("name a CPU with -mcpu", self.refusal(text="add x0, x0, x1\n"))

    def test_an_unknown_feature_gets_the_nearest_name(self):
        self.assertIn("unknown feature 'avx512ff'; did you mean 'avx512f'?", self.refusal("-mattr=+avx512ff"))

    def test_a_semicolon_starts_a_comment_in_nasm_s_dialect(self):
        text = "top:\n  imul r9, r10 ; imul r9, r9\n  ;imul r9, r11\n  dec r8\n  jnz top\n"
        self.assertEqual(self.column("instructions", text=text), ["3"])
        self.assertEqual(self.column("instructions", text="incq %rax; incq %rax\n ; incq %rax\n"), ["2"])

    def test_a_bad_line_fails_only_its_own_region(self):
        text = "".join(f"# LLVM-MCA-BEGIN\nimulq %rax, %rax\n{line}\n# LLVM-MCA-END\n" for line in ("what", "nop"))
        result = self.mca("-format=csv", text=text)
        bad, good = parse_rows(result.stdout)
        self.assertEqual((result.returncode, good["cycles_per_iteration"], good["notes"]), (1, "3.0000", ""))
        self.assertIn("invalid instruction", bad["error"])
        skipping, good = parse_rows(self.mca("-format=csv", "-skip-unsupported-instructions=any", text=text).stdout)
        self.assertEqual((skipping["notes"].split(":")[0], good["notes"]), ("skipped", ""))

    def test_a_message_has_no_terminal_escapes(self):
        for text in ('"a\x1b[2J":\n"a\x1b[2J":\nnop\n', "what\x1b[2J\n"):
            self.assertNotIn("\x1b", self.refusal(text=text))

    def test_a_bad_file_does_not_stop_the_others(self):
        result = self.mca("-format=json", self.write("a.s", "what\n"), self.write("b.s", LOOP))
        bad, good = json.loads(result.stdout)["CodeRegions"]
        self.assertEqual(result.returncode, 1)
        self.assertIn("a.s:1:1: invalid instruction", bad["Error"])
        self.assertEqual((good["Origin"]["File"], good["Verdict"]["CyclesPerIteration"]), ("b.s", 3))


class ListingTest(McaTest):
    def assert_is_the_loop(self, text, function):
        row, = self.rows(text=text)
        self.assertEqual((row["function"], row["instructions"], row["cycles_per_iteration"]), (function, "3", "3.0000"))

    def test_gdb(self):
        self.assert_is_the_loop("Dump of assembler code for function f:\n"
                                "   0x0000000000001130 <+0>:\timul   %rax,%rax\n"
                                "=> 0x0000000000001134 <+4>:\tdec    %rcx\n"
                                "   0x0000000000001137 <+7>:\tjne    0x1130 <f>\n"
                                "   0x0000000000001139 <+9>:\tret\nEnd of assembler dump.\n", "f")

    def test_gdb_s_examine_with_bytes(self):
        self.assert_is_the_loop("0x1130 <f+8>:\t48 0f af c0\timul   rax,rax\n0x1134 <f+12>:\t48 ff c9\tdec    rcx\n"
                                "0x1137 <f+15>:\t75 f7\tjne    0x1130 <f+8>\n", "f")

    def test_an_excerpt_without_names(self):
        self.assert_is_the_loop("  a0: imul rax,rax\n  a4: dec rcx\n  a7: jne 0xa0\n  a9: ret\n", "")

    def test_a_mnemonic_in_hexadecimal_letters_is_no_byte(self):
        text = "10: dc zva, x3\n14: fadd d0, d0, d1\n18: b.hi 10 <f>  // b.pmore\n"
        self.assertEqual(self.column("instructions", text=text, cpu="neoverse-n1"), ["3"])

    def test_perf_s_browser(self):
        self.assert_is_the_loop("Percent│\n       │      xor    %ecx,%ecx\n 90.10 │10:┌─→imul   %rax,%rax\n"
                                "       │   │  dec    %rcx\n  9.90 │   └──jne    10\n       │    ← ret\n", "")


class HexTest(McaTest):
    def test_a_bad_line_gets_its_own_row(self):
        result = self.mca("-input-format=hex", "-format=csv", "-o", "out.csv",
                          text="hex,cycles\r\n480FAFC0,3\r\nzz,1\r\n0f,1\r\n,1\r\n48 01 d8,1\r\n")
        rows = parse_rows((self.folder / "out.csv").read_text())
        self.assertEqual(result.returncode, 1)
        self.assertEqual([row["cycles_per_iteration"] for row in rows], ["3.0000", "", "", "", "1.0000"])
        self.assertEqual(rows[1]["error"], "<stdin>: line 3: 'zz' is not pairs of hexadecimal digits")

    def test_a_branch_s_encoding_is_the_input_s(self):
        report = self.mca("-show-encoding", text="75fe0f85f8ffffffe801020304488d0510000000\n").stdout
        for encoding in ("75 fe ", "0f 85 f8 ff ff ff ", "e8 01 02 03 04 ", "48 8d 05 10 00 00 00 "):
            self.assertIn(encoding, report)

    def test_hex_is_told_from_assembly(self):
        self.assertEqual(self.column("region", text="480fafc0\n"), ["line 1"])
        self.assertEqual(len(parse_rows(self.mca("-format=csv", text="4x\n90\n90\n").stdout)), 3)
        self.assertEqual(self.column("region", text="fadd\n"), [""])
        self.assertEqual(self.column("region", text="fadd d0, d0, d1\n", cpu="neoverse-n1"), [""])


class ExpansionTest(McaTest):
    def test_ordinary_expansions_work(self):
        text = ".macro twice op\n\\op\n\\op\n.endm\n.rept 1+2\n.irp r,ax,bx\ntwice nop\n.endr\n.endr\nret\n"
        for flags in ([], ["-llvm-compat"]):
            self.assertEqual(self.column("instructions", *flags, text=text), ["13"])

    def test_a_mistake_in_a_repetition_gets_its_line(self):
        for flags in ([], ["-llvm-compat"]):
            self.assertIn("<stdin>:2:1: no matching '.endr'", self.refusal(*flags, text="nop\n.rept 2\nnop\n"))
            self.assertIn("<stdin>:1:1: an item with '='", self.refusal(*flags, text=".irp x,a=1\nnop\n.endr\n"))
            self.assertIn("<stdin>:2:1: while in", self.refusal(*flags, text="nop\n.rept 2\nnonsense\n.endr\n"))

    def test_print_stays_out_of_the_report(self):
        result = self.mca("-format=csv", text='.print "hello"\nnop\n')
        self.assertEqual([row["instructions"] for row in parse_rows(result.stdout)], ["1"])
        self.assertIn("hello", result.stderr)

    def test_standard_input_has_no_folder_of_its_own(self):
        text = f'.include "{self.write("secret.s", "nop")}"\n'
        for flags in ([], ["-llvm-compat"]):
            self.assertIn("given with -I", self.refusal(*flags, text=text))
            self.assertEqual(self.column("instructions", "-I.", *flags, text=text), ["1"])

    def test_includes_stay_below_their_folders(self):
        self.write("other/part.s", "nop\n")
        self.write("own/part.s", "nop\nnop\n")
        self.assertEqual(self.column("instructions", self.write("own/a.s", '.include "part.s"\n')), ["2"])
        for directive in (".incbin", ".include"):
            self.write("own/b.s", f'{directive} "../other/part.s"\n')
            for flags in ([], ["-llvm-compat"]):
                self.assertIn("is not a file below the input's folder", self.refusal("own/b.s", *flags))
        self.assertEqual(self.column("instructions", "own/b.s", "-I", "other"), ["1"])
