#ifndef MCA_REPORT_JSON_JSON_WRITER_H_
#define MCA_REPORT_JSON_JSON_WRITER_H_

#include <concepts>
#include <cstddef>
#include <string_view>

#include "llvm/Support/raw_ostream.h"
#include "mca/report/text_writer.h"

namespace mca {

// The same bytes as llvm::json::OStream with an indent of 2, which is several
// times slower. Keys are written as they are; other text may be any bytes.
class JsonWriter {
 public:
  explicit JsonWriter(llvm::raw_ostream& out) : out_(out) {}

  // A member of an object. What is written next is its value.
  JsonWriter& Key(std::string_view key) {
    NextLine();
    out_.Plain("\"");
    out_.Plain(key);
    out_.Plain("\": ");
    follows_key_ = true;
    return *this;
  }

  void Value(std::string_view text);
  void Value(double number);
  template <std::integral Integer>
  void Value(Integer number) {
    BeginValue();
    if constexpr (std::same_as<Integer, bool>) {
      out_.Plain(number ? "true" : "false");
    } else {
      out_ << number;
    }
  }

  template <typename T>
  void Member(std::string_view key, const T& value) {
    Key(key).Value(value);
  }

  template <typename WriteMembers>
  void Object(WriteMembers write) {
    Open("{");
    write();
    Close("}");
  }

  template <typename WriteValues>
  void Array(WriteValues write) {
    Open("[");
    write();
    Close("]");
  }

  // An array with an object for each of `items`.
  template <typename Items, typename WriteMembers>
  void Objects(const Items& items, WriteMembers write) {
    Array([&] {
      for (const auto& item : items) Object([&] { write(item); });
    });
  }

  template <typename Items>
  void Values(const Items& items) {
    Array([&] {
      for (const auto& item : items) Value(item);
    });
  }

  // For a value that is written in several calls. Closing the outermost ends
  // the line and flushes.
  void Open(std::string_view bracket);
  void Close(std::string_view bracket);

 private:
  void BeginValue() {
    if (!follows_key_ && depth_ != 0) NextLine();
    follows_key_ = false;
  }

  void NextLine() {
    if (!is_empty_) out_.Plain(",");
    is_empty_ = false;
    Indent();
  }

  void Indent() {
    out_.EndLine();
    if (depth_ != 0) out_.PadTo(2 * depth_);
  }

  void Escape(std::string_view text);

  TextWriter out_;
  size_t depth_ = 0;
  bool is_empty_ = true;  // The innermost object or array.
  bool follows_key_ = false;
};

}  // namespace mca

#endif  // MCA_REPORT_JSON_JSON_WRITER_H_
