#ifndef MCA_HOST_SANDBOX_H_
#define MCA_HOST_SANDBOX_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "mca/host/setup.h"
#include "mca/isa/x86/timing/arena.h"

namespace mca {

// Memory that a child process shares with its parent. Writing past its end
// faults.
class SharedMemory {
 public:
  explicit SharedMemory(size_t bytes);
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory();

  // Empty if the system has refused it.
  template <typename T>
  std::span<T> as() const {
    return {static_cast<T*>(start_), bytes_ / sizeof(T)};
  }

 private:
  void* start_;
  size_t bytes_;
};

// Within the child: the code that it was given, and that code's memory.
class Guest {
 public:
  Guest(uint64_t entry, const Setup& setup) : entry_(entry), setup_(setup) {}

  static Controls& controls();
  // Gives a line the contents that it started with.
  void Restore(uint64_t line) const;
  // Returns the ticks that it took.
  uint64_t Run(uint64_t trips) const;

 private:
  uint64_t entry_;
  const Setup& setup_;
};

enum class Ending : uint8_t {
  kFinished,
  kOutOfPages,
  kFault,
  kUnknownInstruction,
  kArithmeticFault,
  kTrap,
  kSystemCall,
  kTimeout,
  kRefused,  // The system would not start or confine the child.
};

// Calls `body` in a child process that has `code` at `address`, no open file,
// two seconds, and a few pages that appear in the arena as they are touched.
// Any system call of the code's ends it. So must `body` do without, and
// allocate nothing.
Ending RunConfined(std::string_view code, uint64_t address, const Setup& setup,
                   absl::FunctionRef<void(const Guest&)> body);

}  // namespace mca

#endif  // MCA_HOST_SANDBOX_H_
