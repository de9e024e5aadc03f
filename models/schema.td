// The classes that describe a CPU. A model file includes this one, defines one
// Processor, and adds the other records that it needs. docs/models.md has an
// introduction. A field that is left as ? keeps the base CPU's value.

#ifndef MCA_SCHEMA_TD
#define MCA_SCHEMA_TD

//===-- The processor -----------------------------------------------------===//

// What the bottleneck analysis blames when an op waits for several things.
class StallAttribution;
def MemoryFirst : StallAttribution;  // Held by memory order: only that.
def EveryCause : StallAttribution;

// When an op that could use several units gets one.
class PortBinding;
def AtIssue : PortBinding;
// At dispatch: the one that the fewest ops are waiting for.
def LeastLoaded : PortBinding;

class Processor<string name, string triple> {
  string Name = name;      // As for -mcpu.
  string Triple = triple;  // Any mode of the instruction set.

  // The CPU to start from, with its resources, register files, timings and idioms:
  // one of LLVM or, in a file for -model-file, also a built-in one. Without it the
  // model stands alone, and times only what it lists.
  string Base = "";
  // Further LLVM CPUs that have the base's table and are the same core.
  list<string> AlsoFor = [];
  // Extensions that the assembler is to accept beyond the base's, as for -mattr.
  string Features = "";
  // Where the timings come from: "measured", "documented", "llvm" or "file".
  string Source = "file";

  // Micro-ops that enter the back end in a cycle.
  int DispatchWidth = ?;
  // Micro-ops in flight. With 0 the core is in order.
  int ReorderBufferSize = ?;

  // For these, 0 is unlimited, which is also the value without a base.
  int RetireWidth = ?;  // Instructions a cycle.
  int LoadQueueSize = ?;
  int StoreQueueSize = ?;

  StallAttribution Attribution = MemoryFirst;
  PortBinding Binding = ?;  // Without a base, AtIssue.
  // If any are listed, Binding holds only for these groups and what they contain.
  list<string> BoundResources = ?;
  // On these, a one-cycle op wakes its consumers as soon as it is ready itself.
  // A consumer that is picked before the result exists wastes the unit's cycle.
  list<string> WakeEarly = ?;
}

//===-- Resources ---------------------------------------------------------===//

class Buffered {
  // The scheduler entries in front of it. An op holds one from dispatch to
  // issue. -1 is unlimited. With 0 there is no queue: dispatch waits until the
  // unit is free, and an op whose resources all have 0 or 1 issues at once.
  int BufferSize = -1;
}

// Some identical units. The record's name is the resource's.
class Resource<int units = 1> : Buffered {
  int Units = units;
}

// Any one of some resources. Its buffer is shared by all ops that use a member.
class ResourceGroup<list<string> members> : Buffered {
  list<string> Members = members;
}

// Gives one of the base's resources another BufferSize.
class ResizedBuffer<string name, int size> : Buffered {
  string Name = name;
  let BufferSize = size;
}

//===-- Renaming ----------------------------------------------------------===//

// One of LLVM's register classes, such as "GR64". A register that is in no
// class is renamed with the first one that contains it, and a write to it that
// keeps the rest waits for the old value.
class Renamed<string name, int cost = 1, bit eliminatesMoves = false> {
  string Name = name;
  int Cost = cost;  // Physical registers for each write.
  bit EliminatesMoves = eliminatesMoves;
}

// A pool of physical registers. If a model has any, they replace the base's.
class RegisterFile<int size, list<Renamed> classes> {
  int Size = size;  // 0 is unlimited.
  list<Renamed> Classes = classes;
  int MovesPerCycle = 0;  // Eliminated ones; 0 is unlimited.
  bit EliminatesOnlyZeroMoves = false;
  // An eliminated move holds one of these until all names of the register that it
  // shares are overwritten, and one more for the next cycle. 0 is unlimited.
  int MoveTrackers = 0;
  int WritesPerCycle = 0;  // That can be renamed, moves included; 0 is unlimited.
}

//===-- Instructions ------------------------------------------------------===//

// `opcodes` are regular expressions, each of which must match the whole name of
// at least one LLVM opcode. -instruction-tables=full shows those names. Records
// apply in order, so a later one overrides the fields that it sets.
class ForOpcodes<list<string> opcodes> {
  list<string> Opcodes = opcodes;
}

// One unit of a resource or group, from issue for some cycles.
class Use<string name, int cycles = 1> {
  string Name = name;
  int Cycles = cycles;
}

// An input that is needed `cycles` after issue, or before it if negative.
// Inputs count from 0, in LLVM's order of operands. With `from`, it holds only
// for a producer of that WriteClass, as for a bypass between two units.
defvar AnyInput = -1;
defvar FlagsInput = -2;
class ReadAdvance<int operand, int cycles, string from = ""> {
  int Operand = operand;
  int Cycles = cycles;
  string From = from;
}

// What the operands can say about an instruction. Bit is for the loader.
class Trait<int number> { int Bit = number; }
def Indexed : Trait<0>;           // Its address has an index,
def ScaledIndex : Trait<1>;       // which is scaled by more than 1.
def ThreePartAddress : Trait<2>;  // A base, an index and an offset.
def PcRelative : Trait<3>;
def Displaced : Trait<4>;  // Its address has an offset.
def HasImmediate : Trait<5>;
def CompoundCondition : Trait<6>;  // Several flags, as for "less" or "above".
def ReadsCarryAndZero : Trait<7>;  // "Above" and its opposite.
def SameRegister : Trait<8>;       // A copy of a register to itself.
def AccessesMemory : Trait<9>;
def Masked : Trait<10>;
def LengthChangingPrefix : Trait<11>;
def TwoConstants : Trait<12>;  // An immediate and an offset, or a 64-bit one.
def HighByte : Trait<13>;       // It names ah, bh, ch or dh.
def Locked : Trait<14>;
def NumberedAsStackPointer : Trait<15>;  // Its register's low bits are rsp's.

class Cost {
  int Latency = ?;
  int Uops = ?;  // Dispatch slots.
  list<Use> Uses = ?;
}

// Without a base, an opcode needs a Latency, and has one micro-op and no uses
// unless it says otherwise. An opcode that neither the model nor its base times
// gets an estimate, which the report points out.
//
// If the model has a Splitting, a record that sets both Latency and Uses gives
// the computation alone, so one serves an instruction's register and memory
// forms.
class Timing<list<string> opcodes> : ForOpcodes<opcodes>, Cost {
  // Only for instructions with all of these. Such a record applies after all
  // that have none.
  list<Trait> When = [];
  list<Use> ExtraUses = [];  // On top of the Uses so far.
  list<ReadAdvance> ReadAdvances = ?;
  string WriteClass = "";  // A name for ReadAdvance to refer to.
  // With a load or a store there is nothing left to compute, as in a plain move.
  bit IsTransfer = ?;
  // The decoders go by the opcode's byte, and keep room for at least this many
  // micro-ops if another instruction with that byte needs them.
  int DecoderUops = ?;
}

// With the same register for all inputs, the result is zero and no unit is used.
class ZeroIdiom<list<string> opcodes> : ForOpcodes<opcodes>;

// With the same register for all inputs, it executes without waiting for them.
class DependencyBreaker<list<string> opcodes> : ForOpcodes<opcodes>;

// A copy that a register file may eliminate.
class Move<list<string> opcodes> : ForOpcodes<opcodes> {
  bit EvenOntoItself = true;  // As in `movl %eax, %eax`.
}

// It waits for the old value of its destination without needing it.
class FalseDependency<list<string> opcodes> : ForOpcodes<opcodes>;

// How two neighbours that share a dispatch slot execute.
class FusedExecution;
def SharedSlot : FusedExecution;  // As they would apart.
def IntoSecond : FusedExecution;  // The first needs no unit.
def IntoFirst : FusedExecution;   // The second needs no unit and no time.

// If a model has any, they replace those that LLVM's features for the base give.
class Fusion<list<string> first, list<string> second, FusedExecution execution> {
  list<string> First = first;
  list<string> Second = second;
  FusedExecution Execution = execution;
  // The second must read and overwrite the register that the first writes.
  bit NeedsSameDestination = false;
  list<Trait> Unless = [];  // The first must not have all of these.
}

//===-- Memory ------------------------------------------------------------===//

// Cycles from a store's data to the result of a load that reads it. Where one is
// unset, it is the load's own latency.
class Forwarding {
  int Integer = ?;
  int Vector = ?;  // If either is of a vector register.
  int Wide = ?;    // For a store of the Splitting's WideBytes; else as Vector.
  int Failed = ?;  // The load also needs bytes that the store lacks.
  // With a Splitting: an integer of at least this size, loaded from where a store
  // starts, takes no time. 0 if the core does not rename memory.
  int RenamedBytes = 0;
}

class MicroOp<int latency, list<Use> uses, int uops = 0> : Cost {
  let Latency = latency;
  let Uses = uses;
  let Uops = uops;
}

// When a load or a store address that is fused for decoding takes a dispatch slot
// of its own.
class Unlamination;
def NeverUnlaminated : Unlamination;
def WhenIndexed : Unlamination;
// Stores, and loads into a register that is also the other input, stay fused.
def WhenIndexedUnlessTwoOperands : Unlamination;

// What makes the stack engine add its offset to the stack pointer.
class StackSync;
def NeverSynced : StackSync;
def OnUpdate : StackSync;  // Arithmetic on the pointer.
def OnAnyUse : StackSync;

// With this, loads and stores are ops apart from the computation.
class Splitting {
  MicroOp Load = ?;
  MicroOp ScaledLoad = Load;  // With a scaled index.
  MicroOp VectorLoad = Load;
  MicroOp WideLoad = VectorLoad;
  MicroOp BlockedLoad = Load;  // One that cannot be forwarded from a store.
  MicroOp StoreAddress = ?;
  MicroOp IndexedStoreAddress = StoreAddress;
  // With Uops of 1, a store takes a slot apart from the computation's.
  MicroOp StoreData = ?;
  MicroOp VectorStoreData = StoreData;
  MicroOp WideStoreData = VectorStoreData;
  MicroOp SyncStack = MicroOp<1, []>;
  // Cycles saved if a load's address is the result of another, plus less than 2048.
  int PointerChaseGain = 0;
  int WideBytes = 0;  // The size from which an access is wide; 0 for none.

  // Each cycle that a timing has on one of these resources is a micro-op, with a
  // dispatch slot, that is scheduled by itself.
  list<string> Ports = [];
  Unlamination Unlaminated = NeverUnlaminated;
  StackSync Synced = NeverSynced;
}

//===-- The front end -----------------------------------------------------===//

// A loop runs from the loop buffer, else the op cache, else the decoders. Code
// that is not a loop runs from the decoders. A part that is absent is no limit.
class FrontEnd<int queueSize> {
  int QueueSize = queueSize;  // Micro-ops between the front end and dispatch.
  int LoopBufferSize = 0;     // Micro-ops.
}

// Ops are stored in entries, in order. A cycle reads entries of one aligned line
// of code.
class OpCache<int capacity, int opsPerCycle> {
  int Capacity = capacity;  // Micro-ops.
  int EntryOps = opsPerCycle;
  int EntriesPerCycle = !div(opsPerCycle, EntryOps);
  int LineBytes = 64;  // 0 if it has no lines.
  bit EntriesSpanLines = false;  // An entry can run on into the next line.
  int RefetchCycles = 0;         // Lost before each further read of the same line.
  int UopsPerOp = 1;             // That one place in an entry can stand for.
  list<Trait> TakesTwo = [];     // With any of these, an op takes two places.
}

// Only the first decoder takes an instruction of several micro-ops.
class Decoders<int count> {
  int Count = count;
  int UopsPerCycle = count;
  int ComplexUops = 4;      // More come from microcode, this many a cycle.
  int MicrocodeSwitch = 0;  // Cycles lost on the way there and back.
  bit LastDecodesFusible = true;
  // The predecoder marks this many instructions a cycle in one aligned window. 0
  // if it is no limit.
  int PredecodedPerCycle = 0;
  int WindowBytes = 16;
  int PrefixStall = 0;  // Cycles for a prefix that changes the length.
}

#endif  // MCA_SCHEMA_TD
