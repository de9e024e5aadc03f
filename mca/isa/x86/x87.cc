#include "mca/isa/x86/x87.h"

#include <cstdint>
#include <optional>
#include <utility>

#include "llvm/ADT/StringRef.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/model/instruction.h"

namespace mca {
namespace {

constexpr uint8_t kTop = X87Effect::kTop;
constexpr uint8_t kSecond = X87Effect::kSecond;
constexpr uint8_t kNamed = X87Effect::kNamed;

constexpr std::pair<llvm::StringRef, X87Effect> kEffects[] = {
    {"FCOMPP UCOM_FPPr", {kTop | kSecond, 0, 2}},
    {"COMP_FST0r COM_FIPr UCOM_FPr UCOM_FIPr", {kTop | kNamed, 0, 1}},
    {"COM_FST0r COM_FIr UCOM_Fr UCOM_FIr", {kTop | kNamed}},
    {"FCOMP* FICOMP* ST_FP*m IST_FP* ISTT_FP* FBSTPm", {kTop, 0, 1}},
    {"FCOM* FICOM* ST_F*m IST_F* TST_F XAM_F", {kTop}},
    {"ST_FPrr", {kTop, kNamed, 1}},
    {"ST_Frr", {kTop, kNamed}},
    {"LD_Frr", {.reads = kNamed, .pushes = true}},
    {"LD_F* ILD_F* FBLDm FLDL* FLDPI", {.pushes = true}},
    {"CMOV*_F", {.reads = kTop | kNamed, .writes = kTop, .reads_flags = true}},
    {"XCH_F", {.reads = kTop | kNamed, .writes = kTop | kNamed, .swaps = true}},
    {"*_FST0r", {kTop | kNamed, kTop}},
    {"*_FrST0", {kTop | kNamed, kNamed}},
    {"*_FPrST0", {kTop | kNamed, kNamed, 1}},
    {"*_F{32,64,I16,I32}m ABS_F CHS_F SQRT_F F2XM1 FCOS FSIN FRNDINT",
     {kTop, kTop}},
    {"FPREM FPREM1 FSCALE", {kTop | kSecond, kTop}},
    {"FPATAN FYL2X FYL2XP1", {kTop | kSecond, kSecond, 1}},
    {"FPTAN FSINCOS FXTRACT", {.reads = kTop, .writes = kTop, .pushes = true}},
    {"FFREEP FINCSTP", {.pops = 1}},
    {"FDECSTP", {.pops = 7}},
    {"FFREE", {}}};

}  // namespace

std::optional<X87Effect> X87EffectOf(llvm::StringRef opcode) {
  return LookUp(opcode, kEffects);
}

void X87Stack::Apply(const X87Effect& effect, Reading& reading) {
  if (first_ == 0) first_ = target_.FindRegister("ST0");
  const unsigned named = (reading.Register(0) - first_) % kSize;
  for (unsigned i = 0; i < kSize; ++i) reading.RemoveReads(first_ + i);
  // The status word is renamed with the result, and few instructions read it.
  Instruction& instruction = reading.instruction();
  auto others = std::exchange(instruction.writes, {});
  if (effect.swaps) {
    instruction.reads.clear();
    others.clear();
  }
  for (const auto& [part, depth] :
       {std::pair(kTop, 0U), {kSecond, 1U}, {kNamed, named}}) {
    if ((effect.reads & part) != 0) reading.AddRead(At(depth));
    if ((effect.writes & part) != 0) reading.AddWrite(At(depth));
  }
  top_ += effect.pops + (effect.pushes ? kSize - 1 : 0);
  if (effect.pushes) reading.AddWrite(At(0));
  instruction.writes.insert(instruction.writes.end(), others.begin(),
                            others.end());
  reading.semantics().is_swap = effect.swaps && named != 0;
  reading.semantics().has_vector_data = true;
}

}  // namespace mca
