// Each target on its files in testdata/fuzz, and on a few changed copies.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/text_mutator.h"

namespace mca {
namespace {

constexpr int kChangedCopies = 8;

using FuzzTest = ::testing::TestWithParam<FuzzTarget>;

TEST_P(FuzzTest, FindsNoFault) {
  const FuzzTarget& target = GetParam();
  const std::filesystem::directory_iterator files(
      std::filesystem::path("testdata/fuzz") / target.name);
  ASSERT_NE(begin(files), end(files));
  for (const std::filesystem::path& path : files) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes(std::istreambuf_iterator<char>(file), {});
    std::minstd_rand random(bytes.size());
    for (int i = 0; i <= kChangedCopies && !bytes.empty(); ++i) {
      ASSERT_EQ(target.run(bytes), absl::OkStatus()) << path << ":\n" << bytes;
      if (target.reads_text) {
        bytes = MutateText(bytes, random);
      } else {
        bytes[random() % bytes.size()] = static_cast<char>(random());
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, FuzzTest, ::testing::ValuesIn(kFuzzTargets),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace mca
