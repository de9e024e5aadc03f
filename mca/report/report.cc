#include "mca/report/report.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace mca {

std::string TitleOf(const Report& report) {
  std::string title = report.function;
  if (!title.empty() && !report.region.empty()) title += ", ";
  title += report.region;
  if (title.empty()) title = report.file;
  return report.source.empty() ? title : title + " (" + report.source + ")";
}

std::string PlaceOf(const Report& report) {
  const std::string title = TitleOf(report);
  const bool is_unnamed = report.function.empty() && report.region.empty();
  return is_unnamed ? title : report.file + ": " + title;
}

std::string WithoutControls(std::string_view text, std::string_view kept) {
  std::string plain;
  uint8_t previous = 0;
  for (const char each : text) {
    const auto byte = static_cast<uint8_t>(each);
    // In UTF-8, the second set of controls is C2 80 to C2 9F.
    if (std::exchange(previous, byte) == 0xc2 && byte >= 0x80 && byte < 0xa0) {
      plain.back() = '?';
      continue;
    }
    const bool is_control = byte < ' ' || byte == 0x7f;
    plain +=
        is_control && kept.find(each) == std::string_view::npos ? '?' : each;
  }
  return plain;
}

Report WithoutSections(const Report& report) {
  return {.file = report.file,
          .function = report.function,
          .region = report.region,
          .source = report.source,
          .is_marked = report.is_marked,
          .model = report.model};
}

}  // namespace mca
