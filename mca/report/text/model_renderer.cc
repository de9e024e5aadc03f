// Writes the timings of the input's instructions as a model that changes
// nothing until it is edited.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/model/processor_model.h"
#include "mca/model/timing.h"
#include "mca/report/renderers.h"
#include "mca/report/report.h"

namespace mca {
namespace {

class ModelRenderer : public ReportSink {
 public:
  explicit ModelRenderer(llvm::raw_ostream& out) : out_(out) {}

  void Begin(const RunInfo& run) override { run_ = &run; }

  void Add(const Report& report) override {
    for (size_t i = 0; i < report.instruction_details.size(); ++i) {
      const InstructionDetails& details = report.instruction_details[i];
      const auto [found, is_new] =
          index_.try_emplace(std::string(details.opcode), opcodes_.size());
      if (is_new)
        opcodes_.push_back(
            {details, report.instructions[i], report.instruction_info[i].uops});
      Opcode& opcode = opcodes_[found->second];
      opcode.varies |= opcode.details.table_latency != details.table_latency ||
                       opcode.uops != report.instruction_info[i].uops;
    }
  }

  void End() override {
    const ProcessorModel& model = *run_->models[0];
    WriteProcessor(model);
    for (Opcode& opcode : opcodes_) WriteTiming(opcode, model);
  }

 private:
  struct Opcode {
    InstructionDetails details;
    std::string example;
    int uops = 0;
    bool varies = false;
  };

  void WriteProcessor(const ProcessorModel& model) {
    out_ << "// The timings of the input's instructions on " << model.name
         << " (" << model.source << " model).\n"
         << "// Edit them, and pass this file to -model-file. What is left out "
            "stays\n"
            "// as it is. The manual's page on models describes all that a "
            "model can say.\n\n"
            "include \"models/schema.td\"\n\n"
         << "def : Processor<\"" << model.name << "\", \"" << run_->arch
         << "\"> {\n"
         << "  let Base = \"" << model.name << "\";\n"
         << "  let DispatchWidth = " << model.dispatch_width << ";\n"
         << "  let ReorderBufferSize = " << model.reorder_buffer_size
         << ";\n}\n";
  }

  void WriteTiming(Opcode& opcode, const ProcessorModel& model) {
    const InstructionDetails& details = opcode.details;
    std::ranges::replace_if(opcode.example, llvm::isSpace, ' ');
    out_ << "\n// " << opcode.example << '\n';
    if (opcode.varies)
      out_ << "// Its timing depends on the operands. Setting one here is for "
              "all.\n";
    // With both Latency and Uses, a timing is for the computation alone.
    const bool includes_memory =
        details.splits_memory && !details.excludes_memory;
    if (includes_memory) {
      out_ << "// This includes the load or the store. To set Uses, leave that "
              "out of\n"
              "// Latency and Uops too: it then comes on top.\n";
    } else if (details.splits_memory) {
      out_ << "// The load or the store comes on top of this.\n";
    }
    const std::string_view let = opcode.varies ? "  // let " : "  let ";
    out_ << "def : Timing<[\"" << details.opcode << "\"]> {\n"
         << let << "Latency = " << details.table_latency << ";\n"
         << let << "Uops = " << opcode.uops << ";\n"
         << (includes_memory ? "  // It uses [" : "  // let Uses = [");
    llvm::ListSeparator separator;
    for (const ResourceUse& use : details.demands) {
      out_ << separator << "Use<\"" << model.resources[use.resource].name
           << '"';
      if (use.cycles != 1) out_ << ", " << use.cycles;
      out_ << '>';
    }
    out_ << "];\n}\n";
  }

  llvm::raw_ostream& out_;
  const RunInfo* run_ = nullptr;
  std::vector<Opcode> opcodes_;  // In order of first use.
  absl::flat_hash_map<std::string, size_t> index_;
};

}  // namespace

std::unique_ptr<ReportSink> MakeModelRenderer(llvm::raw_ostream& out) {
  return std::make_unique<ModelRenderer>(out);
}

}  // namespace mca
