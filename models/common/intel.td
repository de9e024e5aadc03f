// What Intel's large cores have in common, from Ivy Bridge on. Their timings come
// from LLVM's tables, whose ports each model names. The sources of the rest:
//   [known]   A commonly published figure or rule for the core.
//   [fitted]  The value that best explains the blocks that BHive (Chen and others,
//             2019) measured on Ivy Bridge, Haswell and Skylake.
//   [llvm]    LLVM 22's table for the core.

#ifndef MCA_COMMON_INTEL_TD
#define MCA_COMMON_INTEL_TD

include "models/common/x86.td"

// Held by what stalls all memory accesses, such as a failed forward or a fence.
def Replay : Resource;
def Divider : Resource;

// Loads and stores are micro-ops of their own, which stay fused with their
// instruction up to the scheduler. The arguments are names of resources.
// [llvm] for the loads' latencies, [fitted] for the replay, [known] for the rest.
class IntelSplitting<string load, string storeAddress, string storeData, string alu>
    : Splitting {
  let Load = MicroOp<5, [Use<load>]>;
  let VectorLoad = MicroOp<6, [Use<load>]>;
  let WideLoad = MicroOp<7, [Use<load>]>;
  let BlockedLoad = MicroOp<5, [Use<load>, Use<"Replay", 13>]>;
  let StoreAddress = MicroOp<1, [Use<storeAddress>]>;
  let IndexedStoreAddress = MicroOp<1, [Use<load>]>;
  let StoreData = MicroOp<1, [Use<storeData>], 1>;
  let SyncStack = MicroOp<1, [Use<alu>], 1>;
  let PointerChaseGain = 1;
  let WideBytes = 32;
  let Unlaminated = WhenIndexedUnlessTwoOperands;
  let Synced = OnAnyUse;
}

// [known] One complex and three simple decoders, behind a predecoder that reads 16 bytes
// at a time.
class IntelDecoders<int uopsPerCycle> : Decoders<4> {
  let UopsPerCycle = uopsPerCycle;
  let MicrocodeSwitch = 2;
  let LastDecodesFusible = false;
  let PredecodedPerCycle = 5;
  let PrefixStall = 3;
}

// Micro-ops on ports, one for each entry of `ports`.
class OnPorts<list<string> ports, int latency, list<string> opcodes> : Timing<opcodes> {
  let Latency = latency;
  let Uops = !size(ports);
  let Uses = !foreach(port, ports, Use<port>);
}

// [fitted] for the number of eliminated moves that can be live, [known] for the rest.
multiclass IntelRenaming<int trackers = 4> {
  // A write to 8 or 16 bits merges into the register.
  def Integer : RegisterFile<0, [Renamed<"GR64", 1, true>]> { let MoveTrackers = trackers; }
  def Vector : RegisterFile<0, [Renamed<"VR128X", 1, true>, Renamed<"VR256X", 1, true>,
                                Renamed<"VR512", 1, true>]> {
    let MoveTrackers = trackers;
  }
  let EvenOntoItself = false in
  def : Move<!listconcat(IntegerCopies, VectorCopies, ["MOVZX(32|64)rr8"])>;
  def : ZeroIdiom<!listconcat(IntegerZeroIdioms, VectorZeroIdioms, PackedZeroIdioms)>;
  // The stack engine leaves only the load or the store.
  let IsTransfer = true in def : Timing<!listconcat(Pushes, Pops)>;
  let Latency = 0, Uops = 1, Uses = []<Use> in def : Timing<Nops>;
}

// Corrections to LLVM's timings, up to Skylake, all [fitted]. `shifter` and
// `multiplier` are ports.
multiclass IntelCorrections<string alu, string shifter, string multiplier> {
  defvar Leas = ["LEA(32|64|64_32)r"];
  let When = [ThreePartAddress] in def : OnPorts<[multiplier], 3, Leas>;
  let When = [PcRelative] in def : OnPorts<[multiplier], 1, Leas>;
  def : OnPorts<[shifter, shifter, shifter], 1, ["(SHL|SHR|SAR)(8|16|32|64)rCL"]>;
  def : OnPorts<[alu, alu, alu], 1, ["CLD", "STD"]> { let Uops = 5; }
  defm : Atomics<"Replay", 19>;
  def : OnPorts<[alu], 1, ["MFENCE"]> { let ExtraUses = [Use<"Replay", 36>]; }
  let Uops = 10, Latency = 22, Uses = [Use<alu, 9>, Use<"Divider", 8>] in
  def : Timing<["I?DIV32[rm]"]>;
  let Uops = 36, Latency = 32, Uses = [Use<alu, 32>, Use<"Divider", 21>] in
  def : Timing<["DIV64[rm]"]>;
  let Uops = 57, Latency = 39, Uses = [Use<alu, 56>, Use<"Divider", 25>] in
  def : Timing<["IDIV64[rm]"]>;
  // These go to the complex decoder, though they have few micro-ops.
  let DecoderUops = 2 in def : Timing<["SETCCr", "CMOV(16|32|64)r[rm]"]>;
  let DecoderUops = 4 in def : Timing<["BT(16|32|64)rr"]>;
  let When = [NumberedAsStackPointer], DecoderUops = 3 in def : Timing<["POP64r"]>;
  def : OnPorts<[alu], 1, ["MOV(8|16)rm"]>;
  // The table counts the store in the latency of an update in memory.
  def : OnPorts<[alu], 1, ["(ADD|SUB|AND|OR|XOR)(8|16|32|64)mr"]>;
  let Latency = 0, Uops = 2, Uses = []<Use> in def : Timing<["XCH_F"]>;
}

// More of them, up to Haswell, all [fitted].
multiclass EarlyIntelCorrections<string alu, string shifter> {
  // Only a conditional move's last micro-op needs the destination.
  defvar Cmovs = ["CMOV(16|32|64)r[rm]"];
  let ReadAdvances = [ReadAdvance<0, 1>] in def : OnPorts<[alu, shifter], 2, Cmovs>;
  let When = [ReadsCarryAndZero], ReadAdvances = [ReadAdvance<0, 2>] in
  def : OnPorts<[alu, alu, alu], 3, Cmovs>;
  let DecoderUops = 4 in def : Timing<["CDQE"]>;
}

#endif  // MCA_COMMON_INTEL_TD
