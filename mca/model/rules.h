#ifndef MCA_MODEL_RULES_H_
#define MCA_MODEL_RULES_H_

#include <cstdint>

namespace mca {

// What the bottleneck analysis blames when an op waits for several things.
enum class StallAttribution : uint8_t {
  kMemoryFirst,  // Held by memory order: a memory dependency only.
  kEveryCause,
};

enum class MemoryOrdering : uint8_t {
  // A load waits for the stores whose bytes it reads.
  kByAddress,
  // Stores issue in order, after earlier loads; see LoadStoreUnit.
  kByGroup,
};

// What an eliminated move's destination stands for.
enum class MoveElimination : uint8_t {
  kByValue,
  // The source register, so its readers also wait for later writes to that.
  kByName,
};

// Which of the ready ops issues first.
enum class IssueOrder : uint8_t { kOldest, kOldestLessConsumers };

// When an op that could use several units gets one.
enum class PortBinding : uint8_t {
  kAtIssue,
  // At dispatch: the one that the fewest ops are waiting for.
  kLeastLoaded,
};

// The choices that are not numbers. The defaults follow the hardware, and
// LlvmMcaRules() gives those of llvm-mca 22.
struct Rules {
  StallAttribution stall_attribution = StallAttribution::kMemoryFirst;
  MemoryOrdering memory_ordering = MemoryOrdering::kByAddress;
  MoveElimination move_elimination = MoveElimination::kByValue;
  IssueOrder issue_order = IssueOrder::kOldest;
  PortBinding port_binding = PortBinding::kAtIssue;

  // What LLVM's operand lists leave out counts: addresses, separate flags,
  // idioms, fusion, RISC-V register groups and the order of calls.
  bool follows_semantics = true;

  // An instruction that the table lacks gets an estimate, and is no error.
  bool estimates_missing_timings = true;

  // A table may ask for more units at once than exist. If so, the groups in
  // excess are reserved whole; otherwise the instruction never issues.
  bool repairs_impossible_plans = true;

  // An operand counts only if it was a register, and not one that is always
  // zero, in the region's first instruction with that opcode.
  bool first_use_fixes_operand_kinds = false;

  // A result that the rule above drops, or Thumb-1's optional flag result,
  // becomes a write of the first operand that takes no time.
  bool skipped_result_writes_first_operand = false;

  // RISC-V indexed accesses scale LMUL's encoding in place of its value.
  bool index_group_scales_lmul_encoding = false;

  // On an in-order core, an instruction that completes while a later one is
  // still entering the pipeline is never seen to retire.
  bool carry_over_hides_retirement = false;

  // -dispatch and the like change an in-order core's timing, and not only the
  // summary's figures.
  bool overrides_apply_in_order = true;

  // The instruction table shows the latency that is simulated where the input
  // annotates one, or where the CPU's table marks it as unknown.
  bool tables_show_assumed_latency = true;
};

constexpr Rules LlvmMcaRules() {
  return {
      .stall_attribution = StallAttribution::kEveryCause,
      .memory_ordering = MemoryOrdering::kByGroup,
      .move_elimination = MoveElimination::kByName,
      .issue_order = IssueOrder::kOldestLessConsumers,
      .follows_semantics = false,
      .estimates_missing_timings = false,
      .repairs_impossible_plans = false,
      .first_use_fixes_operand_kinds = true,
      .skipped_result_writes_first_operand = true,
      .index_group_scales_lmul_encoding = true,
      .carry_over_hides_retirement = true,
      .overrides_apply_in_order = false,
      .tables_show_assumed_latency = false,
  };
}

}  // namespace mca

#endif  // MCA_MODEL_RULES_H_
