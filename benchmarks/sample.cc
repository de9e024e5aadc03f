#include "benchmarks/sample.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/decoder.h"
#include "mca/cpu/encoder.h"
#include "mca/input/assembly/assembly_reader.h"
#include "mca/input/program.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/builtin_models.h"
#include "mca/options.h"

namespace mca {
namespace {

constexpr std::string_view kLoop = R"(
    movq (%rsi,%rcx,8), %rax
    movups (%r8,%rcx,8), %xmm0
    imulq %r9, %rax
    mulps %xmm2, %xmm0
    movq %rax, %rdx
    shrq $29, %rdx
    xorq %rdx, %rax
    addps %xmm0, %xmm1
    addq 8(%rsi,%rcx,8), %rbx
    movq %rax, (%rdi,%rcx,8)
    pshufd $27, %xmm0, %xmm3
    movups %xmm3, (%r10,%rcx,8)
    cmpq %rax, %r11
    cmovbq %rax, %r11
    addq $2, %rcx
    cmpq %r12, %rcx
)";

Options OnX86(std::string_view cpu_name, Options options) {
  options.cpu.triple = "x86_64";
  options.cpu.name = cpu_name;
  return options;
}

}  // namespace

Sample::Sample(std::string_view cpu_name, int copies, Options rules)
    : options(OnX86(cpu_name, std::move(rules))),
      cpu(Checked(FindCpu(options.cpu, BuiltinModels()))),
      describer(cpu),
      builder(cpu.model, *cpu.target) {
  for (int i = 0; i < copies; ++i) text += kLoop;
  const std::unique_ptr<Program> program = Parse();
  Decoder decoder(cpu);
  const Region region = program->Read(0, decoder).at(0);
  describer.BeginRegion();
  for (const MachineInstruction& source : region.instructions) {
    if (!describer.Describe(source, instructions.emplace_back())) {
      CheckOk(absl::NotFoundError("the CPU has no timing for the sample"));
    }
  }
  block = builder.Build(instructions);
}

std::string Sample::MachineCode() const {
  const std::unique_ptr<Program> program = Parse();
  Decoder decoder(cpu);
  Encoder encoder(cpu);
  const Region region = program->Read(0, decoder).at(0);
  std::string code;
  for (const MachineInstruction& source : region.instructions) {
    code += encoder.Encode(source);
  }
  return code;
}

std::unique_ptr<Program> Sample::Parse() const {
  return Checked(
      ReadAssembly("sample", {.text = text}, cpu, options.input, filter));
}

}  // namespace mca
