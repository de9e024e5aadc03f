#include "mca/isa/x86/timing/probes.h"

#include <cstddef>
#include <random>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "llvm/ADT/StringRef.h"

namespace mca {
namespace {

// '@' counts up in each copy, as an offset; '&' as a register.
std::string Repeat(const std::string& text, int copies, int stride = 8) {
  std::string result;
  for (int i = 0; i < copies; ++i) {
    result += absl::StrReplaceAll(text, {{"@", absl::StrCat(i * stride)},
                                         {"&", absl::StrCat(8 + i % 6)}}) +
              ";";
  }
  return result;
}

struct Pattern {
  const char* topic;
  const char* text;
  std::vector<int> copies;
  int stride = 8;
};

constexpr const char* kFrontEndFillers[] = {
    "nop",          "mov %eax,%edx",     "xor %r14d,%r14d",
    "nopl 8(%rax)", "nopl 8(%rax,%rax)", "nopl 512(%rax,%rax)"};

// 'p' is a pointer, 'q', 'd' and 'b' data of 64, 32 and 8 bits, 'x' a
// vector, 'm' an address, and 'i' a constant.
constexpr std::pair<int, const char*> kStatements[] = {
    {22, "mov {m},{q}"},
    {8, "mov {m},{d}"},
    {4, "mov {m},{p}"},
    {3, "movzbl {m},{d}"},
    {1, "movzwl {m},{d}"},
    {2, "movslq {m},{q}"},
    {11, "mov {q},{m}"},
    {4, "mov {d},{m}"},
    {1, "mov {b},{m}"},
    {2, "movq {i},{m}"},
    {2, "movl {i},{m}"},
    {1, "movb $1,{m}"},
    {16, "mov {q},{q}"},
    {5, "mov {p},{q}"},
    {6, "mov {d},{d}"},
    {8, "mov {i},{d}"},
    {1, "movabs $0x123456789a,{q}"},
    {6, "xor {d0},{d0}"},
    {2, "movslq {d},{q}"},
    {2, "movzbl {b},{d}"},
    {5, "lea 24({p}),{q}"},
    {2, "lea ({q},{q}),{q}"},
    {2, "lea ({q},{q},4),{q}"},
    {1, "lea 8({q},{q},8),{q}"},
    {3, "lea 0x100000(%rip),{q}"},
    {4, "add {q},{q}"},
    {3, "sub {q},{q}"},
    {5, "add {i},{q}"},
    {2, "add $8,{p}"},
    {3, "and {i},{d}"},
    {2, "or {d},{d}"},
    {2, "xor {q},{q}"},
    {3, "shl $3,{q}"},
    {2, "shr $7,{d}"},
    {1, "imul {q},{q}"},
    {4, "cmp {q},{q}"},
    {4, "cmp {i},{d}"},
    {5, "test {q0},{q0}"},
    {2, "cmp {m},{q}"},
    {2, "cmpl {i},{m}"},
    {1, "testb $1,{m}"},
    {2, "add {m},{q}"},
    {1, "addl $1,{m}"},
    {1, "add {q},{m}"},
    {1, "cmp {q},{q};cmovl {q},{q}"},
    {1, "test {d0},{d0};cmove {q},{q}"},
    {1, "cmp {d},{d};sete {b}"},
    {2, "push {q}"},
    {2, "pop {q}"},
    {1, "push {q};push {q};sub $8,%rsp"},
    {1, "add $8,%rsp;pop {q};pop {q}"},
    {2, "movups {m},{x}"},
    {2, "movups {x},{m}"},
    {1, "pxor {x0},{x0}"},
    {1, "movsd {m},{x}"},
    {1, "movsd {x},{m}"},
    {1, "movaps {x},{x}"},
    {1, "mulsd {x},{x}"},
    {1, "addsd {x},{x}"}};

constexpr std::pair<int, const char*> kVectorStatements[] = {
    {8, "movups {m},{x}"},    {5, "movups {x},{m}"},
    {8, "movaps {x},{x}"},    {5, "paddd {x},{x}"},
    {3, "pand {x},{x}"},      {4, "addps {x},{x}"},
    {4, "mulps {x},{x}"},     {3, "pshufd $27,{x},{x}"},
    {3, "punpcklwd {x},{x}"}, {3, "psrld $3,{x}"},
    {2, "pmaddwd {x},{x}"},   {1, "pxor {x0},{x0}"},
    {1, "movq {x},{q}"},      {1, "movd {d},{x}"},
    {2, "movss {m},{x}"},     {1, "cvtdq2ps {x},{x}"},
    {2, "add $16,{p}"},       {2, "mov {m},{q}"},
    {1, "add {q},{q}"}};

class BodyWriter {
 public:
  explicit BodyWriter(std::mt19937& random) : random_(random) {}

  std::string Write() {
    const std::span<const std::pair<int, const char*>> statements =
        Below(4) == 0
            ? std::span<const std::pair<int, const char*>>(kVectorStatements)
            : kStatements;
    int total = 0;
    for (const auto& [weight, text] : statements) total += weight;
    std::string body;
    const size_t count = 2 + Below(Below(3) == 0 ? 24 : 7);
    for (size_t i = 0; i < count; ++i) {
      auto statement = statements.begin();
      for (int choice = static_cast<int>(Below(total));
           choice >= statement->first; ++statement)
        choice -= statement->first;
      body += Fill(statement->second) + ";";
    }
    return Repeat(body, count < 4 ? 2 : 1);
  }

 private:
  // The standard's distributions differ between libraries.
  size_t Below(size_t limit) { return random_() % limit; }

  std::string Fill(llvm::StringRef text) {
    std::string result;
    const size_t shared = Below(7);
    for (; text.contains('{'); text = text.split('}').second) {
      const auto [before, rest] = text.split('{');
      result +=
          before.str() + Operand(rest[0], rest[1] == '0' ? shared : Below(7));
    }
    return result + text.str();
  }

  std::string Operand(char kind, size_t number) {
    static constexpr const char* kData[][7] = {
        {"%rax", "%rcx", "%rdx", "%rsi", "%r8", "%r9", "%r10"},
        {"%eax", "%ecx", "%edx", "%esi", "%r8d", "%r9d", "%r10d"},
        {"%al", "%cl", "%dl", "%sil", "%r8b", "%r9b", "%r10b"}};
    static constexpr const char* kPointers[] = {"%rbx", "%rdi", "%rbp",
                                                "%r12", "%rsp", "%rsp"};
    if (kind == 'p') return kPointers[Below(4)];
    if (kind == 'x') return absl::StrCat("%xmm", number * 3 / 2);
    if (kind == 'i')
      return absl::StrCat("$", Below(4) == 0 ? 100'000 : Below(100));
    if (kind != 'm') return kData[llvm::StringRef("qdb").find(kind)][number];
    const char* base = kPointers[Below(6)];
    return absl::StrCat(16 * Below(14), "(", base,
                        Below(10) == 0 ? ",%r13,8)" : ")");
  }

  std::mt19937& random_;
};

}  // namespace

std::vector<Probe> X86Probes() {
  const Pattern patterns[] = {
      {"chase", "mov (%rax),%rax", {4}},
      {"load", "mov (%rax),%rax;xor %rbx,%rax;xor %rbx,%rax", {4}},
      {"scaled", "mov (%rax,%rbx,8),%rax", {4}},
      {"vector load", "movq (%rax),%xmm0;movq %xmm0,%rax", {4}},
      {"loads", "mov @(%rsi),%r&", {12, 24}},
      {"loads", "mov @(%rsi),%r&;mov @(%rdi),%rax;mov %rbx,@(%rbp)", {8}},
      {"loads", "mov @(%rsi),%r&;mov %rbx,@(%rbp)", {12}},
      {"loads", "mov %rbx,@(%rbp)", {12, 24}},
      {"loads", "movups @(%rsi),%xmm&", {12, 24}, 16},
      {"loads", "movups %xmm0,@(%rsi)", {12, 24}, 16},
      {"wide", "vmovups @(%rsi),%ymm&", {12}, 32},
      {"wide", "vmovups %ymm0,@(%rsi)", {12}, 32},
      {"wide", "vmovups @(%rsi),%zmm&", {12}, 64},
      {"wide", "vmovups %zmm0,@(%rsi)", {12}, 64},
      {"renaming", "mov %rax,(%rsi);mov (%rsi),%rax;imul %rax,%rax", {1, 4}},
      {"renaming", "mov %eax,8(%rsp);mov 8(%rsp),%eax;imul %eax,%eax", {1, 4}},
      {"renaming", "mov %ax,(%rsi);movzwl (%rsi),%eax;imul %eax,%eax", {1, 4}},
      {"renaming", "mov %al,(%rsi);movzbl (%rsi),%eax;imul %eax,%eax", {1, 4}},
      {"forwarding", "movups %xmm0,(%rsi);movups (%rsi),%xmm0", {1, 4}},
      {"forwarding", "movsd %xmm0,(%rsi);movsd (%rsi),%xmm0", {1, 4}},
      {"failure", "mov %eax,(%rsi);mov (%rsi),%rax", {1, 4}},
      {"failure", "mov %al,1(%rsi);mov (%rsi),%eax", {1, 4}},
      {"replay", "mov %ebx,@(%rsi);mov @(%rsi),%r&", {1, 4}},
      {"replay", "mov %rbx,@(%rsi);movups @(%rsi),%xmm&", {1, 4}, 16},
      {"sum", "addps %xmm1,%xmm0", {4}},
      {"sum", "addps %xmm1,%xmm0;mulps %xmm1,%xmm0", {4}},
      {"atomics", "lock xadd %r&,@(%rsi)", {4}, 64},
      {"stack", "push %rax;mov %rsp,%rbx;pop %rcx", {2, 8}},
      {"stack", "push %rax;mov 16(%rsp),%rbx;pop %rcx", {2, 8}},
      {"stack", "sub $8,%rsp;pop %rax", {2, 8}},
      {"stack", "push %rax;push %rbx;add $16,%rsp", {1, 4}},
      {"flags", "cmp %rax,%rbx;cmovl %rax,%rbx", {8}},
      {"flags", "cmp %rax,%rbx;cmove %rax,%rbx", {8}},
      {"mix", "movq $1,@(%rsi);nop;nop;nop", {2, 3, 8}},
      {"mix", "cmpl $1000,@(%rsi);nop;nop;nop", {2, 3, 8}},
      {"mix", "mov %rax,@(%rsi);add %rbx,%r&;add %rbx,%rcx;add %rbx,%rdx", {8}},
      {"mix", "add %rax,@(%rsi);nop;nop;nop;nop", {8}},
      {"mix", "add @(%rsi,%rdi),%r&;nop;nop;nop", {8}},
      {"mix", "movslq @(%rsi),%r&;add %rbx,%rcx;add %rbx,%rdx", {8}},
      {"mix", "mov %rax,%r&;add %rbx,%r&", {2, 4, 5, 6, 12}},
      {"mix", "movaps %xmm0,%xmm&", {6, 12, 24}},
      {"mix", "cmp %rax,%rbx;jo .+2;nop;nop;nop;nop;nop;nop;nop", {4}},
      {"mix", "cmp %rax,%rbx;je .+2;nop;nop;nop;nop;nop;nop;nop", {4}}};
  std::vector<Probe> probes;
  for (const Pattern& pattern : patterns) {
    for (const int copies : pattern.copies)
      probes.push_back(
          {pattern.topic, Repeat(pattern.text, copies, pattern.stride)});
  }
  for (const char* filler : kFrontEndFillers) {
    for (int copies = 1; copies <= 64; copies += 1 + copies / 16 * 2)
      probes.push_back({"front end", Repeat(filler, copies)});
  }
  // The next trip's chain can start only once it is within the window.
  for (const int fillers : {100, 150, 200, 250, 300, 400, 500, 600}) {
    probes.push_back({"window", "xor %eax,%eax;" +
                                    Repeat("imul %rax,%rax", 40) +
                                    Repeat("nopl 512(%rax,%rax)", fillers)});
  }
  return probes;
}

std::string RandomX86Body(std::mt19937& random) {
  return BodyWriter(random).Write();
}

}  // namespace mca
