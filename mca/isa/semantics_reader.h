#ifndef MCA_ISA_SEMANTICS_READER_H_
#define MCA_ISA_SEMANTICS_READER_H_

#include <cstdint>
#include <span>

#include "absl/container/flat_hash_map.h"
#include "mca/isa/reading.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/timing.h"

namespace mca {

// What holds for an instruction on most CPUs of its instruction set, or on
// those that have some LLVM feature.
struct CommonBehaviour {
  Idiom idiom = Idiom::kNone;
  bool has_false_dependency = false;
  bool is_unsupported = false;
  // LLVM's flags for loads and stores only keep it in order, as for a fence.
  bool moves_no_data = false;
  // As bits by position in SemanticsReader::fusions().
  uint16_t fuses_first = 0;
  uint16_t fuses_second = 0;
};

// Works out what the instructions of one instruction set do. It keeps what it
// learns about each opcode, so each thread needs its own. This base class knows
// nothing, which leaves all memory accesses independent.
class SemanticsReader {
 public:
  virtual ~SemanticsReader() = default;

  virtual bool knows_addresses() const { return false; }
  virtual void BeginRegion() {}

  // Completes an instruction that has the reads and writes of LLVM's tables.
  virtual CommonBehaviour Read(Reading& /*reading*/) { return {}; }
  virtual std::span<const FusionRule> fusions() const { return {}; }
};

// A reader that works out a `Form` once for each opcode.
template <typename Form>
class CachingReader : public SemanticsReader {
 public:
  bool knows_addresses() const final { return true; }

  CommonBehaviour Read(Reading& reading) final {
    const auto [entry, is_new] = forms_.try_emplace(reading.inst().getOpcode());
    if (is_new) entry->second = Learn(reading);
    return Apply(entry->second, reading);
  }

 private:
  virtual Form Learn(const Reading& first) = 0;
  virtual CommonBehaviour Apply(const Form& form, Reading& reading) = 0;

  absl::flat_hash_map<unsigned, Form> forms_;
};

}  // namespace mca

#endif  // MCA_ISA_SEMANTICS_READER_H_
