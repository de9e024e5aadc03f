#include "mca/report/json/json_writer.h"

#include <cstdint>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

namespace mca {
namespace {

TEST(JsonWriterTest, WritesTheBytesThatLlvmDoes) {
  std::string text = "caf\xc3\xa9 \xff";
  for (int byte = 0; byte < 128; ++byte) text += static_cast<char>(byte);
  const std::vector<double> numbers = {0,    1,    -25,  0.1,  1.0 / 3,
                                       1e-7, 1e15, 1e17, 1e300};

  std::string ours;
  llvm::raw_string_ostream our_stream(ours);
  JsonWriter writer(our_stream);
  writer.Object([&] {
    writer.Key("empty").Array([&] {
      writer.Object([] {});
      writer.Array([] {});
    });
    writer.Member("flag", true);
    writer.Member("mask", UINT64_MAX);
    writer.Key("numbers").Values(numbers);
    writer.Member("text", text);
  });

  std::string theirs;
  llvm::raw_string_ostream their_stream(theirs);
  llvm::json::OStream(their_stream, /*IndentSize=*/2)
      .value(llvm::json::Object{
          {"empty", {llvm::json::Object(), llvm::json::Array()}},
          {"flag", true},
          {"mask", UINT64_MAX},
          {"numbers", numbers},
          {"text", llvm::json::fixUTF8(text)}});
  EXPECT_EQ(ours, theirs + "\n");
}

}  // namespace
}  // namespace mca
