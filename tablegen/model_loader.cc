#include "tablegen/model_loader.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"
#include "mca/cpu/cpu.h"
#include "mca/model/processor_model.h"
#include "mca/model/rules.h"
#include "mca/target/llvm_tables.h"
#include "mca/target/nearest_name.h"
#include "mca/target/target.h"
#include "tablegen/hardware_loader.h"
#include "tablegen/pipeline_loader.h"
#include "tablegen/record_reader.h"
#include "tablegen/timing_loader.h"

namespace mca {
namespace {

constexpr int kWidest = 64;
constexpr int kDeepest = 4096;

// A failed assertion reaches the handler, but does not fail the parse.
bool Parse(const ModelSource& source, llvm::SourceMgr& sources,
           llvm::RecordKeeper& records, llvm::raw_ostream& errors) {
  sources.setVirtualFileSystem(source.files);
  sources.setIncludeDirs(source.include_dirs);
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(source.text, source.file_name), {});
  sources.setDiagHandler(
      [](const llvm::SMDiagnostic& diagnostic, void* out) {
        if (diagnostic.getKind() == llvm::SourceMgr::DK_Warning) return;
        diagnostic.print(nullptr, *static_cast<llvm::raw_ostream*>(out),
                         /*ShowColors=*/false, /*ShowKindLabel=*/false);
      },
      &errors);
  const uint64_t start = errors.tell();
  return !llvm::TableGenParseFile(sources, records) && errors.tell() == start;
}

void ImportBase(const llvm::Record& processor, const Target& target,
                std::span<const ProcessorModel> known, RecordReader& reader,
                LoadedModel& loaded) {
  const std::string base = RecordReader::String(processor, "Base");
  if (base.empty()) return;
  if (const ProcessorModel* model = FindModel(base, target, known)) {
    loaded.model = *model;
    return;
  }
  if (!target.HasCpu(base) || !FitsMode(base, target)) {
    reader.Fail(processor,
                absl::StrFormat("unknown Base '%s'%s", base,
                                SuggestNearest(base, CpuNames(target, known))));
    return;
  }
  const std::unique_ptr<llvm::MCSubtargetInfo> subtarget =
      target.MakeSubtarget(base, "");
  if (!subtarget->getSchedModel().hasInstrSchedModel()) {
    reader.Fail(processor,
                absl::StrFormat("LLVM has no scheduling table for '%s'", base));
    return;
  }
  loaded.model = ImportModel(*subtarget, target.registers(), loaded.storage);
  for (const std::string& alias : RecordReader::Strings(processor, "AlsoFor")) {
    if (!target.HasCpu(alias) ||
        &target.MakeSubtarget(alias, "")->getSchedModel() !=
            &subtarget->getSchedModel()) {
      reader.Fail(processor,
                  absl::StrFormat("'%s' is not a CPU with the table of '%s'",
                                  alias, base));
    }
    loaded.aliases.push_back(loaded.storage.Keep(alias));
  }
}

void LoadParameters(const llvm::Record& processor, RecordReader& reader,
                    LoadedModel& loaded) {
  ProcessorModel& model = loaded.model;
  const auto text = [&](std::string_view field) {
    return loaded.storage.Keep(RecordReader::String(processor, field));
  };
  model.name = text("Name");
  model.triple = text("Triple");
  if (!text("Features").empty()) model.features = text("Features");
  model.source = text("Source");
  if (model.source != "measured" && model.source != "documented" &&
      model.source != "llvm" && model.source != "file") {
    reader.Fail(processor,
                R"(Source must be "measured", "documented", "llvm" or "file")");
  }

  const auto number = [&](std::string_view field, int lowest, int highest,
                          int& value) {
    value = reader.Int(processor, field, lowest, highest).value_or(value);
  };
  for (const char* field : {"DispatchWidth", "ReorderBufferSize"}) {
    if (text("Base").empty() && processor.isValueUnset(field)) {
      reader.Fail(processor,
                  absl::StrFormat("a model without a Base needs a %s", field));
    }
  }
  number("DispatchWidth", 1, kWidest, model.dispatch_width);
  number("ReorderBufferSize", 0, kDeepest, model.reorder_buffer_size);
  number("RetireWidth", 0, kWidest, model.retire_width);
  number("LoadQueueSize", 0, kDeepest, model.load_queue.size);
  number("StoreQueueSize", 0, kDeepest, model.store_queue.size);
  model.table_width = model.dispatch_width;
  model.out_of_order = model.reorder_buffer_size != 0;
  model.rules.stall_attribution =
      static_cast<StallAttribution>(RecordReader::Choice(
          processor, "Attribution", {"MemoryFirst", "EveryCause"}));
  if (RecordReader::Record(processor, "Binding") != nullptr) {
    model.rules.port_binding = static_cast<PortBinding>(
        RecordReader::Choice(processor, "Binding", {"AtIssue", "LeastLoaded"}));
  }
  if (!model.out_of_order && model.splitting.is_enabled()) {
    reader.Fail(processor,
                "the base splits instructions, so it needs a reorder buffer");
  }
}

}  // namespace

bool ParsesCleanly(const ModelSource& source, llvm::raw_ostream& errors) {
  llvm::SourceMgr sources;
  llvm::RecordKeeper records;
  return Parse(source, sources, records, errors);
}

absl::StatusOr<LoadedModel> LoadModel(const ModelSource& source,
                                      std::span<const ProcessorModel> known) {
  llvm::SourceMgr sources;
  llvm::RecordKeeper records;
  std::string errors;
  if (llvm::raw_string_ostream out(errors);
      !Parse(source, sources, records, out)) {
    return absl::InvalidArgumentError(llvm::StringRef(errors).rtrim().str());
  }

  RecordReader reader(records, sources);
  const llvm::Record* found = reader.One("Processor");
  if (found == nullptr) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "%s:1: the file defines no Processor", source.file_name));
  }
  const llvm::Record& processor = *found;
  const absl::StatusOr<std::shared_ptr<const Target>> target =
      Target::Create(RecordReader::String(processor, "Triple"));
  if (!target.ok()) {
    reader.Fail(processor, std::string(target.status().message()));
    return reader.status();
  }

  LoadedModel loaded;
  ImportBase(processor, **target, known, reader, loaded);
  LoadParameters(processor, reader, loaded);
  std::string features(loaded.model.features);
  if (const absl::Status status = DropUnknownFeatures(features, **target);
      !status.ok()) {
    reader.Fail(processor, std::string(status.message()));
  }
  LoadResources(reader, loaded.model, loaded.storage);
  LoadRegisterFiles(reader, **target, loaded.model, loaded.storage);
  // Timings name resources, so their errors would only follow from these.
  if (reader.status().ok()) {
    LoadPipeline(reader, loaded.model, loaded.storage);
    LoadTimings(reader, **target, loaded.model, loaded.storage);
  }
  if (!reader.status().ok()) return reader.status();
  return loaded;
}

}  // namespace mca
