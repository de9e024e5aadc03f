#include "mca/input/text_hints.h"

#include <cstddef>
#include <initializer_list>
#include <string_view>

#include "absl/status/status.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/target/cpu_chooser.h"

namespace mca {
namespace {

using llvm::StringRef;

constexpr size_t kHeaderSize = 4096;

bool ContainsAny(StringRef text, std::initializer_list<StringRef> words) {
  return llvm::any_of(words,
                      [&](StringRef word) { return text.contains(word); });
}

// From a name such as "elf64-littleaarch64" or "mach-o arm64".
StringRef ArchitectureOfFormat(StringRef format) {
  return llvm::StringSwitch<StringRef>(format)
      .EndsWith("elf32-littleriscv", "riscv32")
      .EndsWith("riscv", "riscv64")
      .EndsWith("x86-64", "x86_64")
      .EndsWith("i386", "i386")
      .EndsWith("aarch64", "aarch64")
      .EndsWith("arm64", "aarch64")
      .Default("");
}

}  // namespace

FileTarget TargetOfText(std::string_view text) {
  const StringRef head = text.substr(0, kHeaderSize);
  FileTarget target;
  StringRef arch = ArchitectureOfFormat(
      head.split("file format ").second.split('\n').first.trim());
  if (ContainsAny(head, {".arch armv8-a", ".arch armv9"}) &&
      !head.contains(".eabi_attribute")) {
    arch = "aarch64";
  }
  if (ContainsAny(head, {"arch, \"rv64", "5, \"rv64"})) arch = "riscv64";
  if (ContainsAny(head, {"arch, \"rv32", "5, \"rv32"})) arch = "riscv32";
  target.triple = arch;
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

std::string_view GuessArchitecture(std::string_view text) {
  if (ContainsAny(text, {"%rax", "%rdi", "%rsp", "rax,", "[rdi", "[rsp"})) {
    return "x86_64";
  }
  if (ContainsAny(text, {"x0, ", "w0, ", "x1, ", "[x0", "[x1", "v0.4s"})) {
    return "aarch64";
  }
  return ContainsAny(text, {"a0,", "a1,", "(a0)", "(sp)"}) ? "riscv64" : "";
}

}  // namespace mca
