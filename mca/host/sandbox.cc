#include "mca/host/sandbox.h"

#include <asm/prctl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <x86intrin.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MathExtras.h"
#include "mca/host/clock.h"
#include "mca/host/footprint.h"
#include "mca/host/setup.h"
#include "mca/isa/x86/timing/arena.h"

namespace mca {
namespace {

constexpr unsigned kMostSeconds = 2;
constexpr int kReadWrite = PROT_READ | PROT_WRITE;
constexpr int kFixedPages =
    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE | MAP_POPULATE;

// For the child's signal handler.
const Guest* guest = nullptr;
size_t pages = 0;

template <typename T = void>
T* At(uint64_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

[[noreturn]] void End(Ending ending) { _exit(static_cast<int>(ending)); }

bool Map(uint64_t address, size_t bytes) {
  return mmap(At(address), bytes, kReadWrite, kFixedPages, -1, 0) ==
         At(address);
}

void OnSignal(int number, siginfo_t* info, void* /*context*/) {
  if (number == SIGILL) End(Ending::kUnknownInstruction);
  if (number == SIGFPE) End(Ending::kArithmeticFault);
  if (number == SIGTRAP) End(Ending::kTrap);
  const uint64_t page =
      reinterpret_cast<uint64_t>(info->si_addr) & ~(kPageBytes - 1);
  if (number != SIGSEGV || info->si_code != SEGV_MAPERR || !IsInArena(page))
    End(Ending::kFault);
  if (pages++ > kMostPages) End(Ending::kOutOfPages);
  if (!Map(page, kPageBytes)) End(Ending::kFault);
  for (uint64_t line = page; line < page + kPageBytes; line += kLineBytes)
    guest->Restore(line);
}

bool HandleSignals() {
  // The parent's handlers would remove its unfinished output.
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  static std::array<char, 1 << 16> stack;
  const stack_t own_stack = {.ss_sp = stack.data(), .ss_size = stack.size()};
  struct sigaction action = {};
  action.sa_sigaction = OnSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigset_t none;
  sigemptyset(&none);
  return sigprocmask(SIG_SETMASK, &none, nullptr) == 0 &&
         sigaltstack(&own_stack, nullptr) == 0 &&
         std::ranges::all_of(
             std::array{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP},
             [&](int number) {
               return sigaction(number, &action, nullptr) == 0;
             });
}

// The code lies below 4 GB and can make no call at all. The handler above can
// map a page of data, return and exit.
bool FilterSystemCalls() {
  const auto load = [](size_t offset) {
    return sock_filter BPF_STMT(BPF_LD | BPF_W | BPF_ABS,
                                static_cast<uint32_t>(offset));
  };
  const auto skip_if = [](uint32_t value, bool is_equal) {
    return sock_filter BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, is_equal,
                                !is_equal);
  };
  const auto argument = [](size_t index) {
    return offsetof(seccomp_data, args) + 8 * index;
  };
  constexpr sock_filter kKill =
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS);
  constexpr sock_filter kAllow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  // clang-format off
  std::array filter = {
      load(offsetof(seccomp_data, arch)), skip_if(AUDIT_ARCH_X86_64, true), kKill,
      load(offsetof(seccomp_data, instruction_pointer) + 4), skip_if(0, false), kKill,
      load(offsetof(seccomp_data, nr)),
      skip_if(SYS_exit_group, false), kAllow,
      skip_if(SYS_rt_sigreturn, false), kAllow,
      skip_if(SYS_mmap, true), kKill,
      load(argument(1)), skip_if(kPageBytes, true), kKill,
      load(argument(1) + 4), skip_if(0, true), kKill,
      load(argument(2)), skip_if(kReadWrite, true), kKill,
      load(argument(3)), skip_if(kFixedPages, true), kKill,
      kAllow};
  // clang-format on
  const sock_fprog program = {filter.size(), filter.data()};
  // Without the flag, some kernels keep loads from passing stores in the child.
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                 SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0;
}

bool Confine(std::string_view code, uint64_t address) {
  cpu_set_t cpu;
  CPU_ZERO(&cpu);
  CPU_SET(sched_getcpu(), &cpu);
  if (sched_setaffinity(0, sizeof cpu, &cpu) != 0 ||
      !Map(address, code.size()) || !Map(kControlsStart, kPageBytes))
    return false;
  std::ranges::copy(code, At<char>(address));
  closefrom(0);
  if (mprotect(At(address), code.size(), PROT_READ | PROT_EXEC) != 0 ||
      syscall(SYS_arch_prctl, ARCH_SET_GS, kThreadStart) != 0 ||
      prctl(PR_SET_DUMPABLE, 0) != 0 || !HandleSignals()) {
    return false;
  }
  alarm(kMostSeconds);
  return FilterSystemCalls();
}

}  // namespace

SharedMemory::SharedMemory(size_t bytes)
    : bytes_(llvm::alignTo(bytes, kPageBytes)) {
  start_ = mmap(nullptr, bytes_ + kPageBytes, PROT_NONE,
                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (start_ == MAP_FAILED || mprotect(start_, bytes_, kReadWrite) != 0)
    bytes_ = 0;
}

SharedMemory::~SharedMemory() {
  if (start_ != MAP_FAILED) munmap(start_, bytes_ + kPageBytes);
}

Controls& Guest::controls() { return *At<Controls>(kControlsStart); }

void Guest::Restore(uint64_t line) const {
  for (uint64_t word = line; word < line + kLineBytes; word += 8)
    *At<volatile uint64_t>(word) = setup_.WordAt(word);
}

uint64_t Guest::Run(uint64_t trips) const {
  setup_.Prepare(trips, controls());
  // SSE's instructions are slower while they have upper halves to keep.
  if (__builtin_cpu_supports("avx")) asm volatile("vzeroupper");
  _mm_mfence();
  const uint64_t start = Clock::Now();
  At<void()>(entry_)();
  return Clock::Now() - start;
}

Ending RunConfined(std::string_view code, uint64_t address, const Setup& setup,
                   absl::FunctionRef<void(const Guest&)> body) {
  const pid_t child = fork();
  if (child == 0) {
    const Guest own(address, setup);
    guest = &own;
    if (!Confine(code, address)) End(Ending::kRefused);
    body(own);
    End(Ending::kFinished);
  }
  int status = 0;
  if (child < 0 ||
      llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) < 0)
    return Ending::kRefused;
  if (WIFEXITED(status)) return static_cast<Ending>(WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGALRM) return Ending::kTimeout;
  return WTERMSIG(status) == SIGSYS ? Ending::kSystemCall : Ending::kFault;
}

}  // namespace mca
