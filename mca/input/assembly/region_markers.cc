#include "mca/input/assembly/region_markers.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"

namespace mca {

absl::Status RegionMarkers::Begin(std::string_view name, uint32_t index,
                                  std::optional<size_t> offset) {
  if (!open_.try_emplace(std::string(name), regions_.size()).second) {
    return absl::InvalidArgumentError(
        name.empty()
            ? "regions that overlap need names"
            : absl::StrFormat("the region '%s' is already open", name));
  }
  regions_.push_back({.name = std::string(name),
                      .range = {index, index},
                      .begin_offset = offset});
  return absl::OkStatus();
}

absl::Status RegionMarkers::End(std::string_view name, uint32_t index,
                                std::optional<size_t> offset) {
  if (name.empty() && regions_.empty()) {
    regions_.push_back(
        {.range = {0, index}, .end_offset = offset, .has_begin = false});
    return absl::OkStatus();
  }
  const auto region = name.empty() && open_.size() == 1
                          ? open_.begin()
                          : open_.find(std::string(name));
  if (region == open_.end()) {
    if (!name.empty()) {
      return absl::InvalidArgumentError(
          absl::StrFormat("no region named '%s' is open", name));
    }
    return absl::InvalidArgumentError(
        open_.empty() ? "no region is open"
                      : "several regions are open: name the one that ends");
  }
  regions_[region->second].range.end = index;
  regions_[region->second].end_offset = offset;
  open_.erase(region);
  return absl::OkStatus();
}

std::vector<MarkedRange> RegionMarkers::Finish(uint32_t index) && {
  for (const auto& [name, region] : open_) regions_[region].range.end = index;
  return std::move(regions_);
}

}  // namespace mca
