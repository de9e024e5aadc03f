// What the documented models of Intel's cores with AVX-512 share: Skylake server,
// Sunny Cove and Golden Cove. Their latencies and ports are LLVM 22's. Each other
// number is marked with its source:
//   [intel]      Intel's manual and slides, as quoted in [chen].
//   [chen]       Jiajie Chen's diagrams, github.com/jiegec/cpu, and his measurements
//                of Golden Cove (2025), github.com/jiegec/blog-source.
//   [cheese]     Chips and Cheese, as quoted in [chen].
//   [wikichip]   WikiChip, "Skylake (server)".
//   [corsix]     "x86 macro-op fusion notes", corsix.org.
//   [so]         Stack Overflow, answer 79363816.
//   [cnews]      cnews.cz on Intel's erratum ICL065.
//   [vardanian]  Ash Vardanian, "CPU Ports & Latency Hiding on x86".
//   [llvm]       LLVM 22's table for the core.
//   [skylake]    As in skylake.td, for a detail that the other sources leave open.

#ifndef MCA_COMMON_COVE_TD
#define MCA_COMMON_COVE_TD

include "models/common/intel.td"

// Some floating-point operations and every FMA, on the given kind of operand.
class WithFmas<string operations, string operands> {
  string P = "(" # operations # "|FN?M(ADD|SUB|ADDSUB|SUBADD)(132|213|231))" # operands;
}

// One micro-op. It is apart from any load, so it has no input that it needs late.
class OnPort<string port, int latency, list<string> opcodes>
    : OnPorts<[port], latency, opcodes> {
  let ReadAdvances = [];
}

// Corrections to the tables of Skylake server and Ice Lake.
multiclass Avx512Corrections<string core> {
  // [chen] Port 1 takes no vector of 64 bytes.
  def : OnPort<core # "Port05", 1, [Simd<"P(ADD|SUB)[BWDQ]", Zmm>.P]>;
  // [llvm] Unmasked, these only load, as their narrower forms do.
  def : Timing<[Simd<WholeVectorMoves # "|BROADCASTS[SD]|PBROADCAST[DQ]",
                     "Z(128|256)?">.P]> {
    let IsTransfer = true;
  }
}

// The pipeline of Sunny Cove, but for its renaming.
// [skylake] LLVM's tables have 15 micro-ops, where InstLatx64 times a cycle at most.
class X87Exchange : OnPorts<[], 0, ["XCH_F"]> { let Uops = 2; }

multiclass SunnyCove {
  def : X87Exchange;
  // [intel] for the size. That it replays loops is taken from Golden Cove.
  def : FrontEnd<70> { let LoopBufferSize = 70; }
  def : OpCache<2304, 6>;  // [cheese] for the size, [chen] for the entries.
  // [cheese] for their number, [skylake] for the rest.
  def : IntelDecoders<5> { let LastDecodesFusible = true; }

  // [corsix] An instruction with a memory operand does not fuse. That source also
  // leaves out INC and DEC, but [chen] measures them as fused on the next core.
  def : Fusion<["(CMP|TEST|ADD|SUB|AND|INC|DEC)(8|16|32|64)(r|rr|rr_REV|ri.*|i.*)"],
               ConditionalBranches, IntoSecond>;

  def : ResizedBuffer<"ICXPortAny", 160>;  // [intel] All schedulers together.

  // [chen] Stores have two ports for addresses and two for data.
  def : IntelSplitting<"ICXPort23", "ICXPort78", "ICXPort49", "ICXPort0156"> {
    let IndexedStoreAddress = MicroOp<1, [Use<"ICXPort78">]>;
    let PointerChaseGain = 0;  // [llvm]
    let Ports = ["ICXPort0156"];
  }
  // [chen] on Golden Cove. No source gives the vectors', which take a load's time.
  let Vector = ?, Wide = ? in
  def : Forwarding {
    let Integer = 5;
    let Failed = 19;
  }

  def : OnPort<"ICXPort0156", 1, ["LEA(32|64|64_32)r"]>;  // [chen]
  defm : Avx512Corrections<"ICX">;
  defm : Atomics<"Replay", 19>;  // [skylake]
}

// Cycles on the model's FpDivider, for each size of vector.
multiclass Divides<string operation, string precision, int xmm, int ymm, int zmm> {
  defvar Packed = operation # "P" # precision;
  let ExtraUses = [Use<"FpDivider", xmm>] in
  def : Timing<[Simd<operation # "S" # precision>.P, Simd<Packed, Xmm>.P]>;
  let ExtraUses = [Use<"FpDivider", ymm>] in def : Timing<[Simd<Packed, Ymm>.P]>;
  let ExtraUses = [Use<"FpDivider", zmm>] in def : Timing<[Simd<Packed, Zmm>.P]>;
}

// `core` is the prefix of LLVM's names for the ports, in which 10 and 11 are swapped.
multiclass GoldenCove<string core> {
  defvar Alu = core # "Port00_01_05_06_11";
  defvar LoadPorts = core # "Port02_03_10";

  def : X87Exchange;

  // [intel] for the size, [chen] for the replay.
  def : FrontEnd<144> { let LoopBufferSize = 144; }
  def : OpCache<4096, 8>;  // [intel]
  // [intel] Six decoders behind 32 bytes a cycle. The rest is [skylake].
  def : IntelDecoders<6> {
    let Count = 6;
    let PredecodedPerCycle = 6;
    let WindowBytes = 32;
    let LastDecodesFusible = true;
  }

  // [intel] Three loads and two stores a cycle. [chen] A chase takes the full 5
  // cycles. [llvm] for the vectors.
  def : IntelSplitting<LoadPorts, core # "Port07_08", core # "Port04_09", Alu> {
    let VectorLoad = MicroOp<7, [Use<LoadPorts>]>;
    let WideLoad = MicroOp<8, [Use<LoadPorts>]>;
    let IndexedStoreAddress = MicroOp<1, [Use<core # "Port07_08">]>;
    let PointerChaseGain = 0;
    let Ports = [Alu];
  }
  // [chen] No source gives the vectors', which take a load's time.
  let Vector = ?, Wide = ? in
  def : Forwarding {
    let RenamedBytes = 4;
    let Integer = 5;
    let Failed = 19;
  }

  // [llvm] The table wants a register input before the load is done, which would make
  // a chain through a memory form slower than one through the register form.
  let ReadAdvances = []<ReadAdvance> in def : Timing<[".*"]>;

  // [intel] Five ALUs, each of which also does LEA. The table has one port for LEA,
  // two cycles for logic, and the wait for a later load in the latency of an update
  // in memory; the one cycle is [skylake].
  def : OnPort<Alu, 1, [Scalar<"ADD|SUB|AND|OR|XOR|TEST|INC|DEC|NEG|NOT">.P,
                        "LEA(32|64|64_32)r"]>;
  // [so] Renaming adds small constants to 64-bit registers.
  def : Timing<["(ADD|SUB)64ri8", "(INC|DEC)64r"]> {
    let Latency = 0;
    let Uses = [];
  }

  // [intel] An addition's result reaches another adder a cycle early.
  let WriteClass = "Sum", ReadAdvances = [ReadAdvance<AnyInput, 1, "Sum">] in
  def : OnPorts<[core # "Port01_05"], 3,
                [Simd<"(ADD|SUB)P[SD]", "(Y|Z128|Z256)?">.P, Simd<"(ADD|SUB)S[SD]">.P]>;

  defm : Atomics<"Replay", 19>;  // [skylake]

  // [llvm] The table has no divider, so its cycles are from the table for Ice Lake.
  defm : Divides<"DIV", "S", 3, 5, 10>;
  defm : Divides<"DIV", "D", 4, 8, 16>;
  defm : Divides<"SQRT", "S", 3, 6, 12>;
  defm : Divides<"SQRT", "D", 6, 12, 24>;
}

#endif  // MCA_COMMON_COVE_TD
