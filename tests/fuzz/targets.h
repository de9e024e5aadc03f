// What is fuzzed. A target takes any bytes. It returns what the library got
// wrong about them, and refusing them is not wrong.

#ifndef TESTS_FUZZ_TARGETS_H_
#define TESTS_FUZZ_TARGETS_H_

#include <string_view>

#include "absl/status/status.h"

namespace mca {

// For these, the first line names the CPU and the rest is the file. The size
// chooses the options.
absl::Status FuzzAssembly(std::string_view bytes);
absl::Status FuzzHex(std::string_view bytes);
absl::Status FuzzListing(std::string_view bytes);
absl::Status FuzzObject(std::string_view bytes);

// Each byte is a marker of some kind, or an instruction between them.
absl::Status FuzzMarkers(std::string_view bytes);

// A model file, which then times some code.
absl::Status FuzzModel(std::string_view bytes);

// A CPU, its parameters and its rules, and then machine code.
absl::Status FuzzSimulator(std::string_view bytes);

struct FuzzTarget {
  const char* name;  // Also of its folder in testdata/fuzz.
  absl::Status (*run)(std::string_view bytes);
  bool reads_text;
};

inline constexpr FuzzTarget kFuzzTargets[] = {
    {"assembly", FuzzAssembly, true},   {"hex", FuzzHex, true},
    {"listing", FuzzListing, true},     {"markers", FuzzMarkers, false},
    {"model", FuzzModel, true},         {"object", FuzzObject, false},
    {"simulator", FuzzSimulator, false}};

}  // namespace mca

#endif  // TESTS_FUZZ_TARGETS_H_
