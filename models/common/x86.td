// Families of x86 instructions, as patterns, for the models to share.

#ifndef MCA_COMMON_X86_TD
#define MCA_COMMON_X86_TD

include "models/schema.td"

// Every width and form of some general-purpose mnemonics, such as "ADD|SUB".
class Scalar<string mnemonics, string widths = "8|16|32|64"> {
  string P = "(" # mnemonics # ")(" # widths # ")[rmi].*";
}

// Every encoding and form of some SIMD mnemonics. `sizes` picks among "" (xmm), Y
// and, for AVX-512, Z128, Z256 and Z.
class Simd<string mnemonics, string sizes = "(Y|Z|Z128|Z256)?"> {
  string P = "(MMX_|V)?(" # mnemonics # ")" # sizes # "[rmk].*";
}
defvar Xmm = "(Z128)?";
defvar Ymm = "(Y|Z256)";
defvar Zmm = "Z";

defvar WholeVectorMoves = "MOV[AU]P[SD]|MOVDQ[AU](8|16|32|64)?";

// Register copies that renaming can eliminate.
defvar IntegerCopies = ["MOV(32|64)rr(_REV)?"];
defvar VectorCopies = [!strconcat("V?(", WholeVectorMoves, ")(Y|Z|Z128|Z256)?rr(_REV)?")];

defvar IntegerZeroIdioms = ["(XOR|SUB)(32|64)rr(_REV)?"];
defvar VectorZeroIdioms = ["(MMX_|V)?(PXOR[DQ]?|XORP[SD])(Y|Z|Z128|Z256)?rr"];
defvar PackedZeroIdioms = ["V?PSUB[BWDQ](Y|Z|Z128|Z256)?rr", "V?PCMPGT[BWD]Y?rr"];
defvar OnesIdioms = ["V?PCMPEQ[BWDQ]Y?rr"];

defvar Pushes = ["PUSH(16|32|64)(r|rmr|rmm|i|i8|i32)"];
defvar Pops = ["POP(16|32|64)(r|rmr|rmm)"];
defvar Nops = ["NOOP([WLQ]r?)?", "ENDBR(32|64)"];
defvar ConditionalBranches = ["JCC_[124]"];

// Every form of some x87 arithmetic, such as "ADD|SUBR?".
class X87Arithmetic<string mnemonics> {
  string P = "(" # mnemonics # ")_F(ST0r|P?rST0|(32|64|I16|I32)m)";
}

defvar Lockable = [Scalar<"ADD|SUB|AND|OR|XOR|INC|DEC|XADD|CMPXCHG|BTC|BTR|BTS">.P];

// Atomic updates run one after another, which holding a resource stands for.
multiclass Atomics<string resource, int cycles> {
  let ExtraUses = [Use<resource, cycles>] in {
    let When = [Locked] in def : Timing<Lockable>;
    // An exchange with memory is locked without the prefix.
    let When = [AccessesMemory] in def : Timing<["XCHG(8|16|32|64)rm"]>;
  }
}

#endif  // MCA_COMMON_X86_TD
