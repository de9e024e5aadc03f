// What the documented models of Zen 2, 3 and 4 share. Their latencies and ports
// are LLVM 22's. Each other number is marked with its source:
//   [amd]      AMD's Software Optimization Guide for the core, as quoted in LLVM's
//              X86ScheduleZnver4.td and in [chen].
//   [chen]     Jiajie Chen's diagrams and measurements, github.com/jiegec/cpu.
//   [cheese]   Chips and Cheese, "AMD's Zen 4, Part 2", and as quoted in [chen].
//   [anand]    AnandTech's review of the Ryzen 9 7950X, "Zen 4 Execution Pipeline".
//   [fog]      Agner Fog on Zen 2, agner.org/forum/viewtopic.php?f=1&t=41.
//   [corsix]   "x86 macro-op fusion notes", corsix.org.
//   [instlat]  InstLatx64's timings, github.com/InstLatx64.
//   [known]    A commonly published figure for the core.
//   [llvm]     LLVM 22's table for the core.
//   [zen5]     As in znver5.td, for a detail that the other sources leave open.

#ifndef MCA_COMMON_ZEN_TD
#define MCA_COMMON_ZEN_TD

include "models/common/x86.td"

def Atomic : Resource;
def X87Divider : Resource;

multiclass ZenFrontEnd<int dispatchWidth> {
  def : FrontEnd<32>;  // [zen5]
  // [amd] Four instructions a cycle, however many macro-ops they are.
  def : Decoders<4> {
    let UopsPerCycle = dispatchWidth;
    let ComplexUops = dispatchWidth;
  }
}

// With a memory operand, these are only a load or a store.
let IsTransfer = true in
def : Timing<[
  Simd<WholeVectorMoves # "|LDDQU|MOVNTDQA?|MOVNTP[SD]|MOVS[SD]">.P,
  Simd<"MOVQI2PQI|MOVPQI2QI|MOVDI2PDI|MOVPDI2DI">.P]>;

// [chen] A no-op takes a dispatch slot and no unit.
def : Timing<Nops> {
  let Latency = 0;
  let Uses = [];
}

// [instlat] LLVM times x87 as if it were SSE. One addition and one multiplication
// start in a cycle. Divisions and roots are for 80 bits.
multiclass ZenX87<string adder, string multiplier, int latency> {
  let ReadAdvances = []<ReadAdvance> in {
    let Latency = latency, Uses = [Use<adder>] in
    def : Timing<[X87Arithmetic<"ADD|SUBR?">.P]>;
    let Latency = latency, Uses = [Use<multiplier>] in
    def : Timing<[X87Arithmetic<"MUL">.P]>;
    let Latency = 15, Uses = [Use<"X87Divider", 6>] in
    def : Timing<[X87Arithmetic<"DIVR?">.P]>;
    let Latency = 22, Uses = [Use<"X87Divider", 10>] in def : Timing<["SQRT_F"]>;
    let Latency = 0, Uses = []<Use> in def : Timing<["XCH_F"]>;
  }
}

// The back end of Zen 3, which Zen 4 keeps [cheese]. `core` is the prefix of LLVM's
// names for its resources.
multiclass Zen3BackEnd<string core> {
  // [corsix] for the instructions, [zen5] for the exception.
  def : Fusion<[Scalar<"CMP|TEST">.P,
                "(ADD|SUB|AND|OR|XOR|INC|DEC)(8|16|32|64)[ri].*"],
               ConditionalBranches, IntoSecond> {
    let Unless = [Displaced, HasImmediate];
  }

  // [amd] Three accesses a cycle, of which two can be stores. Two can be vector
  // loads and one a vector store, of up to 32 bytes. A load takes 4 cycles, 7 into a
  // vector register, and 5 with a complex address, which is a scaled one [zen5].
  defvar Read = [Use<core # "AGU012">, Use<core # "Load">];
  defvar Write = [Use<core # "Store">];
  def : Splitting {
    let Load = MicroOp<4, Read>;
    let ScaledLoad = MicroOp<5, Read>;
    let VectorLoad = MicroOp<7, Read # [Use<"VectorLoad">]>;
    let WideLoad = MicroOp<7, Read # [Use<"VectorLoad", 2>]>;
    let StoreAddress = MicroOp<1, [Use<core # "AGU012">]>;
    let StoreData = MicroOp<1, Write>;
    let VectorStoreData = MicroOp<1, Write # [Use<"VectorStore">]>;
    let WideStoreData = MicroOp<1, Write # [Use<"VectorStore", 2>]>;
    let WideBytes = 64;
  }

  // [llvm] The table's memory forms assume the shorter load, so these give the
  // computation alone.
  def : Timing<["IMUL(32|64)r[rm].*", "CRC32r.*", Scalar<"PDEP|PEXT">.P]> {
    let Latency = 3;
    let Uses = [Use<core # "ALU1">];
    let ReadAdvances = [];
  }

  defm : Atomics<"Atomic", 8>;  // [known]
  // 6.75 cycles on Zen 3. There is no such figure for Zen 4.
  defm : ZenX87<core # "FP2", core # "FP0", 7>;

  // [chen] Four constants a cycle; the table has two.
  def : Timing<["MOV32ri", "MOV64ri32"]> { let Uses = [Use<core # "ALU0123">]; }
}

#endif  // MCA_COMMON_ZEN_TD
