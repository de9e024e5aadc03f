#ifndef MCA_FIT_DRAFT_H_
#define MCA_FIT_DRAFT_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "mca/cpu/cpu.h"
#include "mca/fit/sweep.h"
#include "mca/fit/units.h"
#include "mca/isa/x86/timing/outline.h"
#include "mca/isa/x86/timing/toolkit.h"

namespace mca {

// A model in the making, which it writes as a file.
class Draft {
 public:
  enum class Source : uint8_t { kInherited, kTimed, kFitted };

  struct Setting {
    Knob knob;
    size_t choice = 0;
    Source source = Source::kInherited;
  };

  // What was not timed comes from `start`. `toolkit` must outlive the draft.
  Draft(const SweptForms& forms, const Units& units, const Cpu& start,
        const X86Toolkit& toolkit);

  std::span<Setting> settings() { return settings_; }

  std::string Write() const { return Write(InstructionsFor({})); }
  // A smaller file, which loads sooner, is enough for code of a few opcodes.
  struct Instructions {
    std::string inherited;
    std::string timings;
    std::string idioms;
  };
  // No opcodes stand for all.
  Instructions InstructionsFor(const std::set<unsigned>& opcodes) const;
  std::string Write(const Instructions& instructions) const;

 private:
  // The text before a list of opcodes, and those opcodes.
  using Records = std::map<std::string, std::vector<unsigned>>;

  void AddTimed(const FormFacts& facts, const Units::Uses& uses);
  void AddInherited(const SweptForms& forms, const Cpu& start);
  std::string WriteRecords(const Records& records,
                           const std::set<unsigned>& opcodes) const;

  const X86Toolkit& toolkit_;
  std::vector<Setting> settings_;
  int width_;
  std::string units_;
  std::string alu_;
  std::string vector_alu_;
  Records inherited_;
  Records timed_;
  std::vector<Records> special_cases_;  // A later one overrides.
  Records idioms_;
  std::map<llvm::StringRef, size_t> opcodes_of_stem_;
};

}  // namespace mca

#endif  // MCA_FIT_DRAFT_H_
