"""What instructions read and write, seen in whether a chain of them forms."""
import json

from testdata.inputs.runner import McaTest

RVV = "vsetvli t0, a0, e32, m1, {}"


class SemanticsTest(McaTest):
    def row(self, code, triple="x86_64", cpu="skylake"):
        row, = self.rows(f"-mtriple={triple}", text=code.replace("; ", "\n") + "\n", cpu=cpu)
        return row

    def cycles(self, *code, **target):
        return float(self.row(*code, **target)["cycles_per_iteration"])

    def test_the_x87_stack_is_followed(self):
        multiply = self.cycles("fmul %st(1), %st")
        self.assertGreaterEqual(multiply, 4)
        self.assertEqual(self.cycles("fldl (%rdi); fmulp %st, %st(1)"), multiply)
        self.assertEqual(self.cycles("fmul %st(2), %st; fxch %st(1)"), multiply / 2)
        self.assertLess(self.cycles("fldl (%rdi); fmul %st(1), %st; fstpl (%rsi)"), 2)

    def test_a_sign_extension_writes_only_the_high_half(self):
        self.assertEqual(self.cycles("cqto; imulq %rax, %rax"), 3)
        self.assertEqual(self.cycles("cqto; imulq %rdx, %rax"), 4)

    def test_a_relocated_operand_is_its_symbol_and_addend(self):
        for address in ("{}(%rip)", "{}", "%fs:{}@tpoff"):
            for stored, is_chain in (("a", True), ("b", False)):
                text = (f"f: movsd {address.format('a')}, %xmm0\nmulsd %xmm1, %xmm0\n"
                        f"movsd %xmm0, {address.format(stored)}\njmp f\n")
                self.tool("clang-22", "-c", self.write("f.s", text))
                for file in ("f.s", "f.o", self.write("f.txt", self.tool("objdump", "-dr", "f.o"))):
                    self.assertEqual(self.column("bottleneck", file) == ["memory-dependency"], is_chain, (text, file))

    def test_chains_go_through_memory(self):
        for triple, cpu, load, multiply, store in (
                ("aarch64", "neoverse-v2", "ld1r {v0.4s}, [x1]", "fmul v0.4s, v0.4s, v1.4s", "st1 {v0.s}[0], [x%d]"),
                ("armv7a", "cortex-a57", "ldr r3, [r1], #4", "mul r3, r3, r3", "str r3, [r%d]"),
                ("thumbv7a", "cortex-a57", "ldr r3, [r1], #4", "mul r3, r3, r3", "str r3, [r%d]"),
                ("thumbv7a", "cortex-a57", "vldr d0, [r1, #8]", "vmul.f64 d0, d0, d0", "vstr d0, [r%d, #8]"),
                ("riscv64", "sifive-p670", "vl1re32.v v8, (a1)", "vmv1r.v v9, v8", "vs1r.v v9, (a%d)"),
                ("powerpc64le", "pwr9", "ldu 3, 8(1)", "mulld 3, 3, 3", "std 3, 8(%d)"),
                ("s390x", "z15", "lg %r3, 8(%r1)", "msgr %r3, %r3", "stg %%r3, 8(%%r%d)"),
                ("mipsel", "p5600", "lw $3, 8($1)", "mul $3, $3, $3", "sw $3, 8($%d)")):
            with self.subTest(load):
                start = RVV.format("ta, ma; ") * (triple == "riscv64") + ".set noat; " * (triple == "mipsel")
                same, other = (self.row(f"{start}{load}; {multiply}; {store % base}", triple, cpu) for base in (1, 2))
                self.assertEqual(same["bottleneck"], "memory-dependency")
                self.assertNotEqual(other["bottleneck"], "memory-dependency")

    def test_an_address_that_is_not_followed_gets_a_note(self):
        self.assertIn("unknown address", self.row("vgatherdps %ymm1, (%rdi,%ymm2,4), %ymm0")["notes"])

    def test_write_back_does_not_wait_for_the_data(self):
        for triple, cpu, code in (
                ("aarch64", "neoverse-v2", "ldr x0, [x1]; mul x0, x0, x0; stp x0, x0, [x1], #16"),
                ("armv7a", "cortex-a57", "ldr r0, [r1]; mul r0, r0, r0; str r0, [r1], #4"),
                ("powerpc64le", "pwr9", "ld 3, 16(4); mulld 3, 3, 3; stdu 3, 8(4)")):
            self.assertLess(self.cycles(code, triple, cpu), 4, code)

    def test_rvv_reads_its_destination_only_if_some_of_it_stays(self):
        for policy, code, is_chain in (("ta, ma", "vfmul.vv v8, v9, v10, v0.t", False),
                                       ("ta, mu", "vfmul.vv v8, v9, v10, v0.t", True),
                                       ("ta, mu", "vfmul.vv v8, v9, v10", False),
                                       ("tu, ma", "vfmul.vv v8, v9, v10", True),
                                       ("ta, ma", "vslideup.vi v8, v9, 1; vfmul.vv v8, v8, v8", True),
                                       ("ta, ma", "vslidedown.vi v8, v9, 1; vfmul.vv v8, v8, v8", False),
                                       ("tu, mu", "vmv1r.v v8, v9; vfmul.vv v8, v8, v8", False),
                                       ("ta, ma", "vmv2r.v v8, v10; vfmul.vv v11, v9, v9", True)):
            cycles = self.cycles(f"{RVV.format(policy)}; 1: {code}; bnez a0, 1b", "riscv64", "sifive-p670")
            self.assertEqual(cycles >= 6, is_chain, (policy, code))

    def test_a_fusion_keeps_its_condition(self):
        def micro_ops(code, triple, cpu, feature):
            report = self.mca(f"-mtriple={triple}", f"-mattr={feature}", "-iterations=100", "-json", cpu=cpu,
                              text=code.replace("; ", "\n") + "\n")
            return json.loads(report.stdout)["CodeRegions"][0]["SummaryView"]["TotaluOps"]

        for fused, apart, *target in (
                ("1: cmp x0, x1; b.ne 1b", "1: subs x0, x0, x1; b.ne 1b", "aarch64", "cortex-a57", "+cmp-bcc-fusion"),
                ("slli a0, a1, 32; srli a0, a0, 32", "slli a0, a1, 31; srli a0, a0, 32", "riscv64", "sifive-p670",
                 "+zextw-fusion")):
            self.assertEqual((micro_ops(fused, *target), micro_ops(apart, *target)), (100, 200), fused)

    def test_what_a_cpu_cannot_run(self):
        for code, lacking, having in (("vinserti128 $1, %xmm0, %ymm1, %ymm2", "sandybridge", "haswell"),
                                      ("vpbroadcastd %xmm0, %xmm1", "sandybridge", "haswell"),
                                      ("vbroadcastss %xmm0, %xmm1", "sandybridge", "haswell"),
                                      ("vpaddd %xmm16, %xmm1, %xmm2", "knl", "skylake-avx512"),
                                      ("vpaddb %zmm0, %zmm1, %zmm2", "knl", "skylake-avx512"),
                                      ("vpermb %zmm0, %zmm1, %zmm2", "skylake-avx512", "icelake-server"),
                                      ("vpdpbusd %zmm0, %zmm1, %zmm2", "skylake-avx512", "cascadelake"),
                                      ("vaddph %zmm0, %zmm1, %zmm2", "znver4", "sapphirerapids")):
            self.assertIn("cannot run", self.row(code, cpu=lacking)["notes"], code)
            self.assertNotIn("cannot run", self.row(code, cpu=having)["notes"], code)
