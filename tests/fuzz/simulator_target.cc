#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "mca/cpu_catalog.h"
#include "mca/input/input_options.h"
#include "mca/model/machine_overrides.h"
#include "mca/options.h"
#include "tests/fuzz/invariants.h"
#include "tests/fuzz/targets.h"

namespace mca {
namespace {

// 0 once there are none left.
uint32_t TakeByte(std::string_view& bytes) {
  if (bytes.empty()) return 0;
  const uint8_t byte = bytes.front();
  bytes.remove_prefix(1);
  return byte;
}

// Half of the values choose among the project's own models.
const ListedCpu& TakeCpu(std::string_view& bytes) {
  static const std::vector<ListedCpu> all = [] {
    std::vector<ListedCpu> cpus = *ListCpus({});
    // LLVM's decoder for these crashes on bytes that no compiler writes.
    std::erase_if(cpus,
                  [](const ListedCpu& cpu) { return cpu.arch == "amdgcn"; });
    return cpus;
  }();
  static const std::vector<ListedCpu> own = [] {
    std::vector<ListedCpu> cpus = all;
    std::erase_if(cpus, [](const ListedCpu& cpu) {
      return cpu.source != "measured" && cpu.source != "documented";
    });
    return cpus;
  }();
  const uint32_t high = TakeByte(bytes);
  const std::vector<ListedCpu>& cpus = high % 2 == 0 ? own : all;
  return cpus[(high / 2 * 256 + TakeByte(bytes)) % cpus.size()];
}

// Most values keep the model's own.
MachineOverrides TakeOverrides(std::string_view& bytes) {
  const auto size = [&] {
    const uint32_t byte = TakeByte(bytes);
    return byte < 32 ? byte : 0;
  };
  return {.dispatch_width = size(),
          .physical_registers = size(),
          .load_queue_size = size(),
          .store_queue_size = size(),
          .micro_op_queue_size = size(),
          .decoder_throughput = size(),
          .call_latency = size()};
}

}  // namespace

absl::Status FuzzSimulator(std::string_view bytes) {
  const uint32_t switches = TakeByte(bytes);
  const bool is_llvm_mca = (switches & 3) == 3;
  Options options = is_llvm_mca ? LlvmMcaOptions() : Options();
  const ListedCpu& cpu = TakeCpu(bytes);
  options.cpu.triple = cpu.arch;
  options.cpu.name = cpu.name;
  options.cpu.overrides = TakeOverrides(bytes);
  options.cpu.overrides.assumes_no_alias = (switches & 4) == 0;
  options.run.iterations = 1 + TakeByte(bytes);
  options.input.format = InputFormat::kRaw;
  options.input.regions = RegionKind::kWhole;
  options.input.skips_untimed_instructions = true;
  options.views = kEveryView;
  options.views.what_if = (switches & 24) == 24;

  const CheckedRun run = RunWithAndWithoutSkipping(options, bytes);
  absl::Status fault = run.fault;
  // Only llvm-mca's rules can leave an instruction without a way to issue.
  if (!is_llvm_mca && absl::IsFailedPrecondition(run.result))
    fault = run.result;
  if (fault.ok()) return fault;
  return absl::InternalError(
      absl::StrCat(fault.message(), ", on ", cpu.name,
                   is_llvm_mca ? " with -llvm-compat\n" : "\n", run.text));
}

}  // namespace mca
