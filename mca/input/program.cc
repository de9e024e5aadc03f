#include "mca/input/program.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "llvm/Support/Path.h"
#include "mca/input/input_options.h"

namespace mca {

bool UsesMarkers(RegionKind kind) {
  return kind == RegionKind::kAuto || kind == RegionKind::kMarkers ||
         kind == RegionKind::kMarkersOrWhole;
}

RegionKind KindWithoutMarkers(RegionKind kind) {
  return UsesMarkers(kind) ? RegionKind::kWhole : kind;
}

absl::Status NoRegions(RegionKind kind) {
  if (kind == RegionKind::kMarkers) {
    return absl::InvalidArgumentError(
        "no markers were found; -regions=loops needs none");
  }
  return absl::InvalidArgumentError(
      IsLoops(kind)
          ? "no loops were found; try -regions=blocks or -regions=whole"
          : "no instructions to analyse");
}

absl::Status NothingAt() {
  return absl::NotFoundError(
      "no region has the instruction that -at names; it may lie in one of "
      "-regions=all-loops or -regions=blocks");
}

absl::Status InFile(const std::string& name, const absl::Status& status) {
  return {status.code(), absl::StrCat(name, ": ", status.message())};
}

std::string SourceLine(std::string_view path, uint32_t line) {
  return absl::StrCat(
      llvm::sys::path::filename(path, llvm::sys::path::Style::windows).str(),
      ":", line);
}

}  // namespace mca
