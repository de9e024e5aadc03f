#include "tablegen/pipeline_loader.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "llvm/TableGen/Record.h"
#include "mca/model/model_storage.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/processor_model.h"
#include "mca/model/timing.h"
#include "tablegen/hardware_loader.h"
#include "tablegen/record_reader.h"

namespace mca {
namespace {

// A write class between those of LLVM's tables and those that a model names.
constexpr uint16_t kLoadClass = 0x7fff;
constexpr int kWidest = 64;
constexpr int kLongestDelay = 100;
constexpr int kLargestCache = 1'000'000;

// In the order of OpRole.
constexpr std::array<std::string_view, kNumOpRoles> kRoleFields = {
    "Load",          "Load",
    "ScaledLoad",    "VectorLoad",
    "WideLoad",      "BlockedLoad",
    "StoreAddress",  "IndexedStoreAddress",
    "StoreData",     "VectorStoreData",
    "WideStoreData", "SyncStack"};

std::vector<ResourceId> LoadResourceList(const llvm::Record& record,
                                         std::string_view field,
                                         const ProcessorModel& model,
                                         RecordReader& reader) {
  std::vector<ResourceId> ids;
  for (const std::string& name : RecordReader::Strings(record, field)) {
    if (const std::optional<ResourceId> id =
            FindResource(name, model.resources, record, reader)) {
      ids.push_back(*id);
    }
  }
  return ids;
}

Splitting LoadSplitting(const llvm::Record& record, const ProcessorModel& model,
                        RecordReader& reader, ModelStorage& storage) {
  if (!model.out_of_order)
    reader.Fail(record, "only an out-of-order core splits instructions");
  std::vector<Timing> roles;
  for (const std::string_view field : kRoleFields) {
    const llvm::Record* op = RecordReader::Record(record, field);
    if (op == nullptr) {
      reader.Fail(record, absl::StrFormat("a Splitting needs a %s", field));
      return {};
    }
    const int latency =
        reader.Int(*op, "Latency", 1, kLongestDelay, &record).value_or(1);
    roles.push_back(
        {.uops = reader.Int(*op, "Uops", 0, 1, &record).value_or(0),
         .uses = LoadUses(*op, "Uses", record, model, reader, storage)
                     .value_or(std::span<const ResourceUse>()),
         .results = storage.Keep(std::vector<ResultLatency>{
             {latency, field.ends_with("Load") ? kLoadClass : uint16_t{0}}})});
  }
  if (const int gain = reader.Int(record, "PointerChaseGain", 0, kLongestDelay)
                           .value_or(0)) {
    roles[static_cast<size_t>(OpRole::kSimpleLoad)].advances = storage.Keep(
        std::vector<ReadAdvance>{{ReadAdvance::kAnyOperand, kLoadClass, gain}});
  }
  return {
      .roles = storage.Keep(std::move(roles)),
      .wide_bytes = reader.Int(record, "WideBytes", 0, kWidest).value_or(0),
      .ports = storage.Keep(LoadResourceList(record, "Ports", model, reader)),
      .unlamination = static_cast<Unlamination>(RecordReader::Choice(
          record, "Unlaminated",
          {"NeverUnlaminated", "WhenIndexed", "WhenIndexedUnlessTwoOperands"})),
      .stack_sync = static_cast<StackSync>(RecordReader::Choice(
          record, "Synced", {"NeverSynced", "OnUpdate", "OnAnyUse"}))};
}

Forwarding LoadForwarding(const llvm::Record& record, RecordReader& reader) {
  const auto cycles = [&](std::string_view field) {
    return reader.Int(record, field, 0, kLongestDelay);
  };
  return {.integer = cycles("Integer"),
          .vector = cycles("Vector"),
          .wide = cycles("Wide") ? cycles("Wide") : cycles("Vector"),
          .failed = cycles("Failed"),
          .renamed_bytes =
              reader.Int(record, "RenamedBytes", 0, kWidest).value_or(0)};
}

void LoadFrontEnd(RecordReader& reader, FrontEndModel& model) {
  const llvm::Record* record = nullptr;
  const auto number = [&](std::string_view field, int lowest, int highest) {
    return reader.Int(*record, field, lowest, highest).value_or(lowest);
  };
  const auto find = [&](std::string_view schema_class) {
    record = reader.One(schema_class);
    if (record != nullptr && schema_class != "FrontEnd" && !model.exists()) {
      reader.Fail(*record,
                  "this is a part of a FrontEnd, and the model has none");
    }
    return record != nullptr;
  };
  if (find("FrontEnd")) {
    model.queue_size = number("QueueSize", 1, kMostUops);
    model.loop_buffer_size = number("LoopBufferSize", 0, kMostUops);
  }
  if (find("OpCache")) {
    model.op_cache = {
        .capacity = number("Capacity", 1, kLargestCache),
        .entry_ops = number("EntryOps", 1, kWidest),
        .entries_per_cycle = number("EntriesPerCycle", 1, kWidest),
        .line_bytes = number("LineBytes", 0, 4096),
        .refetch_cycles = number("RefetchCycles", 0, kLongestDelay),
        .uops_per_op = number("UopsPerOp", 1, kWidest),
        .takes_two = reader.TraitSet(*record, "TakesTwo"),
        .entries_span_lines =
            RecordReader::Bit(*record, "EntriesSpanLines") == true};
  }
  if (find("Decoders")) {
    model.decoder = {
        .decoders = number("Count", 1, kWidest),
        .window_bytes = number("WindowBytes", 1, kWidest),
        .predecoded_per_cycle = number("PredecodedPerCycle", 0, kWidest),
        .uops_per_cycle = number("UopsPerCycle", 1, kWidest),
        .prefix_stall = number("PrefixStall", 0, kLongestDelay),
        .complex_uops = number("ComplexUops", 1, kWidest),
        .microcode_switch = number("MicrocodeSwitch", 0, kLongestDelay),
        .last_decodes_fusible =
            RecordReader::Bit(*record, "LastDecodesFusible") == true};
  }
}

}  // namespace

void LoadPipeline(RecordReader& reader, ProcessorModel& model,
                  ModelStorage& storage) {
  const llvm::Record& processor = *reader.All("Processor").front();
  const auto load_list = [&](std::string_view field,
                             std::span<const ResourceId>& ids) {
    if (RecordReader::Records(processor, field))
      ids = storage.Keep(LoadResourceList(processor, field, model, reader));
  };
  load_list("BoundResources", model.bound_resources);
  load_list("WakeEarly", model.early_wakers);
  if (const llvm::Record* record = reader.One("Splitting")) {
    model.splitting = LoadSplitting(*record, model, reader, storage);
  }
  if (const llvm::Record* record = reader.One("Forwarding")) {
    model.forwarding = LoadForwarding(*record, reader);
  }
  LoadFrontEnd(reader, model.front_end);
}

}  // namespace mca
