// What the documented models of the Neoverse cores share. Their latencies, pipes,
// moves without latency and fusions are LLVM 22's, which follow Arm's Software
// Optimization Guides. Each other number is marked with its source:
//   [arm]      Arm's guide, white paper or conference slides on the core, as quoted
//              in Jiajie Chen's survey of Arm's cores (2025) and in [chen].
//   [chen]     Jiajie Chen's measurements of Neoverse V2 (2024). Both articles are
//              in github.com/jiegec/blog-source.
//   [llvm]     LLVM 22's table for the core.
//   [assumed]  The schema needs a number, and no source gives one.

#ifndef MCA_COMMON_NEOVERSE_TD
#define MCA_COMMON_NEOVERSE_TD

include "models/schema.td"

// [assumed] The queue only evens out the pace of the decoders.
def : FrontEnd<32>;

// [arm] It supplies as many macro-ops as dispatch takes. No source has it lose any
// at the end of a line or a loop, so it has no lines and no rate of its own.
class MacroOpCache<int capacity> : OpCache<capacity, 64> {
  let LineBytes = 0;
}

// [arm] Dispatch takes macro-ops, and twice as many micro-ops. LLVM counts
// micro-ops, so it charges a store two slots: for its address and its data.
class MacroOps<int count, list<string> opcodes> : Timing<opcodes> {
  let Uops = count;
}

def : MacroOps<1, [
  "LDR(BB|HH|S[BH][WX]|SW|[BHSDQWX])(ui|ro[WX]|pre|post)", "LDUR(BB|HH|[BHSDQWX])i",
  "STR(BB|HH|[BHSDQWX])(ui|ro[WX])", "STUR(BB|HH|[BHSDQWX])i",
  "LDN?P[SDQWX]i", "STN?P[SDWX]i"]>;
// These have a third micro-op, for the new address or for the second vector.
def : MacroOps<2, ["STR(BB|HH|[BHSDQWX])(pre|post)", "(LD|ST)P[SDQWX](pre|post)",
                   "STN?PQi"]>;

// [llvm] A store's one result is its new address, which takes a cycle for every
// other load and store.
def : Timing<["STPQ(pre|post)"]> { let Latency = 1; }

// Macro-ops of the cores with SVE, whose tables time these opcodes.
class SveMacroOps : MacroOps<1, ["ST1[BHWD](_[HSD])?(_IMM)?",
                                 "WHILE(L[EOST])_P(WW|XX)_[BHSD]"]>;

#endif  // MCA_COMMON_NEOVERSE_TD
