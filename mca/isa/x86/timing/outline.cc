#include "mca/isa/x86/timing/outline.h"

#include <cstdlib>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/processor_model.h"
#include "mca/model/timing.h"

namespace mca {
namespace {

using Choices = std::vector<std::string>;

Choices Numbers(std::initializer_list<int> numbers) {
  Choices choices;
  for (const int number : numbers) choices.push_back(absl::StrCat(number));
  return choices;
}

Choices From(int first, int last) {
  Choices choices;
  for (int i = 0; i <= std::abs(last - first); ++i)
    choices.push_back(absl::StrCat(first < last ? first + i : first - i));
  return choices;
}

// These depend on each other too much to be tried one at a time.
Choices OpCacheShapes() {
  Choices choices;
  for (const int ops : {4, 6, 8, 9, 12}) {
    for (const int entries : {1, 2}) {
      for (const char* lines :
           {"LineBytes = 64", "LineBytes = 0", "EntriesSpanLines = true",
            "EntriesSpanLines = true, RefetchCycles = 1"}) {
        if (entries == 1 || ops <= 8) {
          choices.push_back(absl::StrCat("EntryOps = ", ops,
                                         ", EntriesPerCycle = ", entries, ", ",
                                         lines));
        }
      }
    }
  }
  return choices;
}

template <OpRole kRole>
int LatencyOf(const ProcessorModel& model) {
  return model.splitting.is_enabled() ? model.splitting[kRole].AssumedLatency()
                                      : 0;
}

}  // namespace

std::string_view X86Outline() {
  return R"td(include "models/common/x86.td"

def : Processor<"host", "x86_64"> {
  let DispatchWidth = $Width$;  // [timed]
  let ReorderBufferSize = $Window$;
  let RetireWidth = $Retire$;
  let WakeEarly = $WakeEarly$;
  let Binding = $Binding$;
}

//===-- Front end ---------------------------------------------------------===//

def : FrontEnd<32> { let LoopBufferSize = $LoopBuffer$; }
let $Shape$ in
let UopsPerOp = $UopsPerOp$ in
let TakesTwo = $TakesTwo$ in
def : OpCache<1000000, 1>;  // Its size is not timed.

def : Fusion<[Scalar<"$Fusible$", "8|16|32|64">.P], ConditionalBranches, IntoSecond> {
  let Unless = [Displaced, HasImmediate];
}
if $FusesCopies$ then
def : Fusion<IntegerCopies,
             ["(ADD|SUB|AND|OR|XOR|INC|DEC|NOT|NEG|SHL|SHR|SAR)(32|64)(r|rr|rr_REV|r1|ri|ri8|ri32|i32)"],
             SharedSlot> {
  let NeedsSameDestination = true;
}
if $FusesNops$ then
def : Fusion<Nops, Nops, SharedSlot>;

//===-- Units: [timed] in pairs of instructions ---------------------------===//

$Units$
def Integer : ResourceGroup<IntegerUnits> { let BufferSize = $IntegerQueue$; }
def Vector : ResourceGroup<VectorUnits> { let BufferSize = $VectorQueue$; }
def Divider : Resource;
def VectorDivider : Resource;
def Crossing : Resource;  // From general registers to the others.
def Microcode : Resource;

def IntegerRegisters : RegisterFile<0, [Renamed<"GR64", 1, true>]> {
  let MoveTrackers = $Trackers$;
}
def VectorRegisters : RegisterFile<0, [Renamed<"VR128X", 1, true>, Renamed<"VR256X", 1, true>,
                                       Renamed<"VR512", 1, true>]> {
  let WritesPerCycle = $VectorWrites$;
}

//===-- Memory ------------------------------------------------------------===//

def Address : Resource<$Addresses$>;
def Load : Resource<$Loads$>;
def VectorLoad : Resource<$VectorLoads$>;
def Store : Resource<$Stores$>;
def VectorStore : Resource<$VectorStores$>;
def Replay : Resource;  // Failed forwards and atomics go one at a time.

defvar Read = [Use<"Address">, Use<"Load">];
def : Splitting {
  let Load = MicroOp<$Load$, Read>;
  let PointerChaseGain = $ChaseGain$;
  let ScaledLoad = MicroOp<$Scaled$, Read>;
  let VectorLoad = MicroOp<$VectorLatency$, Read # [Use<"VectorLoad">]>;
  let WideBytes = $WideBytes$;
  let WideLoad = MicroOp<$VectorLatency$, Read # [Use<"VectorLoad", $WideReads$>]>;
  let BlockedLoad = MicroOp<$Load$, Read # [Use<"Replay", $Replay$>]>;
  let StoreAddress = MicroOp<1, [Use<"Address">]>;
  let StoreData = MicroOp<1, [Use<"Store">$StoreUnit$], $StoreSlots$>;
  let VectorStoreData = MicroOp<1, [Use<"Store">, Use<"VectorStore">], $StoreSlots$>;
  let WideStoreData = MicroOp<1, [Use<"Store">, Use<"VectorStore", $WideWrites$>], $StoreSlots$>;
  let SyncStack = MicroOp<1, [Use<"$Alu$">], 1>;
  let Synced = $Synced$;
  let Unlaminated = $Unlaminated$;
}

def : Forwarding {
  let RenamedBytes = $Renamed$;
  let Integer = $Forward$;
  let Vector = $VectorForward$;
  let Failed = $Failed$;
}

//===-- Instructions ------------------------------------------------------===//

// Every form of some instructions: on registers, in memory and under a mask.
class All<string names> { string P = "(" # names # ")[a-z].*"; }

// [inherited] What could not be timed.
$Inherited$
// With a memory operand, these are only a load or a store.
let IsTransfer = true, Latency = 1, Uops = 1 in
def : Timing<!listconcat(Pushes, Pops, [
  Scalar<"MOV|MOVZX">.P, "MOV(8|16|32|64)(ao|o).*", "LEAVE(64)?", "PREFETCH(T[012]|NTA|W)?",
  "MOVNTI(_64)?mr", "KMOV[BWDQ](km|mk)", "V?MOV[HL]P[SD](Z128)?mr",
  Simd<WholeVectorMoves # "|LDDQU|MOVNTDQA?|MOVNTP[SD]|MOVS[SD]|MOVDDUP|MOVS[HL]DUP">.P,
  Simd<"MOVQI2PQI|MOVPQI2QI|MOVQ64|MOVDI2PDI|MOV64toPQI|MOVPDI2DI|MOVPQIto64|MOVD64">.P,
  Simd<"BROADCASTS[SD]|PBROADCAST[DQ]|BROADCAST[FI](128|32X[248]|64X[24])">.P])>;
def : Timing<["MOV(8|16)rm"]> { let IsTransfer = false; }
def : Timing<Nops> { let Latency = 0; let Uops = 1; }

// [timed] on registers. With a memory operand it is the same, after the load.
$Timings$
def : Timing<[Scalar<"MOVSX">.P]> { let Latency = 1; let IsTransfer = $LoadsExtend$; }
let When = [TwoConstants], Uops = $TwoConstants$ in
def : Timing<[Scalar<"ADD|SUB|AND|OR|XOR|CMP|TEST|MOV">.P]>;
let When = [CompoundCondition], ReadAdvances = [ReadAdvance<FlagsInput, $LateFlags$>] in
def : Timing<["CMOV(16|32|64)r[rm]"]>;
// A sum can reach another adder a cycle sooner than the other units.
defvar SumLatency = $Sum$;
if SumLatency then
let Latency = SumLatency, WriteClass = "Sum", ReadAdvances = [ReadAdvance<AnyInput, 1, "Sum">] in
def : Timing<[Simd<"(ADD|SUB)[PS][SD]|ADDSUBP[SD]">.P]>;
defm : Atomics<"Replay", $Atomic$>;

//===-- Idioms: all [timed] -----------------------------------------------===//

$Idioms$)td";
}

std::vector<Knob> X86Knobs() {
  const Choices no_yes = {"false", "true"};
  const Choices queue = Numbers({64, 24, 32, 48, 96, 128});
  return {
      {"Load", "load", From(3, 7), LatencyOf<OpRole::kLoad>},
      {"ChaseGain", "chase", From(0, 1)},
      {"Scaled", "scaled", From(3, 8), LatencyOf<OpRole::kScaledLoad>},
      {"VectorLatency", "vector load", From(4, 10),
       LatencyOf<OpRole::kVectorLoad>},
      {"Shape", "", OpCacheShapes()},
      {"Retire", "", Numbers({16, 12, 8, 6, 4})},
      // At first it must not hide the units behind it.
      {"Addresses", "loads", From(2, 6),
       [](const ProcessorModel&) { return 6; }},
      {"Loads", "loads", From(1, 4)},
      {"VectorLoads", "loads", From(1, 4)},
      {"Stores", "loads", From(1, 3)},
      {"VectorStores", "loads", From(1, 3)},
      {"WideBytes", "wide", Numbers({64, 32})},
      {"WideReads", "wide", From(1, 4)},
      {"WideWrites", "wide", From(1, 4)},
      {"Renamed", "renaming", Numbers({0, 1, 2, 4, 8})},
      {"Forward", "renaming", From(3, 10),
       [](const ProcessorModel& model) {
         return model.forwarding.integer.value_or(0);
       }},
      {"VectorForward", "forwarding", From(4, 14),
       [](const ProcessorModel& model) {
         return model.forwarding.vector.value_or(0);
       }},
      {"Replay", "replay", From(1, 22)},
      {"Failed", "failure", From(24, 8),
       [](const ProcessorModel& model) {
         return model.forwarding.failed.value_or(0);
       }},
      {"Atomic", "atomics", From(4, 32)},
      {"Sum", "sum", Numbers({0, 3, 4})},
      {"Synced", "", {"OnAnyUse", "OnUpdate", "NeverSynced"}},
      {"LateFlags", "flags", Numbers({0, -1})},
      {"Window", "window",
       Numbers({128, 160, 192, 224, 256, 320, 352, 448, 512, 576}),
       [](const ProcessorModel& model) { return model.reorder_buffer_size; }},
      {"LoopBuffer", "", Numbers({0, 28, 56, 72, 144})},
      {"Fusible", "", {"CMP|TEST|ADD|SUB|AND|INC|DEC", "CMP|TEST"}},
      {"FusesCopies", "", no_yes},
      {"FusesNops", "", no_yes},
      {"UopsPerOp", "", From(1, 2)},
      {"TakesTwo", "", {"[]<Trait>", "[TwoConstants]"}},
      {"TwoConstants", "", From(1, 2)},
      {"StoreSlots", "", From(0, 1)},
      {"StoreUnit", "", {"", ", Use<\"$Alu$\">"}},
      {"Unlaminated",
       "",
       {"NeverUnlaminated", "WhenIndexedUnlessTwoOperands", "WhenIndexed"}},
      {"LoadsExtend", "", no_yes},
      {"Trackers", "", Numbers({0, 4})},
      {"VectorWrites", "", Numbers({0, 4, 6})},
      {"WakeEarly", "", {"[]", "[\"Integer\"]"}},
      {"Binding",
       "",
       {"AtIssue", "LeastLoaded; let BoundResources = [\"Vector\"]",
        "LeastLoaded; let BoundResources = [\"Integer\", \"Vector\"]"}},
      {"IntegerQueue", "", queue},
      {"VectorQueue", "", queue}};
}

}  // namespace mca
