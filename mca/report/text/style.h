#ifndef MCA_REPORT_TEXT_STYLE_H_
#define MCA_REPORT_TEXT_STYLE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "mca/report/report.h"

namespace mca {

enum class Style : uint8_t { kPlain, kStrong, kFaint, kCause, kGood, kBad };

// Colours text for a terminal, if it is to. Text from the input cannot: its
// control characters are replaced.
class Painter {
 public:
  explicit Painter(bool has_colours) : has_colours_(has_colours) {}

  std::string operator()(Style style, std::string text) const {
    static constexpr std::string_view kCodes[] = {"0",  "1",  "2",
                                                  "33", "32", "31"};
    text = WithoutControls(text);
    if (!has_colours_ || style == Style::kPlain) return text;
    return std::string("\x1b[")
        .append(kCodes[static_cast<int>(style)])
        .append("m")
        .append(text)
        .append("\x1b[0m");
  }

 private:
  bool has_colours_;
};

}  // namespace mca

#endif  // MCA_REPORT_TEXT_STYLE_H_
