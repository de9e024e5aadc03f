#include "mca/input/text_hints.h"

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/isa/registry.h"

namespace mca {
namespace {

using llvm::StringRef;

constexpr size_t kHeaderSize = 4096;

bool ContainsAny(StringRef text, std::initializer_list<StringRef> words) {
  return llvm::any_of(words,
                      [&](StringRef word) { return text.contains(word); });
}

}  // namespace

FileTarget TargetOfText(std::string_view text) {
  const StringRef head = text.substr(0, kHeaderSize);
  FileTarget target = {.triple = std::string(DeclaredArchitecture(head))};
  if (ContainsAny(head, {"__TEXT,", ".build_version", "_version_min",
                         ".subsections_via_symbols", "@PAGE"})) {
    target.format = llvm::Triple::MachO;
  } else if (ContainsAny(head, {".endef", ".seh_proc"})) {
    target.format = llvm::Triple::COFF;
  }
  return target;
}

absl::Status CheckIsAssembly(std::string_view text) {
  const StringRef all = text;
  if (all.take_front(kHeaderSize).contains('\0')) {
    return absl::InvalidArgumentError(
        "this is neither UTF-8 text nor an ELF, Mach-O or COFF file; for plain "
        "machine code give -input-format=raw");
  }
  const auto has_line = [&](StringRef start) {
    return all.starts_with(start) || all.contains("\n" + start.str());
  };
  if (has_line("GROUP (") || has_line("INPUT(") || has_line("INPUT (")) {
    return absl::InvalidArgumentError(
        "this is a linker script: give the library that it names");
  }
  if (has_line("; ModuleID") || has_line("target triple") ||
      (has_line("define ") && all.contains('@'))) {
    return absl::InvalidArgumentError(
        "this is LLVM IR, not assembly: compile it first, as with llc");
  }
  if (ContainsAny(all, {") {", "){", ")\n{", ")\r\n{"}) &&
      ContainsAny(all, {";\n", ";\r\n", "; }", ";}"}) &&
      !ContainsAny(all, {"\t.text", "\t.globl", "{%k", "{1to"})) {
    return absl::InvalidArgumentError(
        "this looks like C or other source code, not assembly: compile it "
        "first, as with cc -O2 -S");
  }
  return absl::OkStatus();
}

}  // namespace mca
