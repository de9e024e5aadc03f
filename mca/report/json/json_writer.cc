#include "mca/report/json/json_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace mca {

void JsonWriter::Value(std::string_view text) {
  BeginValue();
  out_.Plain("\"");
  if (llvm::json::isUTF8(text)) {
    Escape(text);
  } else {
    Escape(llvm::json::fixUTF8(text));
  }
  out_.Plain("\"");
}

void JsonWriter::Value(double number) {
  if (number > 0 && number < 1e15) {
    const auto whole = static_cast<uint64_t>(number);
    if (static_cast<double>(whole) == number) return Value(whole);
  }
  BeginValue();
  std::array<char, 32> digits;
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(),
                                  number, std::chars_format::general,
                                  std::numeric_limits<double>::max_digits10)
                        .ptr;
  out_.Plain({digits.data(), end});
}

void JsonWriter::Open(std::string_view bracket) {
  BeginValue();
  out_.Plain(bracket);
  ++depth_;
  is_empty_ = true;
}

void JsonWriter::Close(std::string_view bracket) {
  --depth_;
  if (!is_empty_) Indent();
  is_empty_ = false;
  out_.Plain(bracket);
  if (depth_ != 0) return;
  out_.EndLine();
  out_.Flush();
}

void JsonWriter::Escape(std::string_view text) {
  constexpr std::string_view kNamed = "\"\\\t\n\r";
  constexpr std::string_view kNames = "\"\\tnr";
  while (true) {
    const auto special = std::ranges::find_if(text, [](unsigned char byte) {
      return byte < ' ' || byte == '"' || byte == '\\';
    });
    out_.Plain({text.begin(), special});
    if (special == text.end()) return;
    out_.Plain("\\");
    if (const size_t name = kNamed.find(*special); name != kNamed.npos) {
      out_.Plain(kNames.substr(name, 1));
    } else {
      out_ << "u00" << llvm::hexdigit(*special >> 4, /*LowerCase=*/true)
           << llvm::hexdigit(*special & 15, /*LowerCase=*/true);
    }
    text = {special + 1, text.end()};
  }
}

}  // namespace mca
