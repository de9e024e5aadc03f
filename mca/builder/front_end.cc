#include "mca/builder/front_end.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/traits.h"

namespace mca {
namespace {

constexpr int DivideUp(int value, int divisor) {
  return (value + divisor - 1) / divisor;
}

uint64_t LastByte(const Placement& placement) {
  return placement.address + placement.size - 1;
}

bool Has(const Instruction& instruction, Traits traits) {
  return (instruction.semantics.traits & traits) != 0;
}

// The buffer holds the loop as often as it fits, and a cycle's ops do not
// continue past its end.
double LoopBufferCycles(int uops, int size, int width) {
  double best = DivideUp(uops, width);
  for (int copies = 2; copies * uops <= size; ++copies) {
    best = std::min(
        best, static_cast<double>(DivideUp(copies * uops, width)) / copies);
  }
  return std::max(best, 1.0);
}

// Ops fill the cache's entries in order. An entry belongs to the line in which
// its first instruction starts, and each line takes at least one read.
std::vector<int> OpCacheReads(std::span<const Instruction> instructions,
                              std::span<const int> decoded_uops,
                              const OpCacheModel& cache, uint64_t line_start) {
  const auto line_of = [&](uint64_t address) {
    return cache.line_bytes == 0 ? 0
                                 : (address - line_start) / cache.line_bytes;
  };
  std::vector<int> entries(1);
  uint64_t line = 0;
  int room = 0;
  for (size_t i = 0; i < instructions.size(); ++i) {
    const Placement& placement = instructions[i].placement;
    const bool starts_pair =
        decoded_uops[i] == 0 && i + 1 < instructions.size();
    const bool ends_pair = i != 0 && decoded_uops[i - 1] == 0;
    if (std::exchange(line, line_of(placement.address)) != line) {
      entries.push_back(0);
      if (!cache.entries_span_lines) room = 0;
    }
    // A fused pair takes its place where it starts.
    int needed = ends_pair ? 0
                           : DivideUp(decoded_uops[starts_pair ? i + 1 : i],
                                      cache.uops_per_op);
    if (Has(instructions[i], cache.takes_two)) needed = std::max(needed, 2);
    for (; needed > room;
         needed -= needed > cache.entry_ops ? cache.entry_ops : 0) {
      ++entries.back();
      room = cache.entry_ops;
    }
    room -= needed;
  }
  if (line_of(LastByte(instructions.back().placement)) != line)
    entries.push_back(0);
  for (int& count : entries)
    count = std::max(DivideUp(count, cache.entries_per_cycle), 1);
  return entries;
}

// A further read of the same line has to wait. Unless the first line is such a
// one, the cache is ahead by enough to hide one cycle of that.
double OpCacheCycles(std::span<const int> reads, const OpCacheModel& cache) {
  const int total = std::reduce(reads.begin(), reads.end());
  const int waits =
      (total - static_cast<int>(reads.size())) * cache.refetch_cycles;
  return total + std::max(waits - (reads.front() == 1 ? 1 : 0), 0);
}

// The predecoder finds the ends of the instructions in one aligned window at a
// time. One whose opcode is in an earlier window than its end takes a place in
// both.
double PredecoderCycles(std::span<const Instruction> instructions,
                        const DecoderModel& decoder) {
  struct Window {
    int instructions = 0;
    int prefixes = 0;
  };
  const bool is_loop = instructions.back().placement.closes_loop;
  const size_t window = decoder.window_bytes;
  size_t length = 0;
  for (const Instruction& instruction : instructions)
    length += instruction.placement.size;
  const size_t copies = is_loop ? 1 : window / std::gcd(length, window);
  size_t address =
      is_loop ? instructions.front().placement.address % window : 0;
  std::vector<Window> windows((address + copies * length + window - 1) /
                              window);
  for (size_t copy = 0; copy < copies; ++copy) {
    for (const Instruction& instruction : instructions) {
      const size_t size = instruction.placement.size;
      Window& of_opcode =
          windows[(address +
                   std::min<size_t>(instruction.semantics.opcode_offset,
                                    size - 1)) /
                  window];
      Window& of_end = windows[(address + size - 1) / window];
      ++of_end.instructions;
      if (&of_opcode != &of_end) ++of_opcode.instructions;
      if (instruction.semantics.stalls_predecoder) ++of_opcode.prefixes;
      address += size;
    }
  }
  const auto cycles_of = [&](const Window& current) {
    return std::max(
        DivideUp(current.instructions, decoder.predecoded_per_cycle), 1);
  };
  int cycles = 0;
  int previous = cycles_of(windows.back());
  for (const Window& current : windows) {
    // A stall starts while the window before is still being worked on.
    cycles +=
        cycles_of(current) +
        std::max(current.prefixes * decoder.prefix_stall - (previous - 1), 0);
    previous = cycles_of(current);
  }
  return static_cast<double>(cycles) / static_cast<double>(copies);
}

// Only the first decoder takes an instruction of several micro-ops.
class Decoders {
 public:
  explicit Decoders(const DecoderModel& model)
      : model_(model), taken_(model.decoders) {}

  int cycles() const { return cycles_; }
  int state() const { return taken_ * (model_.uops_per_cycle + 1) + uops_; }

  void Decode(const Instruction& instruction, int uops) {
    const bool is_last = taken_ + 1 == model_.decoders;
    uops = std::max<int>(uops, instruction.timing->decoder_uops);
    if (uops > 1 || taken_ == model_.decoders ||
        uops_ + uops > model_.uops_per_cycle ||
        (is_last && instruction.is_fusible && !model_.last_decodes_fusible)) {
      ++cycles_;
      taken_ = uops_ = 0;
    }
    ++taken_;
    uops_ += uops;
    if (uops > model_.complex_uops) {
      cycles_ +=
          model_.microcode_switch + DivideUp(uops, model_.complex_uops) - 1;
    }
    if (uops > model_.complex_uops || instruction.placement.closes_loop) {
      taken_ = model_.decoders;
      uops_ = 0;
    }
  }

 private:
  const DecoderModel& model_;
  int taken_;
  int uops_ = 0;
  int cycles_ = 0;
};

double DecoderCycles(std::span<const Instruction> instructions,
                     std::span<const int> decoded_uops,
                     const DecoderModel& model) {
  struct Start {
    int state;
    int cycles;
  };
  Decoders decoders(model);
  std::vector<Start> starts;
  while (true) {
    const auto same =
        std::ranges::find(starts, decoders.state(), &Start::state);
    if (same != starts.end()) {
      return static_cast<double>(decoders.cycles() - same->cycles) /
             static_cast<double>(starts.end() - same);
    }
    starts.push_back({decoders.state(), decoders.cycles()});
    for (size_t i = 0; i < instructions.size(); ++i) {
      if (decoded_uops[i] != 0)
        decoders.Decode(instructions[i], decoded_uops[i]);
    }
  }
}

}  // namespace

FrontEndPace PaceFrontEnd(std::span<const Instruction> instructions,
                          std::span<const int> decoded_uops,
                          const FrontEndModel& model, int dispatch_width) {
  const auto has_size = [](const Instruction& instruction) {
    return instruction.placement.size != 0;
  };
  if (!model.exists() || !std::ranges::all_of(instructions, has_size))
    return {};
  const int uops = std::reduce(decoded_uops.begin(), decoded_uops.end());
  if (instructions.back().placement.closes_loop) {
    if (uops != 0 && uops <= model.loop_buffer_size) {
      return {LoopBufferCycles(uops, model.loop_buffer_size, dispatch_width),
              "the loop buffer"};
    }
    if (uops <= model.op_cache.capacity && model.op_cache.capacity != 0) {
      const OpCacheModel& cache = model.op_cache;
      const auto cycles = [&](uint64_t line_start) {
        return OpCacheCycles(
            OpCacheReads(instructions, decoded_uops, cache, line_start), cache);
      };
      const uint64_t start = instructions.front().placement.address;
      return {cycles(start - start % std::max(cache.line_bytes, 1)),
              "the op cache", cycles(start)};
    }
  }
  if (model.decoder.decoders == 0) return {};
  const FrontEndPace decoders = {
      DecoderCycles(instructions, decoded_uops, model.decoder), "the decoders"};
  if (model.decoder.predecoded_per_cycle == 0) return decoders;
  const FrontEndPace predecoder = {
      PredecoderCycles(instructions, model.decoder), "the predecoder"};
  return predecoder.cycles > decoders.cycles ? predecoder : decoders;
}

}  // namespace mca
