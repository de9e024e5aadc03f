// AMD Zen 5 with full-width AVX-512, as in EPYC 9005 and Ryzen 9000.
//
// Each number is marked with its source:
//   [timed]   Timed on an EPYC of family 26: a loop of one instruction for its
//             throughput, a chain for its latency, and two kinds side by side to
//             see which units they share. The units' numbers are arbitrary.
//   [fitted]  The value that best explains measured loops from real programs.
//   [zen4]    From LLVM 22's table for Zen 4, for what could not be timed.

include "models/common/x86.td"

def : Processor<"znver5", "x86_64"> {
  let Source = "measured";
  let DispatchWidth = 8;        // [timed]
  let ReorderBufferSize = 448;  // [fitted]
  let RetireWidth = 8;          // [fitted]
  let StoreQueueSize = 104;     // [fitted]
  // [fitted] Short integer chains side by side lose cycles to early picks.
  let WakeEarly = ["Alu"];
  // [fitted] Vector ops get their pipe at dispatch, so a mix of them loses cycles.
  let Binding = LeastLoaded;
  let BoundResources = ["Fp"];
}

//===-- Front end ---------------------------------------------------------===//

// [timed] Up to 12 macro-ops in one line come in a cycle, 13 to 24 take 3 cycles,
// and 25 to 36 take 5.
def : FrontEnd<32>;
def : OpCache<6144, 12> {
  let EntryOps = 6;
  let RefetchCycles = 1;
  let EntriesSpanLines = true;
  let UopsPerOp = 2;
  let TakesTwo = [TwoConstants];
}

// [timed]
def : Fusion<[Scalar<"CMP|TEST">.P, "(ADD|SUB|AND|OR|XOR|INC|DEC)(8|16|32|64)[ri].*"],
             ConditionalBranches, IntoSecond> {
  let Unless = [Displaced, HasImmediate];
}
def : Fusion<IntegerCopies,
             ["(ADD|SUB|ADC|SBB|AND|OR|XOR|INC|DEC|NOT|NEG|SHL|SHR|SAR)(32|64)(r|rr|rr_REV|r1|ri|ri8|ri32|i32)"],
             SharedSlot> {
  let NeedsSameDestination = true;
}

//===-- Units -------------------------------------------------------------===//

// [timed] for the units, [fitted] for the queues.
foreach i = 0...5 in def Alu#i : Resource;
def Alu : ResourceGroup<["Alu0", "Alu1", "Alu2", "Alu3", "Alu4", "Alu5"]> {
  let BufferSize = 88;
}
def Shifter : ResourceGroup<["Alu3", "Alu4", "Alu5"]>;
def Multiplier : ResourceGroup<["Alu0", "Alu1", "Alu2"]>;
def Divider : Resource;

def Address : Resource<4> { let BufferSize = 56; }
def VectorLoad : Resource<2>;
def Store : Resource<2>;
def ToVector : Resource;
def Replay : Resource;  // Failed forwards, atomics and fences go one at a time.

foreach i = 0...3 in def Fp#i : Resource;
def FpStore : Resource<2>;
def Fp : ResourceGroup<["Fp0", "Fp1", "Fp2", "Fp3"]> { let BufferSize = 60; }
def FpMultiply : ResourceGroup<["Fp0", "Fp1"]>;
def FpAdd : ResourceGroup<["Fp2", "Fp3"]>;
def FpShuffle : ResourceGroup<["Fp1", "Fp2"]>;
def FpOuter : ResourceGroup<["Fp0", "Fp3"]>;
def FpDivider : Resource;

// [timed] A write to 8 or 16 bits waits for the rest of the register.
def IntegerRegisters : RegisterFile<0, [Renamed<"GR64", 1, true>]>;
def VectorRegisters : RegisterFile<0, [Renamed<"VR128X", 1, true>,
                                       Renamed<"VR256X", 1, true>,
                                       Renamed<"VR512", 1, true>]> {
  let WritesPerCycle = 6;
}

//===-- Memory ------------------------------------------------------------===//

// [timed] Four accesses a cycle, of which two can be stores, or one of 64 bytes,
// and two can be vector loads.
def : Splitting {
  let Load = MicroOp<4, [Use<"Address">]>;
  let ScaledLoad = MicroOp<5, [Use<"Address">]>;
  let VectorLoad = MicroOp<7, [Use<"Address">, Use<"VectorLoad">]>;
  let BlockedLoad = MicroOp<4, [Use<"Address">, Use<"Replay", 14>]>;
  let StoreAddress = MicroOp<1, [Use<"Address">]>;
  let StoreData = MicroOp<1, [Use<"Store">, Use<"Alu">]>;
  let VectorStoreData = MicroOp<1, [Use<"Store">, Use<"FpStore">]>;
  let WideStoreData = MicroOp<1, [Use<"Store", 2>, Use<"FpStore">]>;
  let WideBytes = 64;
  let SyncStack = MicroOp<1, [Use<"Alu">], 1>;
  let Synced = OnUpdate;
}

// [timed]
def : Forwarding {
  let RenamedBytes = 4;
  let Integer = 7;
  let Vector = 9;
  let Wide = 11;
  let Failed = 14;
}

//===-- Instructions: all [timed], unless marked --------------------------===//

class On<string unit, int latency, list<string> opcodes, int cycles = 1>
    : Timing<opcodes> {
  let Latency = latency;
  let Uses = [Use<unit, cycles>];
}

// General-purpose.
def : On<"Alu", 1, [
  Scalar<"ADD|SUB|AND|OR|XOR|CMP|TEST|INC|DEC|NEG|NOT|ADC|SBB|ANDN|ADCX|ADOX">.P,
  Scalar<"BLSI|BLSMSK|BLSR|BSWAP|LZCNT|POPCNT|CMOV">.P, "LEA(16|32|64|64_16|64_32)r",
  "SETCC[rm]", "CBW|CWDE|CDQE|CWD|CDQ|CQO|CLC|STC|CMC"]>;
let IsTransfer = true in
def : On<"Alu", 1, !listconcat([Scalar<"MOV|MOVZX">.P, "MOV(8|16|32|64)(ao|o).*",
                                "LEAVE(64)?", "PREFETCH(T[012]|NTA|W)?", "MOVNTI(_64)?mr"],
                               Pushes, Pops)>;
def : On<"Alu", 1, [Scalar<"MOVBE|MOVSX">.P]>;
let IsTransfer = false in def : Timing<["MOV(8|16)rm"]>;
def : On<"Shifter", 1, [
  Scalar<"SHL|SHR|SAR|ROL|ROR|RORX|SHLX|SHRX|SARX|BT|BZHI|BEXTR|TZCNT|BSF|BSR">.P,
  "MOV64ri"]>;
def : On<"Shifter", 1, !listconcat(ConditionalBranches, ["JMP(_[124]|(32|64)[rm])",
                                                        "RETI?(32|64)", "CALL(32|64).*"])>;
def : On<"Multiplier", 3, [Scalar<"IMUL|PDEP|PEXT">.P, "CRC32r.*"]>;
def : Timing<Nops> { let Latency = 0; }

let When = [ThreePartAddress], Latency = 2, Uops = 2, Uses = [Use<"Alu", 3>],
    ReadAdvances = [ReadAdvance<2, 1>] in
def : Timing<["LEA(16|32|64|64_16|64_32)r"]>;
let When = [TwoConstants], Uops = 2 in
def : Timing<[Scalar<"ADD|SUB|AND|OR|XOR|CMP|TEST|MOV">.P]>;
let When = [AccessesMemory], Latency = 9 in def : Timing<[Scalar<"CMPXCHG">.P]>;
let When = [PcRelative], Uses = [Use<"Shifter">] in
def : Timing<["LEA(32|64|64_32)r"]>;
// The flags for "less" or "above" take a cycle more to reach a conditional move.
let When = [CompoundCondition], ReadAdvances = [ReadAdvance<FlagsInput, -1>] in
def : Timing<[Scalar<"CMOV">.P]>;

let Uops = 2 in {
  def : On<"Multiplier", 3, ["I?MUL(8|16|32|64)[rm]", "MULX(32|64)r[rm]"], 2>;
  def : On<"Shifter", 2, [Scalar<"BTC|BTR|BTS|SHLD|SHRD">.P], 3>;
  def : On<"Alu", 1, [Scalar<"XCHG|XADD">.P, "XCHG(16|32|64)ar"]>;
  // [zen4]
  def : On<"Divider", 12, [Scalar<"I?DIV", "8|16|32">.P], 6>;
  def : On<"Divider", 18, [Scalar<"I?DIV", "64">.P], 10>;
}
let Uops = 5 in def : On<"Alu", 3, [Scalar<"CMPXCHG|RCL|RCR">.P], 18>;

// Vector moves, and moves between the register files.
let IsTransfer = true in {
  def : On<"Fp", 2, [
    Simd<WholeVectorMoves # "|LDDQU|MOVNTDQA?|MOVNTP[SD]|MOVS[SD]|MOVDDUP|MOVS[HL]DUP">.P,
    Simd<"MOVQI2PQI|MOVPQI2QI|MOVZPQILo2PQI|MOVQ64">.P]>;
  def : On<"FpShuffle", 2, [Simd<"BROADCASTS[SD]|PBROADCAST[DQ]">.P,
                            Simd<"BROADCAST[FI](128|32X[248]|64X[24])">.P]>;
  def : On<"ToVector", 4, [Simd<"MOVDI2PDI|MOV64toPQI|MOVD64|MOVD64to64">.P, "KMOV[BWDQ]k[rm]"]>;
  def : On<"FpStore", 3, [Simd<"MOVPDI2DI|MOVPQIto64|MOVD64g|MOVD64from64">.P,
                          "KMOV[BWDQ][rm]k"]>;
  def : On<"FpShuffle", 2, ["V?MOV[HL]P[SD](Z128)?mr"]>;
}
def : On<"FpStore", 3, [Simd<"PMOVMSKB|MOVMSKP[SD]">.P]>;
let Latency = 5, Uops = 2, Uses = [Use<"FpShuffle">, Use<"FpStore">] in
def : Timing<[Simd<"PEXTR[BWDQ]|EXTRACTPS">.P]>;
let Latency = 6, Uops = 2, Uses = [Use<"ToVector">, Use<"FpShuffle">] in {
  def : Timing<["VPBROADCAST[BWDQ]rZ.*"]>;
  let ReadAdvances = [ReadAdvance<0, 4>] in def : Timing<["(MMX_|V)?PINSR[BWDQ]Z?rri"]>;
}

// Simple vector operations.
def : On<"Fp", 2, [
  Simd<"P(ADD|SUB)[BWDQ]|P(AND|ANDN|OR|XOR)[DQ]?|(AND|ANDN|OR|XOR)P[SD]|PTERNLOG[DQ]">.P,
  Simd<"P(MIN|MAX)[SU][BWDQ]|PAVG[BW]|PCMP(EQ|GT)[BWDQ]">.P,
  Simd<"PUNPCK[LH](BW|WD|DQ|QDQ)|UNPCK[LH]P[SD]|PSHUF(D|LW|HW|W)|SHUFP[SD]|PERMILP[SD]">.P,
  Simd<"MOV(HL|LH)PS|BLENDM?P[SD]|PBLENDM?[BWDQ]|INSERTPS|PMOVM2[BWDQ]">.P,
  "V?MOV[HL]P[SD](Z128)?rm"]>;
def : On<"FpOuter", 2, [Simd<"P(ADD|SUB)U?S[BW]|PABS[BWDQ]|PSIGN[BWD]|PLZCNT[DQ]|POPCNT[BWDQ]">.P]>;
def : On<"FpShuffle", 2, [
  Simd<"PSHUFB|PALIGNR|PACK[SU]S(WB|DW)|PS[LR]LDQ|PBROADCAST[BW]|INSERT[FI](128|32X[48]|64X[24])">.P,
  Simd<"PMOV([SZ]X|U?S)?[BWDQ][BWDQ]|PERM([IT]2)?([BWDQ]|P[SD])|ALIGN[DQ]">.P,
  "VPERMILP[SD](Y|Z|Z128|Z256)?r[rm](b|k|kz|bk|bkz)?", "(MMX_|V)?PINSR[BWDQ]Z?rmi"]>;
def : On<"FpAdd", 2, [Simd<"PS(LL|RL|RA)V?[WDQ]|PRO[LR]V?[DQ]|PSH[LR]DV?[WDQ]">.P]>;
def : On<"FpMultiply", 2, [Simd<"BLENDVP[SD]|PBLENDVB">.P]>;

// Shuffles across 128-bit lanes take longer the further they reach.
defvar Permutes = "PERM([IT]2)?([BWDQ]|P[SD])|ALIGN[DQ]|PMOVU?S?(WB|D[BW]|Q[BWD])";
def : On<"FpShuffle", 3, [
  Simd<"PERM2[FI]128|EXTRACT[FI](128|32X4|64X2)|SHUF[FI](32X4|64X2)|PMULTISHIFTQB">.P]>;
def : On<"FpShuffle", 4, [Simd<Permutes, Ymm>.P, Simd<"PMOV[SZ]X[BWD][WDQ]", Zmm>.P,
                          Simd<"EXTRACT[FI](32X8|64X4)">.P]>;
def : On<"FpShuffle", 5, [
  Simd<Permutes # "|SHUF[FI](32X4|64X2)|EXTRACT[FI](32X4|64X2)", Zmm>.P]>;
defvar Packs = "P?(COMPRESS|EXPAND)([BWDQ]|P[SD])";
let Uops = 2 in {
  def : On<"FpShuffle", 2, [Simd<Packs, Xmm>.P], 2>;
  def : On<"FpShuffle", 4, [Simd<Packs, Ymm>.P], 2>;
  def : On<"FpShuffle", 5, [Simd<Packs, Zmm>.P], 2>;
}

// Multiplications.
def : On<"FpMultiply", 3, [
  Simd<"MUL[PS][SD]|PMUL(L[WDQ]|HU?W|HRSW|U?DQ)|PMADD(WD|UBSW)|PSADBW|DBPSADBW">.P,
  Simd<"GF2P8(AFFINE(INV)?QB|MULB)">.P]>;
def : On<"FpMultiply", 4, [
  Simd<"FN?M(ADD|SUB|ADDSUB|SUBADD)(132|213|231)[PS][SD]|PMADD52[HL]UQ|PDP(BUS|WSS)DS?">.P,
  Simd<"AES(ENC|DEC)(LAST)?|AESIMC">.P]>;
let Uops = 4 in def : On<"FpMultiply", 5, [Simd<"PCLMULQDQ">.P], 4>;

// An addition's result reaches another adder a cycle early.
let WriteClass = "Sum", ReadAdvances = [ReadAdvance<AnyInput, 1, "Sum">] in
def : On<"FpAdd", 3, [Simd<"(ADD|SUB)[PS][SD]|ADDSUBP[SD]">.P]>;
def : On<"FpAdd", 2, [Simd<"(MIN|MAX|CMP|RANGE|GETEXP|GETMANT|FIXUPIMM)[PS][SD]">.P]>;
def : On<"FpAdd", 3, [
  Simd<"CVTT?(U?DQ2P[SD]|P[SD]2U?[DQ]Q|U?QQ2P[SD]|P[SDH]2P[SDH]|S[SD]2S[SD])">.P,
  Simd<"(ROUND|RNDSCALE|SCALEF)[PS][SD]">.P]>;
def : On<"FpMultiply", 4, [Simd<"(RCP|RSQRT)(14)?[PS][SD]">.P]>;
// A conversion that changes the elements' size also has to move them.
defvar Resizes = "CVTT?(U?DQ2PD|PD2U?DQ|PS2U?QQ|U?QQ2PS|P[DH]2PS|PS2P[DH])";
let Uops = 2, Uses = [Use<"FpAdd">, Use<"FpShuffle">] in {
  let Latency = 6 in def : Timing<[Simd<Resizes, Ymm>.P]>;
  let Latency = 7 in def : Timing<[Simd<Resizes, Zmm>.P]>;
}
let Uops = 2, Latency = 6, Uses = [Use<"FpAdd">, Use<"FpStore">] in
def : Timing<[Simd<"CVTT?S[SD]2U?SI(64)?|U?COMIS[SD]|PTEST|TESTP[SD]">.P]>;
let Uops = 2, Latency = 7, Uses = [Use<"ToVector">, Use<"FpAdd">],
    ReadAdvances = [ReadAdvance<0, 4>] in
def : Timing<["V?CVTU?SI(64)?2S[SD]Z?rr.*"]>;
def : On<"FpAdd", 3, ["V?CVTU?SI(64)?2S[SD]Z?rm.*"]>;

// Division and square roots, with their rates rounded up to whole cycles.
class Divides<int latency, int cycles, string mnemonics>
    : Timing<[Simd<mnemonics>.P]> {
  let Latency = latency;
  let Uses = [Use<"Fp1">, Use<"FpDivider", cycles>];
}
def : Divides<10, 3, "DIV[PS]S">;
def : Divides<13, 4, "DIV[PS]D">;
def : Divides<14, 5, "SQRT[PS]S">;
def : Divides<20, 8, "SQRT[PS]D">;

// Hashes. Which pipes they share is not timed.
def : On<"FpMultiply", 2, [Simd<"SHA1NEXTE|SHA1MSG2">.P]>;
def : On<"FpMultiply", 4, [Simd<"SHA1MSG1|SHA256MSG1|AESKEYGENASSIST">.P]>;
def : On<"Fp1", 4, [Simd<"SHA256RNDS2">.P], 2>;
def : On<"Fp1", 6, [Simd<"SHA1RNDS4">.P], 2>;
def : On<"FpAdd", 6, [Simd<"SHA256MSG2">.P], 4>;

// Gathers and scatters, by their number of elements, which all had one address.
multiclass Elements<string narrow, string wide, int latency, int gather, int scatter> {
  defvar Forms = "((DD|DPS)" # narrow # "|(DQ|DPD|Q[DQ]|QP[SD])" # wide # ")";
  def : On<"VectorLoad", latency, ["VP?GATHER" # Forms # "rm"], !mul(2, gather)>;
  def : On<"Store", 1, ["VP?SCATTER" # Forms # "mr"], !mul(2, scatter)>;
}
defvar None = "-";
defm : Elements<None, Xmm, 15, 3, 3>;
defm : Elements<Xmm, Ymm, 17, 4, 5>;
defm : Elements<Ymm, Zmm, 23, 7, 9>;
defm : Elements<Zmm, None, 30, 13, 17>;

// Instructions that run one at a time.
defm : Atomics<"Replay", 20>;
def : On<"Replay", 1, ["LFENCE"], 12>;
def : On<"Replay", 1, ["MFENCE"], 74>;
def : On<"Replay", 1, ["PAUSE"], 95>;
def : On<"Replay", 37, ["RDTSC"], 37>;

// Several macro-ops.
let Uops = 4 in {
  def : On<"FpShuffle", 5, [Simd<"H(ADD|SUB)P[SD]">.P], 4>;
  def : On<"FpShuffle", 4, [Simd<"MPSADBW|PH(ADD|SUB)(W|D|SW)">.P], 4>;
  def : On<"FpMultiply", 8, [Simd<"PCMP[EI]STR[IM]|DPP[SD]">.P], 4>;
}
def : On<"FpMultiply", 3, [Simd<"PHMINPOSUW">.P]>;
let Uops = 2 in def : On<"FpAdd", 6, [Simd<"REDUCE[PS][SD]|PCONFLICT[DQ]">.P], 2>;
let Uops = 4 in def : On<"Fp", 1, ["VZEROUPPER"], 4>;

// x87. Two instructions start in a cycle, of which one can add and one multiply.
def X87 : Resource<2>;
class OnX87<string unit, int latency, list<string> opcodes, int cycles = 1>
    : On<unit, latency, opcodes, cycles> {
  let Uses = [Use<"X87">, Use<unit, cycles>];
}
def : OnX87<"Fp2", 6, [X87Arithmetic<"ADD|SUBR?">.P]>;
def : OnX87<"Fp0", 6, [X87Arithmetic<"MUL">.P]>;
def : OnX87<"FpDivider", 15, [X87Arithmetic<"DIVR?">.P], 5>;
def : OnX87<"FpDivider", 22, ["SQRT_F"], 9>;
def : On<"X87", 2, ["ABS_F", "CHS_F", "LD_F(rr|0|1)", "ST_FP?rr"]>;
def : On<"X87", 0, ["XCH_F"]>;
def : On<"X87", 3, ["CMOV.*_F"]>;
def : On<"X87", 4, ["FRNDINT"]>;
def : On<"X87", 11, ["U?COM_FIP?r"], 2>;
// Conversions, of which only the sum for a load and its store was timed.
def : On<"X87", 3, ["LD_F(32|64)m"]>;
def : On<"X87", 2, ["ST_FP?(32|64)m"]>;
def : On<"X87", 4, ["ILD_F.*m", "ISTT?_FP?(16|32|64)m"]>;
def : On<"X87", 6, ["LD_F80m"], 7>;
def : On<"X87", 5, ["ST_FP80m"], 9>;

// Masks.
def : On<"FpOuter", 1, ["K(AND|ANDN|OR|XOR|XNOR|NOT|ADD|SHIFT[LR]|MOV)[BWDQ]k[ki]",
                        "KUNPCK(BW|WD|DQ)kk"]>;
def : On<"FpStore", 5, ["K(OR)?TEST[BWDQ]kk"]>;
def : On<"FpOuter", 6, [
  "VPCMP(EQ|GT|U)?[BWDQ]Z.*", "VPTESTN?M[BWDQ]Z.*", "VCMP[PS][SD]Z.*",
  "VFPCLASS[PS][SD]Z.*", "VPMOV[BWDQ]2MZ.*"]>;

//===-- Idioms: all [timed] -----------------------------------------------===//

def : Move<!listconcat(IntegerCopies, VectorCopies)>;
def : ZeroIdiom<!listconcat(IntegerZeroIdioms, VectorZeroIdioms, PackedZeroIdioms)>;
def : DependencyBreaker<!listconcat(OnesIdioms,
                                    ["(SBB|CMP)(32|64)rr(_REV)?"])>;
def : FalseDependency<[Scalar<"BLSI|BLSMSK|BLSR">.P,
                       !strconcat("V", Packs, "Z(128|256)?rr(kz)?")]>;
