#ifndef TABLEGEN_USER_MODEL_H_
#define TABLEGEN_USER_MODEL_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mca/model/builtin_models.h"
#include "mca/model/processor_model.h"
#include "tablegen/model_loader.h"

namespace mca {

// Loads a model that nobody has checked. It may include `builtin_files` and the
// files below its own folder or `include_folders`, and its Base may be one of
// `known`. Whatever it holds, this returns within seconds. Threads can call it.
absl::StatusOr<LoadedModel> LoadUserModel(
    const std::string& file_name, std::string_view text,
    std::vector<std::string> include_folders,
    std::span<const ModelFile> builtin_files,
    std::span<const ProcessorModel> known);

// The same for a text that the project has written, in this process.
absl::StatusOr<LoadedModel> LoadTrustedModel(
    const std::string& file_name, std::string_view text,
    std::span<const ModelFile> builtin_files);

}  // namespace mca

#endif  // TABLEGEN_USER_MODEL_H_
